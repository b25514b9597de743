// A book as a handle.
#include "api/handles.h"
#include "book/book_json.h"

#include <stdlib.h>

struct jiuqi_book {
    Book *book;
    Buffer text;
};

jiuqi_book *jiuqi_book_open(const char *path, jiuqi_error **error) {
    jiuqi_book *book = api_allocate(sizeof *book, error);
    if (!book)
        return NULL;
    Error cause;
    book->book = book_open(api_path(path), &cause);
    if (book->book)
        return book;
    free(book);
    api_fail(error, &cause);
    return NULL;
}

void jiuqi_book_free(jiuqi_book *book) {
    if (!book)
        return;
    book_close(book->book);
    buffer_destroy(&book->text);
    free(book);
}

const char *jiuqi_book_probe(jiuqi_book *book, const jiuqi_board *board, jiuqi_error **error) {
    return api_json_text(&book->text, book_moves_json(book->book, &board->game.position), error);
}

// A book as a handle.
#include "api/handles.h"
#include "base/json_list.h"
#include "book/book_json.h"

#include <stdlib.h>

jiuqi_book *jiuqi_book_open(const char *path, jiuqi_error **error) {
    jiuqi_book *book = api_allocate(sizeof *book, error);
    if (!book)
        return NULL;
    Error cause;
    book->book = book_open(api_path(path), &cause);
    if (book->book)
        return book;
    free(book);
    return api_fail_null(error, &cause);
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

const char *jiuqi_book_tree(jiuqi_book *book, const jiuqi_board *board, int depth,
                            jiuqi_error **error) {
    Error cause;
    buffer_clear(&book->text);
    bool ok = (depth >= 1 && depth <= MAX_LINE_PLIES) ||
              error_set(&cause, "depth: expected 1 to %d", MAX_LINE_PLIES);
    if (ok && book_lines_add_json(&book->text, book->book, &board->game.position,
                                  &(LinesWanted){.plies = depth}, &cause))
        return book->text.data;
    return api_fail_null(error, &cause);
}

static bool list_game(const FoundGame *found, void *context, Error *error) {
    json_t **list = context;
    json_list_add(list, found_game_json(found));
    return *list || error_out_of_memory(error);
}

const char *jiuqi_book_games(jiuqi_book *book, const jiuqi_board *board, int most,
                             jiuqi_error **error) {
    Error cause;
    json_t *list = json_array();
    int64_t total;
    bool ok = most >= 0 || error_set(&cause, "the number of games may not be negative");
    if (ok && book_find_games(book->book, &board->game.position, most ? most : INT64_MAX, list_game,
                              (void *)&list, &total, &cause))
        return api_json_text(&book->text, list, error);
    json_decref(list);
    return api_fail_null(error, &cause);
}

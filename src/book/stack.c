#include "book/stack.h"

#include "base/file.h"
#include "book/probe.h"

bool book_paths_next(const char **paths, Buffer *path) {
    if (*paths)
        *paths += strspn(*paths, BOOK_PATH_SEPARATOR);
    if (!*paths || !**paths)
        return false;
    size_t length = strcspn(*paths, BOOK_PATH_SEPARATOR);
    bytes_copy(path, bytes_at(*paths, length));
    *paths += length;
    return true;
}

void book_paths_add_option(Buffer *paths, const char *value) {
    if (file_exists(value)) {
        buffer_add_text(paths, value);
        return;
    }
    while (*(value += strspn(value, "; "))) {
        size_t length = strcspn(value, ";");
        while (value[length - 1] == ' ')
            length--;
        buffer_printf(paths, "%s%.*s", paths->length ? BOOK_PATH_SEPARATOR : "", (int)length,
                      value);
        value += length;
    }
}

bool book_stack_open(BookStack *stack, const char *paths, Error *error) {
    *stack = (BookStack){0};
    Buffer path = {0};
    bool ok = true;
    for (int count = 0; ok && book_paths_next(&paths, &path); count++) {
        ok = count < MAX_NAMED_BOOKS
                 ? buffer_check(&path, error)
                 : error_set(error, "at most %d books can lie over one another", MAX_NAMED_BOOKS);
        stack->books[count] = ok ? book_open(path.data, error) : NULL;
        ok = stack->books[count] != NULL;
    }
    buffer_destroy(&path);
    if (!ok)
        book_stack_close(stack);
    return ok;
}

void book_stack_close(BookStack *stack) {
    for (const Book **book = stack->books; *book; book++)
        book_close((Book *)*book);
    *stack = (BookStack){0};
}

BookStack book_stack_over(const BookStack *named, const Book *default_book) {
    BookStack stack = *named;
    const Book **end = stack.books;
    while (*end)
        end++;
    *end = default_book;
    return stack;
}

const Book *book_stack_shown(const BookStack *stack, const Position *position) {
    BookEntry entry = {0};
    const Book *const *book = stack->books;
    while (*book && book_probe(*book, position, &entry) && entry.count == 0)
        book++;
    entry_destroy(&entry);
    return *book ? *book : stack->books[0];
}

// Books that lie over one another: those that the user names, in order, and then the default one.
#pragma once

#include "book/store/book.h"

enum { MAX_NAMED_BOOKS = 16 };

// Several paths are passed round as one text, a path to a line, since a name may hold anything
// else.
#define BOOK_PATH_SEPARATOR "\n"

// From the top down, and then NULL. `(BookStack){{book}}` is one book alone, or none for NULL.
typedef struct BookStack {
    const Book *books[MAX_NAMED_BOOKS + 2];
} BookStack;

// Opens all of `paths`, or on failure none. NULL or "" gives an empty stack.
bool book_stack_open(BookStack *stack, const char *paths, Error *error);
// Leaves it empty.
void book_stack_close(BookStack *stack);

// The same books with the default one below them, which may be NULL. Neither is copied.
BookStack book_stack_over(const BookStack *named, const Book *default_book);

// The book whose moves are shown for a position: the first that has any, or else the top one.
const Book *book_stack_shown(const BookStack *stack, const Position *position);

// Moves the first of `*paths` to `path`. False if none is left.
bool book_paths_next(const char **paths, Buffer *path);
// Adds the paths of the UGI option BookFile, which has semicolons between them. A value that names
// a file is one path, whatever it holds.
void book_paths_add_option(Buffer *paths, const char *value);

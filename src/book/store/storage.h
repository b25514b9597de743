// The raw records of an open book, for the rest of src/book.
#pragma once

#include "book/store/schema.h"

// `value->data` is NULL if there is no such record. The bytes stay valid until the book is closed.
// False without memory.
bool book_fetch(const Book *book, BookDatabase table, const void *key, size_t key_size,
                Bytes *value);

// Visits a database in the order of its keys, until `visit` fails or Ctrl-C is pressed.
typedef bool RecordVisitor(Bytes key, Bytes value, void *context, Error *error);
bool book_scan(const Book *book, BookDatabase table, RecordVisitor *visit, void *context,
               Error *error);

// What a status from LMDB means.
const char *book_failure_text(int status);

// Reports a record that cannot be decoded, and returns false.
bool book_damaged(const Book *book, BookDatabase table, Error *error);

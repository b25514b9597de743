// Checks what a seal cannot: that the records of a book make sense and agree with each other.
#pragma once

#include "book/store/book.h"

// `listener` may be NULL.
bool book_verify(const Book *book, const BookListener *listener, Error *error);

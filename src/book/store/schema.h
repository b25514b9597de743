// The named databases of a book, and the records of the two small ones.
#pragma once

#include "book/store/book.h"
#include "book/store/bytes.h"

typedef enum { DATABASE_META, DATABASE_PATTERNS, DATABASE_POSITIONS, DATABASE_GAMES } BookDatabase;
enum { DATABASE_COUNT = 4 };

// Each of the small databases has one record, whose key is this name too.
const char *database_name(BookDatabase table);

// The format, the rule set and the least games; then the two optional rules, if either is on.
void meta_encode(const BookInfo *info, Buffer *out);
bool meta_decode(BookInfo *info, Bytes in);

void patterns_encode(const PatternSet *set, Buffer *out);
bool patterns_decode(PatternSet *set, Bytes in);

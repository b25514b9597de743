// The named databases of a book, and the records of the two small ones.
#pragma once

#include "book/book.h"
#include "book/store/bytes.h"

typedef enum { TABLE_META, TABLE_PATTERNS, TABLE_POSITIONS, TABLE_GAMES } BookTable;
enum { TABLE_COUNT = 4 };

// Each of the small databases has one record, whose key is this name too.
const char *table_name(BookTable table);

// The format, the rule set and the least games; then the two optional rules, if either is on.
void meta_encode(const BookInfo *info, Buffer *out);
bool meta_decode(BookInfo *info, Bytes in);

void patterns_encode(const PatternSet *set, Buffer *out);
bool patterns_decode(PatternSet *set, Bytes in);

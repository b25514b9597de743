// Imports a game record into a book: its main line as one game, and its marks, notes and
// variations. A variation counts as no game.
#pragma once

#include "book/build/writer.h"

// Whether the record has any move to take.
bool import_wants(const ImportFilter *filter, const Record *record);
// `path` is what the book is to call the record's file, or "-".
bool import_add(BookWriter *writer, const ImportFilter *filter, const Record *record,
                const char *path, Error *error);

// False if the limit on plies leaves out a mark, a note or a move of a variation. `warning` then
// says where the first is, and the limit that would take them all.
bool import_takes_annotations(const ImportFilter *filter, const Record *record, const char *path,
                              Error *warning);

// Puts a game record into a book: its main line as one game, and its marks, notes and variations.
#pragma once

#include "book/writer.h"

// Whether the record has any move to take.
bool intake_wants(const IntakeFilter *filter, const Record *record);
// `path` is what the book is to call the record's file, or "-".
bool intake_add(BookWriter *writer, const IntakeFilter *filter, const Record *record,
                const char *path, Error *error);

// False if the limit on plies leaves out a mark, a note or a move of a variation. `warning` then
// gives the place of the first, and the limit that would take them all.
bool intake_takes_annotations(const IntakeFilter *filter, const Record *record, const char *path,
                              Error *warning);

// A position's book moves as a table for the terminal.
#pragma once

#include "book/store/entry.h"

#include <stdio.h>

// Prints nothing for an entry without moves.
void move_table_print(FILE *stream, const BookEntry *entry);

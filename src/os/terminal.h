// What is at the other end of a standard stream.
#pragma once

#include <stdbool.h>
#include <stdio.h>

bool terminal_is(FILE *stream);
// A terminal that understands escape sequences.
bool terminal_can_redraw(FILE *stream);
// The same, unless the user has set NO_COLOR.
bool terminal_wants_colour(FILE *stream);
// 80 when it is not known.
int terminal_columns(FILE *stream);
// Whether the stream is a pipe that nobody reads any more.
bool terminal_reader_left(FILE *stream);

// Call first. A standard stream that was closed would become the next file opened; this keeps its
// place, in such a way that using it still fails. On Windows it makes the streams binary, and the
// console show UTF-8.
void terminal_prepare(void);

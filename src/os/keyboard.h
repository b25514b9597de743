// Standard input a byte at a time, for a dialogue that has work to do while it waits.
#pragma once

#include <stdio.h>

enum { KEYBOARD_END = -1, KEYBOARD_IDLE = -2 };

// Standard input, as UTF-8 even from a Windows console.
FILE *keyboard_stream(void);

// A byte, or KEYBOARD_IDLE if none came in time or a signal did. It never reads ahead.
int keyboard_read(int timeout_ms);

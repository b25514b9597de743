// The Windows console speaks UTF-16, and the C library would garble UTF-8 on its way there and
// back. So a standard stream that is the console is replaced by a pipe, and a thread translates
// between the two. For the rest of src/os, on Windows only.
#pragma once

#include <stdbool.h>

// Standard output and error share one pipe, which keeps their order. It is emptied at exit.
void windows_console_relay_output(void);
// Takes over the keyboard, so only a command that reads it calls this. Further calls do nothing.
void windows_console_relay_input(void);

// Whether a standard stream leads to the console, directly or by a relay.
bool windows_console_serves(int descriptor);
// 0 when it is not known.
int windows_console_columns(void);

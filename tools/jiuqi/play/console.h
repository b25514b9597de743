// Lines from the operator: edited on a terminal, and read plainly from anything else.
// The game goes on while a line is awaited.
#pragma once

#include "base/buffer.h"

enum { MAX_CONSOLE_LINE_BYTES = 4096 };

typedef struct {
    // Called every few milliseconds during a wait, which ends if it returns false.
    bool (*tick)(void *context);
    // Adds the prompt, which may change from tick to tick.
    void (*prompt)(Buffer *out, void *context);
    void *context;
} ConsoleHooks;

typedef struct Console Console;

// `encoding` is that of a script on standard input; NULL is UTF-8.
Console *console_create(const ConsoleHooks *hooks, const char *encoding, Error *error);
void console_destroy(Console *console);

// Whether a person is typing, rather than a script.
bool console_is_interactive(const Console *console);

// The next line, valid until the next call, or NULL at the end. One that is too long comes back cut
// to just over MAX_CONSOLE_LINE_BYTES.
char *console_read(Console *console);

// Call before printing during a tick: wipes the line being typed, which is then drawn again below.
void console_make_room(Console *console);

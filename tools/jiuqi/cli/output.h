// What commands print: results on standard output, and everything else on standard error.
#pragma once

#include "base/buffer.h"

#include <jansson.h>
#include <stdint.h>
#include <stdio.h>

enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_USAGE = 2, EXIT_INTERRUPTED = 130 };

// Each prints one line to standard error, made safe for a terminal, over any progress bar. A
// message about a file comes out as "FILE:LINE: cause" or "FILE:LINE: warning: cause".
void cli_note(const char *format, ...) PRINTF_LIKE(1);
void cli_warn(const char *format, ...) PRINTF_LIKE(1);
// cli_warn() as a reader's callback. It takes no context.
void cli_relay_warning(void *context, const char *message);

// The ending of a noun after this number: "" or "s".
static inline const char *plural_ending(int64_t count) {
    return count == 1 ? "" : "s";
}

// These return the exit status: EXIT_FAILED, or EXIT_INTERRUPTED after Ctrl-C.
int cli_error(const char *format, ...) PRINTF_LIKE(1);
int cli_fail(const Error *error);

typedef enum {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_DIM,
    STYLE_REVERSE,
    STYLE_RED,
    STYLE_YELLOW,
    STYLE_CYAN,
} Style;

// The escape sequence that starts a style, or "" where the stream should have no colour.
const char *cli_style(FILE *stream, Style style);

// Prints the object as one line and releases it. NULL, as from a failed json_pack(), is an error.
bool cli_print_json(json_t *object, Error *error);
// The same, added to `out`.
bool cli_add_json(Buffer *out, json_t *object, Error *error);

// Flushes standard output; false once it is a closed pipe or a full disk. A long command stops
// then, and leaves the message to cli_finish().
bool cli_output_ok(void);

// The exit status, given the command's own: a failure if output was lost. main() calls it.
int cli_finish(int status);

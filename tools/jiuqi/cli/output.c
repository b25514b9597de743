#include "jiuqi/cli/output.h"

#include "base/ascii.h"
#include "base/file.h"
#include "base/text.h"
#include "os/interrupt.h"
#include "os/system.h"
#include "os/terminal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// Why standard output first failed; errno does not last until the exit.
static _Atomic int output_failure;

// The length of the "FILE:LINE: " that starts the message, or 0.
static int place_length(const char *message) {
    const char *end = strstr(message, ": ");
    const char *digits = end;
    while (digits && digits > message && ascii_isdigit(digits[-1]))
        digits--;
    return digits != end && digits > message && digits[-1] == ':' ? (int)(end - message) + 2 : 0;
}

// A place comes first, where editors look for it, and stands in for the word "error".
static void print_message(Style style, const char *label, const char *format, va_list arguments) {
    Buffer message = {0};
    Buffer safe = {0};
    buffer_vprintf(&message, tr(format), arguments);
    text_add_printable(&safe, buffer_text(&message));
    const char *text = message.failed || safe.failed ? tr("out of memory") : buffer_text(&safe);
    int place = place_length(text);
    cli_output_ok(); // keeps the two streams in order
    fprintf(stderr, "%s%s%.*s%s%s%s\n", terminal_can_redraw(stderr) ? "\r\033[K" : "",
            cli_style(stderr, style), place, text, place && style == STYLE_RED ? "" : label,
            cli_style(stderr, STYLE_PLAIN), text + place);
    buffer_destroy(&message);
    buffer_destroy(&safe);
}

void cli_note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message(STYLE_PLAIN, "", format, arguments);
    va_end(arguments);
}

void cli_warn(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message(STYLE_YELLOW, tr("warning: "), format, arguments);
    va_end(arguments);
}

void cli_relay_warning(void *context, const char *message) {
    (void)context;
    cli_warn("%s", message);
}

int cli_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message(STYLE_RED, tr("error: "), format, arguments);
    va_end(arguments);
    return interrupt_requested() ? EXIT_INTERRUPTED : EXIT_FAILED;
}

int cli_fail(const Error *error) {
    return cli_error("%s", error->message);
}

const char *cli_style(FILE *stream, Style style) {
    static const char *const sequences[] = {
        [STYLE_PLAIN] = "\033[0m",   [STYLE_BOLD] = "\033[1m", [STYLE_DIM] = "\033[2m",
        [STYLE_REVERSE] = "\033[7m", [STYLE_RED] = "\033[31m", [STYLE_YELLOW] = "\033[33m",
        [STYLE_CYAN] = "\033[36m",
    };
    return terminal_wants_colour(stream) ? sequences[style] : "";
}

bool cli_add_json(Buffer *out, json_t *object, Error *error) {
    char *line = object ? json_dumps(object, JSON_REAL_PRECISION(6)) : NULL;
    json_decref(object);
    if (!line)
        return error_set(error, "cannot make the JSON output");
    buffer_printf(out, "%s\n", line);
    free(line);
    return buffer_check(out, error);
}

bool cli_print_json(json_t *object, Error *error) {
    Buffer line = {0};
    bool ok = cli_add_json(&line, object, error);
    if (ok) {
        fputs(buffer_text(&line), stdout);
        cli_output_ok();
    }
    buffer_destroy(&line);
    return ok;
}

bool cli_output_ok(void) {
    if (!output_failure && !file_flush(stdout))
        output_failure = errno ? errno : EIO;
    return !output_failure;
}

int cli_finish(int status) {
    if (cli_output_ok())
        return status;
    // A reader that has seen enough, such as `head`, needs no message.
    if (!terminal_reader_left(stdout))
        cli_error("cannot write to standard output: %s", tr(system_errno_text(output_failure)));
    return status == EXIT_DONE ? EXIT_FAILED : status;
}

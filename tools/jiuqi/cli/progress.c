#include "jiuqi/cli/progress.h"

#include "base/text.h"
#include "os/clock.h"
#include "os/terminal.h"

enum { REDRAW_MS = 100, BAR_COLUMNS = 20, ESTIMATE_AFTER_MS = 1000 };

void progress_init(Progress *progress, const char *label, int64_t total) {
    double now = clock_now_ms();
    *progress = (Progress){.label = label,
                           .total = total,
                           .started_ms = now,
                           .drawn_ms = now,
                           .enabled = terminal_can_redraw(stderr)};
}

static void add_bar(Buffer *line, double share, double elapsed_ms) {
    buffer_add_char(line, '[');
    for (int i = 0; i < BAR_COLUMNS; i++)
        buffer_add_char(line, i < (int)(share * BAR_COLUMNS) ? '#' : '.');
    buffer_printf(line, "] %3d%% ", (int)(share * 100));
    if (share > 0 && elapsed_ms >= ESTIMATE_AFTER_MS) {
        long long seconds = (long long)(elapsed_ms * (1 - share) / share / 1000);
        buffer_printf(line, tr("%lld:%02lld left  "), seconds / 60, seconds % 60);
    }
}

// A line that wraps could not be drawn over.
static void fit(Buffer *line, int columns) {
    while (text_width(buffer_text(line)) >= columns)
        buffer_truncate(line, text_character_start(line->data, line->length - 1));
}

void progress_update(Progress *progress, int64_t done, const char *format, ...) {
    if (!progress->enabled)
        return;
    double now = clock_now_ms();
    if (now - progress->drawn_ms < REDRAW_MS)
        return;
    progress->drawn_ms = now;
    progress->visible = true;

    Buffer line = {0};
    buffer_printf(&line, "%s ", progress->label);
    if (progress->total > 0)
        add_bar(&line, done < progress->total ? (double)done / (double)progress->total : 1,
                now - progress->started_ms);
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&line, tr(format), arguments);
    va_end(arguments);

    Buffer safe = {0};
    text_add_printable(&safe, buffer_text(&line));
    fit(&safe, terminal_columns(stderr));
    fprintf(stderr, "\r%s\033[K", buffer_text(&safe));
    buffer_destroy(&line);
    buffer_destroy(&safe);
}

void progress_clear(Progress *progress) {
    if (progress->visible)
        fputs("\r\033[K", stderr);
    progress->visible = false;
}

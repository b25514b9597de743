// Editing and recalling lines on a terminal, with libedit.
#pragma once

#include <stdbool.h>

typedef struct {
    int (*next_byte)(void *context); // KEYBOARD_END at the end
    const char *(*prompt)(void *context);
    void *context;
} LineEditorHooks;

typedef struct LineEditor LineEditor;

// NULL if there is none to be had, as on Windows, whose console edits lines by itself.
LineEditor *line_editor_create(const LineEditorHooks *hooks);
// Takes NULL too.
void line_editor_destroy(LineEditor *editor);

// The next line without its end, valid until the next call; NULL at the end of the input.
const char *line_editor_read(LineEditor *editor);
// For the hooks: the columns that the text typed so far takes, and drawing the line again.
int line_editor_width(const LineEditor *editor);
void line_editor_redraw(LineEditor *editor);

#include "jiuqi/play/line_editor.h"

#ifdef _WIN32

#include <stddef.h>

LineEditor *line_editor_create(const LineEditorHooks *hooks) {
    (void)hooks;
    return NULL;
}

// With no editor to call them on, the rest have nothing to do.
void line_editor_destroy(LineEditor *editor) {
    (void)editor;
}

const char *line_editor_read(LineEditor *editor) {
    (void)editor;
    return NULL;
}

int line_editor_width(const LineEditor *editor) {
    (void)editor;
    return 0;
}

void line_editor_redraw(LineEditor *editor) {
    (void)editor;
}

#else

#include "base/buffer.h"
#include "os/keyboard.h"

#include <histedit.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum { HISTORY_LINES = 500 };

struct LineEditor {
    LineEditorHooks hooks;
    EditLine *libedit;
    History *history;
    Buffer line;
};

static const LineEditorHooks *hooks_of(EditLine *libedit) {
    void *hooks = NULL;
    el_get(libedit, EL_CLIENTDATA, &hooks);
    return hooks;
}

static const char *give_prompt(EditLine *libedit) {
    const LineEditorHooks *hooks = hooks_of(libedit);
    return hooks->prompt(hooks->context);
}

static int give_character(EditLine *libedit, wchar_t *character) {
    const LineEditorHooks *hooks = hooks_of(libedit);
    mbstate_t state = {0};
    for (int byte; (byte = hooks->next_byte(hooks->context)) != KEYBOARD_END;) {
        size_t taken = mbrtowc(character, &(char){(char)byte}, 1, &state);
        if (taken == (size_t)-1)
            *character = L'?';
        if (taken != (size_t)-2) // not the middle of a character
            return 1;
    }
    return 0;
}

LineEditor *line_editor_create(const LineEditorHooks *hooks) {
    LineEditor *editor = calloc(1, sizeof *editor);
    if (!editor)
        return NULL;
    // All that we print is UTF-8, also where the user's own locale is not installed.
    if (!setlocale(LC_CTYPE, "C.UTF-8"))
        setlocale(LC_CTYPE, "");
    editor->hooks = *hooks;
    editor->history = history_init();
    EditLine *libedit = editor->history ? el_init("jiuqi", stdin, stdout, stderr) : NULL;
    if (!libedit) {
        line_editor_destroy(editor);
        return NULL;
    }
    editor->libedit = libedit;
    history(editor->history, &(HistEvent){0}, H_SETSIZE, HISTORY_LINES);
    el_set(libedit, EL_CLIENTDATA, &editor->hooks);
    el_set(libedit, EL_EDITOR, "emacs");
    el_set(libedit, EL_SIGNAL, 1);
    el_set(libedit, EL_HIST, history, editor->history);
    el_set(libedit, EL_PROMPT, give_prompt);
    el_set(libedit, EL_GETCFN, give_character);
    el_set(libedit, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    el_set(libedit, EL_BIND, "\033[3~", "ed-delete-next-char", NULL);
    return editor;
}

void line_editor_destroy(LineEditor *editor) {
    if (!editor)
        return;
    if (editor->libedit)
        el_end(editor->libedit);
    if (editor->history)
        history_end(editor->history);
    buffer_destroy(&editor->line);
    free(editor);
}

const char *line_editor_read(LineEditor *editor) {
    int count = 0;
    const char *text = el_gets(editor->libedit, &count);
    if (!text || count <= 0)
        return NULL;
    buffer_clear(&editor->line);
    buffer_add(&editor->line, text, strcspn(text, "\r\n"));
    if (editor->line.length)
        history(editor->history, &(HistEvent){0}, H_ENTER, editor->line.data);
    return editor->line.failed ? NULL : editor->line.data;
}

int line_editor_width(const LineEditor *editor) {
    const LineInfoW *typed = el_wline(editor->libedit);
    return wcswidth(typed->buffer, (size_t)(typed->lastchar - typed->buffer));
}

void line_editor_redraw(LineEditor *editor) {
    el_set(editor->libedit, EL_REFRESH);
}

#endif

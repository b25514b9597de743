// A released wheel may need only the C library, and libedit needs three more. Here every function
// of it that line_editor.c names fails, so `play` leaves editing to the terminal, as on Windows.
#include <histedit.h>

History *history_init(void) {
    return NULL;
}

// Without a history there is no editor, and these are never reached.
#define UNREACHED(name) void absent_##name(void) __asm__(#name) __attribute__((alias("unreached")))

__attribute__((used)) static void unreached(void) {
    __builtin_trap();
}

UNREACHED(el_init);
UNREACHED(el_end);
UNREACHED(el_get);
UNREACHED(el_set);
UNREACHED(el_gets);
UNREACHED(el_wline);
UNREACHED(history);
UNREACHED(history_end);

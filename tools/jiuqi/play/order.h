// The commands that an operator can type. orders.c lists them.
#pragma once

#include "jiuqi/play/table.h"

typedef struct {
    const char *const *words; // after the command's name; ends with NULL
    int count;
} OrderWords;

// Returns false if the arguments make no sense, and the command's usage is then shown.
typedef bool PlayOrder(PlayTable *table, OrderWords arguments);

// order_game.c
PlayOrder order_board, order_moves, order_fen, order_undo, order_redo, order_hint, order_stop,
    order_pause, order_go, order_resign, order_result, order_new, order_cancel, order_quit;
// order_settings.c
PlayOrder order_clock, order_relay, order_level, order_engine, order_ponder, order_notation,
    order_view, order_lang;
// order_position.c
PlayOrder order_setup, order_rules;
// record_file.c
PlayOrder order_save;

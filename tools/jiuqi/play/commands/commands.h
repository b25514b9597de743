// The commands that an operator can type. dispatch.c lists them.
#pragma once

#include "jiuqi/play/play.h"

typedef struct {
    const char *const *words; // after the command's name; ends with NULL
    int count;
} Arguments;

// Returns false if the arguments make no sense, and the command's usage is then shown.
typedef bool PlayCommand(Play *play, Arguments arguments);

// game.c
PlayCommand cmd_board, cmd_moves, cmd_fen, cmd_undo, cmd_redo, cmd_hint, cmd_stop, cmd_pause,
    cmd_go, cmd_resign, cmd_result, cmd_new, cmd_cancel, cmd_quit;
// settings.c
PlayCommand cmd_clock, cmd_relay, cmd_level, cmd_engine, cmd_ponder, cmd_notation, cmd_view,
    cmd_lang;
// position.c
PlayCommand cmd_setup, cmd_rules;
// save.c
PlayCommand cmd_save;

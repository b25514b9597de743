// The board, with the players, the clocks and the last moves beside it.
#include "base/numbers.h"
#include "base/text.h"
#include "jiuqi/cli/board_view.h"
#include "jiuqi/play/clock_text.h"
#include "jiuqi/play/play.h"
#include "rules/rules_file.h"

// Together these keep the board and its panel within 80 columns.
enum { RECENT_MOVES = 5, NAME_COLUMNS = 16, MOVE_COLUMNS = 20 };

static void add_shortened(Buffer *out, const char *text, int columns) {
    size_t start = out->length;
    while (*text) {
        size_t before = out->length;
        text_add_character(out, text_next_character(&text));
        if (!out->failed && text_width(out->data + start) > columns) {
            buffer_truncate(out, before);
            buffer_add_text(out, "..");
            return;
        }
    }
}

static void add_player(Buffer *out, const Play *play, Colour side) {
    const SessionSettings *settings = session_settings(play->session);
    const Player *player = &settings->players[side];
    const Position *position = play_position(play);
    bool to_move =
        side == position->side && session_status(play->session).outcome.result == RESULT_NONE;
    Buffer name = {0};
    text_add_printable(&name, player->name);
    if (player->engine && !name.length)
        buffer_printf(&name, tr("jiuqi, %s"), wording_level(player->level));
    buffer_printf(out, "%s%c %s%s", cli_style(stdout, to_move ? STYLE_BOLD : STYLE_PLAIN),
                  to_move ? '>' : ' ', wording_side(side), name.length ? "  " : "");
    add_shortened(out, buffer_text(&name), NAME_COLUMNS);
    buffer_destroy(&name);
    buffer_printf(out, "%s\n    ", cli_style(stdout, STYLE_PLAIN));
    if (settings->base_ms > 0)
        buffer_printf(out, "%s  ", clock_text(session_clock_ms(play->session, side)).text);
    int stones = position->count[side];
    buffer_printf(out, stones == 1 ? tr("%d stone%s\n") : tr("%d stones%s\n"), stones,
                  position_flies(position, side) ? tr(", flies") : "");
}

static void add_stage(Buffer *out, const Play *play) {
    const Position *position = play_position(play);
    if (position->phase == PHASE_LAYOUT)
        buffer_printf(out, tr("  Layout: %d to place\n"), position_empty_count(position));
    else if (position->quiet && 2 * position->quiet >= position->rules.quiet_draw)
        buffer_printf(out, tr("  Battle: %d quiet plies\n"), position->quiet);
    else
        buffer_add_text(out, tr("  Battle\n"));
    buffer_printf(out, tr("  Rules: %s\n"), rules_name(&position->rules).text);
    Notation notation = play_notation(play);
    if (notation.view != SYMMETRY_IDENTITY)
        buffer_printf(out, tr("  View: %s\n"), NOTATION_VIEW_NAMES[notation.view]);
    if (session_autosave_status(play->session).failure)
        buffer_printf(out, "  %s%s%s\n", cli_style(stdout, STYLE_RED), tr("NOT SAVED"),
                      cli_style(stdout, STYLE_PLAIN));
}

static void add_recent_moves(Buffer *out, const Play *play) {
    const Game *game = session_game(play->session);
    for (int index = int_max(0, game->ply_count - RECENT_MOVES); index < game->ply_count; index++) {
        const Ply *ply = &game->plies[index];
        Buffer text = {0};
        notation_add_move(&text, play_notation(play), &ply->before, &ply->move);
        buffer_printf(out, "%4d %s ", index + 1, ply->before.side == WHITE ? tr("W") : tr("B"));
        add_shortened(out, buffer_text(&text), MOVE_COLUMNS);
        buffer_add_char(out, '\n');
        buffer_destroy(&text);
    }
}

void show_board(Play *play) {
    const Game *game = session_game(play->session);
    Buffer panel = {0};
    buffer_add_char(&panel, '\n');
    add_player(&panel, play, WHITE);
    add_player(&panel, play, BLACK);
    buffer_add_char(&panel, '\n');
    add_stage(&panel, play);
    buffer_add_char(&panel, '\n');
    add_recent_moves(&panel, play);
    BoardView view = {&game->position, .notation = play_notation(play),
                      .panel = buffer_text(&panel)};
    if (game->ply_count)
        view.last_move = &game->plies[game->ply_count - 1].move;
    say(play, "%s", "");
    board_view_print(stdout, &view);
    buffer_destroy(&panel);
}

// Tells the operator of each move. The engine's comes last, just above the prompt.
#include "app/wording.h"
#include "base/text.h"
#include "jiuqi/play/table.h"
#include "os/terminal.h"

#include <stdlib.h>

enum { BANNER_COLUMNS = 48, HINT_MOVES = 4 };

static void add_point(Buffer *out, const PlayTable *table, const char *lead, Point point,
                      Colour colour) {
    int size = table_position(table)->rules.size;
    buffer_printf(out, "%s%s", lead,
                  notation_point(table_notation(table), size, point, colour).text);
}

static const char *verb(const Move *move) {
    if (move->kind == MOVE_PLACE)
        return tr(" places");
    if (move->kind == MOVE_JUMP)
        return tr(" jumps");
    int offset = abs(move_to(move) - move_from(move));
    return offset == 1 || offset == POINT_STRIDE ? tr(" steps") : tr(" flies");
}

static void add_path(Buffer *out, const PlayTable *table, const Ply *ply) {
    buffer_printf(out, "%s%s", wording_side(ply->before.side), verb(&ply->move));
    for (int i = 0; i < ply->move.path_length; i++)
        add_point(out, table, i ? " → " : "  ", ply->move.path[i], ply->before.side);
}

static void add_jumped(Buffer *out, const PlayTable *table, const Ply *ply) {
    for (int hop = 0; hop < move_hop_count(&ply->move); hop++)
        add_point(out, table, hop ? " " : tr("jumped:  "), move_jumped(&ply->move, hop),
                  colour_other(ply->before.side));
}

static void add_removals(Buffer *out, const PlayTable *table, const Ply *ply) {
    Buffer lines = {0};
    wording_add_filled_lines(&lines, table_notation(table), &ply->before, &ply->move);
    if (lines.length)
        buffer_printf(out, tr("fills %s and removes: "), lines.data);
    else if (ply->move.removal_count)
        buffer_add_text(out, tr("removes: "));
    buffer_destroy(&lines);
    for (int i = 0; i < ply->move.removal_count; i++)
        add_point(out, table, i ? " " : "", ply->move.removals[i], colour_other(ply->before.side));
}

static void add_description(Buffer *out, const PlayTable *table, const Ply *ply) {
    add_path(out, table, ply);
    buffer_add_text(out, move_hop_count(&ply->move) ? "   " : "");
    add_jumped(out, table, ply);
    buffer_add_text(out, ply->move.removal_count ? "   " : "");
    add_removals(out, table, ply);
}

// `index` counts plies from 0.
static void say_ply(PlayTable *table, Style style, const char *lead, int index) {
    Buffer text = {0};
    add_description(&text, table, &session_game(table->session)->plies[index]);
    say_styled(table, style, "%s%d. %s", lead, index + 1, buffer_text(&text));
    buffer_destroy(&text);
}

static void say_banner_line(PlayTable *table, const char *lead, Buffer *text) {
    int room = terminal_wants_colour(stdout) ? BANNER_COLUMNS - text_width(lead) : 0;
    int padding = room - text_width(buffer_text(text));
    if (text->length)
        say_styled(table, STYLE_REVERSE, "%s%s%*s", lead, text->data, padding > 0 ? padding : 0,
                   "");
    buffer_clear(text);
}

static void say_banner(PlayTable *table, const SessionEvent *event) {
    const Game *game = session_game(table->session);
    const Ply *ply = &game->plies[game->ply_count - 1];
    Buffer text = {0};
    buffer_printf(&text, "%d. ", game->ply_count);
    add_path(&text, table, ply);
    say_banner_line(table, ">>> ", &text);
    add_jumped(&text, table, ply);
    say_banner_line(table, ">>>      ", &text);
    add_removals(&text, table, ply);
    say_banner_line(table, ">>>      ", &text);

    add_move_text(&text, table, &ply->before, &ply->move);
    if (event->from_book)
        buffer_add_text(&text, tr("   from the book"));
    if (event->line.length) {
        buffer_add_text(&text, "   ");
        wording_add_score(&text, &event->line);
        buffer_printf(&text, tr(", depth %d"), event->line.depth);
    }
    say_styled(table, STYLE_DIM, "    %s", buffer_text(&text));
    buffer_destroy(&text);
}

static bool layout_just_ended(const Game *game) {
    return game->ply_count && game->plies[game->ply_count - 1].before.phase != game->position.phase;
}

// What follows from the last move by itself.
static void say_consequences(PlayTable *table) {
    const Game *game = session_game(table->session);
    const Rules *rules = &game->position.rules;
    Outcome outcome = session_status(table->session).outcome;
    Buffer text = {0};
    if (layout_just_ended(game)) {
        add_point(&text, table, "", point_centre(rules->size, 0), WHITE);
        add_point(&text, table, tr(" and "), point_centre(rules->size, 1), WHITE);
        say_styled(table, STYLE_YELLOW, "The layout is over: %s come off, and Black moves first.",
                   buffer_text(&text));
        buffer_clear(&text);
    }
    wording_add_outcome(&text, rules, outcome);
    if (text.length)
        say_styled(table, STYLE_BOLD, "%s", text.data);
    buffer_clear(&text);
    if (outcome.result == RESULT_NONE || outcome.ending == ENDING_DALIANS)
        wording_add_dalians(&text, table_notation(table), &game->position);
    if (text.length)
        say_styled(table, STYLE_YELLOW, "%s", text.data);
    if (outcome.ending == ENDING_REPETITION || outcome.ending == ENDING_QUIET)
        say(table, "If the referee orders play to go on: rules %s_draw=0",
            ending_name(outcome.ending));
    buffer_destroy(&text);
}

void show_game(PlayTable *table) {
    int count = session_game(table->session)->ply_count;
    if (!table->no_board)
        show_board(table);
    if (count)
        say_ply(table, STYLE_PLAIN, tr("Last move: "), count - 1);
    say_consequences(table);
    if (session_status(table->session).paused)
        say_styled(table, STYLE_YELLOW, "Paused. Enter a move for %s, or type go.",
                   wording_side(table_position(table)->side));
}

// The board waits for the engine's reply, so that the screen holds both moves.
static void show_board_unless_reply_is_due(PlayTable *table) {
    if (!table->no_board && (!session_status(table->session).thinking || table_is_self_play(table)))
        show_board(table);
}

void announce_entered_move(PlayTable *table) {
    show_board_unless_reply_is_due(table);
    say_ply(table, STYLE_PLAIN, "    ", session_game(table->session)->ply_count - 1);
    say_consequences(table);
}

static void announce_engine_move(PlayTable *table, const SessionEvent *event) {
    const Game *game = session_game(table->session);
    int last = game->ply_count - 1;
    show_board_unless_reply_is_due(table);
    // Black ends the layout and opens the battle, and the board has just pushed the first of those
    // two moves off the screen.
    if (last > 0 && game->plies[last - 1].before.side == game->plies[last].before.side &&
        !table_is_self_play(table) && !table->no_board)
        say_ply(table, STYLE_YELLOW, tr("Two moves in a row! First: "), last - 1);
    say_banner(table, event);
    say_consequences(table);
}

static void announce_hint(PlayTable *table, const SessionEvent *event) {
    Ply ply = {*table_position(table), event->move};
    Buffer text = {0};
    add_description(&text, table, &ply);
    say_styled(table, STYLE_CYAN, "Hint: %s", buffer_text(&text));
    buffer_clear(&text);
    if (event->from_book)
        buffer_add_text(&text, tr("from the book"));
    else if (event->line.length)
        wording_add_score(&text, &event->line);
    for (int i = 0; i < event->line.length && i < HINT_MOVES; i++) {
        buffer_add_text(&text, "  ");
        add_move_text(&text, table, &ply.before, &event->line.moves[i]);
        position_play(&ply.before, &event->line.moves[i], NULL);
    }
    say_styled(table, STYLE_DIM, "      %s", buffer_text(&text));
    buffer_destroy(&text);
}

void announce_event(PlayTable *table, const SessionEvent *event) {
    if (event->kind == EVENT_ENGINE_MOVED)
        announce_engine_move(table, event);
    else if (event->kind == EVENT_HINT)
        announce_hint(table, event);
    else if (event->kind == EVENT_FAILED)
        complain(table, "The engine could not move, and the game is paused: %s",
                 event->error.message);
}

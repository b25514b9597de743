// Tells the operator of each move. The engine's comes last, just above the prompt.
#include "app/wording.h"
#include "base/text.h"
#include "jiuqi/play/play.h"
#include "os/terminal.h"

enum { BANNER_COLUMNS = 48, HINT_MOVES = 4 };

static void add_point(Buffer *out, const Play *play, const char *lead, Point point, Colour colour) {
    int size = play_position(play)->rules.size;
    buffer_printf(out, "%s%s", lead, notation_point(play_notation(play), size, point, colour).text);
}

static const char *verb(const Move *move) {
    if (move->kind == MOVE_PLACE)
        return tr(" places");
    if (move->kind == MOVE_JUMP)
        return tr(" jumps");
    return point_is_step(move_from(move), move_to(move)) ? tr(" steps") : tr(" flies");
}

static void add_path(Buffer *out, const Play *play, const Ply *ply) {
    buffer_printf(out, "%s%s", wording_side(ply->before.side), verb(&ply->move));
    for (int i = 0; i < ply->move.path_length; i++)
        add_point(out, play, i ? " → " : "  ", ply->move.path[i], ply->before.side);
}

static void add_jumped(Buffer *out, const Play *play, const Ply *ply) {
    for (int hop = 0; hop < move_hop_count(&ply->move); hop++)
        add_point(out, play, hop ? " " : tr("jumped:  "), move_jumped(&ply->move, hop),
                  colour_other(ply->before.side));
}

static void add_removals(Buffer *out, const Play *play, const Ply *ply) {
    Buffer lines = {0};
    wording_add_filled_lines(&lines, play_notation(play), &ply->before, &ply->move);
    if (lines.length)
        buffer_printf(out, tr("fills %s and removes: "), lines.data);
    else if (ply->move.removal_count)
        buffer_add_text(out, tr("removes: "));
    buffer_destroy(&lines);
    for (int i = 0; i < ply->move.removal_count; i++)
        add_point(out, play, i ? " " : "", ply->move.removals[i], colour_other(ply->before.side));
}

static void add_description(Buffer *out, const Play *play, const Ply *ply) {
    add_path(out, play, ply);
    buffer_add_text(out, move_hop_count(&ply->move) ? "   " : "");
    add_jumped(out, play, ply);
    buffer_add_text(out, ply->move.removal_count ? "   " : "");
    add_removals(out, play, ply);
}

// `index` counts plies from 0.
static void say_ply(Play *play, Style style, const char *lead, int index) {
    Buffer text = {0};
    add_description(&text, play, &session_game(play->session)->plies[index]);
    say_styled(play, style, "%s%d. %s", lead, index + 1, buffer_text(&text));
    buffer_destroy(&text);
}

static void say_banner_line(Play *play, const char *lead, Buffer *text) {
    int room = terminal_wants_colour(stdout) ? BANNER_COLUMNS - text_width(lead) : 0;
    int padding = room - text_width(buffer_text(text));
    if (text->length)
        say_styled(play, STYLE_REVERSE, "%s%s%*s", lead, text->data, padding > 0 ? padding : 0, "");
    buffer_clear(text);
}

// The engine's move in reverse video, so that an operator cannot miss it.
static void say_banner(Play *play, const SessionEvent *event) {
    const Game *game = session_game(play->session);
    const Ply *ply = &game->plies[game->ply_count - 1];
    Buffer text = {0};
    buffer_printf(&text, "%d. ", game->ply_count);
    add_path(&text, play, ply);
    say_banner_line(play, ">>> ", &text);
    add_jumped(&text, play, ply);
    say_banner_line(play, ">>>      ", &text);
    add_removals(&text, play, ply);
    say_banner_line(play, ">>>      ", &text);

    notation_add_move(&text, play_notation(play), &ply->before, &ply->move);
    if (event->from_book)
        buffer_add_text(&text, tr("   from the book"));
    if (event->line.length) {
        buffer_add_text(&text, "   ");
        wording_add_score(&text, &event->line);
        buffer_printf(&text, tr(", depth %d"), event->line.depth);
    }
    say_styled(play, STYLE_DIM, "    %s", buffer_text(&text));
    buffer_destroy(&text);
}

static bool layout_just_ended(const Game *game) {
    return game->ply_count && game->plies[game->ply_count - 1].before.phase != game->position.phase;
}

// What the last move brought about: the layout's end, a result, or dalians.
static void say_consequences(Play *play) {
    const Game *game = session_game(play->session);
    const Rules *rules = &game->position.rules;
    Outcome outcome = session_status(play->session).outcome;
    Buffer text = {0};
    if (layout_just_ended(game)) {
        add_point(&text, play, "", point_centre(rules->size, 0), WHITE);
        add_point(&text, play, tr(" and "), point_centre(rules->size, 1), WHITE);
        say_styled(play, STYLE_YELLOW, "The layout is over: %s come off, and Black moves first.",
                   buffer_text(&text));
        buffer_clear(&text);
    }
    wording_add_outcome(&text, rules, outcome);
    if (text.length)
        say_styled(play, STYLE_BOLD, "%s", text.data);
    buffer_clear(&text);
    if (outcome.result == RESULT_NONE || outcome.ending == ENDING_DALIANS)
        wording_add_dalians(&text, play_notation(play), &game->position);
    if (text.length)
        say_styled(play, STYLE_YELLOW, "%s", text.data);
    if (outcome.ending == ENDING_REPETITION || outcome.ending == ENDING_QUIET)
        say(play, "If the referee orders play to go on: rules %s_draw=0",
            ending_name(outcome.ending));
    buffer_destroy(&text);
}

void show_game(Play *play) {
    int count = session_game(play->session)->ply_count;
    if (!play->no_board)
        show_board(play);
    if (count)
        say_ply(play, STYLE_PLAIN, tr("Last move: "), count - 1);
    say_consequences(play);
    if (session_status(play->session).paused)
        say_styled(play, STYLE_YELLOW, "Paused. Enter a move for %s, or type go.",
                   wording_side(play_position(play)->side));
}

// The board waits for the engine's reply, so that the screen holds both moves.
static void show_board_unless_reply_is_due(Play *play) {
    if (!play->no_board && (!session_status(play->session).thinking || play_is_self_play(play)))
        show_board(play);
}

void announce_entered_move(Play *play) {
    show_board_unless_reply_is_due(play);
    say_ply(play, STYLE_PLAIN, "    ", session_game(play->session)->ply_count - 1);
    say_consequences(play);
}

static void announce_engine_move(Play *play, const SessionEvent *event) {
    const Game *game = session_game(play->session);
    int last = game->ply_count - 1;
    show_board_unless_reply_is_due(play);
    // Black ends the layout and opens the battle, and the board has just pushed the first of those
    // two moves off the screen.
    if (last > 0 && game->plies[last - 1].before.side == game->plies[last].before.side &&
        !play_is_self_play(play) && !play->no_board)
        say_ply(play, STYLE_YELLOW, tr("Two moves in a row! First: "), last - 1);
    say_banner(play, event);
    say_consequences(play);
}

static void announce_hint(Play *play, const SessionEvent *event) {
    Ply ply = {*play_position(play), event->move};
    Buffer text = {0};
    add_description(&text, play, &ply);
    say_styled(play, STYLE_CYAN, "Hint: %s", buffer_text(&text));
    buffer_clear(&text);
    if (event->from_book)
        buffer_add_text(&text, tr("from the book"));
    else if (event->line.length)
        wording_add_score(&text, &event->line);
    for (int i = 0; i < event->line.length && i < HINT_MOVES; i++) {
        buffer_add_text(&text, "  ");
        notation_add_move(&text, play_notation(play), &ply.before, &event->line.moves[i]);
        position_play(&ply.before, &event->line.moves[i], NULL);
    }
    say_styled(play, STYLE_DIM, "      %s", buffer_text(&text));
    buffer_destroy(&text);
}

void announce_event(Play *play, const SessionEvent *event) {
    if (event->kind == EVENT_ENGINE_MOVED)
        announce_engine_move(play, event);
    else if (event->kind == EVENT_HINT)
        announce_hint(play, event);
    else if (event->kind == EVENT_FAILED)
        complain(play, "The engine could not move, and the game is paused: %s",
                 event->error.message);
}

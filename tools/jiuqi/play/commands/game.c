// Commands that steer the game or show it.
#include "base/parse.h"
#include "base/text.h"
#include "jiuqi/play/commands/commands.h"
#include "record/record.h"
#include "rules/fen.h"

enum { MOVE_LIST_COLUMNS = 76 };

bool cmd_board(Play *play, Arguments arguments) {
    (void)arguments;
    if (play->no_board)
        show_board(play);
    show_game(play);
    return true;
}

bool cmd_moves(Play *play, Arguments arguments) {
    (void)arguments;
    const Game *game = session_game(play->session);
    Buffer row = {0}, move = {0};
    for (int index = 0; index < game->ply_count; index++) {
        buffer_clear(&move);
        buffer_printf(&move, "%d.", index + 1);
        notation_add_move(&move, play_notation(play), &game->plies[index].before,
                          &game->plies[index].move);
        int width = text_width(buffer_text(&row)) + text_width(buffer_text(&move));
        if (row.length && width > MOVE_LIST_COLUMNS) {
            say(play, "%s", row.data);
            buffer_clear(&row);
        }
        buffer_printf(&row, "%s%s", row.length ? "  " : "", buffer_text(&move));
    }
    say(play, "%s", row.length ? row.data : tr("No moves yet."));
    buffer_destroy(&row);
    buffer_destroy(&move);
    return true;
}

bool cmd_fen(Play *play, Arguments arguments) {
    (void)arguments;
    say(play, "%s", fen_text(play_position(play)).text);
    return true;
}

static bool parse_count(Arguments arguments, int *count) {
    return !arguments.count || parse_int(arguments.words[0], 1, INT32_MAX, count);
}

bool cmd_undo(Play *play, Arguments arguments) {
    int count = 0;
    if (!parse_count(arguments, &count))
        return false;
    if (play->asking)
        return cmd_cancel(play, arguments);
    count = session_undo(play->session, count);
    if (!count) {
        complain(play, "There is nothing to undo.");
        return true;
    }
    show_game(play);
    say(play, "Took back %d; redo restores.", count);
    return true;
}

bool cmd_redo(Play *play, Arguments arguments) {
    int count = 0;
    if (!parse_count(arguments, &count))
        return false;
    if (session_redo(play->session, count))
        show_game(play);
    else
        complain(play, "There is nothing to redo.");
    return true;
}

bool cmd_hint(Play *play, Arguments arguments) {
    (void)arguments;
    Error error;
    if (!session_status(play->session).accepts_move)
        complain(play, "It is not your turn.");
    else if (!session_hint(play->session, &error))
        complain(play, "%s", error.message);
    return true;
}

bool cmd_stop(Play *play, Arguments arguments) {
    (void)arguments;
    SessionStatus status = session_status(play->session);
    if (status.thinking || status.hinting)
        session_move_now(play->session);
    else
        say(play, "The engine is not working on a move.");
    return true;
}

bool cmd_pause(Play *play, Arguments arguments) {
    (void)arguments;
    session_pause(play->session, true);
    say_styled(play, STYLE_YELLOW, "Paused. Type go, or enter a move, to go on.");
    return true;
}

bool cmd_go(Play *play, Arguments arguments) {
    (void)arguments;
    if (!session_status(play->session).paused)
        say(play, "The game is not paused.");
    session_pause(play->session, false);
    return true;
}

static bool declare(Play *play, Result result) {
    Error error;
    if (session_declare(play->session, result, &error))
        show_game(play);
    else
        complain(play, "%s", error.message);
    return true;
}

bool cmd_resign(Play *play, Arguments arguments) {
    const Player *players = session_settings(play->session)->players;
    Colour loser = play_position(play)->side;
    if (arguments.count)
        loser = side_named(arguments.words[0]);
    else if (players[WHITE].engine != players[BLACK].engine)
        loser = players[WHITE].engine ? BLACK : WHITE;
    if (loser == NO_COLOUR)
        return false;
    if (session_status(play->session).outcome.result != RESULT_NONE) {
        complain(play, "The game is over.");
        return true;
    }
    return declare(play, result_won_by(colour_other(loser)));
}

bool cmd_result(Play *play, Arguments arguments) {
    Result result = RESULT_NONE;
    return arguments.count && result_parse(arguments.words[0], &result) && result != RESULT_NONE &&
           declare(play, result);
}

bool cmd_new(Play *play, Arguments arguments) {
    (void)arguments;
    SessionStatus status = session_status(play->session);
    if (status.undo_steps && status.outcome.result == RESULT_NONE) {
        complain(play, "This game is not over: resign or give its result first.");
        return true;
    }
    SessionSettings settings = *session_settings(play->session);
    settings.seed++;
    Game empty = {0};
    position_init(&empty.position, &play_position(play)->rules);
    Error error;
    if (!keep_game(play, &error))
        complain(play, "Not saved: %s", error.message);
    if (session_new_game(play->session, &settings, &empty, &error)) {
        buffer_clear(&play->saved_as);
        show_game(play);
    } else {
        complain(play, "%s", error.message);
    }
    return true;
}

bool cmd_cancel(Play *play, Arguments arguments) {
    (void)arguments;
    say(play, "%s",
        play->asking ? tr("Dropped the half-entered move.") : tr("No move is half entered."));
    play->asking = false;
    return true;
}

bool cmd_quit(Play *play, Arguments arguments) {
    (void)arguments;
    play->quit = true;
    return true;
}

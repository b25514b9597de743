// Commands that steer the game or show it.
#include "base/parse.h"
#include "base/text.h"
#include "jiuqi/play/order.h"
#include "record/record.h"
#include "rules/fen.h"

enum { MOVE_LIST_COLUMNS = 76 };

bool order_board(PlayTable *table, OrderWords arguments) {
    (void)arguments;
    if (table->no_board)
        show_board(table);
    show_game(table);
    return true;
}

bool order_moves(PlayTable *table, OrderWords arguments) {
    (void)arguments;
    const Game *game = session_game(table->session);
    Buffer row = {0}, move = {0};
    for (int index = 0; index < game->ply_count; index++) {
        buffer_clear(&move);
        buffer_printf(&move, "%d.", index + 1);
        add_move_text(&move, table, &game->plies[index].before, &game->plies[index].move);
        int width = text_width(buffer_text(&row)) + text_width(buffer_text(&move));
        if (row.length && width > MOVE_LIST_COLUMNS) {
            say(table, "%s", row.data);
            buffer_clear(&row);
        }
        buffer_printf(&row, "%s%s", row.length ? "  " : "", buffer_text(&move));
    }
    say(table, "%s", row.length ? row.data : tr("No moves yet."));
    buffer_destroy(&row);
    buffer_destroy(&move);
    return true;
}

bool order_fen(PlayTable *table, OrderWords arguments) {
    (void)arguments;
    say(table, "%s", fen_text(table_position(table)).text);
    return true;
}

static bool parse_count(OrderWords arguments, int *count) {
    return !arguments.count || parse_int(arguments.words[0], 1, INT32_MAX, count);
}

bool order_undo(PlayTable *table, OrderWords arguments) {
    int count = 0;
    if (!parse_count(arguments, &count))
        return false;
    if (table->asking)
        return order_cancel(table, arguments);
    count = session_undo(table->session, count);
    if (!count) {
        complain(table, "There is nothing to undo.");
        return true;
    }
    show_game(table);
    say(table, "Took back %d; redo restores.", count);
    return true;
}

bool order_redo(PlayTable *table, OrderWords arguments) {
    int count = 0;
    if (!parse_count(arguments, &count))
        return false;
    if (session_redo(table->session, count))
        show_game(table);
    else
        complain(table, "There is nothing to redo.");
    return true;
}

bool order_hint(PlayTable *table, OrderWords arguments) {
    (void)arguments;
    Error error;
    if (!session_status(table->session).accepts_move)
        complain(table, "It is not your turn.");
    else if (!session_hint(table->session, &error))
        complain(table, "%s", error.message);
    return true;
}

bool order_stop(PlayTable *table, OrderWords arguments) {
    (void)arguments;
    SessionStatus status = session_status(table->session);
    if (status.thinking || status.hinting)
        session_move_now(table->session);
    else
        say(table, "The engine is not working on a move.");
    return true;
}

bool order_pause(PlayTable *table, OrderWords arguments) {
    (void)arguments;
    session_pause(table->session, true);
    say_styled(table, STYLE_YELLOW, "Paused. Type go, or enter a move, to go on.");
    return true;
}

bool order_go(PlayTable *table, OrderWords arguments) {
    (void)arguments;
    if (!session_status(table->session).paused)
        say(table, "The game is not paused.");
    session_pause(table->session, false);
    return true;
}

static bool declare(PlayTable *table, Result result) {
    Error error;
    if (session_declare(table->session, result, &error))
        show_game(table);
    else
        complain(table, "%s", error.message);
    return true;
}

bool order_resign(PlayTable *table, OrderWords arguments) {
    const Player *players = session_settings(table->session)->players;
    Colour loser = table_position(table)->side;
    if (arguments.count)
        loser = side_named(arguments.words[0]);
    else if (players[WHITE].engine != players[BLACK].engine)
        loser = players[WHITE].engine ? BLACK : WHITE;
    if (loser == NO_COLOUR)
        return false;
    if (session_status(table->session).outcome.result != RESULT_NONE) {
        complain(table, "The game is over.");
        return true;
    }
    return declare(table, result_won_by(colour_other(loser)));
}

bool order_result(PlayTable *table, OrderWords arguments) {
    Result result = RESULT_NONE;
    return arguments.count && result_parse(arguments.words[0], &result) && result != RESULT_NONE &&
           declare(table, result);
}

bool order_new(PlayTable *table, OrderWords arguments) {
    (void)arguments;
    SessionStatus status = session_status(table->session);
    if (status.undo_steps && status.outcome.result == RESULT_NONE) {
        complain(table, "This game is not over: resign or give its result first.");
        return true;
    }
    SessionSettings settings = *session_settings(table->session);
    settings.seed++;
    Game empty = {0};
    position_init(&empty.position, &table_position(table)->rules);
    Error error;
    if (!keep_game(table, &error))
        complain(table, "Not saved: %s", error.message);
    if (session_new_game(table->session, &settings, &empty, &error)) {
        buffer_clear(&table->saved_as);
        show_game(table);
    } else {
        complain(table, "%s", error.message);
    }
    return true;
}

bool order_cancel(PlayTable *table, OrderWords arguments) {
    (void)arguments;
    say(table, "%s",
        table->asking ? tr("Dropped the half-entered move.") : tr("No move is half entered."));
    table->asking = false;
    return true;
}

bool order_quit(PlayTable *table, OrderWords arguments) {
    (void)arguments;
    table->quit = true;
    return true;
}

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
    say(table, "%s", row.length ? row.data : SAY("No moves yet.", "还没有着法。"));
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
        complain(table, "%s", SAY("There is nothing to undo.", "没有可悔的棋。"));
        return true;
    }
    show_game(table);
    say(table, SAY("Took back %d; redo restores.", "已退回 %d 手，可用 redo 恢复。"), count);
    return true;
}

bool order_redo(PlayTable *table, OrderWords arguments) {
    int count = 0;
    if (!parse_count(arguments, &count))
        return false;
    if (session_redo(table->session, count))
        show_game(table);
    else
        complain(table, "%s", SAY("There is nothing to redo.", "没有可恢复的着法。"));
    return true;
}

bool order_hint(PlayTable *table, OrderWords arguments) {
    (void)arguments;
    Error error;
    if (!session_status(table->session).accepts_move)
        complain(table, "%s", SAY("It is not your turn.", "现在不是你走。"));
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
        say(table, "%s", SAY("The engine is not working on a move.", "引擎没有在想棋。"));
    return true;
}

bool order_pause(PlayTable *table, OrderWords arguments) {
    (void)arguments;
    session_pause(table->session, true);
    say_styled(
        table, STYLE_YELLOW, "%s",
        SAY("Paused. Type go, or enter a move, to go on.", "已暂停。输入 go 或着法即可继续。"));
    return true;
}

bool order_go(PlayTable *table, OrderWords arguments) {
    (void)arguments;
    if (!session_status(table->session).paused)
        say(table, "%s", SAY("The game is not paused.", "对局没有暂停。"));
    session_pause(table->session, false);
    return true;
}

static bool declare(PlayTable *table, Result result) {
    Error error;
    if (session_declare(table->session, result, &error))
        show_game(table);
    else
        complain(table, "%s", SAY(error.message, "对局已经结束。"));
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
        complain(table, "%s", SAY("The game is over.", "对局已经结束。"));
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
        complain(table, "%s",
                 SAY("This game is not over: resign or give its result first.",
                     "本局还没结束，请先用 resign 或 result 结束。"));
        return true;
    }
    SessionSettings settings = *session_settings(table->session);
    settings.seed++;
    Game empty = {0};
    position_init(&empty.position, &table_position(table)->rules);
    Error error;
    if (!keep_game(table, &error))
        complain(table, SAY("Not saved: %s", "没有保存：%s"), error.message);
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
        table->asking ? SAY("Dropped the half-entered move.", "已放弃输入了一半的着法。")
                      : SAY("No move is half entered.", "没有输入了一半的着法。"));
    table->asking = false;
    return true;
}

bool order_quit(PlayTable *table, OrderWords arguments) {
    (void)arguments;
    table->quit = true;
    return true;
}

// The table of commands, the help made from it, and the choice between a command and a move.
#include "base/numbers.h"
#include "base/text.h"
#include "base/words.h"
#include "jiuqi/play/order.h"

#include <string.h>

enum { USAGE_COLUMNS = 30 };

typedef enum {
    CANCELS_QUESTION = 1, // a half-entered move may no longer fit
    TAKES_PATH = 2        // full-width characters are kept as typed
} Trait;

typedef struct {
    const char *name, *chinese_name, *arguments;
    PlayOrder *run;
    int most_arguments;
    unsigned traits;
    const char *help;
} OrderRow;

static PlayOrder order_help;

// clang-format off
static const OrderRow ORDERS[] = {
    {"undo", "悔棋", "[N]", order_undo, 1, 0,
     N_("back to your last turn, or N plies")},
    {"redo", "重做", "[N]", order_redo, 1, CANCELS_QUESTION,
     N_("forward again")},
    {"hint", "提示", "", order_hint, 0, 0,
     N_("suggest a move")},
    {"stop", "快走", "", order_stop, 0, 0,
     N_("make the engine move now")},
    {"pause", "暂停", "", order_pause, 0, 0,
     N_("halt the clocks and the engine")},
    {"go", "继续", "", order_go, 0, CANCELS_QUESTION,
     N_("end a pause")},
    {"cancel", "取消", "", order_cancel, 0, 0,
     N_("drop a half-entered move")},
    {"clock", "时间", "[white|black MM:SS]", order_clock, 4, 0,
     N_("show or correct the clocks")},
    {"relay", "传着", "SECONDS", order_relay, 1, 0,
     N_("time kept back to pass on each move")},
    {"rules", "规则", "[NAME|FILE|KEY=VALUE]", order_rules, 8, CANCELS_QUESTION | TAKES_PATH,
     N_("show or change the rules")},
    {"setup", "摆棋", "FEN|CHANGES", order_setup, 400, CANCELS_QUESTION,
     N_("as in: setup white a1 empty b2 turn black")},
    {"notation", "记法", "standard|aba|amdo|hex", order_notation, 1, CANCELS_QUESTION,
     N_("how moves are typed and shown")},
    {"view", "坐标", "NAME", order_view, 1, CANCELS_QUESTION,
     N_("turn or mirror all coordinates")},
    {"engine", "引擎", "white|black|both|none", order_engine, 1, CANCELS_QUESTION,
     N_("which side the engine plays")},
    {"level", "棋力", "1-6", order_level, 1, 0,
     N_("from beginner to full strength")},
    {"ponder", "后台思考", "on|off", order_ponder, 1, 0,
     N_("think on the opponent's time")},
    {"board", "棋盘", "", order_board, 0, 0,
     N_("show the board and the last move")},
    {"moves", "棋谱", "", order_moves, 0, 0,
     N_("list the moves")},
    {"fen", "局面", "", order_fen, 0, 0,
     N_("the position as text")},
    {"save", "保存", "FILE [FORMAT] [gbk]", order_save, 4, TAKES_PATH,
     N_("as yaml, pgn, moves, amdo, aba or stage")},
    {"resign", "认输", "[white|black]", order_resign, 1, CANCELS_QUESTION,
     N_("give up")},
    {"result", "结果", "white|black|draw", order_result, 1, CANCELS_QUESTION,
     N_("end the game by a ruling")},
    {"new", "新局", "", order_new, 0, CANCELS_QUESTION,
     N_("start again with the same settings")},
    {"lang", "语言", "en|zh", order_lang, 1, 0,
     N_("English or Chinese")},
    {"help", "帮助", "", order_help, 0, 0,
     N_("this list")},
    {"quit", "退出", "", order_quit, 0, 0,
     N_("leave; --resume goes on later")},
};
// clang-format on

static void say_usage(PlayTable *table, Style style, const OrderRow *row) {
    Buffer text = {0};
    buffer_printf(&text, "%s %s", row->name, row->arguments);
    if (language_current() == LANGUAGE_CHINESE)
        say_styled(table, style, "  %-*s%s%*s%s", USAGE_COLUMNS, buffer_text(&text),
                   row->chinese_name, 10 - text_width(row->chinese_name), "", tr(row->help));
    else
        say_styled(table, style, "  %-*s%s", USAGE_COLUMNS, buffer_text(&text), row->help);
    buffer_destroy(&text);
}

static bool order_help(PlayTable *table, OrderWords arguments) {
    (void)arguments;
    for (int i = 0; i < COUNT_OF(ORDERS); i++)
        say_usage(table, STYLE_PLAIN, &ORDERS[i]);
    say(table, "Moves: g7 places, h7-g7 steps or flies, c6xe6xe4 jumps, h7-g7/f9 also removes f9.");
    say(table, "Start and end are enough (c6 e4). Also: B9: C6→E6 TC-D6 FC-A1 and 9,C5-E5,d5,a0;");
    return true;
}

static const OrderRow *find_order(const char *name) {
    if (strcmp(name, "?") == 0)
        name = "help";
    else if (text_equal_any_case(name, "exit"))
        name = "quit";
    for (const OrderRow *row = ORDERS; row < ORDERS + COUNT_OF(ORDERS); row++)
        if (text_equal_any_case(name, row->name) || strcmp(name, row->chinese_name) == 0)
            return row;
    return NULL;
}

static void run_order(PlayTable *table, const OrderRow *row, const char *rest) {
    Buffer folded = {0};
    text_add_folded(&folded, rest);
    Words words;
    bool ok = words_split(&words, row->traits & TAKES_PATH ? rest : buffer_text(&folded), NULL);
    buffer_destroy(&folded);
    if (ok) {
        table->asking &= !(row->traits & CANCELS_QUESTION);
        ok = words.count <= row->most_arguments &&
             row->run(table, (OrderWords){words.items, words.count});
        words_destroy(&words);
    }
    if (!ok) {
        complain(table, "Nothing was changed. The command is:");
        say_usage(table, STYLE_PLAIN, row);
    }
}

// Adds the first word, folded, and returns what follows it.
static char *take_first_word(char *line, Buffer *word) {
    const char *end = line;
    for (const char *next = end; *next && !text_is_space(text_next_character(&next));)
        end = next;
    char *rest = line + (end - line), first = *rest;
    *rest = '\0';
    text_add_folded(word, line);
    *rest = first;
    return text_trim(rest);
}

void take_line(PlayTable *table, char *line) {
    if (strlen(line) > MAX_CONSOLE_LINE_BYTES) {
        complain(table, "A line may have at most %d bytes.", MAX_CONSOLE_LINE_BYTES);
        return;
    }
    line = text_trim(line);
    Buffer name = {0};
    const char *rest = take_first_word(line, &name);
    const OrderRow *row = find_order(buffer_text(&name));
    if (row)
        run_order(table, row, rest);
    else if ((name.length || *rest) && *buffer_text(&name) != '#')
        take_move(table, line);
    buffer_destroy(&name);
}

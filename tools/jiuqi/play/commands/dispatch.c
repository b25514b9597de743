// The list of commands, the help made from it, and the choice between a command and a move.
#include "base/numbers.h"
#include "base/text.h"
#include "base/words.h"
#include "jiuqi/play/commands/commands.h"

#include <string.h>

enum { USAGE_COLUMNS = 35 };

typedef enum {
    CANCELS_QUESTION = 1, // a half-entered move may no longer fit
    TAKES_PATH = 2        // full-width characters are kept as typed
} Trait;

typedef struct {
    const char *name, *chinese_name, *arguments;
    PlayCommand *run;
    int most_arguments;
    unsigned traits;
    const char *help;
} CommandRow;

static PlayCommand cmd_help;

// clang-format off
static const CommandRow COMMANDS[] = {
    {"undo", "悔棋", "[N]", cmd_undo, 1, 0,
     N_("back to your last turn, or N plies")},
    {"redo", "重做", "[N]", cmd_redo, 1, CANCELS_QUESTION,
     N_("forward again")},
    {"hint", "提示", "", cmd_hint, 0, 0,
     N_("suggest a move")},
    {"stop", "快走", "", cmd_stop, 0, 0,
     N_("make the engine move now")},
    {"pause", "暂停", "", cmd_pause, 0, 0,
     N_("halt the clocks and the engine")},
    {"go", "继续", "", cmd_go, 0, CANCELS_QUESTION,
     N_("end a pause")},
    {"cancel", "取消", "", cmd_cancel, 0, 0,
     N_("drop a half-entered move")},
    {"clock", "时间", "[white|black MM:SS]", cmd_clock, 4, 0,
     N_("show or correct the clocks")},
    {"relay", "传着", "SECONDS", cmd_relay, 1, 0,
     N_("time kept back to pass on each move")},
    {"rules", "规则", "[NAME|FILE|KEY=VALUE]", cmd_rules, 8, CANCELS_QUESTION | TAKES_PATH,
     N_("show or change the rules")},
    {"setup", "摆棋", "FEN|CHANGES", cmd_setup, 400, CANCELS_QUESTION,
     N_("as in: setup white a1 empty b2 turn black")},
    {"notation", "记法", "standard|aba|amdo|hex", cmd_notation, 1, CANCELS_QUESTION,
     N_("how moves are typed and shown")},
    {"view", "坐标", "NAME", cmd_view, 1, CANCELS_QUESTION,
     N_("turn or mirror all coordinates")},
    {"engine", "引擎", "white|black|both|none", cmd_engine, 1, CANCELS_QUESTION,
     N_("which side the engine plays")},
    {"level", "棋力", "1-6", cmd_level, 1, 0,
     N_("from beginner to full strength")},
    {"ponder", "后台思考", "on|off", cmd_ponder, 1, 0,
     N_("think on the opponent's time")},
    {"board", "棋盘", "", cmd_board, 0, 0,
     N_("show the board and the last move")},
    {"moves", "棋谱", "", cmd_moves, 0, 0,
     N_("list the moves")},
    {"fen", "局面", "", cmd_fen, 0, 0,
     N_("the position as text")},
    {"save", "保存", "FILE [FORMAT] [gbk] [replace]", cmd_save, 4, TAKES_PATH,
     N_("as yaml, pgn, moves, amdo, aba or stage")},
    {"resign", "认输", "[white|black]", cmd_resign, 1, CANCELS_QUESTION,
     N_("give up")},
    {"result", "结果", "white|black|draw", cmd_result, 1, CANCELS_QUESTION,
     N_("end the game by a ruling")},
    {"new", "新局", "", cmd_new, 0, CANCELS_QUESTION,
     N_("start again with the same settings")},
    {"lang", "语言", "en|zh", cmd_lang, 1, 0,
     N_("English or Chinese")},
    {"help", "帮助", "", cmd_help, 0, 0,
     N_("this list")},
    {"quit", "退出", "", cmd_quit, 0, 0,
     N_("leave; --resume goes on later")},
};
// clang-format on

static void say_usage(Play *play, Style style, const CommandRow *row) {
    Buffer text = {0};
    buffer_printf(&text, "%s %s", row->name, row->arguments);
    if (language_current() == LANGUAGE_CHINESE)
        say_styled(play, style, "  %-*s%s%*s%s", USAGE_COLUMNS, buffer_text(&text),
                   row->chinese_name, 10 - text_width(row->chinese_name), "", tr(row->help));
    else
        say_styled(play, style, "  %-*s%s", USAGE_COLUMNS, buffer_text(&text), row->help);
    buffer_destroy(&text);
}

static bool cmd_help(Play *play, Arguments arguments) {
    (void)arguments;
    for (int i = 0; i < COUNT_OF(COMMANDS); i++)
        say_usage(play, STYLE_PLAIN, &COMMANDS[i]);
    say(play, "Moves: g7 places, h7-g7 steps or flies, c6xe6xe4 jumps, h7-g7/f9 also removes f9.");
    say(play, "Start and end are enough (c6 e4). Also: B9: C6→E6 TC-D6 FC-A1 and 9,C5-E5,d5,a0;");
    return true;
}

static const CommandRow *find_command(const char *name) {
    if (strcmp(name, "?") == 0)
        name = "help";
    else if (text_equal_any_case(name, "exit"))
        name = "quit";
    for (const CommandRow *row = COMMANDS; row < COMMANDS + COUNT_OF(COMMANDS); row++)
        if (text_equal_any_case(name, row->name) || strcmp(name, row->chinese_name) == 0)
            return row;
    return NULL;
}

static void run_command(Play *play, const CommandRow *row, const char *rest) {
    Buffer folded = {0};
    text_add_folded(&folded, rest);
    Words words;
    bool ok = words_split(&words, row->traits & TAKES_PATH ? rest : buffer_text(&folded), NULL);
    buffer_destroy(&folded);
    if (ok) {
        play->asking &= !(row->traits & CANCELS_QUESTION);
        ok = words.count <= row->most_arguments &&
             row->run(play, (Arguments){words.items, words.count});
        words_destroy(&words);
    }
    if (!ok) {
        complain(play, "Nothing was changed. The command is:");
        say_usage(play, STYLE_PLAIN, row);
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

void take_line(Play *play, char *line) {
    if (strlen(line) > MAX_CONSOLE_LINE_BYTES) {
        complain(play, "A line may have at most %d bytes.", MAX_CONSOLE_LINE_BYTES);
        return;
    }
    line = text_trim(line);
    Buffer name = {0};
    const char *rest = take_first_word(line, &name);
    const CommandRow *row = find_command(buffer_text(&name));
    if (row)
        run_command(play, row, rest);
    else if ((name.length || *rest) && *buffer_text(&name) != '#')
        take_move(play, line);
    buffer_destroy(&name);
}

// Every line that holds a move or a result is read or gets a warning, however the file is damaged.
//
// A line that was passed over in silence could say anything else and give the same games. So after
// damaging a file, the test changes each such line in turn, and something must come out otherwise.
// That misses a line which is only read in part, and text that a reader takes but does not keep. So
// the last tests follow each tag and comment of a PGN file, and each result of a spreadsheet.
#include "base/numbers.h"
#include "base/random.h"
#include "record/writer.h"
#include "support/check.h"
#include "support/files.h"
#include "support/games.h"
#include "support/records.h"

enum { ROUNDS = 250, MAX_LINES = 200 };

typedef struct {
    const char *text;
    const char *changed; // the same with another move or result; NULL if it holds neither
} FileLine;

typedef struct {
    FileLine lines[MAX_LINES];
    int count;
} DamagedFile;

static const FileLine INSERTS[] = {
    {"", NULL},
    {"第二局", NULL},
    {"双方都很谨慎", NULL},
    {"Event: spring", NULL},
    {"---", NULL},
    {"白胜", "和棋"},
    {"结果：白方认输", "结果：黑方认输"},
    {"Result: draw", "Result: white"},
    {"红队获胜", "蓝队获胜"},
    {"W3: A1", "W3: B1"},
    {"白1：C3 黑2：D4", "白1：D4 黑2：C3"},
    {"白：C3 黑：D4", "白：D4 黑：C3"},
    {"黑：A6", "黑：B6"},
    {"A2,c3 d4 f1", "A2,c3 d4 f2"},
    {"c3 d4 f1", "c3 d4 f2"},
    {"Game7: d4 c3", "Game7: c3 d4"},
    {"#N/A,c3 d4 f1", "#N/A,c3 d4 f2"},
    {"#Red,c3 d4 f1", "#Red,c3 d4 f2"},
    {"0.aA;", "0.bA;"},
    {"e2-e3", "e2-f2"},
    {"a6", "b6"},
    {"7,E1-E2;", "7,E1-F1;"},
    {"0,c2,D3;", "0,d3,C2;"},
    {"W(A,1);B(A,2);", "W(B,1);B(B,2);"},
    {"1. c3 d4 2. a1 *", "1. c3 d4 2. a2 *"},
};

static const char *const PREFIXES[] = {
    "中盘：", "第3局 ", "x", "12,", "Note: ", "他说 ", "（", "\"", "?? "};
static const char *const SUFFIXES[] = {" 好棋", "x", ",7,ok", "）", ";", " 1"};

// Without the digits, a line of moves has none left.
static const char *without_moves(const char *line) {
    char *text = test_keep(strdup(line));
    for (char *digit = text; (digit = strpbrk(digit, "0123456789"));)
        *digit = '_';
    return text;
}

static void insert(DamagedFile *file, int index, FileLine line) {
    memmove(file->lines + index + 1, file->lines + index,
            (size_t)(file->count++ - index) * sizeof line);
    file->lines[index] = line;
}

static void add_game(DamagedFile *file, const Rules *rules, RecordFormat format, Random *random) {
    Game game = test_random_game(rules, (uint64_t)random_below(random, 8));
    game_rewind(&game, random_below(random, 8) ? 3 + random_below(random, 8) : 40);
    Record record;
    cr_assert(record_from_game(&record, &game, NULL));
    record.result = (Result)random_below(random, 3);
    for (const char *next = record_text(&record, format); *next; next = strchr(next, '\n') + 1) {
        const char *line = test_format("%.*s", (int)strcspn(next, "\n"), next);
        bool moves = strpbrk(line, "123456") && !strchr("[f ", *line) && !strstr(line, "clrall");
        const char *changed = moves ? without_moves(line) : strstr(line, "胜") ? "和棋" : NULL;
        insert(file, file->count, (FileLine){line, *line == '[' ? NULL : changed});
    }
    record_destroy(&record);
    game_destroy(&game);
}

static void damage(DamagedFile *file, Random *random) {
    int index = random_below(random, file->count);
    FileLine *line = &file->lines[index];
    const char *prefix = "";
    const char *suffix = "";
    switch (random_below(random, 5)) {
    case 0:
        memmove(line, line + 1, (size_t)(--file->count - index) * sizeof *line);
        return;
    case 1:
        prefix = PREFIXES[random_below(random, COUNT_OF(PREFIXES))];
        break;
    case 2:
        suffix = SUFFIXES[random_below(random, COUNT_OF(SUFFIXES))];
        break;
    default:
        insert(file, index + random_below(random, 2),
               INSERTS[random_below(random, COUNT_OF(INSERTS))]);
        return;
    }
    line->text = test_format("%s%s%s", prefix, line->text, suffix);
    if (line->changed)
        line->changed = test_format("%s%s%s", prefix, line->changed, suffix);
}

// The file, with the line at `changed` in its other form.
static const char *text_of(const DamagedFile *file, int changed) {
    Buffer text = {0};
    for (int i = 0; i < file->count; i++)
        buffer_printf(&text, "%s\n", i == changed ? file->lines[i].changed : file->lines[i].text);
    return test_keep(text.data);
}

// All that a user gets. `*whole` is false if a warning has already said that moves are left out.
static const char *outcome(const char *text, const Rules *rules, bool *whole) {
    ReadBack read = read_back_bytes(text, strlen(text), rules);
    Buffer all = {0};
    buffer_add_text(&all, read.warnings);
    for (int i = 0; i < read.count; i++)
        buffer_add_text(&all, record_text(&read.games[i], FORMAT_PGN));
    *whole = read.ok && !strstr(read.warnings, "kept through") && read.counts.skipped == 0;
    read_back_destroy(&read);
    return test_keep(all.data);
}

static void try_format(RecordFormat format) {
    Rules rules = test_rules(6);
    Random random = {(uint64_t)format + 1};
    int lines_tried = 0;
    for (int round = 0; round < ROUNDS; round++) {
        DamagedFile file = {0};
        for (int games = 0; games < 2; games++)
            add_game(&file, &rules, format, &random);
        for (int edits = 1 + random_below(&random, 3); edits > 0 && file.count > 1; edits--)
            damage(&file, &random);
        bool whole;
        const char *text = text_of(&file, -1);
        const char *before = outcome(text, &rules, &whole);
        for (int i = 0; whole && i < file.count; i++) {
            bool yaml_comment = format == FORMAT_YAML && strstr(file.lines[i].text, "#");
            if (!file.lines[i].changed || yaml_comment ||
                strstr(before, test_format("f:%d: ", i + 1)))
                continue;
            lines_tried++;
            ASSERT_QUIETLY(strcmp(before, outcome(text_of(&file, i), &rules, &(bool){0})) != 0,
                           "line %d makes no difference in:\n%s", i + 1, text);
        }
    }
    cr_assert_gt(lines_tried, ROUNDS / 4);
}

Test(record_accounting, yaml) {
    try_format(FORMAT_YAML);
}

Test(record_accounting, moves) {
    try_format(FORMAT_MOVES);
}

Test(record_accounting, amdo) {
    try_format(FORMAT_AMDO);
}

Test(record_accounting, aba) {
    try_format(FORMAT_ABA);
}

Test(record_accounting, stage) {
    try_format(FORMAT_STAGE);
}

Test(record_accounting, pgn) {
    try_format(FORMAT_PGN);
}

static const char *pick(const char *const *choices, int count, Random *random) {
    return choices[random_below(random, count)];
}

#define PICK(choices, random) pick(choices, COUNT_OF(choices), random)

Test(record_accounting, every_tag_and_comment_of_pgn_is_kept_or_named) {
    static const char *const PARTS[] = {
        "{@}",       "; @",         "{@ lost on time}", "{White won, @}", "{@\nand more}",
        "[@ \"x\"]", "[@ \"...\"]", "[@ \"?\"]",        "[@ \"a\nb\"]",   "[@\n\"x\"]",
        "\n{@}\n",   "\n; @\n",     "Round 2\n{@}",     "{@}\nRound 2",   "; @\nRound 2"};
    Rules rules = test_rules(6);
    Random random = {7};
    int parts_tried = 0;
    for (int round = 0; round < 4 * ROUNDS; round++) {
        DamagedFile file = {0};
        for (int games = 0; games < 2; games++)
            add_game(&file, &rules, FORMAT_PGN, &random);
        const char *marks[] = {"Alpha", "Beta"};
        for (int i = 0; i < COUNT_OF(marks); i++) {
            const char *part = replaced(PICK(PARTS, &random), "@", marks[i]);
            int index = random_below(&random, file.count);
            if (random_below(&random, 3))
                insert(&file, index, (FileLine){part, NULL});
            else if (!strchr(file.lines[index].text, ';'))
                file.lines[index].text = test_format("%s %s", file.lines[index].text, part);
        }
        bool whole;
        const char *text = text_of(&file, -1), *all = outcome(text, &rules, &whole);
        for (int i = 0; whole && i < COUNT_OF(marks); i++) {
            parts_tried += strstr(text, marks[i]) != NULL;
            ASSERT_QUIETLY(!strstr(text, marks[i]) || strstr(all, marks[i]), "%s is lost from:\n%s",
                           marks[i], text);
        }
    }
    cr_assert_gt(parts_tried, 4 * ROUNDS);
}

Test(record_accounting, every_row_keeps_its_moves_and_result_among_any_cells) {
    static const char *const CELLS[] = {"7",    "Red",      "Red #2", "Red # 2",
                                        "#N/A", "#REF!",    "红队",   "good game",
                                        "",     "\"a, b\"", "#DIV/0!"};
    static const char *const SEPARATORS[] = {",", ";", "\t"};
    static const char *const RESULTS[][2] = {{"1-0", "white"}, {"0-1", "black"}, {"½-½", "draw"}};
    Random random = {8};
    int silent = 0;
    for (int round = 0; round < 4 * ROUNDS; round++) {
        const char *separator = PICK(SEPARATORS, &random);
        const char *const *result = RESULTS[random_below(&random, COUNT_OF(RESULTS))];
        const char *row = test_format("%s,%s,g7 h8 f6,%s,%s,%s", "@1", "@2", "@3", result[0], "@4");
        row = replaced(row, ",", separator);
        for (int cell = 1; cell <= 4; cell++)
            row = replaced(row, test_format("@%d", cell), PICK(CELLS, &random));
        const char *summary = read_summary(test_format("h8 g7\n%s\nh8 g7 a1\n", row));
        bool right =
            strcmp(summary, test_format("h8 g7 | g7 h8 f6 (%s) | h8 g7 a1", result[1])) == 0;
        silent += right;
        ASSERT_QUIETLY(right || strstr(summary, "f:2: "), "%s gave %s", row, summary);
    }
    cr_assert_gt(silent, 3 * ROUNDS);
}

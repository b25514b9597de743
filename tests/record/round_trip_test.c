// Games come back the same from every format, however the file was saved.
#include "base/numbers.h"
#include "record/writer.h"
#include "support/check.h"
#include "support/files.h"
#include "support/games.h"
#include "support/records.h"

#include <ctype.h>

static Record random_record(const Rules *rules, uint64_t seed) {
    Game game = test_random_game(rules, seed);
    Record record;
    cr_assert(record_from_game(&record, &game, NULL));
    game_destroy(&game);
    return record;
}

static ReadBack read_cleanly(const char *bytes, size_t count, const Rules *rules, int games) {
    ReadBack read = read_back_bytes(bytes, count, rules);
    ASSERT_QUIETLY(read.ok && !*read.warnings && read.count == games, "%d games, %s%s in: %.300s",
                   read.count, read.warnings, read.ok ? "" : read.error.message, bytes);
    return read;
}

static ReadBack pass_through(const Record *record, RecordFormat format) {
    const char *text = record_text(record, format);
    return read_cleanly(text, strlen(text), &record->start.rules, 1);
}

static void assert_same_game(const Record *a, const Record *b) {
    ASSERT_QUIETLY(a->main.count == b->main.count && a->result == b->result, "another game");
    for (int ply = 0; ply < a->main.count; ply++)
        ASSERT_QUIETLY(move_equal(&a->main.moves[ply].move, &b->main.moves[ply].move), "ply %d",
                       ply);
}

static void try_every_pair(const Record *record) {
    for (int first = 0; first < FORMAT_COUNT; first++) {
        ReadBack once = pass_through(record, (RecordFormat)first);
        for (int second = 0; second < FORMAT_COUNT; second++) {
            ReadBack twice = pass_through(&once.games[0], (RecordFormat)second);
            assert_same_game(record, &twice.games[0]);
            read_back_destroy(&twice);
        }
        read_back_destroy(&once);
    }
}

Test(record_round_trip, every_pair_of_formats_on_random_games) {
    int flights = 0;
    int chains = 0;
    for (int seed = 0; seed < 30; seed++) {
        Rules rules = test_rules(MIN_BOARD_SIZE + 2 * (seed % 5));
        rules.single_jump_ban = (SingleJumpBan)(seed % 3);
        rules.lose_below = seed % 2 ? 1 : 4;
        Record record = random_record(&rules, (uint64_t)seed);
        try_every_pair(&record);
        for (int ply = 0; ply < record.main.count; ply++) {
            const Move *move = &record.main.moves[ply].move;
            chains += move_hop_count(move) > 1;
            flights += move->kind == MOVE_SLIDE && abs(move_from(move) - move_to(move)) == 2;
        }
        record_destroy(&record);
    }
    cr_assert_gt(chains, 0);
    cr_assert_gt(flights, 0, "no flight that looks like a jump was tried");
}

Test(record_round_trip, games_that_stop_around_the_end_of_the_layout) {
    Rules rules = test_rules(6);
    Record record = random_record(&rules, 1);
    record.result = RESULT_NONE;
    const int lengths[] = {38, 37, 36, 35, 2, 1};
    for (int i = 0; i < COUNT_OF(lengths); i++) {
        record_line_truncate(&record.main, lengths[i]);
        try_every_pair(&record);
    }
    record_destroy(&record);
}

Test(record_round_trip, joined_files_of_any_two_formats) {
    Rules rules = test_rules(6);
    Record games[] = {random_record(&rules, 2), random_record(&rules, 3)};
    record_line_truncate(&games[0].main, 40);
    games[0].result = RESULT_NONE;
    for (int first = 0; first < FORMAT_COUNT; first++)
        for (int second = 0; second < FORMAT_COUNT; second++) {
            bool closes = first == FORMAT_YAML && second != FORMAT_YAML;
            const char *text =
                test_format("%s%s%s", record_text(&games[0], (RecordFormat)first),
                            closes ? "...\n" : "", record_text(&games[1], (RecordFormat)second));
            ReadBack read = read_cleanly(text, strlen(text), &rules, 2);
            assert_same_game(&games[0], &read.games[0]);
            assert_same_game(&games[1], &read.games[1]);
            cr_assert(second != FORMAT_YAML || read.games[1].line_number > 1);
            read_back_destroy(&read);
        }
    record_destroy(&games[0]);
    record_destroy(&games[1]);
}

static const char *fixture(RecordFormat format) {
    return test_read(test_format(JIUQI_FIXTURES "/records/game%s", record_format_extension(format)),
                     NULL);
}

Test(record_round_trip, the_fixtures_hold_one_game_and_are_what_the_writers_give) {
    ReadBack original = read_back(fixture(FORMAT_YAML));
    cr_assert_eq(original.count, 1);
    cr_assert_gt(original.games[0].main.count, 250);
    for (int i = 0; i < FORMAT_COUNT; i++) {
        const char *text = fixture((RecordFormat)i);
        ReadBack read = read_cleanly(text, strlen(text), NULL, 1);
        assert_same_game(&original.games[0], &read.games[0]);
        cr_assert_str_eq(record_text(&original.games[0], (RecordFormat)i), text);
        read_back_destroy(&read);
    }
    read_back_destroy(&original);
}

// Names and all: the bytes must give what the clean fixture gives.
static void assert_reads_as_clean(RecordFormat format, const char *bytes, size_t count) {
    ReadBack clean = read_back(fixture(format));
    ReadBack untidy = read_cleanly(bytes, count, NULL, 1);
    cr_assert_str_eq(record_text(&untidy.games[0], FORMAT_YAML),
                     record_text(&clean.games[0], FORMAT_YAML));
    read_back_destroy(&clean);
    read_back_destroy(&untidy);
}

Test(record_untidy, encodings_and_line_ends) {
    const char *saves[][2] = {{"\uFEFF", "UTF-8"},    {"\uFEFF", "UTF-16LE"},
                              {"\uFEFF", "UTF-16BE"}, {"\uFEFF", "UTF-32LE"},
                              {"\uFEFF", "GB18030"},  {"", "UTF-8"}};
    const char *ends[] = {"\n", "\r\n", "\r"};
    for (int format = 0; format < FORMAT_COUNT; format++)
        for (int save = 0; save < COUNT_OF(saves); save++)
            for (int end = 0; end < COUNT_OF(ends); end++) {
                const char *text = replaced(fixture((RecordFormat)format), "\n", ends[end]);
                size_t count;
                const char *bytes =
                    encoded(test_format("%s%s", saves[save][0], text), saves[save][1], &count);
                assert_reads_as_clean((RecordFormat)format, bytes, count);
            }
}

Test(record_untidy, titles_blank_lines_and_no_final_newline) {
    const char *titles[] = {"",
                            "2026年久棋对局记录\n\n",
                            "id,game,result\n",
                            "A1 league\n",
                            "=====\n[Jiu Qi]\n",
                            "# g7 h8\n",
                            "第一局：甲队 对 乙队\n"};
    for (int format = 0; format < FORMAT_COUNT; format++)
        for (int title = 0; title < COUNT_OF(titles); title++) {
            const char *spaced = replaced(fixture((RecordFormat)format), "\n", " \t\n　\n");
            const char *text = test_format("%s%s", titles[title], spaced);
            while (strchr("\n\t \x80\xE3", text[strlen(text) - 1]))
                text = test_format("%.*s", (int)strlen(text) - 1, text);
            assert_reads_as_clean((RecordFormat)format, text, strlen(text));
        }
}

Test(record_untidy, punctuation_and_spacing) {
    static const struct {
        RecordFormat format;
        const char *from, *to;
    } EDITS[] = {
        {FORMAT_YAML, ": ", "："},
        {FORMAT_YAML, "\n- ", "\n\t- "},
        {FORMAT_YAML, "/", "／"},
        {FORMAT_YAML, "\nblack", "\n black"},
        {FORMAT_YAML, "moves:", "Moves :"},
        {FORMAT_MOVES, " ", "　"},
        {FORMAT_MOVES, " ", "\t"},
        {FORMAT_MOVES, " ", "，"},
        {FORMAT_MOVES, "-", " － "},
        {FORMAT_MOVES, "x", "×"},
        {FORMAT_MOVES, "/", " / "},
        {FORMAT_MOVES, "1", "１"},
        {FORMAT_MOVES, "\n", " # a1\n"},
        {FORMAT_AMDO, ",", "，"},
        {FORMAT_AMDO, ";", "；"},
        {FORMAT_AMDO, ",", " , "},
        {FORMAT_AMDO, ";\n", ";"},
        {FORMAT_AMDO, ";\n", "\n"},
        {FORMAT_AMDO, "[", "【"},
        {FORMAT_AMDO, "]", "］"},
        {FORMAT_AMDO, "[14]]", "14]"},
        {FORMAT_AMDO, "clrall", "CLRALL"},
        {FORMAT_ABA, "→", "->"},
        {FORMAT_ABA, "→", "-"},
        {FORMAT_ABA, "→", ","},
        {FORMAT_ABA, "→", " → "},
        {FORMAT_ABA, "→", "—"},
        {FORMAT_ABA, "，", "、"},
        {FORMAT_ABA, "：", ":"},
        {FORMAT_ABA, ": ", " "},
        {FORMAT_ABA, "\n", " "},
        {FORMAT_ABA, "\n", "，"},
        {FORMAT_ABA, "\nB", "；B"},
        {FORMAT_ABA, "C-", "C："},
        {FORMAT_ABA, "\nW", "\n白"},
        {FORMAT_ABA, "\nB", "\n黑方第"},
        {FORMAT_ABA, "\nB1:", "\n行棋阶段\nB1:"},
        {FORMAT_STAGE, "\"", ""},
        {FORMAT_STAGE, ",", "，"},
        {FORMAT_STAGE, "(", "（"},
        {FORMAT_STAGE, ";", " ; "},
        {FORMAT_STAGE, ";\"", "\",1,x"},
        {FORMAT_STAGE, "\"S", "0,\"S"},
        {FORMAT_PGN, "\n", " "},
        {FORMAT_PGN, ". ", "."},
        {FORMAT_PGN, "\"", "“"},
        {FORMAT_PGN, "[", "【"},
    };
    for (int i = 0; i < COUNT_OF(EDITS); i++) {
        const char *clean = fixture(EDITS[i].format);
        ASSERT_CONTAINS(clean, EDITS[i].from);
        const char *text = replaced(clean, EDITS[i].from, EDITS[i].to);
        assert_reads_as_clean(EDITS[i].format, text, strlen(text));
    }
}

Test(record_untidy, either_letter_case) {
    const RecordFormat formats[] = {FORMAT_MOVES, FORMAT_ABA, FORMAT_STAGE};
    for (int i = 0; i < COUNT_OF(formats); i++) {
        char *text = test_keep(strdup(fixture(formats[i])));
        for (unsigned char *letter = (unsigned char *)text; *letter; letter++)
            *letter ^= isalpha(*letter) ? 'a' ^ 'A' : 0;
        assert_reads_as_clean(formats[i], text, strlen(text));
    }
}

Test(record_untidy, an_amdo_placement_list_wrapped_at_any_column) {
    const char *clean = fixture(FORMAT_AMDO);
    const char *list = strstr(clean, "\n0,") + 1;
    size_t length = strcspn(list, "\n");
    for (size_t width = 40; width < 44; width++) {
        Buffer text = {0};
        buffer_add(&text, clean, (size_t)(list - clean));
        for (size_t i = 0; i < length; i++)
            buffer_printf(&text, "%c%s", list[i], i % width == width - 1 ? "\n" : "");
        buffer_add_text(&text, list + length);
        assert_reads_as_clean(FORMAT_AMDO, text.data, text.length);
        buffer_destroy(&text);
    }
}

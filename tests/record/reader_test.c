// Misprints, commentary and the other things that files hold besides moves.
#include "base/numbers.h"
#include "base/random.h"
#include "base/text.h"
#include "record/formats.h"
#include "record/writer.h"
#include "support/check.h"
#include "support/files.h"
#include "support/games.h"
#include "support/records.h"

#define ASSERT_READS(text, summary) cr_assert_str_eq(read_summary(text), summary)

Test(record_reader, a_misprint_cuts_one_game_short) {
    const char *files[][2] = {
        {"g7 h8 g7 a1\nh8 g7\n", "f:1: ply 3, 'g7': g7 is illegal: g7 is not empty"},
        {"moves: [g7 h8,\n  g77 a1]\n---\nmoves: h8 g7\n", "f:2: ply 3, 'g77': "},
        {"moves: >\n  g7\n  h8\n  z1\n---\nmoves: h8 g7\n", "f:4: ply 3, 'z1': "},
        {"white: 甲\nmoves: g7\n\n  h8 z1\n---\nmoves: h8 g7\n", "f:4: ply 3, 'z1': "},
        {"W1: G7\nB2: H8\nW3: D440\nB4: A1\nW1: H8 B2: G7",
         "f:3: ply 3, 'W3: D440': 'D440' is not"},
        {"W1: G7\nB2: H8\nB3: A1\nW1: H8 B2: G7", "f:3: ply 3, 'B3: A1': it is written as black"},
        {"W1: G7\nB2: H8\nW5: A1\nW1: H8 B2: G7",
         "f:3: ply 3, 'W5: A1': it is numbered 5, but move 3"},
        {"W1: G7\nB2: H8\nW3: ??\nB4: A1\nW1: H8 B2: G7", "f:3: ply 3, 'W3: ?\?': "},
        {"W1: G7\nB2: H8\nW3: A1 A2\nW1: H8 B2: G7", "f:3: ply 3, 'W3: A1 A2': unexpected 'A2'"},
        {"0,g6,H7,\nA0,b0;\n0,h7,G6;", "f:2: ply 3, 'A0': it is written as black"},
        {"0,g6,H7,aE;\n0,h7,G6;", "f:1: ply 3, 'aE': 'aE' is not a point"},
        {"0,g6,H7;\n1,H7;\n0,h7,G6;", "f:2: ply 3, '1,H7': "},
        {"Stage[1]:W(G,7);B(H,8);W(G,15);\nStage[1]:W(H,8);B(G,7)",
         "f:1: ply 3, 'W(G,15)': a point"},
    };
    for (int i = 0; i < COUNT_OF(files); i++) {
        const char *summary = read_summary(files[i][0]);
        ASSERT_CONTAINS(summary, test_format("g7 h8 | h8 g7 ! %s", files[i][1]));
        ASSERT_CONTAINS(summary, "; the game is kept through ply 2\n");
        cr_assert_eq(count_occurrences(summary, "\n"), 1, "%s", summary);
    }
}

Test(record_reader, counts_games_read_cut_short_and_skipped) {
    ReadBack read = read_back("g7 h8\na1 a2\ng7 g7\nno game at all\nh8\n");
    cr_assert(read.ok);
    cr_assert_eq(read.counts.read, 3);
    cr_assert_eq(read.counts.cut_short, 1);
    cr_assert_eq(read.counts.skipped, 2);
    cr_assert_eq(read.counts.warnings, 3);
    cr_assert(read.games[1].cut_short && !read.games[2].cut_short);
    cr_assert_eq(read.games[2].line_number, 5);
    read_back_destroy(&read);
}

Test(record_reader, a_file_without_a_readable_game_is_an_error) {
    const char *files[] = {"", "\n\n", "just words\n", "a1 a2\n", "white: x\n", "[JIU14];\n"};
    for (int i = 0; i < COUNT_OF(files); i++)
        ASSERT_CONTAINS(read_summary(files[i]), "f:1: no readable game");
    ASSERT_CONTAINS(read_summary("[JIU[19]];\n0,g6;"), "f:1: the board size in the header");
}

Test(record_reader, aba_commentary_is_not_taken_for_moves_or_results) {
    ASSERT_READS(
        "Event: spring\nWhite: A\n---\nW1: G7\n此时黑胜势未定。\nB2: H8!\nB2：H8 是唯一的一手\n"
        "W3：白方长考\nB2 B3 are weak\nW3: A1 比 W3: A2 好 B4: B1\ng8 h7\n白胜。\nSource: x\n",
        "g7 h8! a1 b1 (white)");
    ASSERT_READS("W1: G7 B2: H8 (和棋) W1: H8\n结果：黑胜", "g7 h8 (draw) | h8 (black)");
    ASSERT_READS("W1: G7\n\n第二局\n结果：黑胜\nW1: H8", "g7 | h8");
}

Test(record_reader, yaml_text_is_not_taken_for_another_format) {
    ASSERT_READS("note: |\n  g7 h8 a1\n  W1: H8\n  0,g6,H7;\nmoves: h8\n", "h8");
    ASSERT_READS("note: Stage[1]:W(G,7)\nevent: g7 h8 a1 a2\nmoves:\n- h8\n- g7 a1\n", "h8 g7 a1");
    ASSERT_READS("{\"white\": \"x\",\n \"moves\": [\"g7\", \"h8\"]}", "g7 h8");
    ASSERT_READS("Moves:\nW1: G7\n", "g7");
}

Test(record_reader, the_amdo_header_gives_names_result_and_size) {
    ReadBack read =
        read_back("[JIU[8]],[甲队（一）z],[A[2], Heinz Z],[],[0:2],[2026-01-02],[],[拉萨],[杯];"
                  "0,d3,E4;");
    const Record *game = &read.games[0];
    cr_assert_str_eq(read.warnings, "");
    cr_assert_str_eq(record_tag(game, "white"), "甲队（一）");
    cr_assert_str_eq(record_tag(game, "black"), "A[2], Heinz");
    cr_assert_str_eq(record_tag(game, "date"), "2026-01-02");
    cr_assert_str_eq(record_tag(game, "place"), "拉萨");
    cr_assert_str_eq(record_tag(game, "event"), "杯");
    cr_assert_eq(game->result, RESULT_BLACK_WINS);
    cr_assert_eq(game->start.rules.fly_at, 8);
    cr_assert_eq(game->main.count, 2);
    read_back_destroy(&read);
}

static const char *fixture(const char *name) {
    return test_read(test_format(JIUQI_FIXTURES "/records/%s", name), NULL);
}

Test(record_reader, a_stated_result_against_the_rules_is_kept_with_a_warning) {
    const char *clean = fixture("game.txt");
    bool white_won = strstr(clean, "白胜");
    const char *summary = read_summary(replaced(clean, white_won ? "白胜" : "黑胜", "和棋"));
    ASSERT_CONTAINS(summary, "(draw) ! f:1: the stated result is 'draw', but by the rules");
}

Test(record_reader, the_lifts_and_the_jumped_stones_may_be_left_out_of_aba) {
    Buffer text = {0};
    const char *clean = fixture("game.txt");
    int number = 0;
    for (const char *line = clean; *line && ++number <= 220; line = strchr(line, '\n') + 1) {
        const char *whole = test_format("%.*s", (int)strcspn(line, "\n"), line);
        const char *jumped = strstr(whole, " TC-");
        const char *removed = strstr(whole, " FC-");
        if (number != 197 && number != 198)
            buffer_printf(&text, "%.*s%s\n", jumped ? (int)(jumped - whole) : 999, whole,
                          jumped && removed ? removed : "");
    }
    const char *summary = read_summary(text.data);
    cr_assert_eq(count_occurrences(summary, " "), 217, "%s", summary);
    ASSERT_CONTAINS(summary, "x");
    ASSERT_CONTAINS(read_summary(clean), summary);
    buffer_destroy(&text);
}

Test(record_reader, an_irregular_layout_that_fills_the_board_offers_its_battle) {
    // Placements 67 and 68 change places, so Black seems to place twice.
    char *text = test_keep(strdup(fixture("game.jiu")));
    char *pair = strstr(text, "\n0,") + 3 + 3 * 66;
    const char *swapped = test_format("%.2s,%.2s", pair + 3, pair);
    memmove(pair, swapped, sizeof "a0,B0" - 1);
    ReadBack clean = read_back(fixture("game.jiu"));
    ReadBack read = read_back(text);
    cr_assert_eq(read.counts.warnings, 1);
    cr_assert_eq(read.games[0].main.count, 66);
    cr_assert_null(clean.games[0].battle);

    const Record *battle = read.games[0].battle;
    Game game;
    cr_assert(battle && record_to_game(&clean.games[0], &game, NULL));
    cr_assert(position_same(&battle->start, game_position_at(&game, 196)));
    cr_assert_eq(battle->main.count, game.ply_count - 196);
    cr_assert_not(battle->cut_short);
    cr_assert_str_eq(record_tag(battle, "white"), record_tag(&clean.games[0], "white"));
    game_destroy(&game);
    read_back_destroy(&clean);
    read_back_destroy(&read);

    memmove(pair, pair + 3, 2); // now one point is taken twice
    read = read_back(text);
    cr_assert_null(read.games[0].battle);
    read_back_destroy(&read);
}

Test(record_reader, damaged_files_give_only_legal_games) {
    const char *names[] = {"game.yaml", "game.moves", "game.jiu",
                           "game.txt",  "game.csv",   "annotated.yaml"};
    const char noise[] = "\n\n ,;:-[]()\"#0159aBWx/!\xE3\x80";
    Random random = {1};
    for (int round = 0; round < 600; round++) {
        char *text = test_keep(strdup(fixture(names[round % COUNT_OF(names)])));
        int length = 1 + random_below(&random, (int)strlen(text));
        for (int i = 0; i < 3; i++)
            text[random_below(&random, length)] = noise[random_below(&random, sizeof noise - 1)];
        ReadBack read = read_back_bytes(text, (size_t)length, NULL);
        ASSERT_QUIETLY(read.ok == (read.count > 0), "%s", text);
        for (int i = 0; i < read.count; i++) {
            Game game;
            ASSERT_QUIETLY(record_to_game(&read.games[i], &game, NULL), "%s", text);
            game_destroy(&game);
        }
        read_back_destroy(&read);
    }
}

// One move as a format's reader takes it, or what is wrong with it.
static const char *parsed(RecordFormat format, const char *text, const Position *position) {
    Buffer folded = {0};
    text_add_folded(&folded, text);
    const char *cursor = test_keep(folded.data);
    WrittenMove written;
    Move move;
    Error error;
    bool ok = format == FORMAT_ABA    ? aba_scan_move(&cursor, &written, &error)
              : format == FORMAT_AMDO ? amdo_scan_move(&cursor, &written, &error)
                                      : stage_scan_move(&cursor, &written, &error);
    ok = ok && written_resolve(&written, position, &move, &error);
    return test_format("%s", ok ? move_text(&move).text : error.message);
}

Test(record_notation, reads_one_move) {
    Position position =
        test_battle(NULL, "d6 e5 l1 a14 b14 c14 d14 e14 f14 g14 h14 i14 j14 k14 l14 m14",
                    "c6 a1 b2 c1 d2 e1 f2 g1 h2 i1 j2 k1 l2 m1 n2", BLACK);
    cr_assert_str_eq(parsed(FORMAT_ABA, "B9：C6→E6→E4 TC-D6，E5 FC-L1", &position), "c6xe6xe4/l1");
    cr_assert_str_eq(parsed(FORMAT_ABA, "c6,e6", &position), "c6xe6");
    cr_assert_str_eq(parsed(FORMAT_ABA, "B2", &position), "b2");
    cr_assert_str_eq(parsed(FORMAT_ABA, "B2-B3", &position), "b2-b3");
    cr_assert_str_eq(parsed(FORMAT_AMDO, "9，C5-E5-E3，e4,d5,l0；", &position), "c6xe6xe4/l1");
    cr_assert_str_eq(parsed(FORMAT_AMDO, "hA", &position), "h11");
    cr_assert_str_eq(parsed(FORMAT_STAGE, "B(C,6)-O(E,6),TC:W(D,6)", &position), "c6xe6");
    ASSERT_CONTAINS(parsed(FORMAT_ABA, "C6-E6 TC-E5", &position), "the path jumps d6");
    ASSERT_CONTAINS(parsed(FORMAT_ABA, "C6-E6 TC-D6,E5", &position), "2 stones are listed");
    ASSERT_CONTAINS(parsed(FORMAT_AMDO, "h11", &position), "'h11' is not a point");
    ASSERT_CONTAINS(parsed(FORMAT_ABA, "", &position), "a point is missing");
}

Test(record_notation, a_flyer_jumps_only_if_the_jumped_stone_is_listed) {
    // Landing on c1 closes a square, and b1 is both jumpable and removable.
    Rules rules = rules_default();
    rules.single_jump_ban = BAN_NONE;
    Position position = test_battle(&rules, "a1 d1 c2 d2", "b1 n14 n13 n12 n11", WHITE);
    cr_assert_str_eq(parsed(FORMAT_ABA, "A1→C1 FC-B1", &position), "a1-c1/b1");
    cr_assert_str_eq(parsed(FORMAT_ABA, "A1→C1 TC-B1 FC-N14", &position), "a1xc1/n14");
    cr_assert_str_eq(parsed(FORMAT_AMDO, "a0-c0,B0", &position), "a1-c1/b1");
    cr_assert_str_eq(parsed(FORMAT_AMDO, "a0-c0,ND", &position), "a1-c1/n14");
    cr_assert_str_eq(parsed(FORMAT_AMDO, "a0-c0,B0,ND", &position), "a1xc1/n14");
}

Test(record_notation, writes_each_notation) {
    const char *expected[] = {"c6xe6xe4/l11", "c6xe6xe4/l11", "C5-E5-E3,d5,e4,lA",
                              "C6→E6→E4 TC-D6，E5 FC-L11",
                              "B(C,6)-O(E,6)-O(E,4),TC:W(D,6),W(E,5),FC:W(L,11)"};
    Move move = test_move(expected[0]);
    for (int format = 0; format < FORMAT_COUNT; format++) {
        Buffer text = {0};
        record_write_move(&text, (RecordFormat)format, &move, BLACK);
        cr_assert_str_eq(text.data, expected[format]);
        buffer_destroy(&text);
    }
}

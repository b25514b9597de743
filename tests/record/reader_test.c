// Misprints, commentary and the other things that files hold besides moves.
#include "base/numbers.h"
#include "base/random.h"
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
        "W3：白方长考\nB2 B3 are weak\nW3: A1 比 W3: A2 好 B4: B1\n白胜。\nSource: x\n",
        "g7 h8! a1 b1 (white)");
    ASSERT_READS("W1: G7 B2: H8 (和棋) W1: H8\n结果：黑胜", "g7 h8 (draw) | h8 (black)");
    ASSERT_READS("W1: G7\n\n第二局\n结果：黑胜\nW1: H8", "g7 | h8 (black)");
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

    const char *summary = read_summary(replaced(text, "\n5,", "\n5,A0-"));
    ASSERT_CONTAINS(summary, "f:7: battle ply 3, '5,A0-");

    memmove(pair, pair + 3, 2); // now one point is taken twice
    read = read_back(text);
    cr_assert_null(read.games[0].battle);
    read_back_destroy(&read);
}

Test(record_reader, damaged_files_give_only_legal_games) {
    const char *names[] = {"game.yaml", "game.moves", "game.jiu",      "game.txt",
                           "game.csv",  "game.pgn",   "annotated.yaml"};
    const char noise[] = "\n\n ,;:-[]()\"#0159aBWx/!\xE3\x80";
    Random random = {1};
    for (int round = 0; round < 600; round++) {
        char *text = test_keep(strdup(fixture(names[round % COUNT_OF(names)])));
        int length = 1 + random_below(&random, (int)strlen(text));
        for (int i = 0; i < 3; i++)
            text[random_below(&random, length)] = noise[random_below(&random, sizeof noise - 1)];
        ReadBack read = read_back_bytes(text, (size_t)length, NULL);
        bool undecodable = !read.ok && strstr(read.error.message, "not UTF-8");
        ASSERT_QUIETLY(undecodable || read.ok == (read.count > 0), "%s", text);
        for (int i = 0; i < read.count; i++) {
            Game game;
            ASSERT_QUIETLY(record_to_game(&read.games[i], &game, NULL), "%s", text);
            game_destroy(&game);
        }
        read_back_destroy(&read);
    }
}

// A layout on the 6x6 board, with White on columns a to c, and the first moves of its battle.
static const char *after_layout(RecordFormat format, const char *battle) {
    Rules rules = test_rules(6);
    rules.single_jump_ban = BAN_NONE;
    Buffer moves = {0};
    buffer_add_text(&moves, "c3 d4");
    for (int i = 0; i < 18; i++)
        if (i != 14)
            buffer_printf(&moves, " %c%d %c%d", 'a' + i / 6, 1 + i % 6, 'f' - i / 6, 6 - i % 6);
    ReadBack layout = read_back_bytes(moves.data, moves.length, &rules);
    const char *text = replaced(record_text(&layout.games[0], format), "3,clrall;", "");
    text = test_format("%s%s", replaced(text, "\"\n", ""), battle);
    ReadBack read = read_back_bytes(text, strlen(text), &rules);
    const RecordLine *line = &read.games[0].main;
    text = *read.warnings ? read.warnings
                          : test_format("%s", move_text(&line->moves[line->count - 1].move).text);
    read_back_destroy(&layout);
    read_back_destroy(&read);
    buffer_destroy(&moves);
    return text;
}

Test(record_notation, reads_one_move) {
    cr_assert_str_eq(after_layout(FORMAT_AMDO, "3，D2－C2；"), "d3-c3");
    cr_assert_str_eq(after_layout(FORMAT_STAGE, "Stage[2]:B(D,3)-O(C,3)"), "d3-c3");
    cr_assert_str_eq(after_layout(FORMAT_ABA, "B3：3D→3C"), "d3-c3");
    ASSERT_CONTAINS(after_layout(FORMAT_ABA, "B3: D3-C3 W4: B3-D3 TC-B2"), "the path jumps c3");
    ASSERT_CONTAINS(after_layout(FORMAT_ABA, "B3: D3-C3 W4: B3-D3 TC-C3,B2"),
                    "2 stones are listed");
    ASSERT_CONTAINS(after_layout(FORMAT_AMDO, "3,D11-C2;"), "'D11' is not a point");
    ASSERT_CONTAINS(after_layout(FORMAT_ABA, "B3: D3-"), "a point is missing");
}

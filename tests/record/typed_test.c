// Records as operators, coaches and spreadsheets leave them.
#include "base/numbers.h"
#include "record/writer.h"
#include "support/check.h"
#include "support/files.h"
#include "support/games.h"
#include "support/records.h"
#include "support/run.h"

// Each file and its summary. One with a warning only has to start so.
static void expect_all(const char *const (*cases)[2], int count) {
    for (int i = 0; i < count; i++) {
        const char *summary = read_summary(cases[i][0]);
        size_t length = strlen(cases[i][1]) + !strstr(cases[i][1], " ! ");
        cr_expect(strncmp(summary, cases[i][1], length) == 0, "%s\ngave: %s\nnot:  %s", cases[i][0],
                  summary, cases[i][1]);
    }
}

#define EXPECT_ALL(...)                                                                            \
    do {                                                                                           \
        static const char *const CASES[][2] = {__VA_ARGS__};                                       \
        expect_all(CASES, COUNT_OF(CASES));                                                        \
    } while (0)

Test(record_typed, labels_and_points_in_every_style) {
    const char *files[] = {"白1：H8 黑2：G7 白3：K10",
                           "白1 H8，黑2 G7，白3 K10。",
                           "白1H8黑2G7白3K10",
                           "白方第1手：H8\n黑方第2手：G7\n白方第3手：K10",
                           "第1手 白 H8\n第2手 黑 G7\n第3手 白 K10",
                           "1. W H8\n2. B G7\n3. W K10",
                           "手数,方,位置\n1,白,H8\n2,黑,G7\n3,白,K10",
                           "White 1: h8\nBlack 2: g7\nWhite 3: k10",
                           "W1: H8\nB1: G7\nW2: K10",
                           "W1:8H B2:7G W3:10K",
                           "1,W1: H8\n2,B2: G7\n3,W3: K10",
                           "布局：W1: H8\nB2: G7\n【中盘】W3: K10",
                           "白一：H8\n黑二：G7\n白三：K10",
                           "第一手 白 H8\n第二手 黑 G7\n白方第三手：K10",
                           "白：H8\n黑：G7\n白：K10",
                           "白H8，黑G7，白K10。",
                           "White: H8\nBlack: G7\nWhite: K10",
                           "1. 白H8 黑G7\n2. 白K10",
                           "回合,白,黑\n1,H8,G7\n2,K10,",
                           "id,moves\nG1,h8 g7 k10",
                           "H8\t红队\t蓝队\th8 g7 k10",
                           "A17: h8 g7 k10",
                           "1,\"h8 g7\n\nk10\",ok",
                           "1,h8 g7 k10,\"好棋\n他说\"\"稳\"\"\n再看\",\"a\nb\"",
                           "h8\ng7\nk10\n",
                           "ply,move\n1,H8\n2,G7\n3,K10\n",
                           "h7\nG6\n\nk9\n",
                           "1. h8 g7\n2. k10\n",
                           "第1局：h8 g7 k10",
                           "Opening: h8 g7 k10",
                           "7,红队,蓝队,\"h8 g7 k10\",练习,2026-03-04",
                           "id\tmoves\tremark\nA-team\th8 g7 k10\tslow start",
                           "12;h8,g7,k10;好棋"};
    const char *clean = read_as_yaml("h8 g7 k10");
    for (int i = 0; i < COUNT_OF(files); i++)
        cr_expect_str_eq(read_as_yaml(files[i]), clean, "%s\ngave %s", files[i],
                         read_as_yaml(files[i]));
}

Test(record_typed, each_colour_may_count_its_own_moves_through_the_battle) {
    const char *clean = test_read(JIUQI_FIXTURES "/records/game.txt", NULL);
    for (int restarts = 0; restarts < 2; restarts++) {
        Buffer text = {0};
        int entry = 0;
        for (const char *line = clean; *line == 'W' || *line == 'B'; entry++) {
            const char *body = line + 1 + strspn(line + 1, "0123456789");
            int counted = restarts && entry >= 196 ? entry - 196 : entry;
            buffer_printf(&text, "%c%d", *line, counted / 2 + 1);
            buffer_add(&text, body, strcspn(body, "\n") + 1);
            line = strchr(body, '\n') + 1;
        }
        cr_assert_str_eq(read_summary(text.data), read_summary(clean));
        buffer_destroy(&text);
    }
}

Test(record_typed, numerals_or_no_numbers_through_the_battle) {
    static const char *const DIGITS[] = {"", "一", "二", "三", "四", "五", "六", "七", "八", "九"};
    const char *clean = test_read(JIUQI_FIXTURES "/records/game.txt", NULL);
    for (int numbered = 0; numbered < 2; numbered++) {
        Buffer text = {0};
        for (const char *line = clean; *line == 'W' || *line == 'B';) {
            char *body;
            long index = strtol(line + 1, &body, 10) * numbered;
            long hundreds = index / 100, tens = index / 10 % 10, units = index % 10;
            const char *ten = tens ? "十" : hundreds && units ? "零" : "";
            buffer_printf(&text, "%s%s%s%s%s%s%.*s\n", *line == 'W' ? "白" : "黑", DIGITS[hundreds],
                          hundreds ? "百" : "", index / 10 == 1 ? "" : DIGITS[tens], ten,
                          DIGITS[units], (int)strcspn(body, "\n"), body);
            line = strchr(body, '\n') + 1;
        }
        cr_assert_str_eq(read_summary(text.data), read_summary(clean));
        buffer_destroy(&text);
    }
}

Test(record_typed, moves_without_numbers_among_remarks) {
    cr_assert_str_eq(read_as_yaml("白：H8\n黑：G7 必然\n黑G7之后是均势\n白：K10！抢角\n白胜\n"
                                  "第二局\n白：G7 常见\n黑：H8"),
                     read_as_yaml("result: white\nmoves:\n- h8\n"
                                  "- {move: g7, note: \"必然\\n黑G7之后是均势\"}\n"
                                  "- {move: k10!, note: 抢角}\n---\n"
                                  "moves: [{move: g7, note: 常见}, h8]"));
    EXPECT_ALL({"白H8 黑G7 白A1\n黑A2更好", "h8 g7 a1 ! f:2: '黑A2更好' may be a move"},
               {"白H8 黑G7\n黑A2", "h8 g7 ! f:2: ply 3"}, {"白H8 黑G7 白A22", "h8 g7 ! f:1: ply 3"},
               {"白H8 黑G7 白B2,B3", "h8 g7 ! f:1: ply 3, '白B2,B3': b2-b3 is illegal"},
               {"白H8 黑G7\nW1: G7", "h8 g7 | g7"}, {"white: G7\nblack: H8\nmoves: h8", "h8"},
               {"W1: H8 B2: G7\n下一手白G7\nW3: A1", "h8 g7 a1 ! f:2: "});
}

Test(record_typed, cells_that_could_be_taken_for_moves_or_rows) {
    EXPECT_ALL({"G1,白胜,h8 g7\nG2,黑胜,g7 h8", "h8 g7 (white) | g7 h8 (black)"},
               {"h8 g7\nf6,g7,h8", "h8 g7 ! f:2: ply 1"},
               {"1,\"h8 g7\na1\",白胜\n2,\"慢\n稳\",g7 h8", "h8 g7 a1 (white) | g7 h8"},
               {"1,\"h8 g7\na22\"", "h8 g7 ! f:2: ply 3"}, {"\"h8 g7\ng7 h8\"", "h8 g7 | g7 h8"},
               {"1,\"h8 g7\n2,\"g7 h8\"", "h8 g7 | g7 h8"}, {"1,h8 g7\n2,g7 h8", "h8 g7 | g7 h8"},
               {"h8 g7\n# g7 h8\n#g7 h8", "h8 g7"},
               {"h8 g7\n#2 g7 h8", "h8 g7 ! f:2: '#2 g7 h8' may be a game"},
               {"1,h8 g7 # fine,1-0", "h8 g7 ! f:1: '# fine,1-0' may be a game or its result"},
               {"1,h8 g7 # 好,白胜", "h8 g7 ! f:1: '# 好,白胜' may be a game or its result"},
               {"h8 g7 # quiet, and slow", "h8 g7"}, {"A1队对B2队\nW1: H8", "h8"},
               {"①G7 ②H8 ③F6\nW1: H8", "h8 ! f:1: "});
}

Test(record_typed, a_title_costs_no_game) {
    EXPECT_ALL({"黑4：A2更好\nh8 g7", "h8 g7 ! f:1: "},
               {"[Event \"x\"]\nDate: 2026-03-04\nW1: H8", "h8"},
               {"第一局：白H8 黑G7\n白胜\nGame 2 白G7\n黑H8", "h8 g7 (white) | g7 h8"});
}

Test(record_typed, talk_of_winning_is_no_result) {
    const char *remarks[] = {"黑输了一个先手",
                             "双方争取和棋",
                             "这种布局一般白胜",
                             "White wins a stone here",
                             "Black lost time with this",
                             "Usually White wins",
                             "扎西 胜 多吉"};
    for (int i = 0; i < COUNT_OF(remarks); i++)
        ASSERT_CONTAINS(read_summary(test_format("W1: H8\n%s", remarks[i])), "h8 ! f:2: ");
}

Test(record_typed, results_in_words) {
    const char *black_won[] = {"比赛结果：黑胜",
                               "黑胜（白方超时）",
                               "白方认输",
                               "白棋超时判负",
                               "黑中盘胜",
                               "黑方获胜！",
                               "结果：黑",
                               "胜方：后手",
                               "共2手，黑方胜利",
                               "Result: Black",
                               "White resigns",
                               "0-1",
                               "Black wins by resignation",
                               "Black won in 2 moves",
                               "White lost on time",
                               "多吉（黑）胜",
                               "红队对蓝队 黑胜",
                               "经过苦战，蓝队执黑胜"};
    for (int i = 0; i < COUNT_OF(black_won); i++) {
        const char *games[] = {"W1: H8 B2: G7", "h8 g7", "0,h7,G6;", "Stage[1]:W(H,8);B(G,7);"};
        for (int game = 0; game < COUNT_OF(games); game++) {
            const char *below = test_format("%s\n%s\n", games[game], black_won[i]);
            const char *above = test_format("%s\n%s\n", black_won[i], games[game]);
            cr_expect_str_eq(read_summary(below), "h8 g7 (black)", "%s", below);
            cr_expect_str_eq(read_summary(above), "h8 g7 (black)", "%s", above);
        }
    }
    EXPECT_ALL({"W1: H8\n双方同意和棋", "h8 (draw)"}, {"3,h8 g7,白胜,ok", "h8 g7 (white)"},
               {"黑胜,h8 g7\n和棋,g7 h8", "h8 g7 (black) | g7 h8 (draw)"},
               {"W1: H8\n白方胜势", "h8"}, {"black,h8 g7", "h8 g7 ! f:1: "},
               {"result: Black.\nmoves: h8", "h8 (black)"},
               {"[Event \"x\"]\n[Result \"1-0\"]\nW1: H8", "h8 (white)"},
               {"白方,黑方,结果\nh8 g7", "h8 g7"},
               {"W1: H8\n红队获胜", "h8 ! f:2: '红队获胜' may give the result"},
               {"W1: H8\n若走A1，黑胜", "h8 ! f:2: "}, {"W1: H8\n黑方超时", "h8 ! f:2: "},
               {"红队 2:0 蓝队\nW1: H8", "h8 ! f:1: "},
               {"黑胜\nW1: H8\n白胜", "h8 (white) ! f:1: the result is given as 'black' here"},
               {"W1: H8\n白胜\nB2: G7", "h8 g7 ! f:2: '白胜' is a result, but the game goes on"});
}

Test(record_typed, a_result_goes_to_its_own_game) {
    EXPECT_ALL({"W1: H8\n白胜\nW1: G7\n黑胜", "h8 (white) | g7 (black)"},
               {"白胜\nW1: H8\n黑胜\nW1: G7", "h8 (white) | g7 (black)"},
               {"白胜\nW1: H8\n\n白胜\nW1: G7", "h8 (white) | g7 (white)"},
               {"W1: H8\n\n白胜\n\nW1: G7", "h8 (white) | g7"},
               {"W1: H8\n第二局 黑胜\nW1: G7", "h8 | g7 (black)"},
               {"W1: H8\n\n红队对蓝队\n黑胜\nW1: G7", "h8 | g7 (black)"},
               {"W1: H8 白胜 第二局 W1: G7 B2: H8", "h8 (white) | g7 h8"},
               {"W1: H8\nGame 2 W1: G7 B2: H8\nW3: A1\n和棋", "h8 | g7 h8 a1 (draw)"},
               {"W1: H8\n\n黑胜\nW1: G7", "h8 | g7 ! f:3: '黑胜' may be the result of the game"},
               {"W1: H8\n第二局\n黑胜", "h8 ! f:3: "},
               {"W1: H8 B2: H8\n第二局\nB2: G7\n黑胜", "h8 ! f:1: "},
               {"W1: H8\n---\nresult: draw\nmoves: g7", "h8 | g7 (draw)"});
}

Test(record_typed, remarks_become_notes) {
    const char *typed =
        "练习赛\nW1: H8 B2: G7（必然）\n白3 K10是本局的要点\nW3: K10! 抢角，“先手”。\n"
        "也可以考虑：\n变化：B4: A1 W5: A2\nB4: C3\n黑方略亏\n白胜\n布局是胜因。\n\n"
        "第二局\nW1: G7";
    cr_assert_str_eq(read_as_yaml(typed),
                     read_as_yaml("note: 布局是胜因。\nresult: white\nmoves:\n- h8\n"
                                  "- {move: g7, note: \"必然\\n白3 K10是本局的要点\"}\n"
                                  "- move: k10!\n  note: \"抢角，“先手”。\\n也可以考虑：\\n"
                                  "变化：B4: A1 W5: A2\"\n"
                                  "- {move: c3, note: 黑方略亏}\n---\nmoves: g7"));
}

Test(record_typed, a_move_in_doubt_gets_a_warning) {
    EXPECT_ALL({"W1: H8\n如果 B2: G7 则均势", "h8"}, {"W1: H8 B2: G7\nB2: G7 是必然的", "h8 g7"},
               {"W1: H8\n开局 W1: G7 也常见\nB2: G7", "h8 g7"},
               {"W1: H8\n黑方长考后 B2: G7\nW3: A1", "h8 g7 a1"},
               {"W1: H8\n黑方长考后 B2: G7", "h8 ! f:2: "}, {"W1: H8\nG7", "h8 ! f:2: "},
               {"W1: H8\nV2: G7", "h8 ! f:2: "}, {"W1: H8 黑走G7", "h8 ! f:1: "},
               {"W1: H8\n白胜\n\ng7 h8 a1", "h8 (white) ! f:4: 'g7 h8 a1' holds a move"},
               {"0,h7,G6;\n3;E6-G6\n", "h8 g7 ! f:2: "}, {"h8 g7,好棋,a1", "h8 g7 ! f:1: "},
               {"h8 g7\nGame2: g7", "h8 g7 ! f:2: "},
               {"h8\ng7\na1\na22\na3", "h8 g7 a1 ! f:4: ply 4"},
               {"1,h8\n2,g7\n4,a1", "h8 g7 ! f:3: ply 3, 'a1': it is numbered 4"},
               {"h7\nG6\na0\n\ng6\nH7", "h8 g7 a1 | g7 h8"}, {"h8\ng7\n", "h8 | g7"},
               {"1. h8 g7\n2. g7 h8", "h8 g7 | g7 h8"});
}

Test(record_typed, a_file_that_is_no_record_gets_one_message) {
    const char *files[] = {"(;GM[1]SZ[14];W[hh];B[gg])",
                           "[Event \"chess\"]\n\n1. e4 e5 2. Nf3 1-0\n\n[Event \"b\"]\n\n1-0\n",
                           replaced("xxxxxxxxxxxxg7\nx", "x", "a1,b2,c3\nsome words\n"),
                           replaced(test_format("%3000s", ""), " ", "key: value\n---\n"),
                           "a1\na2\ng7\nh8\n"};
    for (int i = 0; i < COUNT_OF(files); i++) {
        const char *summary = read_summary(files[i]);
        ASSERT_CONTAINS(summary,
                        " ! f:1: no readable game in the yaml, moves, amdo, aba, stage or pgn");
        cr_assert(*summary == ' ' && !strchr(summary, '\n'), "%s", summary);
    }
}

Test(record_typed, an_oversized_line_costs_only_its_own_game) {
    const char *files[][3] = {
        {"h8 g7\ng7 h8", "\ng7", "h8 g7 | g7 ! f:2: "},
        {"W1: H8\nB2: G7", "\nW3: A1\nW1: G7", "h8 | g7 ! f:2: "},
        {"moves: h8\n---\nnote: ", "\nmoves: h8\n---\nmoves: g7", "h8 | g7 ! f:3: "},
        {"0,h7;\n1,", "\n0,g6;", "h8 | g7 ! f:2: "},
        {"[Round \"1\"]\nh8\n{", "\n[Round \"2\"]\ng7", "h8 | g7 ! f:3: "}};
    for (int i = 0; i < COUNT_OF(files); i++) {
        const char *summary =
            read_summary(test_format("%s%*s%s", files[i][0], MAX_LINE_BYTES, "x", files[i][1]));
        ASSERT_CONTAINS(summary, files[i][2]);
        ASSERT_CONTAINS(summary, "longer than the limit");
    }
}

Test(record_typed, tells_of_the_first_text_that_no_game_keeps) {
    const struct {
        const char *text;
        int line;
    } files[] = {{"---\nnote: 'a # b'\nevent: |\n  # c\nmoves: h8\n", 0},
                 {"moves:\n- h8\n- g7 # forced\n", 3},
                 {"moves: h8\n---\n# to do\n", 3},
                 {"note: | # why\n  a\nmoves: h8\n", 1},
                 {"W1: H8 好棋\n\n白胜\n", 0},
                 {"\n练习赛\nW1: H8\n", 2},
                 {"h8 g7\ng7 h8,slow\n", 2}};
    for (int i = 0; i < COUNT_OF(files); i++) {
        ReadBack read = read_back(files[i].text);
        cr_expect_eq(read.unkept_line, files[i].line, "%s", files[i].text);
        read_back_destroy(&read);
    }
}

Test(record_typed, a_view_turns_every_point) {
    const char *files[] = {
        "g8 h7 a2",
        "W1: G8 B2: H7 W3: A2",
        "0,g7,H6,a1;",
        "g7\nH6\na1",
        "Stage[1]:W(G,8);B(H,7);W(A,2)",
        "1. g8 h7 2. a2",
        "fen: 14/14/14/14/14/14/6w7/7b6/14/14/14/14/14/14 w layout 0\nmoves: a2"};
    for (int i = 0; i < COUNT_OF(files); i++) {
        ReadBack read = read_back_with(files[i], strlen(files[i]),
                                       (RecordOptions){.view = SYMMETRY_MIRROR_LETTERS});
        Game game;
        Game wanted = test_game(NULL, "h8 g7 n2");
        cr_assert(read.count == 1 && record_to_game(&read.games[0], &game, NULL), "%s", files[i]);
        cr_expect(position_same(&game.position, &wanted.position), "%s", files[i]);
        game_destroy(&game);
        game_destroy(&wanted);
        read_back_destroy(&read);
    }
}

Test(record_typed, the_engine_plays_from_a_book_of_untidy_annotated_records) {
    size_t count;
    const char *wide =
        encoded("\uFEFF第一局　红队对蓝队\r\n白1：G7　黑2：H8\r\n白3：B2！ 教练的秘着\r\n"
                "黑4：M13？\r\n黑方认输\r\n",
                "UTF-16LE", &count);
    temp_write_bytes("games/第一局.txt", wide, count);
    temp_write("games/runner.pgn", "[White \"a\"]\n\n1. g7 h8 2. b2 d4! {Stays close.} *\n");
    temp_write("games/sheet.csv", "id,moves,result\n1,g7 h8 b2 d4 c9 a3 l4!,白胜\n");
    temp_write("games/readme.txt", "这些是队里的棋谱。\n");
    Run build = JIUQI("book", "build", "-o", "team.book", "games");
    cr_assert_eq(build.status, 0, "%s", build.err);
    ASSERT_CONTAINS(JIUQI("book", "export", "team.book").out, "教练的秘着");
    const char *lines[][2] = {{"", "b2"}, {" b2", "d4"}, {" b2 d4 c9 a3", "l4"}};
    for (int i = 0; i < COUNT_OF(lines); i++) {
        Process *engine = TALK_TO_JIUQI("ugi", "--book", "team.book");
        talk_send(engine, "position startpos moves g7 h8%s\ngo nodes 50", lines[i][0]);
        ASSERT_CONTAINS(talk_expect(engine, "bestmove"), lines[i][1]);
        talk_finish(engine);
    }
}

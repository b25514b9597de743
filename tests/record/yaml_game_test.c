// What only the YAML format holds, and what the others drop.
#include "base/numbers.h"
#include "base/text.h"
#include "record/writer.h"
#include "support/check.h"
#include "support/files.h"
#include "support/records.h"

static const char *annotated(void) {
    return test_read(JIUQI_FIXTURES "/records/annotated.yaml", NULL);
}

Test(record_yaml, keeps_marks_notes_and_nested_variations) {
    ReadBack read = read_back(annotated());
    const Record *game = &read.games[0];
    cr_assert_str_eq(read.warnings, "");
    cr_assert_eq(game->start.rules.fly_at, 10);
    cr_assert_eq(game->main.moves[2].mark, MARK_BRILLIANT);
    cr_assert_eq(game->main.moves[3].mark, MARK_DUBIOUS);
    const RecordMove *inner = &game->main.moves[4].variations[0].moves[1];
    cr_assert_str_eq(move_text(&inner->variations[0].moves[1].move).text, "f7");
    cr_assert_str_eq(record_text(game, FORMAT_YAML), annotated());
    read_back_destroy(&read);
}

Test(record_yaml, tabs_may_stand_for_the_indent) {
    ReadBack read = read_back(replaced(annotated(), "  ", "\t"));
    cr_assert_str_eq(read.warnings, "");
    cr_assert_str_eq(record_text(&read.games[0], FORMAT_YAML), annotated());
    read_back_destroy(&read);
}

Test(record_yaml, any_text_stays_text) {
    const char *texts[] = {"no",          "12",
                           "~",           "a: b",
                           "a：b",        "a:b",
                           "- x",         "#x",
                           " x ",         "　x　",
                           "x\n---\ny\n", "\x1b[31m",
                           "'\"\\",       "[x], {y}",
                           "*a &b !c",    "😀",
                           "W1: G7",      "moves: g7",
                           "a\u2028b",    "\tx",
                           "x],[y",       "z",
                           "x]",          "```",
                           "a｝b”］",     "a\n[Event \"x\"]",
                           "a\"]",        "＼\""};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        ReadBack read = read_back("g7 h8");
        Record *game = &read.games[0];
        cr_assert(record_set_tag(game, "white", texts[i], NULL));
        cr_assert(record_set_tag(game, "event", texts[i], NULL));
        cr_assert(record_move_set_note(&game->main.moves[1], texts[i], NULL));
        ReadBack again = read_back(record_text(game, FORMAT_YAML));
        cr_assert_str_eq(record_tag(&again.games[0], "white"), texts[i]);
        cr_assert_str_eq(again.games[0].main.moves[1].note, texts[i]);
        read_back_destroy(&again);

        again = read_back(record_text(game, FORMAT_PGN));
        cr_assert(again.count == 1 && again.games[0].main.count == 2 && !*again.warnings, "%s",
                  texts[i]);
        const char *trimmed = text_trim(test_keep(strdup(texts[i])));
        cr_assert_str_eq(again.games[0].main.moves[1].note, trimmed);
        cr_assert_eq(strcmp(record_tag(&again.games[0], "white"), texts[i]) == 0,
                     !record_losses(game, FORMAT_PGN), "%s", texts[i]);
        read_back_destroy(&again);

        // The amdo header may have to change a name, but then says so.
        again = read_back(record_text(game, FORMAT_AMDO));
        cr_assert(again.count == 1 && again.games[0].main.count == 2 && !*again.warnings);
        bool kept = strcmp(record_tag(&again.games[0], "white"), texts[i]) == 0 &&
                    strcmp(record_tag(&again.games[0], "event"), texts[i]) == 0;
        cr_assert_eq(kept, !(record_losses(game, FORMAT_AMDO) & LOSS_PLAYERS), "%s", texts[i]);
        read_back_destroy(&again);
        read_back_destroy(&read);
    }
}

Test(record_yaml, a_bad_document_is_skipped_and_the_next_is_read) {
    const char *documents[][2] = {
        {"moves: [g7", "not valid YAML"},
        {"moves: g7\nmoves: h8", "f:2: duplicate key 'moves'"},
        {"white: x", "f:1: there is no 'moves' key"},
        {"format: 2\nmoves: g7", "f:1: 'format' is 2"},
        {"rules: ./rules.yaml\nmoves: g7", "f:1: rules: './rules.yaml' is not a built-in"},
        {"fen: 14 w\nmoves: g7", "f:1: fen: "},
        {"- moves: g7", "f:1: expected a mapping"},
    };
    for (int i = 0; i < COUNT_OF(documents); i++) {
        const char *summary = read_summary(test_format("%s\n---\nmoves: h8\n", documents[i][0]));
        ASSERT_CONTAINS(summary, "h8 ! f:");
        ASSERT_CONTAINS(summary, documents[i][1]);
        ASSERT_CONTAINS(summary, "the game is skipped");
    }
}

Test(record_yaml, a_bad_detail_or_variation_leaves_the_game_whole) {
    const char *summary = read_summary("result: maybe\nmoves:\n- g7 h8\n- move: a1\n  nte: x\n"
                                       "  variations: [a2 a2 a3, [g7]]\n- a2\n");
    ASSERT_CONTAINS(summary, "g7 h8 a1 a2 ! f:1: 'result' must be");
    ASSERT_CONTAINS(summary, "f:5: unknown key 'nte'");
    ASSERT_CONTAINS(summary,
                    "f:6: ply 4, 'a2': a2 is illegal: a2 is not empty; the variation ends");
    ASSERT_CONTAINS(summary, "f:6: ply 3, 'g7'");
}

Test(record_yaml, text_that_a_number_sign_cuts_off_is_named) {
    ASSERT_CONTAINS(read_summary("white: 红队 #2\nmoves: h8"),
                    "f:1: # starts a comment, so the text ends at '红队'");
    ASSERT_CONTAINS(read_summary("moves:\n- move: h8\n  note: for pattern #3"),
                    "f:3: # starts a comment");
    cr_assert_str_eq(read_summary("white: 'A #2' #1\nblack: B # 2\n#3\nmoves: h8 #4"), "h8");
}

Test(record_yaml, variations_nest_up_to_the_limit) {
    const char *line = "a1";
    for (int depth = 1; depth <= MAX_VARIATION_DEPTH + 1; depth++) {
        line = test_format("[{move: a1, variations: [%s]}]", line);
        if (depth < MAX_VARIATION_DEPTH)
            continue;
        ReadBack read = read_back(test_format("moves: [g7 h8, %s]", line));
        cr_assert_eq(read.counts.warnings, depth - MAX_VARIATION_DEPTH, "%s", read.warnings);
        cr_assert_str_eq(read_summary(record_text(&read.games[0], FORMAT_YAML)), "g7 h8 a1");
        read_back_destroy(&read);
    }
}

Test(record_yaml, holds_a_set_up_position) {
    ReadBack read =
        read_back("rules: small\nfen: 8/8/8/8/8/8/wwww4/bbbb4 b battle 7\nmoves: a1-h8");
    cr_assert_eq(read.count, 1, "%s", read.warnings);
    ASSERT_CONTAINS(record_text(&read.games[0], FORMAT_YAML),
                    "rules: small\nfen: 8/8/8/8/8/8/wwww4/bbbb4 b battle 7\n");
    Buffer text = {0};
    Error error;
    cr_assert_not(record_write(&text, &read.games[0], FORMAT_ABA, &error));
    ASSERT_CONTAINS(error.message, "set-up position");
    cr_assert_eq(text.length, 0);
    read_back_destroy(&read);
}

Test(record_yaml, losses_name_what_a_format_drops) {
    ReadBack read = read_back(annotated());
    const Record *game = &read.games[0];
    unsigned always = LOSS_MARKS | LOSS_NOTES | LOSS_VARIATIONS | LOSS_DETAILS | LOSS_RULES;
    cr_assert_eq(record_losses(game, FORMAT_YAML), 0);
    cr_assert_eq(record_losses(game, FORMAT_AMDO), always);
    cr_assert_eq(record_losses(game, FORMAT_ABA), always | LOSS_PLAYERS);
    cr_assert_eq(record_losses(game, FORMAT_STAGE), always | LOSS_PLAYERS | LOSS_RESULT);
    read_back_destroy(&read);
}

Test(record_yaml, keys_may_be_chinese) {
    const char *files[] = {"白方: 红队\n黑方: 蓝队\n结果: 黑胜\nmoves: h8\n",
                           "校内赛\n白方：红队\n黑方：蓝队\n结果：黑胜\nmoves: h8\n",
                           "moves: h8\n先手: 红队\n后手: 蓝队\n比赛结果: 白方认输\n"};
    for (int i = 0; i < COUNT_OF(files); i++)
        cr_assert_str_eq(read_as_yaml(files[i]),
                         read_as_yaml("white: 红队\nblack: 蓝队\nresult: black\nmoves: h8"));
    ASSERT_CONTAINS(read_as_yaml("裁判: |\n  g7 h8\nmoves: h8"), "裁判: \"g7 h8\\n\"");
    ASSERT_CONTAINS(read_as_yaml("白方: 甲\nwhite: 乙\nmoves: h8"), "white: 乙\n白方: 甲\n");
    cr_assert_str_eq(read_summary("标题: 甲\n一些说明\nmoves: h8"), "h8");
}

Test(record_yaml, an_autosave_reads_as_its_games) {
    ReadBack read = read_back(test_read(JIUQI_FIXTURES "/session/format-1.yaml", NULL));
    cr_assert(read.ok && !*read.warnings, "%s%s", read.warnings, read.error.message);
    cr_assert_gt(read.games[0].main.count, 0);
    read_back_destroy(&read);
}

Test(record_yaml, promoting_a_variation_twice_restores_the_game) {
    ReadBack read = read_back(annotated());
    Record *game = &read.games[0];
    cr_assert(record_line_promote(&game->main, 4, 0, NULL));
    cr_assert_str_eq(read_summary(record_text(game, FORMAT_YAML)),
                     "g7 h8 h7!! g8?! g6! h6 f7 (draw)");
    cr_assert(record_line_promote(&game->main, 4, 0, NULL));
    cr_assert_str_eq(record_text(game, FORMAT_YAML), annotated());
    read_back_destroy(&read);
}

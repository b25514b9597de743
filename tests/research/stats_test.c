// jiuqi stats, through the real program.
#include "rules/symmetry.h"
#include "support/check.h"
#include "support/files.h"
#include "support/games.h"
#include "support/json.h"
#include "support/records.h"

static json_t *item(json_t *root, const char *list, size_t index) {
    return json_array_get(json_object_get(root, list), index);
}

static const char *game_text(const char *moves, const char *result) {
    return test_format("---\nresult: %s\nmoves: %s\n", result, moves);
}

Test(stats, mirror_images_and_transpositions_are_one_opening) {
    temp_write("games/a.yaml", game_text("g7 h8 a1 a2 a3", "draw"));
    temp_write("games/b.yaml", game_text("g7 h8 g8 a1 f6 b1", "white"));
    temp_write("games/more/c.yaml", game_text("g7 h8 f6 a1 g8", "black"));
    temp_write("games/more/d.yaml", game_text("h8 g7 h7 n14 i9", "white"));
    temp_write("games/short.moves", "g7 h8 g8\n");
    temp_write("games/readme.txt", "Games of the club.\n");
    Run run = JIUQI("stats", "games", "--ply", "5", "--json");
    ASSERT_CONTAINS(run.err, "readme.txt");
    json_t *root = run_json(run);
    ASSERT_JSON(root, "{'games': 5, 'white': 2, 'draws': 1, 'black': 1, 'unknown': 1, "
                      "'score': 0.625, 'layouts': 0}");
    ASSERT_JSON(item(root, "openings", 0),
                "{'moves': 'g7 h8 g8 a1 f6', 'games': 3, 'white': 2, 'draws': 0, 'black': 1}");
    ASSERT_JSON(item(root, "openings", 1), "{'games': 1, 'draws': 1}");
    cr_assert_null(item(root, "openings", 2));
    ASSERT_JSON(item(root, "endings", 0), "{'ending': 'declared', 'games': 4}");
    ASSERT_JSON(item(root, "endings", 1), "{'ending': 'unfinished', 'games': 1, 'score': null}");
}

Test(stats, copies_count_once_as_in_a_book) {
    Game game = test_random_game(NULL, 1);
    const char *moves = test_moves_text(&game, 220);
    temp_write("games/1-cut.yaml",
               game_text(test_format("%s g7", test_moves_text(&game, 90)), "black"));
    temp_write("games/2-whole.yaml", game_text(moves, "unknown"));
    temp_write("games/3-disputed.yaml", game_text(moves, "white"));
    temp_write("games/short.yaml", "round: 1\nmoves: g7 h8\n---\nround: 2\nmoves: g7 h8\n");
    Buffer turned = {0};
    for (int ply = 0; ply < 220; ply++) {
        Move move = symmetry_move(SYMMETRY_HALF_TURN, MAX_BOARD_SIZE, &game.plies[ply].move);
        buffer_printf(&turned, "%s ", move_text(&move).text);
    }
    temp_write("games/4-turned.moves", test_keep(turned.data));
    game_destroy(&game);
    cr_assert_eq(JIUQI("convert", "games/short.yaml", "-o", "games/short.pgn").status, 0);
    Run run = JIUQI("stats", "games", "--json");
    ASSERT_JSON(run_json(run), "{'games': 3, 'copies': 5, 'black': 1, 'white': 0, 'plies': 224}");
    ASSERT_JSON(item(run_json(run), "endings", 0), "{'ending': 'declared', 'games': 1}");
    ASSERT_CONTAINS(run.err, "another result than the first, which stands: 1");
    ASSERT_CONTAINS(JIUQI("stats", "games").out, "not counted again: 5.");
    ASSERT_CONTAINS(JIUQI("book", "build", "-o", "a.book", "games").err,
                    "3 games (3 new, 5 already");
}

Test(stats, rule_sets_are_kept_apart) {
    temp_write("games.yaml", "rules: {quiet_draw: 33}\nresult: draw\nmoves: g7 h8\n---\n"
                             "rules: {quiet_draw: 44}\nresult: black\nmoves: g7 h8\n---\n"
                             "result: white\nmoves: g7 h8\n---\nresult: white\nmoves: g7 h8 a1\n");
    json_t *root = run_json(JIUQI("stats", "games.yaml", "--json"));
    ASSERT_JSON(root, "{'rules': 'competition', 'games': 2, 'white': 2}");
    ASSERT_JSON(item(root, "other_rules", 0), "{'rules': 'quiet_draw=33', 'games': 1, 'draws': 1}");
    ASSERT_JSON(item(root, "other_rules", 1), "{'rules': 'quiet_draw=44', 'games': 1, 'black': 1}");
    const char *csv = JIUQI("stats", "games.yaml", "--csv", "--svg", "chart.svg").out;
    cr_assert_eq(count_occurrences(csv, "colour,all,white,"), 3);
    ASSERT_CONTAINS(csv, "quiet_draw=44");
    ASSERT_CONTAINS(test_read(temp_path("chart.svg"), NULL), "Rules: quiet_draw=44");
    cr_assert_eq(count_occurrences(JIUQI("stats", "games.yaml").out, "Rules: "), 3);
    Run run = run_shell("for i in $(seq 31 63); do printf -- '---\\nrules: {quiet_draw: "
                        "%s}\\nmoves: g7\\n' $i; done | \"$JIUQI\" stats -");
    cr_assert_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "more than 32 rule sets");
}

Test(stats, the_half_game_of_a_torn_file_is_not_counted) {
    for (const char *const *name = ARGUMENTS("a.pgn", "a.yaml"); *name; name++) {
        Run run = run_shell(
            test_format("\"$JIUQI\" match --rules small --nodes 20 --games 2 --save %s >log && "
                        "head -c -60 %s >torn && \"$JIUQI\" stats torn --json",
                        *name, *name));
        ASSERT_JSON(run_json(run), "{'games': 1}");
    }
}

Test(stats, does_not_take_its_own_table_for_games) {
    temp_write("games/a.moves", "g7 h8 g8 h7\n");
    for (int i = 0; i < 2; i++) {
        cr_assert_eq(JIUQI("stats", "games", "--csv", "-o", "games/table.csv").status, 0);
        ASSERT_CONTAINS(test_read(temp_path("games/table.csv"), NULL), "colour,all,white,1,");
    }
}

Test(stats, reports_among_the_games_are_not_games) {
    temp_write("games/a.moves", "g7 h8 g8 h7\n");
    temp_write("engines.yaml", "- name: g7\n- name: h8\n");
    run_shell("quick='--rules small --games 2 --nodes 10 -j1';"
              "\"$JIUQI\" match $quick --json >games/match.json; for form in csv json; do"
              " \"$JIUQI\" tournament --engines engines.yaml $quick --$form -o games/table.$form;"
              " \"$JIUQI\" stats games/a.moves --$form -o games/stats.$form;"
              " \"$JIUQI\" analyze games/a.moves --nodes 30 --$form -o games/review.$form;"
              " \"$JIUQI\" rollout --rules small --moves 'd4 e5' --only 'd5 c3' --games 1"
              "  --nodes 10 --$form -o games/rollout.$form; "
              " \"$JIUQI\" find games/a.moves --moves g7 --$form >games/found.$form; "
              "done; \"$JIUQI\" book build -o a.book games/a.moves;"
              "for verb in probe tree games; do"
              " \"$JIUQI\" book $verb --book a.book --moves g7 --json >games/$verb.json; "
              "done; \"$JIUQI\" book probe --book a.book --moves 'g7 h8 a1' --json >games/out.json;"
              "(echo Our openings; tail -c +4 games/stats.csv | tr , ';') >games/edited.csv");
    Run run = JIUQI("stats", "games", "--json");
    ASSERT_JSON(run_json(run), "{'games': 1}");
    cr_assert_eq(count_occurrences(run.err, "a report by jiuqi"), 16, "%s", run.err);
    cr_assert_eq(JIUQI("book", "build", "-o", "my.book", "games").status, 0);
    ASSERT_JSON(run_json(JIUQI("book", "info", "--book", "my.book", "--json")), "{'games': 1}");
}

Test(stats, openings_stay_right_while_they_are_merged_along_the_way) {
    Run run =
        run_shell("for i in $(seq 1500); do printf -- \"---\\nround: $i\\nmoves: %s\\n\" "
                  "'g7 h8 a1' 'h8 g7 n14' 'g7 h8 b2'; done | \"$JIUQI\" stats - --ply 3 --json");
    ASSERT_JSON(item(run_json(run), "openings", 0), "{'moves': 'g7 h8 a1', 'games': 3000}");
    ASSERT_JSON(item(run_json(run), "openings", 1), "{'moves': 'g7 h8 b2', 'games': 1500}");
}

Test(stats, a_pattern_counts_where_the_full_layout_holds_it) {
    // White has g8-g7 with f6 f7 g6. Black has h7-h8 with h9 i8 i9, and spoils White's others.
    const char *start = "g7 h8 g8 h7 f6 h9 f7 i8 g6 i9 h6 a1 i7 a2 f8 a3 g9";
    const char *layout = test_whole_layout(start);
    temp_write("games.yaml",
               test_format("%s%s%s", game_text(layout, "black"),
                           game_text(test_whole_layout(test_format("%s n14", start)), "draw"),
                           game_text(start, "white")));
    json_t *root = run_json(JIUQI("stats", "games.yaml", "--json"));
    ASSERT_JSON(root, "{'games': 3, 'layouts': 2}");
    ASSERT_JSON(item(root, "patterns", 0), "{'id': 1, 'side': 'white', 'move': 'g8-g7', "
                                           "'games': 2, 'wins': 0, 'draws': 1, 'losses': 1}");
    ASSERT_JSON(item(root, "patterns", 1), "{'id': 2, 'side': 'white', 'games': 0}");
    ASSERT_JSON(item(root, "patterns", 10), "{'id': 11, 'move': 'i7xg7', 'games': 2}");
    ASSERT_JSON(item(root, "patterns", 16 + 7),
                "{'id': 8, 'side': 'black', 'games': 2, 'wins': 1, 'score': 0.75}");
    ASSERT_JSON(item(root, "any_pattern", 0), "{'side': 'white', 'games': 2, 'frequency': 1.0}");

    Run run = JIUQI("stats", "games.yaml", "--csv", "--svg", "chart.svg");
    ASSERT_CONTAINS(run.out, "\r\npattern,8,black,2,1,1,0,0,0.7500,");
    ASSERT_CONTAINS(test_read(temp_path("chart.svg"), NULL), "#8 h7-h8");
    ASSERT_CONTAINS(JIUQI("stats", "games.yaml").out, "#11 i7xg7");
}

Test(stats, patterns_have_the_ids_of_the_docs_everywhere) {
    static const char *const PATTERNS[] = {"g8-g7 f6",    "g8-g7 g6",    "h7-g7 f6", "h7-g7 f7",
                                           "g8-h8 g8 h7", "g8-h8 g8 h9", "h7-h8 g8", "h7-h8 h7",
                                           "g9xg7 f6",    "g9xg7 g6",    "i7xg7 f6", "i7xg7 f7",
                                           "f8xh8 f8 h7", "f8xh8 f8 h9", "h6xh8 g8", "h6xh8 h6"};
    json_t *const roots[] = {run_json(JIUQI_WITH_INPUT("g7\n", "stats", "-", "--json")),
                             run_json(JIUQI("analyze", "--depth", "1", "--json"))};
    const char *docs = test_read(JIUQI_SOURCE "/docs/patterns.md", NULL);
    for (size_t i = 0; i < 64; i++) {
        int id = 0;
        const char *move = "", *first = "", *second = "";
        cr_assert_eq(json_unpack(item(roots[i / 32], "patterns", i % 32), "{si ss s[ss]}", "id",
                                 &id, "move", &move, "stones", &first, &second),
                     0);
        cr_assert(id >= 1 && id <= 16);
        ASSERT_CONTAINS(test_format("%s %s %s", move, first, second), PATTERNS[id - 1]);
        ASSERT_CONTAINS(docs, test_format("#%d %s", id, move));
    }
}

Test(stats, tells_how_games_ended_and_what_it_could_not_read) {
    Game game = test_random_game(NULL, 6);
    temp_write("games.moves",
               test_format("%s\ng7 h8 h8\n", test_moves_text(&game, game.ply_count)));
    Run run = JIUQI("stats", "games.moves", "--json");
    ASSERT_JSON(
        item(run_json(run), "endings", 0),
        test_format("{'ending': '%s', 'games': 1}", ending_name(game_outcome(&game).ending)));
    ASSERT_JSON(item(run_json(run), "endings", 1), "{'ending': 'misprint', 'games': 1}");
    ASSERT_CONTAINS(run.err, "games.moves:2: ");
    game_destroy(&game);

    temp_write("empty/readme.txt", "No games yet.\n");
    cr_assert_eq(JIUQI("stats", "empty").status, 1);
    cr_assert_eq(JIUQI("stats", "games.moves", "missing").status, 1);
    cr_assert_eq(JIUQI("stats", "games.moves", "-o", "games.moves").status, 2);
    cr_assert_eq(JIUQI("stats", "games.moves", "--csv", "--json").status, 2);
}

static const char CUP[] =
    "---\nwhite: Tashi\nblack: 卓玛\nevent: Cup\nresult: white\nmoves: g7 h8 g8 a1\n"
    "---\nwhite: 卓玛\nblack: TASHI\nevent: Cup\nresult: white\nmoves: g7 h8 f6 a1\n"
    "---\nwhite: tashi\nblack: '=1,2'\nresult: draw\nmoves: h8 g7 h7 n14\n"
    "---\nrules: small\nresult: black\nmoves: d4\n";

Test(stats, a_player_has_results_by_colour_and_favourite_openings) {
    temp_write("cup.yaml", CUP);
    json_t *root = run_json(JIUQI("stats", "cup.yaml", "--by", "player", "--json"));
    json_t *tashi = item(root, "groups", 0), *white = json_object_get(tashi, "white");
    ASSERT_JSON(tashi, "{'name': 'Tashi', 'games': 3, 'wins': 1, 'draws': 1, 'losses': 1}");
    ASSERT_JSON(white, "{'games': 2, 'wins': 1, 'score': 0.75}");
    ASSERT_JSON(item(white, "openings", 0), "{'moves': 'g7 h8 g8 a1', 'games': 2, 'wins': 1}");
    ASSERT_JSON(item(json_object_get(tashi, "black"), "openings", 0), "{'games': 1, 'losses': 1}");
    ASSERT_JSON(item(root, "groups", 1), "{'name': '卓玛', 'wins': 1, 'losses': 1}");
    cr_assert_null(item(root, "groups", 3));
    ASSERT_CONTAINS(JIUQI("stats", "cup.yaml", "--by", "player").out, "    as Black");
    const char *csv = JIUQI("stats", "cup.yaml", "--by", "player", "--csv").out;
    ASSERT_CONTAINS(csv, "player,\"'=1,2\",both,1,0,1,0,");
    ASSERT_CONTAINS(csv, "player_opening,Tashi: g7 h8 f6 a1,black,1,0,0,1,");
}

Test(stats, events_and_rule_sets_have_the_results_of_white) {
    temp_write("cup.yaml", CUP);
    json_t *root = run_json(JIUQI("stats", "cup.yaml", "--by", "event", "--json"));
    ASSERT_JSON(item(root, "groups", 0), "{'name': 'Cup', 'games': 2, 'wins': 2}");
    ASSERT_JSON(item(root, "groups", 1), "{'name': '', 'games': 1, 'draws': 1}");
    root = run_json(JIUQI("stats", "cup.yaml", "--by", "rules", "--json"));
    ASSERT_JSON(item(root, "groups", 0), "{'name': 'competition', 'games': 3, 'wins': 2}");
    ASSERT_JSON(item(root, "groups", 1), "{'name': 'small', 'games': 1, 'losses': 1}");
}

Test(stats, named_shapes_are_counted_in_full_layouts) {
    temp_write("shapes.yaml", "shapes:\n- {name: hole, rows: 'X.X', at: f7}\n"
                              "- {name: centre, rows: XXX, at: f7}\n");
    temp_write("games/a.yaml", game_text(test_whole_layout("g7 h8 f7 g8 h7 g6"), "white"));
    temp_write("games/short.yaml", game_text("g7 h8 f7 g8 h7", "black"));
    json_t *root = run_json(JIUQI("stats", "games", "--shapes", "shapes.yaml", "--json"));
    ASSERT_JSON(item(root, "shapes", 0),
                "{'name': 'hole', 'side': 'white', 'games': 1, 'wins': 1, 'frequency': 1.0}");
    ASSERT_JSON(item(root, "shapes", 1), "{'name': 'centre', 'side': 'white', 'games': 1}");
    ASSERT_JSON(item(root, "shapes", 3), "{'name': 'centre', 'side': 'black', 'games': 0}");
    ASSERT_CONTAINS(JIUQI("stats", "games", "--shapes", "shapes.yaml").out, "  centre ");
}

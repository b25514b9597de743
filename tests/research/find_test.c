// jiuqi find, through the real program.
#include "base/numbers.h"
#include "base/random.h"
#include "research/find.h"
#include "rules/fen.h"
#include "rules/symmetry.h"
#include "support/check.h"
#include "support/files.h"
#include "support/games.h"
#include "support/json.h"

// The second game is the first turned half round, as far as it goes.
static const char CUP[] =
    "white: Tashi\nblack: 卓玛\nresult: white\nmoves: g7 h8 f7 a1 f6 g6\n"
    "---\nwhite: 卓玛\nblack: Tashi\nresult: black\nmoves: h8 g7 i8 n14 i9 h9\n"
    "---\nwhite: '=A<'\nblack: Tashi\nresult: black\nmoves: g7 h8 n1 b2 n3 b3 n5 c2 l9\n"
    "---\nresult: draw\nmoves: g7 h8 a1\n";

#define FIND(...) objects_of(JIUQI("find", "--json", __VA_ARGS__))

static json_t *objects_of(Run run) {
    cr_assert_eq(run.status, 0, "%s", run.err);
    size_t length = strlen(run.out);
    char *text = (char *)test_format("{\"all\": [%.*s]}", (int)length - 1, run.out);
    for (char *end; (end = strchr(text, '\n'));)
        *end = ',';
    run.out = test_format("%s\n", text);
    return json_object_get(run_json(run), "all");
}

static json_t *summary_of(json_t *objects) {
    return json_array_get(objects, json_array_size(objects) - 1);
}

static json_t *continuation(json_t *objects, size_t index) {
    return json_array_get(json_object_get(summary_of(objects), "continuations"), index);
}

static int count_of(json_t *objects) {
    return (int)json_array_size(objects) - 1;
}

Test(find, a_shape_is_found_for_either_side_in_every_image) {
    temp_write("cup.yaml", CUP);
    json_t *found = FIND("cup.yaml", "--shape", "XX/X.");
    ASSERT_JSON(
        json_array_get(found, 0),
        "{'source': 'cup.yaml', 'line': 1, 'white': 'Tashi', 'black': '卓玛', "
        "'result': 'white', 'ply': 5, 'side': 'white', 'next': 'g6', 'area': ['f7', 'g6']}");
    ASSERT_JSON(json_array_get(found, 1), "{'ply': 5, 'side': 'white', 'next': 'h9'}");
    ASSERT_JSON(json_array_get(found, 2), "{'ply': 8, 'side': 'black', 'next': 'l9'}");
    ASSERT_JSON(summary_of(found),
                "{'games': 4, 'matches': 3, 'wins': 2, 'draws': 0, 'losses': 1, 'at': 'g8'}");
    ASSERT_JSON(continuation(found, 0),
                "{'move': 'h7', 'by': 'opponent', 'letter': 'A', 'games': 2, 'wins': 1}");
    ASSERT_JSON(continuation(found, 1), "{'move': null, 'games': 1, 'wins': 1}");
    const char *text = JIUQI("find", "cup.yaml", "--shape", "XX/X.").out;
    ASSERT_CONTAINS(text, "Tashi - 卓玛, White won; White, after ply 5; then g6\n");
    ASSERT_CONTAINS(text, "+ X X +\n    + X A +\n");
}

Test(find, player_colour_result_and_phase_narrow_it) {
    temp_write("cup.yaml", CUP);
    const struct {
        const char *option, *value;
        int count;
    } cases[] = {{"--player", "tashi", 2}, {"--player", "卓玛", 1},  {"--colour", "black", 1},
                 {"--result", "black", 2}, {"--result", "loss", 1},  {"--result", "draw", 0},
                 {"--phase", "layout", 3}, {"--phase", "battle", 0}, {"--limit", "1", 1}};
    for (int i = 0; i < COUNT_OF(cases); i++)
        cr_assert_eq(
            count_of(FIND("cup.yaml", "--shape", "XX/X.", cases[i].option, cases[i].value)),
            cases[i].count, "%s %s", cases[i].option, cases[i].value);
}

Test(find, a_fixed_shape_keeps_the_symmetries_of_the_layout) {
    temp_write("cup.yaml", CUP);
    json_t *found = FIND("cup.yaml", "--shape", "XX/X.", "--at", "F7");
    ASSERT_JSON(continuation(found, 0), "{'move': 'g6', 'games': 2}");
    cr_assert_eq(count_of(found), 2);
    cr_assert_eq(count_of(FIND("cup.yaml", "--shape", "XX/.X", "--at", "h7")), 0);
}

Test(find, the_full_layout_is_seen_with_and_without_its_centre_stones) {
    Game game = test_game(NULL, test_whole_layout("g7 h8"));
    temp_write("a.moves", test_moves_text(&game, game.ply_count));
    Buffer rows = {0};
    for (int row = MAX_BOARD_SIZE - 1; row >= 0; row--) {
        for (Point point = point_at(0, row); point_column(point) < MAX_BOARD_SIZE; point++)
            buffer_add_char(&rows, "XOO"[position_colour_at(&game.plies[195].before, point)]);
        buffer_add_text(&rows, row ? "/" : "");
    }
    ASSERT_JSON(json_array_get(FIND("a.moves", "--shape", rows.data, "--phase", "layout"), 0),
                "{'ply': 196, 'next': null}");
    cr_assert_eq(count_of(FIND("a.moves", "--shape", rows.data, "--phase", "battle")), 0);
    ASSERT_JSON(json_array_get(FIND("a.moves", "--shape", "?./.?", "--phase", "battle"), 0),
                "{'ply': 196}");
    buffer_destroy(&rows);
    game_destroy(&game);
}

Test(find, a_position_gives_whole_moves_as_it_was_asked_for) {
    temp_write("cup.yaml", CUP);
    json_t *found = FIND("cup.yaml", "--moves", "g7 h8 f7");
    ASSERT_JSON(json_array_get(found, 1), "{'ply': 3, 'side': 'black', 'next': 'n14'}");
    ASSERT_JSON(continuation(found, 0), "{'move': 'a1', 'by': 'holder', 'games': 2}");
    ASSERT_JSON(summary_of(FIND("cup.yaml", "--moves", "g7 h8 f7", "--player", "Tashi")),
                "{'matches': 2, 'wins': 2}");

    Game game = test_random_game(NULL, 3);
    temp_write("a.moves", test_moves_text(&game, game.ply_count));
    for (int ply = 200; ply < game.ply_count; ply += 40) {
        Position turned = symmetry_position(SYMMETRY_TURN_LEFT, &game.plies[ply].before);
        Move next = symmetry_move(SYMMETRY_TURN_LEFT, MAX_BOARD_SIZE, &game.plies[ply].move);
        found = FIND("a.moves", "--fen", fen_text(&turned).text);
        ASSERT_JSON(json_array_get(found, 0), test_format("{'ply': %d}", ply));
        ASSERT_JSON(continuation(found, 0), test_format("{'move': '%s'}", move_text(&next).text));
    }
    game_destroy(&game);
}

Test(find, patterns_match_as_stats_counts_them) {
    Buffer games = {0};
    for (int seed = 0; seed < 120; seed++) {
        Rules rules = test_rules(8);
        Game game = test_random_game(&rules, (uint64_t)seed % 110); // so ten come twice
        buffer_printf(&games, "%s\n", test_moves_text(&game, seed % 110 < 15 ? 60 : 64));
        game_destroy(&game);
    }
    temp_write("a.moves", test_keep(games.data));
    json_t *stats = run_json(JIUQI("stats", "a.moves", "--rules", "small", "--json"));
    json_int_t total = 0;
    for (size_t i = 0; i < 32; i += 3) {
        json_t *counted = json_array_get(json_object_get(stats, "patterns"), i);
        json_t *found =
            FIND("a.moves", "--rules", "small", "--pattern", test_format("%zu", i % 16 + 1),
                 "--colour", i < 16 ? "white" : "black");
        cr_assert(json_equal(json_object_get(summary_of(found), "matches"),
                             json_object_get(counted, "games")));
        cr_assert(json_equal(json_object_get(summary_of(found), "games"),
                             json_object_get(stats, "games")));
        total += count_of(found);
    }
    cr_assert_gt(total, 20);
}

Test(find, books_are_searched_and_their_copies_count_once) {
    temp_write("games/cup.yaml", CUP);
    cr_assert_eq(JIUQI("book", "build", "-o", "games/team.book", "games/cup.yaml").status, 0);
    json_t *found = FIND("--book", "games/team.book", "--shape", "XX/X.");
    ASSERT_JSON(json_array_get(found, 0), "{'source': 'cup.yaml', 'line': 1, 'ply': 5}");
    ASSERT_JSON(json_array_get(found, 2), "{'ply': 8}");
    ASSERT_JSON(summary_of(FIND("games", "--shape", "XX/X.")),
                "{'games': 4, 'copies': 4, 'matches': 3}");
}

Test(find, writes_the_games_a_table_and_a_picture) {
    temp_write("cup.yaml", CUP);
    temp_write("shapes.yaml", "shapes: [{name: <elbow>, rows: XX/X.}]");
    Run run = JIUQI("find", "cup.yaml", "--shapes", "shapes.yaml", "--shape", "<elbow>", "--csv",
                    "-o", "found.pgn", "--svg", "found.svg");
    ASSERT_CONTAINS(run.out, ",'=A<,Tashi,,,black,8,black,l9\r\n");
    ASSERT_CONTAINS(JIUQI("book", "build", "-o", "a.book", "found.pgn").err, "3 games");
    const char *svg = test_read(temp_path("found.svg"), NULL);
    ASSERT_CONTAINS(svg, "&#60;elbow&#62;");
    ASSERT_CONTAINS(svg, ">66.7%<");
    cr_assert_eq(JIUQI("find", "cup.yaml", "--shape", "XX", "--csv", "-o", "t.csv").status, 0);
    ASSERT_CONTAINS(test_read(temp_path("t.csv"), NULL), "source,line,");
    run = run_shell("\"$JIUQI\" find cup.yaml --shape XX/X. -o - | \"$JIUQI\" stats - --json");
    ASSERT_JSON(run_json(run), "{'games': 3}");
    for (const char *const *input = ARGUMENTS("cup.yaml", "shapes.yaml"); *input; input++)
        cr_assert_eq(
            JIUQI("find", "cup.yaml", "--shapes", "shapes.yaml", "--shape", "XX", "-o", *input)
                .status,
            2);
    cr_assert_str_eq(test_read(temp_path("cup.yaml"), NULL), CUP);
}

Test(find, says_what_is_wrong_with_a_question) {
    temp_write("small.yaml", "rules: small\nmoves: d4 e5\n");
    const struct {
        const char *arguments, *message;
        int status;
    } cases[] = {{"", "give one of --shape", 2},
                 {"--shape XX --pattern 1", "give one of --shape", 2},
                 {"--pattern 1 --at f8", "only a shape", 2},
                 {"--shape XX/X", "bad shape: row 2", 1},
                 {"--shape XXX --at m3", "leaves the board", 1},
                 {"--shape XXXXXXXXX", "does not fit the 8x8 board", 1},
                 {"--moves g7", "does not fit the 8x8 board", 1},
                 {"--pattern 1 --phase battle", "not in the battle", 1},
                 {"--shape XX -o a.html", "a.html", 2}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Run run = run_shell(test_format("\"$JIUQI\" find small.yaml %s", cases[i].arguments));
        ASSERT_CONTAINS(run.err, cases[i].message);
        cr_assert_eq(run.status, cases[i].status, "%s", cases[i].arguments);
    }
}

// The first ply at which a board of the game holds the shape, by testing every one; or -1.
static int first_ply(const ShapeMatcher *matcher, const Game *game) {
    for (int ply = 1; ply <= game->ply_count; ply++) {
        Position full = game->plies[ply - 1].before;
        if (full.phase == PHASE_LAYOUT)
            position_add_stone(&full, full.side, move_to(&game->plies[ply - 1].move));
        if ((full.phase == PHASE_LAYOUT && shape_holders(matcher, &full)) ||
            shape_holders(matcher, game_position_at(game, ply)))
            return ply;
    }
    return -1;
}

Test(find, skipping_ahead_misses_no_match) {
    Random random = random_stream(30, 1);
    int found = 0, trials = 400;
    for (int trial = 0; trial < trials; trial++) {
        char rows[] = "..../..../....";
        for (char *point = rows; *point; point++)
            if (*point != '/')
                *point = "XXOO.??"[random_below(&random, 7)];
        GameFinder *finder = finder_create(&(FindOptions){.shape = rows}, NULL);
        Rules rules = test_rules(8);
        Game game = test_random_game(&rules, (uint64_t)trial);
        Record record;
        BookGame stored;
        ASSERT_QUIETLY(finder && record_from_game(&record, &game, NULL) &&
                       book_game_from_record(&stored, &record, "", (int[]){0, 0}, NULL));
        FindMatch match;
        int ply = find_in_game(&finder->query, &stored, &match) ? match.ply : -1;
        ASSERT_QUIETLY(ply == first_ply(&finder->query.matchers[size_index(8)], &game),
                       "trial %d: %s", trial, rows);
        found += ply > 0;
        book_game_destroy(&stored);
        record_destroy(&record);
        game_destroy(&game);
        finder_destroy(finder);
    }
    cr_assert(found > trials / 4 && found < trials, "%d", found);
}

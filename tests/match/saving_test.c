// `jiuqi match --save` and `--resume`.
#include "base/numbers.h"
#include "match/archive.h"
#include "match/matches.h"

#include <signal.h>
#include <stdlib.h>

#define UNEVEN(...) MATCH(mock("--seeded --tries 3"), mock("--seeded"), "--json", __VA_ARGS__)

static void assert_same_standings(Run run, Run whole) {
    cr_assert_eq(run.status, 0, "%s", run.err);
    const char *paths[] = {"games",   "distinct", "wins",           "draws",
                           "pairs.0", "pairs.1",  "pairs.2",        "pairs.3",
                           "pairs.4", "score",    "endings.stones", "endings.quiet"};
    for (int i = 0; i < COUNT_OF(paths); i++)
        ASSERT_SUMMARY(run, paths[i], summary(whole, paths[i]));
}

// Where the saved game with this number starts.
static const char *find_game(const char *text, int number) {
    const char *game = strstr(text, test_format("Engine match, game %d,", number));
    cr_assert_not_null(game, "no game %d", number);
    while (strncmp(game, "---\n", 4) != 0)
        game--;
    return game;
}

Test(match_saving, keeps_each_engines_own_scores) {
    MATCH(mock("--score 35"), mock("--score 70 --fault nonsense --at 3"), "--games", "1",
          "--opening-plies", "2", "--save", "games.yaml");
    ASSERT_CONTAINS(log_text("games.yaml"), "\nscores: . . 35 -70 35 -70 35\n");
    // A move from the book comes without a score.
    JIUQI_WITH_INPUT("moves: c3 d4 a1!", "book", "build", "-", "-o", "a.book", "--rules",
                     tiny_rules());
    MATCH("--games", "1", "--nodes", "20", "--moves", "c3 d4", "--book", "a.book", "--save",
          "book.yaml");
    ASSERT_CONTAINS(log_text("book.yaml"), "\nscores: . . . ");
}

Test(match_saving, ends_an_open_last_line_first) {
    temp_write("games.yaml", "rules: {size: 6}\nending: by hand\nresult: draw\nmoves: c3 d4");
    cr_assert_eq(UNEVEN("--games", "2", "--save", "games.yaml").status, 0);
    cr_assert_eq(count_saved("games.yaml", ""), 3);
}

Test(match_saving, refuses_a_file_that_would_not_read_back) {
    static const char UTF16[] = "\xff\xfeg\0007\0 \0h\0008\0\n";
    temp_write_bytes("wide.txt", UTF16, sizeof UTF16);
    temp_write("gbk.yaml", "white: \xbc\xd7\xb6\xd3\nmoves: g7 h8\n");
    temp_write("other.yaml", "W1: G7\nB2: H8\n");
    cr_assert_eq(JIUQI("book", "build", "-o", "team").status, 0);
    const char *names[] = {"wide.txt", "gbk.yaml", "other.yaml", "team"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        size_t size, new_size;
        const char *before = test_read(temp_path(names[i]), &size);
        Run run = UNEVEN("--games", "2", "--save", names[i]);
        cr_assert_eq(run.status, 1, "%s", names[i]);
        cr_assert_str_empty(run.out);
        ASSERT_CONTAINS(run.err, names[i]);
        const char *after = test_read(temp_path(names[i]), &new_size);
        cr_assert(size == new_size && memcmp(before, after, size) == 0);
    }
}

Test(match_saving, refuses_its_own_file_once_that_is_in_another_encoding) {
    UNEVEN("--games", "1", "--save", "games.yaml");
    temp_write("games.yaml", test_format("# \xbc\xd7\n%s", log_text("games.yaml")));
    Run run = UNEVEN("--games", "2", "--save", "games.yaml", "--resume");
    cr_assert_eq(run.status, 1, "%s", run.err);
    ASSERT_CONTAINS(run.err, "not UTF-8");
}

Test(match_saving, a_second_run_says_that_it_saves_the_same_games) {
    cr_assert_str_empty(UNEVEN("--games", "2", "--save", "games.yaml").err);
    ASSERT_CONTAINS(UNEVEN("--games", "2", "--save", "games.yaml").err,
                    "already holds 2 games of this match");
    cr_assert_str_empty(UNEVEN("--games", "2", "--save", "games.yaml", "--seed", "2").err);
    cr_assert_eq(count_saved("games.yaml", ""), 6);

    cr_assert_str_empty(UNEVEN("--games", "2", "--save", "games.moves").err);
    ASSERT_CONTAINS(UNEVEN("--games", "2", "--save", "games.moves").err, "already holds game 1");
    cr_assert_str_empty(UNEVEN("--games", "2", "--save", "games.moves", "--seed", "2").err);
}

Test(match_saving, resuming_gives_the_file_of_an_unbroken_match) {
    const char *endings[] = {"yaml", "pgn"};
    for (int i = 0; i < COUNT_OF(endings); i++) {
        const char *unbroken = test_format("a.%s", endings[i]);
        const char *broken = test_format("b.%s", endings[i]);
        Run whole = UNEVEN("--games", "8", "--save", unbroken);
        ASSERT_SUMMARY(UNEVEN("--games", "3", "--save", broken, "--resume"), "resumed", 0);
        for (int again = 0; again < 2; again++) {
            Run run = UNEVEN("--games", "8", "--save", broken, "--resume");
            assert_same_standings(run, whole);
            ASSERT_SUMMARY(run, "resumed", again ? 8 : 3);
            cr_assert_eq(count_occurrences(run.out, "\"type\": \"game\""), again ? 0 : 5);
            cr_assert_str_eq(log_text(broken), log_text(unbroken));
        }
        Run shorter = UNEVEN("--games", "6", "--save", broken, "--resume");
        ASSERT_SUMMARY(shorter, "games", 6);
        ASSERT_CONTAINS(shorter.err, "--games 6 leaves out 2 saved games");
    }
}

Test(match_saving, resuming_fills_gaps_and_replays_a_torn_game) {
    Run whole = UNEVEN("--games", "6", "--save", "a.yaml");
    const char *text = log_text("a.yaml"), *second = find_game(text, 2);
    const char *third = find_game(text, 3), *fifth = find_game(text, 5);
    const char *tears[] = {fifth + 20, strstr(fifth, "openings:") + 14,
                           strstr(fifth, "scores:") + 30, strstr(fifth, "\nmoves:") + 30,
                           find_game(text, 6) - 30};
    for (int i = 0; i < COUNT_OF(tears); i++) {
        temp_write("b.yaml", test_format("%.*s%.*s", (int)(second - text), text,
                                         (int)(tears[i] - third), third));
        Run run = MATCH_WITH_JOBS("3", mock("--seeded --tries 3"), mock("--seeded"), "--json",
                                  "--games", "6", "--save", "b.yaml", "--resume");
        assert_same_standings(run, whole);
        ASSERT_SUMMARY(run, "resumed", 3);
        ASSERT_CONTAINS(run.err, "warning: ");
        ASSERT_SUMMARY(UNEVEN("--games", "6", "--save", "b.yaml", "--resume"), "resumed", 6);
    }
}

// Two short games between engines with Chinese names, so that some cuts split a character.
static void assert_resumes_from_every_cut(const char *name, const char *opener) {
#define SHORT(...)                                                                                 \
    MATCH(mock("--score 900"), mock("--score 900"), "--adjudicate", "500", "--adjudicate-plies",   \
          "2", "--games", "2", "--save", name, __VA_ARGS__)
    Run whole = SHORT("--json");
    const char *text = log_text(name);
    Rules rules = rules_default();
    Openings openings;
    openings_init(&openings, &rules, 1, 0);
    PlayerSetup *players = calloc(2, sizeof *players);
    Match match = {.setup = &(MatchSetup){.players = players, .openings = &openings},
                   .introductions = (Introduction[]){{.name = "Mock 久棋"}, {.name = "Mock 久棋"}},
                   .pairings = &(Pairing){.engines = {FIRST, SECOND}},
                   .pairing_count = 1};
    Archive archive = {
        .path = temp_path(name), .format = record_format_for_path(name), .match = &match};
    int64_t size = (int64_t)strlen(text), second = strstr(text + 1, opener) - text;
    for (int64_t cut = 0; cut <= size; cut++) {
        temp_write_bytes(name, text, (size_t)cut);
        ArchiveEnd found;
        ASSERT_QUIETLY(archive_find_end(&archive, &found, NULL), "cut at %d", (int)cut);
        int64_t length = found.whole_length;
        // What is left is whole games, though PGN may lack the blank line after the last.
        int64_t end = cut <= second ? second : size, start = cut <= second ? 0 : second;
        bool ends_game = cut == end || (cut == end - 1 && text[cut - 1] == '\n');
        ASSERT_QUIETLY(length == (ends_game ? cut : start), "cut at %d leaves %d", (int)cut,
                       (int)length);
        ASSERT_QUIETLY(found.is_ours ? length == second || length == size : cut != size,
                       "cut at %d", (int)cut);
        if (ends_game || cut % 61 == 0 || (cut < 80 && (text[cut] & 0xC0) == 0x80)) {
            assert_same_standings(SHORT("--json", "--resume"), whole);
            cr_assert_eq(count_saved(name, "adjudicated"), 2);
        }
    }
    free(players);
    openings_destroy(&openings);
#undef SHORT
}

Test(match_saving, yaml_resumes_from_a_cut_at_any_byte) {
    assert_resumes_from_every_cut("games.yaml", "---\n");
}

Test(match_saving, pgn_resumes_from_a_cut_at_any_byte) {
    assert_resumes_from_every_cut("games.pgn", "[Event");
}

Test(match_saving, only_its_own_half_game_is_taken_out) {
    const char *texts[] = {"---\nformat: 1\nwhite: Red\nmoves: c3 d4",
                           test_read(JIUQI_FIXTURES "/release-1.0/match.yaml", NULL)};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        temp_write("games.yaml", texts[i]);
        Run run = UNEVEN("--games", "1", "--save", "games.yaml");
        cr_assert_eq(run.status, 0, "%s", run.err);
        cr_assert(strncmp(log_text("games.yaml"), texts[i], strlen(texts[i])) == 0);
    }
}

Test(match_saving, resuming_knows_the_engines_files_by_their_contents) {
    const char *engine = test_format("'%s' ugi --weights=log-loss.weights", JIUQI_BINARY);
    run_shell("cp '" JIUQI_SOURCE "/src/eval/default.weights' first.weights; "
              "cp first.weights log-loss.weights; cp first.weights good; "
              "gunzip <'" JIUQI_FIXTURES "/weights/format-2.weights.gz' >other");
    JIUQI_WITH_INPUT("c3 d4 a1", "book", "build", "-", "-o", "a.book", "--rules", tiny_rules());
#define RESUME(games)                                                                              \
    MATCH(engine, "--first-option", "EvalFile=first.weights", "--book", "a.book", "--nodes", "20", \
          "--games", games, "--save", "games.yaml", "--resume", "--json")
    ASSERT_SUMMARY(RESUME("1"), "games", 1);
    run_shell("cp a.book kept");
    const char *changes[] = {
        "cp other first.weights", "cp good first.weights; cp other log-loss.weights",
        "cp good log-loss.weights; echo c3 d4 a2 | \"$JIUQI\" book build - -o a.book"};
    for (int i = 0; i < COUNT_OF(changes); i++) {
        run_shell(changes[i]);
        Run run = RESUME("2");
        cr_assert_eq(run.status, 1, "%s", changes[i]);
        ASSERT_CONTAINS(run.err, "but the match has 'files: ");
    }
    run_shell("cp kept a.book");
    ASSERT_SUMMARY(RESUME("2"), "resumed", 1);

    // Release 1.1 listed no files, so there only their dates can tell.
    run_shell("sed -i /^files:/d games.yaml; touch -d tomorrow first.weights");
    ASSERT_CONTAINS(RESUME("3").err, "an engine's file has changed");
    run_shell("touch -d yesterday first.weights");
    ASSERT_SUMMARY(RESUME("3"), "resumed", 2);
#undef RESUME
}

Test(match_saving, matches_may_add_to_one_file_at_once) {
    run_shell(test_format("for seed in 1 2 3; do \"$JIUQI\" match \"%s\" \"%s\" --rules size=6 -j1 "
                          "--games 10 --seed $seed --save games.yaml & done; wait",
                          mock(""), mock("")));
    cr_assert_eq(count_saved("games.yaml", ""), 30);
}

Test(match_saving, an_engines_log_may_grow) {
    const char *logger = mock("--log talk.txt");
    MATCH(logger, mock(""), "--games", "1", "--save", "games.yaml");
    ASSERT_SUMMARY(
        MATCH(logger, mock(""), "--games", "2", "--save", "games.yaml", "--resume", "--json"),
        "resumed", 1);
}

Test(match_saving, a_killed_match_is_resumed_but_a_running_one_is_not) {
    // Each table's second engine hangs in its third game, so that the match cannot finish.
    const char *first = mock(""), *second = mock("--fault hang --on uginewgame --at 3");
    Process *match =
        TALK_TO_JIUQI("match", first, second, "--rules", tiny_rules(), "--jobs", "2", "--games",
                      "6", "--timeout", "600", "--json", "--save", "games.yaml");
    for (int game = 0; game < 4; game++)
        talk_expect(match, "\"game\"");
    Run run = MATCH(first, second, "--games", "6", "--save", "games.yaml", "--resume");
    cr_assert_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "games.yaml: in use by another process");
    process_signal(match, SIGKILL);
    process_destroy(match);

    run = MATCH(first, second, "--games", "6", "--save", "games.yaml", "--resume", "--json");
    ASSERT_SUMMARY(run, "resumed", 4);
    assert_same_standings(run, MATCH(first, first, "--games", "6", "--json"));
    cr_assert_eq(count_saved("games.yaml", ""), 6);
}

Test(match_saving, a_resumed_test_ends_where_an_unbroken_one_does) {
    const char *strong = mock("--seeded --tries 30"), *weak = mock("--seeded");
    Run whole = MATCH(strong, weak, "--sprt", "0,100", "--json");
    MATCH(strong, weak, "--sprt", "0,100", "--games", "5", "--save", "games.yaml");
    for (int again = 0; again < 2; again++) {
        Run run =
            MATCH(strong, weak, "--sprt", "0,100", "--json", "--save", "games.yaml", "--resume");
        assert_same_standings(run, whole);
        ASSERT_SUMMARY(run, "sprt.llr", summary(whole, "sprt.llr"));
        ASSERT_SUMMARY(run, "resumed", again ? summary(whole, "games") : 5);
    }
}

Test(match_saving, earlier_faults_still_count) {
    const char *faulty = mock("--fault nonsense");
    MATCH(mock(""), faulty, "--games", "2", "--openings", "startpos", "--save", "games.yaml");
    Run run = MATCH(mock(""), faulty, "--games", "3", "--openings", "startpos", "--save",
                    "games.yaml", "--resume", "--json");
    ASSERT_SUMMARY(run, "resumed", 2);
    ASSERT_SUMMARY(run, "second.faults.illegal", 3);
}

Test(match_saving, resuming_takes_the_latest_run_of_its_own_match) {
    UNEVEN("--games", "4", "--save", "games.yaml");
    UNEVEN("--games", "1", "--save", "games.yaml");
    UNEVEN("--games", "3", "--save", "games.yaml", "--seed", "2");
    ASSERT_SUMMARY(UNEVEN("--games", "4", "--save", "games.yaml", "--resume"), "resumed", 1);
}

Test(match_saving, resuming_refuses_other_settings) {
    UNEVEN("--games", "2", "--save", "games.yaml");
    const char *saved = log_text("games.yaml");
    const char *cases[][3] = {
        {"--seed", "2",
         "'openings: 6 random plies, seed 1', but the match has 'openings: 6 random "
         "plies, seed 2'"},
        {"--moves", "c3 d4", "'openings: 1 given"},
        {"--second-depth", "3", "depth 3"},
        {"--first-option", "Move Overhead=1", "Move Overhead=1"},
        {"--adjudicate", "900", "'referee: adjudicates at 900"},
        {"--sprt", "0,10", "SPRT 0 to 10"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Run run = UNEVEN("--save", "games.yaml", "--resume", cases[i][0], cases[i][1]);
        cr_assert_eq(run.status, 1);
        ASSERT_CONTAINS(run.err, cases[i][2]);
        ASSERT_CONTAINS(run.err, "--resume needs the same settings");
        cr_assert_str_eq(log_text("games.yaml"), saved);
    }
    Run run = JIUQI("match", mock("--seeded --tries 3"), mock("--seeded"), "--rules",
                    temp_write("tiny rules.yaml", "size: 6\n"), "--save", "games.yaml", "--resume");
    ASSERT_CONTAINS(run.err, "under other rules");

    temp_write("old.yaml", "event: Engine match, game 1, from ply 2\nmoves: c3 d4\n");
    ASSERT_CONTAINS(UNEVEN("--save", "old.yaml", "--resume").err, "without the settings");
    cr_assert_eq(UNEVEN("--resume").status, 2);
    cr_assert_eq(UNEVEN("--resume", "--save", "games.moves").status, 2);
}

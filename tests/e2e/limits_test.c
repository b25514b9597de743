// Input past each limit of docs/limits.md is refused, with the memory capped at 512 MB. Where the
// input never ends, passing also shows that it was not read to its end.
#include "base/file.h"
#include "base/yaml_reader.h"
#include "match/match.h"
#include "patterns/pattern.h"
#include "record/record.h"
#include "rules/perft.h"
#include "search/search.h"
#include "support/check.h"
#include "support/files.h"
#include "support/run.h"

// A sanitizer reserves terabytes of addresses, so it cannot start under a cap.
#define MEMORY_CAP (JIUQI_SANITIZED ? "" : "ulimit -v 524288; ")
#define ENDLESS_LINE "tr '\\0' x </dev/zero 2>/dev/null"

static Run run_capped(const char *script) {
    return run_shell(test_format("%sPATH=${JIUQI%%/*}:$PATH; %s", MEMORY_CAP, script));
}

static void assert_refused(const char *script, int status, const char *cause) {
    Run run = run_capped(script);
    cr_assert_eq(run.status, status, "%s: status %d: %.500s", script, run.status, run.err);
    cr_assert_not_null(strstr(run.err, cause), "%s: no '%s' in: %.500s", script, cause, run.err);
}

static const char *repeated(const char *text, int count) {
    Buffer out = {0};
    for (int i = 0; i < count; i++)
        buffer_add_text(&out, text);
    return test_keep(out.data);
}

// Everything that reads YAML, here from the file `in`.
static void assert_yaml_refused(const char *text, const char *cause) {
    static const char *const readers[] = {"jiuqi convert in --to yaml", "jiuqi perft 1 --rules in",
                                          "jiuqi book build -o out --patterns in",
                                          "jiuqi play --resume --autosave in"};
    temp_write("in", text);
    for (size_t i = 0; i < sizeof readers / sizeof *readers; i++)
        assert_refused(readers[i], 1, cause);
}

Test(limits, a_line_of_any_file) {
    static const char *const readers[] = {"convert - --to yaml", "analyze -", "book build -o out -",
                                          "perft 1 --rules -", "book build -o out --patterns -"};
    for (size_t i = 0; i < sizeof readers / sizeof *readers; i++)
        assert_refused(test_format(ENDLESS_LINE " | jiuqi %s", readers[i]), 1, "line is longer");
}

Test(limits, a_file_that_is_read_whole) {
    assert_refused("truncate -s 1G huge && jiuqi selfplay -o out --weights huge", 1,
                   "larger than the limit");
    assert_refused(ENDLESS_LINE " | jiuqi match --openings -", 1, "larger than the limit");
    assert_refused(ENDLESS_LINE " | jiuqi serve --port 0 --autosave saved -", 1,
                   "larger than the limit");
}

Test(limits, weights_are_read_more_than_once_and_so_cannot_be_a_pipe) {
    assert_refused(ENDLESS_LINE " | jiuqi selfplay -o out --weights -", 1, "an ordinary file");
    assert_refused("mkfifo pipe && jiuqi rollout --weights pipe", 1, "an ordinary file");
    assert_refused("jiuqi book expand --book a.book --weights /dev/zero", 1, "an ordinary file");
}

Test(limits, the_size_of_a_yaml_document) {
    const char *line = test_format("  %s\n", repeated("x", 1000));
    assert_yaml_refused(test_format("note: |\n%s", repeated(line, MAX_YAML_BYTES / 1000)),
                        "larger than");
}

Test(limits, the_items_of_a_yaml_document) {
    assert_yaml_refused(test_format("moves:\n%s", repeated("- a\n", MAX_YAML_NODES)), "items");
}

Test(limits, the_nesting_of_a_yaml_document) {
    assert_yaml_refused(test_format("moves: %s\n", repeated("[", 1000000)), "nested");
}

Test(limits, yaml_aliases) {
    assert_yaml_refused("a: &a [x, x]\nb: &b [*a, *a]\n", "alias");
}

Test(limits, the_plies_of_a_game) {
    const char *fen = "b4b/6/b4b/w4w/6/w4w w battle 0";
    const char *moves = repeated("a1-b1 a6-b6 b1-a1 b6-a6 ", MAX_GAME_PLIES / 4 + 1);
    const char *rules = "{size: 6, fly_at: 0, repetition_draw: 0, quiet_draw: 0}";
    const char *cause = test_format("at most %d plies", MAX_GAME_PLIES);
    temp_write("game", test_format("rules: %s\nfen: %s\nmoves: %s\n", rules, fen, moves));
    assert_refused("jiuqi convert --strict game --to yaml", 1, cause);

    temp_write("rules", rules);
    temp_write("script", test_format("position fen %s moves %s\nisready\n", fen, moves));
    Run run = run_capped("jiuqi ugi --rules rules < script");
    ASSERT_CONTAINS(run.out, cause);
    ASSERT_CONTAINS(run.out, "readyok");
}

Test(limits, the_moves_variations_and_keys_of_a_record) {
    const char *strict = "jiuqi convert --strict game --to yaml";
    temp_write("game", test_format("moves:\n- move: g7\n  variations:\n%s",
                                   repeated("  - [h8]\n", MAX_RECORD_MOVES)));
    assert_refused(strict, 1, test_format("%d moves", MAX_RECORD_MOVES));

    int depth = MAX_VARIATION_DEPTH + 1;
    temp_write("game",
               test_format("moves: %s[g7]%s\n", repeated("[{move: g7, variations: [", depth),
                           repeated("]}]", depth)));
    assert_refused(strict, 1, test_format("%d", MAX_VARIATION_DEPTH));

    assert_refused(test_format("{ echo 'moves: g7'; seq -f 'key%%g: x' 0 %d; } > game; %s",
                               MAX_RECORD_TAGS, strict),
                   1, test_format("at most %d keys", MAX_RECORD_TAGS));
}

Test(limits, the_openings_of_a_match) {
    temp_write("in", repeated("8/8/8/8/8/8/8/8 w layout 0\n", MAX_OPENINGS + 1));
    assert_refused("jiuqi match --rules small --openings in", 1,
                   test_format("at most %d openings", MAX_OPENINGS));
}

Test(limits, the_depth_of_folders) {
    temp_write(test_format("%sgame", repeated("d/", MAX_FOLDER_DEPTH + 1)), "g7 h8\n");
    assert_refused("jiuqi convert d --to yaml", 1, "folders deep");
}

Test(limits, the_points_of_patterns) {
    temp_write("in", "patterns:\n- {move: e7xg7, stones: g6 h6 h7}\n");
    assert_refused("jiuqi book build -o out --patterns in", 1,
                   test_format("at most %d", MAX_REGION_POINTS));
}

Test(limits, the_length_of_a_move_and_a_fen) {
    assert_refused(test_format("jiuqi perft 1 --moves %sa1", repeated("a1xa3x", 10000)), 1,
                   "--moves: ");
    assert_refused(test_format("jiuqi perft 1 --fen %s", repeated("14/", 10000)), 1, "--fen: ");
}

Test(limits, the_lines_of_a_dialogue) {
    const char *feed = test_format("{ " ENDLESS_LINE " | head -c %d; echo; ", 2 * MAX_LINE_BYTES);
    Run run = run_capped(test_format("%s echo isready; } | jiuqi", feed));
    ASSERT_CONTAINS(run.out, "at most 4 MB long\nreadyok\n");

    run = run_capped(ENDLESS_LINE " | { head -c 100000; printf '\\nh8\\n'; } | "
                                  "jiuqi play --engine none --no-autosave --lang en --save g.moves"
                                  " && cat g.moves");
    ASSERT_CONTAINS(run.out, "at most 4096 bytes");
    ASSERT_CONTAINS(run.out, "\nh8");
}

Test(limits, the_numbers_on_a_command_line) {
    static const struct {
        const char *arguments;
        int most;
    } options[] = {{"bench --hash", MAX_HASH_MB},      {"bench --threads", MAX_THREADS},
                   {"bench --depth", MAX_DEPTH},       {"analyze --multipv", MAX_MULTIPV},
                   {"match --games", MAX_MATCH_GAMES}, {"match --jobs", MAX_MATCH_JOBS},
                   {"perft", MAX_PERFT_DEPTH}};
    for (size_t i = 0; i < sizeof options / sizeof *options; i++)
        assert_refused(test_format("jiuqi %s %d", options[i].arguments, options[i].most + 1), 2,
                       test_format(" to %d, not", options[i].most));
}

Test(limits, a_hash_that_cannot_be_allocated_leaves_the_engine_running,
     .disabled = JIUQI_SANITIZED) {
    Run run = run_capped("printf 'setoption name Hash value 4096\\nposition startpos moves g7 h8 a1"
                         "\\ngo depth 2\\n' | jiuqi ugi --no-book");
    cr_assert_eq(run.status, 0, "%s", run.err);
    ASSERT_CONTAINS(run.out, "info string error: cannot allocate a hash table of 4096 MB\n");
    ASSERT_CONTAINS(run.out, "\nbestmove ");
    assert_refused("jiuqi analyze --hash 4096", 1, "cannot allocate a hash table");
}

// Their stacks alone would pass the cap.
Test(limits, the_most_threads_still_give_a_move) {
    Run run = run_capped(test_format("printf 'position startpos moves g7 h8 a1\\ngo depth 1\\n' | "
                                     "jiuqi ugi --no-book --threads %d",
                                     MAX_THREADS));
    cr_assert_eq(run.status, 0, "%s", run.err);
    ASSERT_CONTAINS(run.out, "bestmove ");
}

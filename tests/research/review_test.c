// What makes an analysis read well: one line for mirror images, one finding for one point, and
// summaries, tables and pictures.
#include "engine/review.h"
#include "record/reader.h"
#include "record/writer.h"
#include "support/check.h"
#include "support/files.h"
#include "support/json.h"
#include "support/records.h"

#include <stdlib.h>

#define REVIEW "analyze", "game.yaml", "--no-book", "--depth", "3"

// Whoever takes b2 wins, and for six plies nobody does.
static void write_game(const char *white) {
    temp_write("game.yaml",
               test_format("white: '%s'\nblack: 扎西\n"
                           "fen: 14/14/14/14/14/7b6/14/14/14/4w9/14/1bb11/w1b11/ww12 w battle 0\n"
                           "moves: e5-m1 h9-h10 m1-m2 h10-h11 m2-m3 h11-h12 m3-b2/h12\n",
                           white));
}

Test(review, a_point_that_both_sides_miss_is_one_finding) {
    write_game("A");
    Run run = JIUQI(REVIEW);
    cr_assert_eq(count_occurrences(run.out, "[jiuqi]"), 1, "%s", run.out);
    ASSERT_CONTAINS(run.out, "Both sides miss b2, 6 times up to ply 6.");
    ASSERT_CONTAINS(run.out, "review-search: '--depth 3; ");
    ASSERT_CONTAINS(run.err, "Turning points: ply 1, e5-m1?\? for e5-b2/");
    ASSERT_CONTAINS(run.err, "Turning points: ply 2, h9-h10 for h9-b2/");

    run = JIUQI(REVIEW, "--json");
    cr_assert_eq(count_occurrences(run.out, "\n"), 7);
    cr_assert_eq(count_occurrences(run.out, "\"repeats\": 1"), 5);
    ASSERT_JSON(json_object_get(run_json(run), "played"), "{'mark': '?\?', 'misses': 6}");
    ASSERT_JSON(json_object_get(run_json(run), "search"), "{'depth': 3, 'nodes': 0}");
    run.out = strstr(run.out, "{\"ply\": 6, \"fen\"");
    json_t *summary = json_object_get(run_json(run), "summary");
    ASSERT_JSON(json_object_get(summary, "white"), "{'moves': 4, 'blunders': 1, 'lost': 1.0}");
    ASSERT_JSON(json_object_get(summary, "black"), "{'moves': 3, 'blunders': 0, 'lost': 1.0}");
}

// Reviews the game, edits the result with sed, and reviews that with an engine that finds no fault.
static const char *reviewed_again(const char *edit) {
    Run first =
        run_shell(test_format("\"$JIUQI\" analyze game.yaml --no-book --depth 3 | sed '%s'", edit));
    ASSERT_CONTAINS(first.out, "[jiuqi]");
    RecordReader *reader = record_reader_open_memory("", first.out, strlen(first.out), NULL, NULL);
    Record record;
    cr_assert(record_reader_next(reader, &record));
    Review faultless = {.moves = &(MoveReview){.ply = 1}, .count = 1};
    Buffer text = {0};
    cr_assert(review_annotate(&faultless, &record, NULL) &&
              record_write(&text, &record, FORMAT_YAML, NULL));
    record_destroy(&record);
    record_reader_close(reader);
    return test_keep(text.data);
}

Test(review, a_second_review_replaces_what_the_first_added) {
    write_game("A");
    const char *again = reviewed_again("");
    ASSERT_CONTAINS(again, "e5-m1 h9-h10");
    ASSERT_LACKS(again, "[jiuqi]");
    ASSERT_LACKS(again, "review-receipts");

    const char *first = JIUQI(REVIEW).out;
    temp_write("game.yaml", first);
    cr_assert_str_eq(JIUQI(REVIEW).out, first);
}

Test(review, a_second_review_keeps_what_people_wrote) {
    write_game("A");
    const char *again = reviewed_again("s/was better/was my idea/");
    ASSERT_CONTAINS(again, "e5-m1?\?");
    ASSERT_CONTAINS(again, "was my idea");

    run_shell("sed -i 's/^moves: e5-m1 \\(.*\\)/moves: [{move: e5-m1!, note: Mine.}, \\1]/' "
              "game.yaml");
    again = reviewed_again("");
    ASSERT_CONTAINS(again, "- move: e5-m1!\n  note: Mine.\n");
    ASSERT_LACKS(again, "variations");
}

Test(review, csv_keeps_chinese_and_runs_no_formula) {
    static const char *const NAMES[][2] = {{"=1+1", ",'=1+1,"},
                                           {"＝1", ",'＝1,"},
                                           {"@a", ",'@a,"},
                                           {"-2,\"b\"", ",\"'-2,\"\"b\"\"\","}};
    for (int i = 0; i < 4; i++) {
        write_game(NAMES[i][0]);
        Run run = JIUQI(REVIEW, "--csv");
        cr_assert_eq(strncmp(run.out, "\xEF\xBB\xBFgame,ply,", 12), 0, "%s", run.out);
        cr_assert_eq(count_occurrences(run.out, "\r\n"), 8);
        cr_assert_eq(count_occurrences(run.out, NAMES[i][1]), 4, "%s", run.out);
        cr_assert_eq(count_occurrences(run.out, ",扎西,"), 3);
    }
}

Test(review, the_picture_has_a_chart_unless_it_is_clean) {
    write_game("A");
    JIUQI(REVIEW, "--svg", "a.svg");
    const char *svg = test_read(temp_path("a.svg"), NULL);
    cr_assert_eq(count_occurrences(svg, "class='chance'"), 1);
    cr_assert_eq(count_occurrences(svg, "class='finding'"), 1);

    svg =
        JIUQI("analyze", "--moves", "g7 h8 f6", "--svg", "-", "--clean", "--letters", "g8 h7").out;
    cr_assert_eq(count_occurrences(svg, "<circle"), 3 + 2, "%s", svg);
    ASSERT_CONTAINS(svg, ">B</text>");
    ASSERT_LACKS(svg, "heat");
    ASSERT_LACKS(svg, "to move");
    cr_assert_eq(JIUQI("analyze", "--clean").status, 2);
    cr_assert_eq(JIUQI("analyze", "--svg", "-", "--clean", "--letters", "z1").status, 2);
}

Test(review, mirror_images_are_one_line) {
    Run run = JIUQI("analyze", "--moves", "g7 h8", "--depth", "1", "--multipv", "12", "--json");
    json_t *lines = json_object_get(run_json(run), "lines"), *line;
    cr_assert_eq(json_array_size(lines), 12);
    const char *text = test_keep(json_dumps(lines, 0));
    size_t index;
    json_array_foreach(lines, index, line) {
        // The one symmetry swaps letters and numbers.
        const char *move = json_string_value(json_object_get(line, "move"));
        int row = (int)strtol(move + 1, NULL, 10);
        const char *image = test_format("%c%d", 'a' + row - 1, move[0] - 'a' + 1);
        bool own_image = strcmp(image, move) == 0;
        ASSERT_JSON(line,
                    own_image ? "{'mirrors': []}" : test_format("{'mirrors': ['%s']}", image));
        cr_assert_eq(count_occurrences(text, test_format("\"move\": \"%s\"", image)), own_image);
    }
}

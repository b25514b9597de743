// The one rule for writing files, through each command that follows it.
#include "base/file.h"
#include "base/file_keep.h"
#include "base/numbers.h"
#include "jiuqi/cli/destination.h"
#include "record/writer.h"
#include "rules/rules_file.h"
#include "support/check.h"
#include "support/files.h"
#include "support/records.h"
#include "support/run.h"

#include <errno.h>
#include <signal.h>
#include <sys/resource.h>

#define PLAY "play", "--lang", "en", "--no-book", "--no-autosave", "--no-board", "--engine", "none"
#define ANALYZE "analyze", "--lang", "en", "--no-book", "--nodes", "50"

static const char NOTES[] = "moves: [g7, {move: h8, note: An evening's work}]\n";

static const char *held(const char *name) {
    return test_read(temp_path(name), NULL);
}

static Run done(Run run) {
    cr_assert_eq(run.status, 0, "%s", run.err);
    return run;
}

Test(saving, a_replaced_file_is_kept_in_the_state_folder_alone) {
    temp_write("new.moves", "h8 g7\n");
    done(JIUQI("book", "build", "-o", "a.book", "new.moves"));
    const char *const *commands[] = {
        ARGUMENTS(JIUQI_BINARY, "convert", "new.moves", "-o", "0/out.yaml"),
        ARGUMENTS(JIUQI_BINARY, ANALYZE, "new.moves", "-o", "1/out.yaml"),
        ARGUMENTS(JIUQI_BINARY, "book", "export", "a.book", "-o", "2/out.yaml")};
    for (int i = 0; i < COUNT_OF(commands); i++) {
        const char *path = temp_write(test_format("%d/out.yaml", i), NOTES);
        const char *kept = test_format("/jiuqi/replaced/%06d-out.yaml", i + 1);
        Run run = done(run_program(commands[i], NULL, ""));
        ASSERT_CONTAINS(run.err, "out.yaml: the earlier file is kept as /");
        ASSERT_CONTAINS(run.err, kept);
        cr_assert_str_eq(held(test_format("..%s", kept)), NOTES);
        ASSERT_LACKS(test_read(path, NULL), "evening");
    }
    cr_assert_str_eq(run_shell("grep -r evening .").out, "");
    cr_assert_str_eq(run_shell("ls -l ../jiuqi/replaced/*1-* | cut -c -10").out, "-rw-------\n");
}

Test(saving, an_empty_or_equal_file_is_not_kept) {
    temp_write("out.moves", "");
    for (int i = 0; i < 2; i++)
        ASSERT_LACKS(done(JIUQI_WITH_INPUT("g7", "convert", "-", "-o", "out.moves")).err, "kept");
    cr_assert(!file_exists(temp_path("../jiuqi/replaced")));
}

static const char *replace_and_list(const char *name) {
    done(JIUQI_WITH_INPUT("g7", "convert", "-", "--to", "moves", "-o", name));
    return run_shell("ls ../jiuqi/replaced").out;
}

Test(saving, the_oldest_versions_make_way) {
    temp_write("../jiuqi/replaced/mine.txt", "");
    run_shell("cd ../jiuqi/replaced; truncate -s 200M 999999-a; truncate -s 55M 1000000-b");
    temp_write("small", "1");
    cr_assert_str_eq(replace_and_list("small"), "1000000-b\n1000001-small\n999999-a\nmine.txt\n");
    run_shell("truncate -s 2M large");
    cr_assert_str_eq(replace_and_list("large"),
                     "1000000-b\n1000001-small\n1000002-large\nmine.txt\n");

    run_shell("cd ../jiuqi/replaced; rm *; touch $(seq -f %g-old 1000)");
    temp_write("small", "2");
    const char *listed = replace_and_list("small");
    cr_assert_eq(count_occurrences(listed, "\n"), MAX_VERSIONS);
    ASSERT_CONTAINS(listed, "001001-small");
    cr_assert(!file_exists(temp_path("../jiuqi/replaced/1-old")));
}

Test(saving, a_full_disk_is_named_however_long_ago_the_write_failed) {
    Replacement full;
    cr_assert(replacement_begin(&full, "/dev/full", NULL));
    fputs("lost", full.stream);
    fflush(full.stream);
    errno = EEXIST;
    Error error;
    cr_assert_not(replacement_commit(&full, &error));
    ASSERT_CONTAINS(error.message, "No space left");

    temp_write("game.moves", "g7 h8 f6 f7 e5 e6\n");
    Run run = JIUQI(ANALYZE, "game.moves", "--review", "--json", "-o", "/dev/full");
    ASSERT_CONTAINS(run.err, "No space left");
}

Test(saving, a_file_that_cannot_be_kept_is_not_replaced) {
    const char *earlier = test_format("%2000s", "precious");
    const char *path = temp_write("out", earlier);
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, before.rlim_max}); // room for the new file only
    Error error;
    bool written = destination_write(&(Destination){.path = path}, "new", 3, &error);
    setrlimit(RLIMIT_FSIZE, &before);
    cr_assert(!written);
    ASSERT_CONTAINS(error.message, "not replaced, since it cannot be kept");
    cr_assert_str_eq(held("out"), earlier);
}

Test(saving, play_keeps_earlier_games_in_sight) {
    temp_write("对局.moves", "h8 g7 a1\n");
    Run run = done(JIUQI_WITH_INPUT("g7\n", PLAY, "--save", "对局.moves"));
    ASSERT_CONTAINS(run.err, "the earlier file is kept as 对局.1.moves");
    done(JIUQI_WITH_INPUT("h8\nsave 对局.moves replace\ng7\nsave 对局.moves\n", PLAY));
    cr_assert_str_eq(held("对局.1.moves"), "h8 g7 a1\n");
    cr_assert_str_eq(held("对局.2.moves"), "g7\n");
    cr_assert_str_eq(held("对局.moves"), "h8 g7\n");
    cr_assert(!file_exists(temp_path("对局.3.moves")));
}

Test(saving, saving_again_keeps_what_was_edited_meanwhile) {
    Process *play = TALK_TO_JIUQI(PLAY);
    talk_send(play, "g7\nsave game.yaml");
    talk_expect(play, "Saved");
    temp_write("game.yaml", NOTES);
    talk_send(play, "h8\nsave game.yaml");
    done(talk_finish(play));
    cr_assert_str_eq(held("game.1.yaml"), NOTES);
}

Test(saving, a_book_or_weights_are_never_written_over) {
    temp_write("game.moves", "g7 h8\n");
    done(JIUQI("book", "build", "-o", "a.book", "game.moves"));
    const char *sources[] = {temp_path("a.book"), JIUQI_SOURCE "/src/eval/default.weights"};
    const char *const *commands[] = {
        ARGUMENTS(JIUQI_BINARY, "convert", "game.moves", "-o", "data"),
        ARGUMENTS(JIUQI_BINARY, ANALYZE, "game.moves", "-o", "data"),
        ARGUMENTS(JIUQI_BINARY, ANALYZE, "--svg", "data"),
        ARGUMENTS(JIUQI_BINARY, "book", "export", "a.book", "-o", "data"),
        ARGUMENTS(JIUQI_BINARY, PLAY, "--save", "data"),
        ARGUMENTS(JIUQI_BINARY, "play", "--autosave", "data")};
    for (int source = 0; source < COUNT_OF(sources); source++) {
        size_t size, size_after;
        const char *bytes = test_read(sources[source], &size);
        const char *path = temp_write_bytes("data", bytes, size);
        for (int i = 0; i < COUNT_OF(commands); i++) {
            Run run = run_program(commands[i], NULL, "g7\n");
            cr_assert_eq(run.status, 1, "command %d", i);
            cr_assert_str_eq(run.out, "");
            ASSERT_CONTAINS(run.err, source ? "data: this file holds weights"
                                            : "data: this file holds a book");
            const char *after = test_read(path, &size_after);
            cr_assert(size_after == size && memcmp(after, bytes, size) == 0);
        }
    }
}

Test(saving, a_name_of_another_kind_is_refused_for_a_picture_and_else_warned_of) {
    temp_write("game.moves", "g7 h8\n");
    const struct {
        const char *name, *const *command;
    } cases[] = {
        {"x.PNG", ARGUMENTS(JIUQI_BINARY, ANALYZE, "--svg", "x.PNG")},
        {"x.yaml", ARGUMENTS(JIUQI_BINARY, ANALYZE, "--svg", "x.yaml")},
        {"x.svg", ARGUMENTS(JIUQI_BINARY, ANALYZE, "game.moves", "-o", "x.svg")},
        {"x.xlsx", ARGUMENTS(JIUQI_BINARY, "convert", "game.moves", "--to=stage", "-o", "x.xlsx")},
        {"x.book", ARGUMENTS(JIUQI_BINARY, PLAY, "--save", "x.book")},
        {"x.pgn", ARGUMENTS(JIUQI_BINARY, "book", "build", "-o", "x.pgn", "game.moves")},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Run run = run_program(cases[i].command, NULL, "g7\n");
        bool picture = i < 2;
        cr_assert_eq(run.status != 0, picture, "%s", cases[i].name);
        ASSERT_CONTAINS(run.err, test_format("ends in %s does not suit", cases[i].name + 1));
        cr_assert_eq(file_exists(temp_path(cases[i].name)), !picture);
    }
}

Test(saving, games_are_not_saved_as_yaml_under_another_ending_without_a_word) {
    ASSERT_CONTAINS(done(JIUQI_WITH_INPUT("g7\n", PLAY, "--save", "a.html")).err,
                    "written as YAML");
    Run run =
        JIUQI("match", "--rules", "size=6", "--nodes", "20", "--games", "1", "--save", "b.html");
    ASSERT_CONTAINS(done(run).err, "written as YAML");
}

Test(saving, a_book_with_an_odd_name_can_still_grow) {
    size_t size;
    const char *book = JIUQI_FIXTURES "/book/format-1.book", *bytes = test_read(book, &size);
    temp_write_bytes("old.yaml", bytes, size);
    done(JIUQI("book", "merge", "-o", "old.yaml", book));
}

Test(saving, a_bad_place_is_found_before_the_work) {
    temp_write("folder/file", "");
    for (int i = 0; i < 2; i++) {
        Run run = JIUQI_WITH_INPUT("g7\n", PLAY, "--save", i ? "folder" : "missing/game.yaml");
        cr_assert_eq(run.status, 1);
        cr_assert_str_eq(run.out, "");
        ASSERT_CONTAINS(run.err, "cannot write");
    }
    Run run = JIUQI(ANALYZE, "--review", "--moves", "g7", "-o", "both", "--svg", "./both");
    ASSERT_CONTAINS(run.err, "need a file each");
}

static bool prepare(const char *path, RecordFormat format, Error *error) {
    Rules rules = rules_default();
    return destination_prepare_append(path, format, &rules, error);
}

Test(saving, appended_games_read_back_in_every_format) {
    ReadBack games = read_back("moves: g7 h8 a1\n---\nmoves: h8 g7\n");
    for (RecordFormat format = 0; (int)format < FORMAT_COUNT; format++) {
        const char *first = record_text(&games.games[0], format);
        size_t length = strlen(first);
        while (first[length - 1] == '\n')
            length--;
        const char *path = temp_write_bytes("games", first, length);
        Error error;
        cr_assert(prepare(path, format, &error), "%s", error.message);
        const char *second = record_text(&games.games[1], format);
        cr_assert(file_append(path, second, strlen(second), NULL));
        cr_assert_str_eq(read_summary(held("games")), "g7 h8 a1 | h8 g7");
    }
    read_back_destroy(&games);
    cr_assert(prepare(temp_write("games", "\xEF\xBB\xBF# Our matches\r\n"), FORMAT_YAML, NULL));
    cr_assert(prepare(temp_path("new"), FORMAT_YAML, NULL));
}

Test(saving, nothing_is_appended_where_it_would_not_read_back) {
    const char *cases[][3] = {
        {"moves: g7 h8\n", "UTF-16", "not UTF-8"},
        {"white: 红队\nmoves: g7 h8\n", "GBK", "not UTF-8"},
        {"W1: G7\nB2: H8\n", "UTF-8", "another format"},
        {"Buy flour and butter.", "UTF-8", "no readable file of games"},
        {"size: 6\n", "UTF-8", "no readable file of games"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        size_t size;
        const char *bytes = encoded(cases[i][0], cases[i][1], &size);
        const char *path = temp_write_bytes("games", bytes, size);
        Error error;
        cr_assert(!prepare(path, FORMAT_YAML, &error), "%s", cases[i][0]);
        ASSERT_CONTAINS(error.message, cases[i][2]);
        cr_assert_eq(file_size(path), (int64_t)size);
    }
}

Test(saving, converts_in_place_at_once_lose_nothing) {
    temp_write("all.moves", "g7 h8\n");
    done(run_shell("for n in 1 2 3 4 5 6 7 8; do echo g7 h8 a$n >$n.moves; "
                   "\"$JIUQI\" convert all.moves $n.moves -o all.moves & done; wait"));
    for (int n = 1; n <= 8; n++)
        ASSERT_CONTAINS(held("all.moves"), test_format("g7 h8 a%d\n", n));
}

Test(saving, a_writer_waits_for_another_and_then_reads) {
    FileLock lock;
    cr_assert(file_lock(&lock, temp_write("all.moves", "g7 h8\n"), LOCK_TO_REPLACE, NULL));
    Process *convert = talk_start(
        ARGUMENTS("sh", "-c", JIUQI_BINARY " convert all.moves -o all.moves 2>&1"), NULL);
    talk_expect(convert, "all.moves: waiting for another process");
    temp_write("all.moves", "h8 g7\n");
    file_unlock(&lock);
    done(talk_finish(convert));
    cr_assert_str_eq(held("all.moves"), "h8 g7\n");
}

Test(saving, the_file_of_a_running_match_is_not_replaced) {
    Process *match = TALK_TO_JIUQI("match", "--rules", "small", "--no-book", "--nodes", "20", "-j",
                                   "1", "--games", "100000", "--json", "--save", "all.yaml");
    talk_line(match);
    Run run = JIUQI("convert", "all.yaml", "-o", "all.yaml");
    cr_assert_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "all.yaml: in use by another process");
}

Test(saving, a_file_that_is_edited_during_the_work_is_not_replaced) {
    Destination destination = {.path = temp_write("out", "read")};
    fputs("converted", destination_begin(&destination, NULL));
    temp_write("out", "edited");
    cr_assert_not(destination_commit(&destination, NULL));
    cr_assert_str_eq(run_shell("ls -A; cat out").out, "out\nedited");
}

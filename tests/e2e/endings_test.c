// A closed pipe, a full disk and Ctrl-C, for every command alike: a prompt end, the right status,
// and no file half-written or left behind.
#include "base/numbers.h"
#include "os/clock.h"
#include "support/check.h"
#include "support/files.h"
#include "support/run.h"

#include <signal.h>

#define GAME JIUQI_FIXTURES "/records/game.yaml"
#define BOOK JIUQI_FIXTURES "/book/format-1.book"

enum { SETTLE_MS = 200 };

// NOLINTBEGIN(bugprone-suspicious-missing-comma): paths are joined into the commands

// These print. Where a command can be made to run for hours, it is.
static const char *const PRINTERS[] = {
    "--help",
    "play --help",
    "play --engine both --movetime 600000 --moves 'g7 h8 a1' --no-autosave",
    "analyze --depth 1",
    "analyze " GAME " --nodes 1 --json",
    "serve --port 0 --autosave saved",
    "match --games 1000000 --jobs 1 --nodes 1 --rules small --json",
    "convert " GAME " --to aba",
    "book probe",
    "book info",
    "book verify",
    "book export",
    "book bench --book " BOOK,
    "ugi <<E\nugi\ngo depth 60\nE\n",
    "perft 5 --divide",
    "bench --nodes 1",
};

// These write the file `out`.
static const char *const WRITERS[] = {
    "convert " GAME " --to aba -o out",
    "analyze " GAME " --nodes 1 -o out",
    "analyze --nodes 1 --svg out",
    "play --engine both --nodes 1 --no-autosave --save out",
    "book build -o out " GAME,
    "book merge -o out " BOOK,
    "book expand --book out --positions 1 --nodes 1",
    "book export --book big.book -o out",
    "train --untrained -o out",
};

// These add games to it.
static const char *const APPENDERS[] = {
    "match --games 2 --jobs 1 --nodes 1 --save out",
    "selfplay --games 1 --nodes 1 --layout-nodes 1 -o out",
};

// These run until they are stopped.
static const char *const STAYERS[] = {
    "play --engine both --movetime 600000 --moves 'g7 h8 a1' --no-autosave",
    "analyze --movetime 600000 --moves 'g7 h8 a1' --svg out",
    "analyze " GAME " --movetime 600000 -o out",
    "match --movetime 600000 --jobs 1",
    "convert - --to aba -o out",
    "book build -o out -",
    "ugi",
    "selfplay -o out --nodes 200000",
    "perft 9",
    "bench --depth 60",
};

// NOLINTEND(bugprone-suspicious-missing-comma)

static void assert_nothing_is_left(const char *command) {
    cr_assert_str_empty(run_shell("find . -mindepth 1 ! -name big.book").out, "after %s: %s",
                        command, run_shell("ls -lA").out);
}

Test(endings, a_closed_pipe_ends_every_command_without_a_word) {
    for (int i = 0; i < COUNT_OF(PRINTERS); i++) {
        // The pipe has lost its only reader before the command starts.
        Run run = run_shell(test_format("mkfifo pipe; exec 3<>pipe >pipe 3<&-; rm pipe; "
                                        "exec \"$JIUQI\" %s",
                                        PRINTERS[i]));
        cr_assert_eq(run.status, 1, "%s: status %d: %s", PRINTERS[i], run.status, run.err);
        cr_assert_null(strstr(run.err, "error"), "%s: %s", PRINTERS[i], run.err);
        assert_nothing_is_left(PRINTERS[i]);
    }
}

Test(endings, a_full_disk_under_standard_output_is_reported_by_every_command) {
    for (int i = 0; i < COUNT_OF(PRINTERS); i++) {
        Run run = run_shell(test_format("exec >/dev/full \"$JIUQI\" %s", PRINTERS[i]));
        cr_assert_eq(run.status, 1, "%s: status %d: %s", PRINTERS[i], run.status, run.err);
        cr_assert_eq(count_occurrences(run.err, "No space left on device"), 1, "%s: %s",
                     PRINTERS[i], run.err);
        assert_nothing_is_left(PRINTERS[i]);
    }
}

// A limit on the size of files fails a write partway, as a full disk does.
static void run_out_of_disk(const char *command) {
    Run run = run_shell(test_format("ulimit -f 1; exec \"$JIUQI\" %s", command));
    cr_assert_eq(run.status, 1, "%s: status %d: %s", command, run.status, run.err);
    cr_assert_not_null(strstr(run.err, "cannot "), "%s: %s", command, run.err);
}

Test(endings, a_full_disk_leaves_no_part_of_a_file) {
    cr_assert_eq(run_shell("\"$JIUQI\" book build --ply 190 -o big.book " GAME).status, 0);
    for (int i = 0; i < COUNT_OF(WRITERS); i++) {
        run_out_of_disk(WRITERS[i]);
        assert_nothing_is_left(WRITERS[i]);
    }
}

Test(endings, a_full_disk_leaves_no_part_of_a_game) {
    for (int i = 0; i < COUNT_OF(APPENDERS); i++) {
        run_out_of_disk(APPENDERS[i]);
        cr_assert_eq(run_shell("test -s out || rm -f out").status, 0);
        assert_nothing_is_left(APPENDERS[i]);
    }
}

// It must hold whenever the signal comes, so the wait need not be long enough for anything.
Test(endings, ctrl_c_ends_every_command_and_leaves_no_part_of_a_file) {
    for (int i = 0; i < COUNT_OF(STAYERS); i++) {
        const char *script = test_format("exec '%s' %s", JIUQI_BINARY, STAYERS[i]);
        Process *process = talk_start(ARGUMENTS("sh", "-c", script), NULL);
        clock_sleep_ms(SETTLE_MS);
        process_signal(process, SIGINT);
        Run run = talk_finish(process);
        cr_assert_eq(run.status, 128 + SIGINT, "%s: status %d: %s", STAYERS[i], run.status,
                     run.err);
        assert_nothing_is_left(STAYERS[i]);
    }
}

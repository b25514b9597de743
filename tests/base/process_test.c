// Child processes, and the splitting of their command lines.
#include "base/process.h"

#include "base/numbers.h"
#include "base/thread_start.h"
#include "base/words.h"
#include "os/clock.h"
#include "support/check.h"
#include "support/files.h"
#include "support/run.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>

enum { BRIEFLY_MS = 30, MORE_THAN_A_PIPE = 4 << 20 };

static double in_ms(double ms) {
    return clock_now_ms() + ms;
}

static char *filler(void) {
    return memset(test_keep(malloc(MORE_THAN_A_PIPE)), 'x', MORE_THAN_A_PIPE);
}

Test(process, splits_words_like_a_shell) {
    Words words;
    cr_assert(words_split(&words, " a\\ b 'c \"d\\' \"e\\\"\\f\"g '' $HOME 久棋 ", NULL));
    const char *expected[] = {"a b", "c \"d\\", "e\"\\fg", "", "$HOME", "久棋"};
    cr_assert_eq(words.count, COUNT_OF(expected));
    for (int i = 0; i < words.count; i++)
        cr_assert_str_eq(words.items[i], expected[i]);
    cr_assert_null(words.items[words.count]);
    words_destroy(&words);
}

Test(process, quotes_words_so_that_a_shell_gives_them_back) {
    const char *words[] = {"a/久棋.yaml", "a b", "it's", "$HOME", "", "*", "~", "\\", "a;b"};
    for (int i = 0; i < COUNT_OF(words); i++) {
        Buffer quoted = {0};
        words_add_quoted(&quoted, words[i]);
        test_keep(quoted.data);
        cr_assert_eq(strcmp(quoted.data, words[i]) == 0, i == 0);
        cr_assert_str_eq(run_shell(test_format("printf '[%%s]' %s", quoted.data)).out,
                         test_format("[%s]", words[i]));
    }
}

Test(process, a_script_can_open_its_standard_streams_by_name) {
    Run run = run_program(ARGUMENTS("sh", "-c", "read -r x; echo $x >/dev/stdout"), NULL, "in\n");
    cr_assert_str_eq(run.out, "in\n");
}

Test(process, says_why_it_cannot_start) {
    const char *cases[][2] = {
        {"/no/such/engine -x", "cannot start /no/such/engine: No such"},
        {"  ", "empty"},
        {"cat 'a", "quote"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Process process;
        Error error;
        cr_assert_not(process_start_command(&process, cases[i][0], &error));
        ASSERT_CONTAINS(error.message, cases[i][1]);
    }
}

Test(process, passes_input_environment_and_folder_and_reports_the_end) {
    temp_write("here", "file ");
    Run run = run_program(ARGUMENTS("sh", "-c", "cat here -; echo $HOME >&2; exit 3"),
                          ARGUMENTS("HOME=elsewhere"), "input");
    cr_assert_str_eq(run.out, "file input");
    cr_assert_str_eq(run.err, "elsewhere\n");
    cr_assert_eq(run.status, 3);

    Process *cat = talk_start(ARGUMENTS("cat"), NULL);
    process_signal(cat, SIGTERM);
    cr_assert_eq(talk_finish(cat).status, PROCESS_SIGNAL_BASE + SIGTERM);
}

Test(process, reads_lines_with_any_end) {
    Process *process = talk_start(ARGUMENTS("printf", "one\\r\\n\\nlast"), NULL);
    cr_assert_str_eq(talk_line(process), "one");
    cr_assert_str_eq(talk_line(process), "");
    cr_assert_str_eq(talk_line(process), "last");
    const char *line;
    cr_assert_eq(process_read_line(process, &line, in_ms(PATIENCE_MS)), PROCESS_CLOSED);
    cr_assert_eq(process_write(process, filler(), MORE_THAN_A_PIPE, in_ms(PATIENCE_MS)),
                 PROCESS_CLOSED);
}

Test(process, gives_up_on_a_deaf_and_silent_child) {
    Process *process = talk_start(ARGUMENTS("sleep", "100"), NULL);
    const char *line;
    int status;
    cr_assert_eq(process_write(process, filler(), MORE_THAN_A_PIPE, in_ms(BRIEFLY_MS)),
                 PROCESS_TIMEOUT);
    cr_assert_eq(process_read_line(process, &line, in_ms(BRIEFLY_MS)), PROCESS_TIMEOUT);
    cr_assert_not(process_wait(process, &status, in_ms(BRIEFLY_MS)));
}

Test(process, takes_in_an_echo_while_writing_and_refuses_an_endless_line) {
    Process *process = talk_start(ARGUMENTS("cat"), NULL);
    cr_assert_eq(process_write(process, filler(), MORE_THAN_A_PIPE, in_ms(PATIENCE_MS)),
                 PROCESS_OK);
    const char *line;
    cr_assert_eq(process_read_line(process, &line, in_ms(PATIENCE_MS)), PROCESS_OVERFLOW);
}

// `cat` ends only if no other child has inherited the other end of its input.
static void start_and_end_children(void *failures) {
    for (int i = 0; i < 10; i++) {
        Process process;
        int status = -1;
        if (process_start_command(&process, "cat", NULL)) {
            process_close_input(&process);
            process_wait(&process, &status, in_ms(PATIENCE_MS));
        }
        process_destroy(&process);
        *(int *)failures += status != 0 || process_start_command(&process, "/no/such", NULL);
    }
}

static int open_descriptors(void) {
    int count = 0;
    for (int descriptor = 0; descriptor < 1024; descriptor++)
        count += fcntl(descriptor, F_GETFD) >= 0;
    return count;
}

Test(process, leaks_no_descriptor_from_several_threads) {
    run_shell("true"); // libuv opens a pipe for signals, once
    int before = open_descriptors(), failures[4] = {0};
    Thread threads[4];
    for (int i = 0; i < COUNT_OF(threads); i++)
        cr_assert(thread_start(&threads[i], start_and_end_children, &failures[i], NULL));
    for (int i = 0; i < COUNT_OF(threads); i++) {
        thread_join(&threads[i]);
        cr_assert_eq(failures[i], 0);
    }
    cr_assert_eq(open_descriptors(), before);
}

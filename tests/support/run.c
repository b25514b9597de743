#include "support/run.h"

#include "os/clock.h"
#include "support/check.h"
#include "support/files.h"

#include <signal.h>

enum { MAX_CHILDREN = 32, MAX_WORDS = 256 };

static Process children[MAX_CHILDREN];

// A failed assertion leaves its test at once, so the test cannot do this itself.
__attribute__((destructor)) static void end_children(void) {
    for (int i = 0; i < MAX_CHILDREN; i++)
        process_destroy(&children[i]);
}

static double deadline(void) {
    return clock_now_ms() + PATIENCE_MS;
}

Process *talk_start(const char *const *arguments, const char *const *environment) {
    int slot = 0;
    while (slot < MAX_CHILDREN && children[slot].id)
        slot++;
    cr_assert_lt(slot, MAX_CHILDREN);
    const char *words[MAX_WORDS] = {"env"};
    int count = 1;
    const char *const *lists[] = {environment, arguments};
    for (int i = 0; environment && i < 2; i++)
        for (const char *const *word = lists[i]; *word; word++) {
            ASSERT_QUIETLY(count < MAX_WORDS - 1, "too many arguments");
            words[count++] = *word;
        }
    ProcessSetup setup = {environment ? words : arguments, temp_folder(), .capture_errors = true};
    Error error;
    cr_assert(process_start(&children[slot], &setup, &error), "%s", error.message);
    return &children[slot];
}

void talk_send(Process *process, const char *format, ...) {
    Buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&line, format, arguments);
    va_end(arguments);
    ProcessResult result = process_write_line(process, buffer_text(&line), deadline());
    buffer_destroy(&line);
    ASSERT_QUIETLY(result == PROCESS_OK, "the program takes no input: %s",
                   buffer_text(&process->errors));
}

// Adds lines to `seen` up to the first that contains `part`, and returns that one.
static const char *read_until(Process *process, const char *part, Buffer *seen) {
    const char *line = "";
    bool found = false;
    for (double end = deadline();
         !found && clock_now_ms() < end && process_read_line(process, &line, end) == PROCESS_OK;) {
        buffer_printf(seen, "%s\n", line);
        found = strstr(line, part) != NULL;
    }
    test_keep(seen->data);
    ASSERT_QUIETLY(found, "no line with '%s' came. Output: %.2000s\nErrors: %.2000s", part,
                   buffer_text(seen), buffer_text(&process->errors));
    return test_format("%s", line);
}

const char *talk_expect(Process *process, const char *part) {
    Buffer seen = {0};
    return read_until(process, part, &seen);
}

const char *talk_line(Process *process) {
    return talk_expect(process, "");
}

const char *talk_until(Process *process, const char *part) {
    Buffer seen = {0};
    read_until(process, part, &seen);
    return buffer_text(&seen);
}

const char *talk_listen(Process *process, double ms) {
    Buffer seen = {0};
    const char *line;
    for (double end = clock_now_ms() + ms;
         clock_now_ms() < end && process_read_line(process, &line, end) == PROCESS_OK;)
        buffer_printf(&seen, "%s\n", line);
    test_keep(seen.data);
    return buffer_text(&seen);
}

void process_signal(const Process *process, int signal_number) {
    cr_assert_gt(process->id, 0);
    kill(process->id, signal_number);
}

Run talk_finish(Process *process) {
    process_close_input(process);
    Run run = {0};
    bool ended = process_wait(process, &run.status, deadline());
    run.out = test_format("%s", buffer_text(&process->output) + process->taken);
    run.err = test_format("%s", buffer_text(&process->errors));
    process_destroy(process);
    cr_assert(ended, "the program did not end. Output: %.2000s\nErrors: %.2000s", run.out, run.err);
    return run;
}

Run run_program(const char *const *arguments, const char *const *environment, const char *input) {
    Process *process = talk_start(arguments, environment);
    // A program may rightly end before it has read all its input.
    if (input)
        process_write(process, input, strlen(input), deadline());
    return talk_finish(process);
}

Run run_shell(const char *script) {
    return run_program(ARGUMENTS("sh", "-c", script), ARGUMENTS("JIUQI=" JIUQI_BINARY), "");
}

// Runs the real program. Silence beyond PATIENCE_MS fails the test; strings last until the test
// ends, and any child still running then is killed.
//     Run run = JIUQI("perft", "2");
//     cr_assert_eq(run.status, 0, "%s", run.err);
#pragma once

#include "base/process.h"

enum { PATIENCE_MS = 60000 };

typedef struct {
    int status; // 128 + N if signal N ended it
    const char *out;
    const char *err;
} Run;

#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define JIUQI(...) JIUQI_WITH_INPUT("", __VA_ARGS__)
#define JIUQI_WITH_INPUT(input, ...) run_program(ARGUMENTS(JIUQI_BINARY, __VA_ARGS__), NULL, input)

// Runs in temp_folder(). `environment` is NULL or a list such as ARGUMENTS("LANG=zh_CN.UTF-8").
Run run_program(const char *const *arguments, const char *const *environment, const char *input);
// A script for sh, for pipes and redirections. "$JIUQI" is the program.
Run run_shell(const char *script);

// A dialogue with a running program.
#define TALK_TO_JIUQI(...) talk_start(ARGUMENTS(JIUQI_BINARY, __VA_ARGS__), NULL)
Process *talk_start(const char *const *arguments, const char *const *environment);
// Sends a line.
void talk_send(Process *process, const char *format, ...) PRINTF_LIKE(2);
const char *talk_line(Process *process);
// Reads lines up to the first that contains `part`. These return that line, or all that were read.
const char *talk_expect(Process *process, const char *part);
const char *talk_until(Process *process, const char *part);
// All the lines that come within `ms`.
const char *talk_listen(Process *process, double ms);
void process_signal(const Process *process, int signal_number);
// Closes the input and waits for the end. `out` is what had not been read.
Run talk_finish(Process *process);

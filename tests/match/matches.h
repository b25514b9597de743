// Runs `jiuqi match` with mock engines on a small board.
#pragma once

#include "support/check.h"
#include "support/files.h"
#include "support/run.h"

#define MATCH_WITH_JOBS(jobs, ...)                                                                 \
    JIUQI("match", "--rules", tiny_rules(), "--jobs", jobs, __VA_ARGS__)
#define MATCH(...) MATCH_WITH_JOBS("1", __VA_ARGS__)

// The command line of a mock engine.
const char *mock(const char *options);
const char *tiny_rules(void);

// A number from the summary that --json prints, by a path such as "first.faults.hang".
double summary(Run run, const char *path);

#define ASSERT_SUMMARY(run, path, expected)                                                        \
    cr_assert_eq(summary(run, path), expected, "%s in %s%s", path, (run).out, (run).err)

// A file in the test's folder.
const char *log_text(const char *name);
// How many games the file holds, each of which must be whole and have this in its ending.
int count_saved(const char *name, const char *ending);

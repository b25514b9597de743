// tools/tune.py, against a stand-in whose matches have a known best value.
#include "support/check.h"
#include "support/files.h"
#include "support/run.h"

// The side whose GAP_BASE is nearer to 600 wins both games.
static const char STAND_IN[] =
    "#!/bin/sh\n"
    "[ \"$1\" = bench ] && { echo \"{\\\"nodes\\\": ${JIUQI_GAP_BASE:-0}}\"; exit; }\n"
    "miss() { set -- $1; set -- $((${2#*=} - 600)); echo ${1#-}; }\n"
    "wins=$((2 * ($(miss \"$2\") < $(miss \"$3\"))))\n"
    "echo \"{\\\"wins\\\": $wins, \\\"losses\\\": $((2 - wins))}\"\n";

#define TUNE "python3 '" JIUQI_SOURCE "/tools/tune.py' "

Test(tune, finds_the_best_value_and_resumes) {
    temp_write("stand-in", STAND_IN);
    Run run = run_shell("chmod +x stand-in && " TUNE
                        "./stand-in state --only GAP_BASE --iterations 40 --rate 0.1");
    cr_assert_eq(run.status, 0, "%s", run.err);
    ASSERT_CONTAINS(run.out, "GAP_BASE ");
    cr_assert_float_eq(strtod(strstr(run.out, "->") + 2, NULL), 600, 30, "%s", run.out);
    cr_assert_str_eq(run_shell(TUNE "./stand-in state --only GAP_BASE --iterations 40").out,
                     run.out);
    ASSERT_CONTAINS(run_shell(TUNE "./stand-in state --only GAP").err, "tunes other numbers");
}

Test(tune, refuses_an_ordinary_build) {
    ASSERT_CONTAINS(run_shell(TUNE "\"$JIUQI\" state").err, "not compiled with -DJIUQI_TUNE");
}

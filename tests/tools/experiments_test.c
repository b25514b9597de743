// The scripts that measure the engine by playing it over UGI.
#include "support/check.h"
#include "support/run.h"

#define SCRIPT(name) "python3 -B '" JIUQI_SOURCE "/tools/" name "' --program \"$JIUQI\" "

Test(scaling, equal_sides_score_half_and_a_larger_search_more) {
    if (JIUQI_SANITIZED)
        cr_skip_test("the layouts take too long");
    Run run = run_shell(SCRIPT("scaling.py") "battle --nodes 10 --times 1 --pairs 2");
    cr_assert_str_eq(run.out, "2 pairs: 50.0% +- 0.0\n", "%s%s", run.out, run.err);
    run = run_shell(SCRIPT("scaling.py") "battle --nodes 10 --times 1000 --pairs 2");
    cr_assert_gt(strtod(run.out + strlen("2 pairs: "), NULL), 60, "%s%s", run.out, run.err);
}

// Their standard error is 4.08, and Student's t for three degrees of freedom is 3.18.
Test(scaling, few_pairs_give_a_wide_interval) {
    Run run = run_shell("PYTHONPATH='" JIUQI_SOURCE "/tools' python3 -B -c 'import scaling; "
                        "print(round(scaling.margin_of_mean([40, 50, 50, 60]), 1))'");
    cr_assert_str_eq(run.out, "13.0\n", "%s", run.err);
}

Test(preparation, plays_with_and_without_the_book_that_it_made) {
    Run run = run_shell(SCRIPT("preparation.py") "\"$JIUQI\" --known 2 --games 2 --nodes 50 "
                                                 "--expand '--positions 3 --nodes 100' --keep k");
    cr_assert_eq(run.status, 0, "%s", run.err);
    ASSERT_CONTAINS(run.err, "of black in 2 of 2 games");
    ASSERT_CONTAINS(run.out, "default book: White ");
    ASSERT_CONTAINS(run.out, "prepared: White ");
    ASSERT_CONTAINS(run.out, "gain: ");
}

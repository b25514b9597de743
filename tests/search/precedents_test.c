#include "search/layout/line_history.h"
#include "support/check.h"

#include <stdlib.h>

static LineHistory line_history;
static const Zobrist LINE = {5, 1}, RIVAL = {5, 2}; // which share a slot

Test(line_history, keep_the_last_best_choice_and_the_usual_error) {
    cr_assert_eq(line_history_find(&line_history, LINE).choice, NO_CHOICE);
    for (int i = 0; i < 200; i++)
        line_history_learn(&line_history, LINE, i < 100 ? (Choice)i : NO_CHOICE, i % 2 ? 100 : 300);
    cr_assert_eq(line_history_find(&line_history, LINE).choice, 99);
    cr_assert_lt(abs(line_history_find(&line_history, LINE).correction - 200), 20);
    cr_assert_eq(line_history_find(&line_history, RIVAL).correction, 0);
}

Test(line_history, a_common_line_holds_its_slot_until_another_is_commoner) {
    for (int i = 0; i < 100; i++)
        line_history_learn(&line_history, i % 4 ? LINE : RIVAL, 7, 0);
    cr_assert_gt(line_history_find(&line_history, LINE).visits, 0);
    for (int i = 0; i < 100; i++)
        line_history_learn(&line_history, RIVAL, 8, 0);
    cr_assert_eq(line_history_find(&line_history, LINE).visits, 0);
    cr_assert_eq(line_history_find(&line_history, RIVAL).choice, 8);
}

#include "search/precedents.h"
#include "support/check.h"

#include <stdlib.h>

static Precedents precedents;
static const Zobrist LINE = {5, 1}, RIVAL = {5, 2}; // which share a slot

Test(precedents, keep_the_last_best_choice_and_the_usual_error) {
    cr_assert_eq(precedents_find(&precedents, LINE).choice, NO_CHOICE);
    for (int i = 0; i < 200; i++)
        precedents_learn(&precedents, LINE, i < 100 ? (Choice)i : NO_CHOICE, i % 2 ? 100 : 300);
    cr_assert_eq(precedents_find(&precedents, LINE).choice, 99);
    cr_assert_lt(abs(precedents_find(&precedents, LINE).correction - 200), 20);
    cr_assert_eq(precedents_find(&precedents, RIVAL).correction, 0);
}

Test(precedents, a_common_line_holds_its_slot_until_another_is_commoner) {
    for (int i = 0; i < 100; i++)
        precedents_learn(&precedents, i % 4 ? LINE : RIVAL, 7, 0);
    cr_assert_gt(precedents_find(&precedents, LINE).visits, 0);
    for (int i = 0; i < 100; i++)
        precedents_learn(&precedents, RIVAL, 8, 0);
    cr_assert_eq(precedents_find(&precedents, LINE).visits, 0);
    cr_assert_eq(precedents_find(&precedents, RIVAL).choice, 8);
}

#include "research/figures.h"

#include <criterion/criterion.h>

Test(figures, what_rounds_to_zero_has_no_sign) {
    json_t *figure = figure_json(-1e-9);
    cr_assert(json_is_real(figure) && !signbit(json_real_value(figure)));
    json_decref(figure);
}

// Strict reading of numbers.
#include "base/parse.h"

#include "base/numbers.h"

#include <criterion/criterion.h>

Test(parse, takes_the_bounds_themselves) {
    int value = 0;
    cr_assert(parse_int("-3", -3, 9, &value));
    cr_assert_eq(value, -3);
    cr_assert(parse_int("9", -3, 9, &value));
    cr_assert_eq(value, 9);
    uint64_t seed = 0;
    cr_assert(parse_uint64("18446744073709551615", &seed));
    cr_assert_eq(seed, UINT64_MAX);
}

Test(parse, refuses_anything_else_and_keeps_the_value) {
    const char *texts[] = {"", "-", " 1", "1 ", "1x", "0x1", "1-1", "10", "-4", "nan", "1e999"};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        int value = 7;
        double real = 7;
        cr_assert_not(parse_int(texts[i], -3, 9, &value), "%s", texts[i]);
        cr_assert_not(parse_double(texts[i], -3, 9, &real), "%s", texts[i]);
        cr_assert(value == 7 && real == 7);
    }
    uint64_t seed;
    cr_assert_not(parse_uint64("18446744073709551616", &seed));
    cr_assert_not(parse_uint64("-1", &seed));
}

Test(parse, reads_decimals_as_the_compiler_does) {
    const struct {
        const char *text;
        double value;
    } cases[] = {{"12.5e3", 12.5e3}, {"-.1", -.1}, {"+7.", 7}, {"59.999", 59.999}, {"3E-2", 3E-2}};
    double value;
    for (int i = 0; i < COUNT_OF(cases); i++)
        cr_assert(parse_double(cases[i].text, -1e9, 1e9, &value) && value == cases[i].value, "%s",
                  cases[i].text);
    const char *wrong[] = {".", "1,5", "1.2.3", "1e", "e1", "1.-2", "1e2e3", "1e1.5"};
    for (int i = 0; i < COUNT_OF(wrong); i++)
        cr_assert_not(parse_double(wrong[i], -1e9, 1e9, &value), "%s", wrong[i]);
}

// Users' text, tidied and made safe.
#include "base/text.h"

#include "support/check.h"

Test(text, folds_what_a_chinese_keyboard_types) {
    Buffer out = {0};
    text_add_folded(&out, "Ｂ９：Ｃ６→E6，\u200B　【好】");
    cr_assert_str_eq(out.data, "B9:C6->E6, [好]");
    buffer_destroy(&out);
}

Test(text, printable_text_cannot_steer_a_terminal) {
    Buffer out = {0};
    text_add_printable(&out, "a\033[2J\r\n棋\xC2\x9B\xE2\x80\xAE\xED\xA0\x80\xE6\xA3");
    cr_assert_str_eq(out.data, "a?[2J  棋???????");
    buffer_destroy(&out);
}

Test(text, an_excerpt_ends_between_characters) {
    Excerpt excerpt = text_excerpt("x久久久久久久久久久久久久久久久久久久久久久久久久久久");
    cr_assert(text_is_utf8(excerpt.text));
    ASSERT_CONTAINS(excerpt.text, "久...");
}

Test(text, trims_and_measures) {
    char text[] = "　\t甲 队\u00A0\n";
    cr_assert_str_eq(text_trim(text), "甲 队");
    cr_assert_eq(text_width("a甲e\u0301"), 4);
}

Test(buffer, a_failure_sticks_and_keeps_the_contents) {
    Buffer buffer = {0};
    buffer_printf(&buffer, "%300d", 7);
    buffer_add(&buffer, "", SIZE_MAX - 1);
    buffer_add_text(&buffer, "x");
    cr_assert_not(buffer_check(&buffer, NULL));
    cr_assert_str_eq(buffer.data + 299, "7");
    buffer_destroy(&buffer);
}

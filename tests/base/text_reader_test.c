// Lines come out as UTF-8 however they went in.
#include "base/text_reader.h"

#include "base/buffer.h"
#include "base/encoding.h"
#include "base/numbers.h"
#include "support/check.h"
#include "support/files.h"
#include "support/records.h"

// Each line followed by '|', then any error.
static const char *all_lines(TextReader *reader) {
    Buffer lines = {0};
    for (const char *line; (line = text_reader_next(reader));)
        buffer_printf(&lines, "%s|", line);
    Error error;
    buffer_add_text(&lines, text_reader_check(reader, &error) ? "" : error.message);
    text_reader_close(reader);
    return test_keep(lines.data);
}

static const char *lines_of(const char *bytes, size_t count) {
    return all_lines(text_reader_open_memory("f", bytes, count, NULL));
}

#define LINES_OF(literal) lines_of(literal, sizeof(literal) - 1)

Test(text_reader, takes_every_kind_of_line_end) {
    cr_assert_str_eq(LINES_OF("a\r\nb\rc\n\nd"), "a|b|c||d|");
    cr_assert_str_eq(LINES_OF("\uFEFFa\n\uFEFFb\x1A"), "a|b|");
    cr_assert_str_eq(LINES_OF(""), "");
}

static const char *lines_in(const char *encoding, const char *bytes, size_t count) {
    TextReader *reader = text_reader_open_memory("f", bytes, count, NULL);
    cr_assert(text_reader_set_encoding(reader, encoding, NULL));
    return all_lines(reader);
}

Test(text_reader, guesses_no_encoding) {
    const char *names[][2] = {{"甲队", "GBK"}, {"紅隊", "BIG5"}, {"José", "CP1252"}};
    for (int i = 0; i < COUNT_OF(names); i++) {
        size_t count;
        const char *bytes = encoded(test_format("a\nb: %s\n", names[i][0]), names[i][1], &count);
        ASSERT_CONTAINS(lines_of(bytes, count), "a|f:2: the text is not UTF-8");
        ASSERT_CONTAINS(lines_of(bytes, count), "--from-encoding gbk");
    }
    ASSERT_CONTAINS(LINES_OF("a\0\n\0"), "--from-encoding utf-16le");
    ASSERT_CONTAINS(LINES_OF("\x89PNG\r\n\x1A\n\0"), "f:1: not a text file");
    cr_assert_str_eq(LINES_OF("Иван é བཀྲ"), "Иван é བཀྲ|");
}

Test(text_reader, a_byte_order_mark_prevails) {
    const char *encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE", "GB18030"};
    for (int i = 0; i < COUNT_OF(encodings); i++) {
        size_t count;
        const char *bytes = encoded("\uFEFF甲队\n", encodings[i], &count);
        cr_expect_str_eq(lines_of(bytes, count), "甲队|");
        cr_expect_str_eq(lines_in("big5", bytes, count), "甲队|");
    }
    ASSERT_CONTAINS(LINES_OF("\uFEFFa\n\xBC\xD7\n"),
                    "a|f:2: the text is not valid UTF-8, which its");
}

Test(text_reader, a_block_may_end_inside_a_character_or_a_line_end) {
    const char *encodings[] = {"UTF-8", "GB18030", "UTF-16"};
    for (int i = 0; i < COUNT_OF(encodings); i++)
        for (int shift = 1; shift < 10; shift++) {
            int width = (i == 2 ? 32768 : 65536) - shift;
            size_t count;
            const char *bytes =
                encoded(test_format("%*s😀棋\r\nb", width, ""), encodings[i], &count);
            cr_assert_str_eq(lines_in(encodings[i], bytes, count) + width, "😀棋|b|");
        }
}

Test(text_reader, refuses_what_is_not_text_or_too_long) {
    ASSERT_CONTAINS(LINES_OF("a\nbcdefgh\0"), "a|f:2: not a text file");
    const char *longest = test_format("%*s", MAX_LINE_BYTES + 1, "");
    cr_assert_eq(strlen(lines_of(longest, MAX_LINE_BYTES)), MAX_LINE_BYTES + 1);
    ASSERT_CONTAINS(lines_of(longest, MAX_LINE_BYTES + 1), "f:1: the line is longer");
}

Test(text_reader, reads_a_named_encoding) {
    const char *words[][2] = {
        {"毛", "gbk"}, {"臺北隊", "big5"}, {"将棋", "shift_jis"}, {"棋", "utf-16"}};
    for (int i = 0; i < COUNT_OF(words); i++) {
        size_t count;
        const char *bytes =
            encoded(test_format("a\r\n%65532s%s", "", words[i][0]), words[i][1], &count);
        cr_assert_str_eq(lines_in(words[i][1], bytes, count) + 65534,
                         test_format("%s|", words[i][0]));
    }
    cr_assert_str_eq(lines_in("gbk", "a\nb\n\xFF\xFF\nc", 8),
                     "a|b|f:3: the text is not valid gbk; name its encoding with --from-encoding");
    ASSERT_CONTAINS(lines_in("utf-8", "a\n\xE6\xA3", 4), "a|f:2: the text is not UTF-8");
    cr_assert(encoding_check_name("GB18030", NULL));
    const char *unknown[] = {"", "klingon", "gbk//IGNORE"};
    for (int i = 0; i < COUNT_OF(unknown); i++)
        cr_assert_not(encoding_check_name(unknown[i], NULL));
}

Test(text_reader, the_euro_sign_in_gbk_is_the_one_byte_of_windows) {
    Buffer gbk = {0};
    bool beyond_gbk = false;
    cr_assert(encoding_add_gbk(&gbk, "奖金€5", &beyond_gbk, NULL));
    cr_assert_str_eq(gbk.data, "\xBD\xB1\xBD\xF0\x80\x35");
    cr_assert_not(beyond_gbk);
    cr_assert_str_eq(lines_in("gbk", gbk.data, gbk.length), "奖金€5|");
    cr_assert_str_eq(lines_in("gbk", "\xBD\xB1\xBD\xF0\xA2\xE3", 6), "奖金€|");
    buffer_destroy(&gbk);
}

Test(text_reader, goes_back_to_a_mark) {
    TextReader *reader = text_reader_open(temp_write("f", "1\n2\n3\n4\n"), NULL);
    text_reader_next(reader);
    text_reader_next(reader);
    text_reader_mark(reader);
    while (text_reader_next(reader))
        continue;
    text_reader_rewind(reader);
    cr_assert_str_eq(text_reader_next(reader), "2");
    cr_assert_str_eq(text_reader_next(reader), "3");
    text_reader_unread(reader);
    cr_assert_str_eq(text_reader_next(reader), "3");
    cr_assert_eq(text_reader_line(reader), 3);
    cr_assert_str_eq(text_reader_next(reader), "4");
    cr_assert_null(text_reader_next(reader));
    text_reader_close(reader);
}

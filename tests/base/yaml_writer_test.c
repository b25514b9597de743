// Text stays text for every reader of the YAML that we write.
#include "base/numbers.h"
#include "base/yaml_writer.h"
#include "support/check.h"
#include "support/files.h"

static const char *written(const char *text) {
    Buffer out = {0};
    YamlWriter *writer = yaml_writer_begin(&out);
    yaml_write_list(writer, LAYOUT_BLOCK);
    yaml_write_text(writer, text);
    yaml_write_end(writer);
    cr_assert(yaml_writer_finish(writer, NULL));
    return test_keep(out.data);
}

Test(yaml_writer, quotes_what_would_be_read_as_another_type) {
    // clang-format off
    const char *const texts[] = {
        "2026-05-01", "2026-02-31 09:30:00", "2026-5-1T9:30:00Z", "2026-05-01t09:30:00.25+08:00",
        "2026-05-01   09:30:00 -5", "+.inf", "+.INF", "-.Inf", ".NaN", "12", "+1_000", "1,000",
        "0x1F", "0o17", "0b11", "017", "1:30", "1e3", "6.5E+10", ".5", "y", "N", "Yes", "off",
        "TRUE", "Null", "~", "", "=", "<<"};
    // clang-format on
    for (int i = 0; i < COUNT_OF(texts); i++)
        cr_assert_str_eq(written(texts[i]), test_format("---\n- '%s'\n", texts[i]));
}

Test(yaml_writer, leaves_ordinary_text_bare) {
    const char *const texts[] = {"g7 h8", "e10", "2026年5月", "2026 Cup", "红队", "Norway"};
    for (int i = 0; i < COUNT_OF(texts); i++)
        cr_assert_str_eq(written(texts[i]), test_format("---\n- %s\n", texts[i]));
}

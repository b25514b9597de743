// Rule sets: built in, from users' files, and inside other files.
#include "rules/rules_file.h"

#include "base/numbers.h"
#include "support/check.h"
#include "support/files.h"
#include "support/games.h"
#include "support/records.h"

static const Rules FIXTURE = {10, 6, 3, BAN_NONE, 0, 60, 0, 0};

static void assert_loads(const char *name_or_path, Rules expected) {
    Rules rules;
    Error error;
    cr_assert(rules_load(&rules, name_or_path, &error), "%s", error.message);
    cr_assert(rules_equal(&rules, &expected), "%s", name_or_path);
}

Test(rules_file, the_built_in_sets) {
    Rules strict = rules_default();
    strict.single_jump_ban = BAN_BOTH;
    assert_loads("competition", rules_default());
    assert_loads("Strict-Jumps", strict);
    assert_loads("small", test_rules(8));
    assert_loads("two-dalians", (Rules){14, 14, 4, BAN_AGAINST_FLYER, 3, 100, .dalians_to_win = 2});
    assert_loads("line-captures", (Rules){14, 14, 4, BAN_AGAINST_FLYER, 3, 100, .line_capture = 2});
    assert_loads("cloud-board", (Rules){14, 13, 4, BAN_NONE, 3, .quiet_draw = 100});
    cr_assert_str_eq(rules_name(&strict).text, "strict-jumps");
    cr_assert_str_eq(rules_name(&FIXTURE).text, "custom");
    Error error;
    cr_assert_not(rules_load(&strict, "no-such", &error));
    ASSERT_CONTAINS(error.message, "line-captures, small, strict-jumps, two-dalians) or a file");
}

Test(rules_file, a_missing_key_takes_the_default_and_fly_at_the_size) {
    assert_loads(temp_write("r", "size: 10"), test_rules(10));
}

Test(rules_file, however_the_file_was_saved) {
    const char *path = JIUQI_FIXTURES "/rules/format-1.yaml";
    assert_loads(path, FIXTURE);
    const char *text = replaced(replaced(test_read(path, NULL), "\n", " # 注\r\n"), ": 1", "：１");
    const char *encodings[] = {"UTF-8", "UTF-16"};
    for (int i = 0; i < COUNT_OF(encodings); i++) {
        size_t count;
        const char *bytes = encoded(text, encodings[i], &count);
        assert_loads(temp_write_bytes("r", bytes, count), FIXTURE);
    }
    assert_loads(temp_write("r", test_format("\uFEFF%s", text)), FIXTURE);
}

Test(rules_file, a_title_is_named_as_the_fault) {
    Rules rules;
    Error error;
    cr_assert_not(rules_load(&rules, temp_write("r", "# 注\n\n校内赛规则\nfly_at: 9\n"), &error));
    ASSERT_CONTAINS(error.message, ":3: '校内赛规则' is not 'key: value'; put a # before a title");
}

Test(rules_file, a_fault_names_its_line_and_key) {
    const char *cases[][2] = {
        {"sise: 8", "unknown key 'sise'"},
        {"quiet_draw: 6", "duplicate key 'quiet_draw'"},
        {"size: 7", "'size' must be even"},
        {"size: 16", "'size' must be a whole number from 6 to 14, not '16'"},
        {"size: [8]", "'size' must be a whole number from 6 to 14, not a list"},
        {"fly_at: 9\nsize: 8", "'fly_at' must be a whole number from 0 to 8"},
        {"lose_below: 0", "'lose_below' must be a whole number from 1 to 15"},
        {"single_jump_ban: yes", "'single_jump_ban' must be against-flyer, both or none"},
        {"repetition_draw: 1", "'repetition_draw' must be 0 (off) or at least 2"},
        {"line_capture: 3", "'line_capture' must be a whole number from 0 to 2, not '3'"},
        {"dalians_to_win: yes", "'dalians_to_win' must be a whole number from 0 to 3, not 'yes'"},
        {"format: 2\nnew_key: 1", "'format' is 2"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Rules rules = FIXTURE;
        Error error;
        const char *path = temp_write("r", test_format("quiet_draw: 5\n%s\n", cases[i][0]));
        cr_assert_not(rules_load(&rules, path, &error));
        ASSERT_CONTAINS(error.message, test_format("%s:2: %s", path, cases[i][1]));
        cr_assert(rules_equal(&rules, &FIXTURE));
    }
}

Test(rules_file, sets_and_settings_combine_in_any_order) {
    const Rules both = {8, 8, 4, BAN_BOTH, 3, 100, .dalians_to_win = 2};
    assert_loads("small,strict-jumps,two-dalians", both);
    assert_loads("dalians_to_win=2, strict-jumps,competition,SIZE＝８", both);
    const char *file = temp_write("ours,v=2.yaml", "single_jump_ban: both\ndalians_to_win: 3\n");
    assert_loads(test_format("dalians-to-win=2,%s,small", file), both);
    assert_loads("small,size=10", test_rules(10));
    cr_assert_str_eq(rules_text(&both).text, "size=8,single_jump_ban=both,dalians_to_win=2");
    assert_loads(rules_text(&FIXTURE).text, FIXTURE);

    Rules rules = both;
    cr_assert(rules_amend(&rules, "dalians_to_win=0,single_jump_ban=against-flyer", NULL, NULL));
    cr_assert_str_eq(rules_text(&rules).text, "small");
}

Test(rules_file, a_list_that_disagrees_with_itself_is_refused) {
    const char *cases[][2] = {
        {"strict-jumps,cloud-board", "the rules give 'single_jump_ban' two values, both and none"},
        {"size=8,size=10", "the rules give 'size' two values, 8 and 10"},
        {"size=7", "'size' must be even, not 7"},
        {"small,cloud-board", "'fly_at' must be"},
        {"size=", "'' is no value for 'size'"},
        {"sise=8", "'sise' is none of size=14 fly_at=14"},
        {"small,", "'' is not a built-in rule set"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Rules rules = FIXTURE;
        Error error;
        cr_assert_not(rules_load(&rules, cases[i][0], &error), "%s", cases[i][0]);
        cr_assert(strstr(error.message, cases[i][1]) == error.message, "%s", error.message);
        cr_assert(rules_equal(&rules, &FIXTURE));
    }
}

// The engines file.
#include "base/numbers.h"
#include "match/roster.h"
#include "support/check.h"
#include "support/files.h"

static Roster load(const char *path) {
    Roster roster;
    Error error;
    cr_assert(roster_load(&roster, path, NULL, &error), "%s", error.message);
    return roster;
}

Test(roster, reads_every_key) {
    Roster roster = load(JIUQI_FIXTURES "/engines/list.yaml");
    cr_assert_eq(roster.count, 3);
    const Entrant *entrant = roster.entrants;
    cr_assert_str_eq(entrant->name, "新版");
    cr_assert_str_eq(entrant->command, "C:\\引擎\\new.exe --fast");
    cr_assert_str_eq(entrant->options[0].name, "Move Overhead");
    cr_assert_str_eq(entrant->options[1].value, "C:\\new\\a.weights");
    GivenLimits limits = entrant->limits;
    cr_assert(limits.clock_s == 2.5 && limits.increment_s == 0.01 && limits.moves_to_go == 40);
    cr_assert_lt(limits.movetime_ms, 0);
    entrant++;
    cr_assert_str_eq(entrant->name, "1.10");
    cr_assert_str_eq(entrant->command, "python3 'my engine.py'");
    limits = entrant->limits;
    cr_assert(limits.movetime_ms == 0 && limits.depth == 4 && limits.nodes == 3000);
    cr_assert_null(entrant[1].command);
    roster_destroy(&roster);

    roster = load(JIUQI_FIXTURES "/engines/format-1.yaml");
    cr_assert_eq(roster.entrants[1].limits.movetime_ms, 5);
    roster_destroy(&roster);
}

Test(roster, reads_a_list_as_people_type_it) {
    const char *program = temp_write("my engine", "");
    Roster roster = load(temp_write(
        "e.yaml", test_format("\xEF\xBB\xBF- Name：甲队　\r\n\tclock：１.５\r\n\tcommand: %s\r\n"
                              "－ name:乙\r\n  moves_to_go: 3\r\n  options:\r\n"
                              "  command: sh\u00A0x\r\n",
                              program)));
    cr_assert_str_eq(roster.entrants[0].name, "甲队");
    cr_assert_eq(roster.entrants[0].limits.clock_s, 1.5);
    cr_assert_str_eq(roster.entrants[0].command, test_format("'%s'", program));
    cr_assert_eq(roster.entrants[1].limits.moves_to_go, 3);
    cr_assert_str_eq(roster.entrants[1].command, "sh x");
    roster_destroy(&roster);
}

static void assert_refused(const char *text, const char *message) {
    Roster roster;
    Error error;
    cr_assert_not(roster_load(&roster, temp_write("e.yaml", text), NULL, &error), "%s", text);
    ASSERT_CONTAINS(error.message, test_format("e.yaml:%s", message));
    roster_destroy(&roster);
}

Test(roster, names_the_line_and_the_cause_of_a_fault) {
    const char *cases[][2] = {
        {"- name: A", "2: the engine on line 1 is named 'a' too"},
        {"- command: x", "2: an engine needs a 'name'"},
        {"- b", "2: expected a mapping"},
        {"- name: [b]", "2: 'name' must be a single value"},
        {"- name: '?*'", "2: in a saved game '?*' means no name"},
        {"- name: b #2", "2: put a name that holds # in 'quotes'"},
        {"- name: \"b\\e[2J\"", "2: an engine's name must be one line"},
        {"- name: b\n  cmd: x", "3: unknown key 'cmd'; expected name, command"},
        {"- name: b\n  name: c", "3: duplicate key 'name'"},
        {"- name: b\n  command: {a: b}", "3: 'command' must be a single value"},
        {"- name: b\n  command: \"C:\\new\\a.exe\"", "3: 'command' must be one line"},
        {"- name: b\n  command: \"C:\\jiuqi\\a.exe\"",
         "3: not valid YAML: found unknown escape character, while parsing a quoted scalar from "
         "line 3 (put a path that holds \\ in 'single quotes')"},
        {"- name: b\n  options: Level=1", "3: 'options' must be a mapping"},
        {"- name: b\n  options: {Level=1}", "3: 'Level=1' is no option's name"},
        {"- name: b\n  options:\n    Level: [1]", "4: 'Level' must be a single value"},
        {"- name: b\n  options:\n    Level: \"1\\nquit\"", "4: 'Level' must be one line"},
        {"- name: b\n  depth: deep", "3: 'depth' must be a whole number from 0 to 64, not 'deep'"},
        {"- name: b\n  clock: 1:30", "3: 'clock' must be seconds"},
        {"- name: b\n  clock: nan", "3: 'clock' must be seconds"},
        {"", "1: a tournament takes 2 to 100 engines, not 1"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_refused(test_format("- name: a\n%s\n", cases[i][0]), cases[i][1]);
    assert_refused("name: a\n", "1: expected a list of engines");
    assert_refused("format: 2\nengines: []\n", "1: 'format' is 2");
}

Test(roster, refuses_what_passes_a_limit) {
    const char *engines = "", *options = "";
    for (int i = 0; i <= MAX_RATED_ENGINES; i++)
        engines = test_format("%s- name: e%d\n", engines, i);
    for (int i = 0; i <= MAX_ENTRANT_OPTIONS; i++)
        options = test_format("%so%d: 1, ", options, i);
    assert_refused(engines, "1: a tournament takes 2 to 100 engines, not 101");
    assert_refused(test_format("- name: a\n- {name: b, options: {%s}}", options),
                   "2: an engine may have at most 64 options");
    assert_refused(test_format("- name: a\n- name: %064d", 1),
                   "2: an engine's name must have 1 to");
    assert_refused(test_format("- name: a\n- {name: b, command: %04097d}", 1),
                   "2: 'command' is longer than the limit of 4096 bytes");
}

// The command lines of `jiuqi match` and `jiuqi tournament`.
#pragma once

#include "jiuqi/cli/reporting.h"
#include "jiuqi/cli/setup.h"
#include "match/match.h"
#include "match/roster.h"
#include "rules/rules_file.h"

// It points into itself and into argv, so it must stay where it is.
typedef struct {
    MatchSetup setup; // all but the openings
    Roster roster;
    Sprt sprt;
    Setup start;
    const char *openings_path, *save_path;
    int opening_plies; // -1 if not given
    int report_every;
    bool resume;
    Reporting reporting; // a match has only `json`
    const char *inputs[4];
    char hash_text[16], threads_text[16];
    RulesText rules_text;
} MatchSettings;

// Each returns an exit status. Like cli_parse(), it may also exit. Destroy the settings even after
// a failure.
int match_settings_read(MatchSettings *settings, int argc, char **argv);
int tournament_settings_read(MatchSettings *settings, int argc, char **argv);
void match_settings_destroy(MatchSettings *settings);

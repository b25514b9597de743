// The command line of `jiuqi match`.
#pragma once

#include "jiuqi/cli/setup.h"
#include "match/match.h"
#include "rules/rules_file.h"

// It points into itself and into argv, so it must stay where it is.
typedef struct {
    MatchSetup setup; // all but the openings
    Sprt sprt;
    Setup start;
    const char *openings_path, *save_path;
    int opening_plies; // -1 if not given
    int report_every;
    bool resume, json;
    char hash_text[16], threads_text[16];
    RulesText rules_text;
} MatchSettings;

// Returns an exit status. Like cli_parse(), it may also exit.
int match_settings_read(MatchSettings *settings, int argc, char **argv);

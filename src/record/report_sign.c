#include "record/report_sign.h"

#include "base/numbers.h"

#include <string.h>

enum { KEYS_OF_A_SIGN = 7 };

// Keys in their order. What parts them is free, since a spreadsheet may have saved the file again.
static const char *const SIGNS[][KEYS_OF_A_SIGN] = {
    {"group", "name", "side", "games", "wins", "draws", "losses"},        // stats --csv
    {"games", "white", "draws", "black", "unknown", "score", "interval"}, // stats --json
    {"move", "mirrors", "games", "distinct", "wins", "draws", "losses"},  // rollout --csv
    {"fen", "side", "terms", "games", "moves", "mirrors", "distinct"},    // rollout --json
    {"game", "ply", "side", "player", "move", "best_score", "best_win"},  // analyze --csv
    {"ply", "fen", "side", "phase", "result", "lines", "patterns"},       // analyze --json
};

static bool shows(const char *line, const char *const *keys) {
    if (strncmp(line, keys[0], strlen(keys[0])) != 0)
        return false;
    for (int i = 1; line && i < KEYS_OF_A_SIGN; i++)
        line = strstr(line, keys[i]);
    return line != NULL;
}

bool starts_report(const char *line) {
    line += strspn(line, "{\" ");
    for (int i = 0; i < COUNT_OF(SIGNS); i++)
        if (shows(line, SIGNS[i]))
            return true;
    return false;
}

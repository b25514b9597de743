// What reading and writing the `pgn` format share. Internal to src/record.
#pragma once

#include <stdbool.h>

#include "base/ascii.h"
#include <string.h>

// The standard's tags for our keys, in the order of its seven tag roster.
typedef struct {
    const char *name;
    const char *key;
} PgnTagName;
static const PgnTagName PGN_ROSTER[] = {{"Event", "event"}, {"Site", "place"},  {"Date", "date"},
                                        {"Round", "round"}, {"White", "white"}, {"Black", "black"}};

// "?", "????.??.??" and the like.
static inline bool pgn_is_unknown(const char *value) {
    return !value[strspn(value, "?.*")];
}

// A whole date is 2026.08.08 in PGN and 2026-08-08 here. Any other text stays as it is.
static inline void pgn_convert_date(char *date, char from, char to) {
    static const char SHAPE[] = "0000-00-00";
    for (size_t i = 0; i < sizeof SHAPE; i++)
        if (SHAPE[i] == '0' ? !ascii_isdigit(date[i]) : date[i] != (SHAPE[i] ? from : 0))
            return;
    date[strlen("0000")] = date[strlen("0000-00")] = to;
}

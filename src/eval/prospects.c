#include "eval/prospects.h"

#include "rules/dalians.h"
#include "rules/lines.h"

enum {
    DALIANS_THREAT = 600, // for the side that wins by dalians unless this move stops it
    DALIAN_WORTH = 60     // for each one that a side has while the other has none
};

// For each removal that a line earns, by how far it is from full: an empty point counts 1, and an
// enemy stone 2. A full line is worth no more than an open one, as a stone must leave it to return.
static const int LINE_WORTH[] = {90, 90, 45, 24, 12, 6, 3};

static int dalian_prospects(const Survey *survey, const Position *position) {
    Colour us = position->side, them = colour_other(us);
    int wanted = position->rules.dalians_to_win;
    int ours = bitboard_count(survey->threats[us].dalians);
    int theirs = bitboard_count(survey->threats[them].dalians);
    if (ours && theirs)
        return 0;
    Dalian found[MAX_DALIANS_TO_WIN];
    if (theirs >= wanted && dalians_prevail(position, them, wanted, found))
        return -DALIANS_THREAT;
    return DALIAN_WORTH * int_clamp(ours - theirs, -wanted, wanted);
}

static int line_worth(int size, int own, int enemy) {
    int distance = size - own + enemy;
    return distance < COUNT_OF(LINE_WORTH) ? LINE_WORTH[distance] : 0;
}

static int line_prospects(const Position *position) {
    LineCounts ours = lines_count(windows_stones(position, position->side));
    LineCounts theirs = lines_count(windows_stones(position, colour_other(position->side)));
    int size = position->rules.size, lead = 0;
    for (Axis axis = LINE_ROW; axis <= LINE_COLUMN; axis++)
        for (int i = 0; i < size; i++) {
            int own = ours.stones[axis][i], enemy = theirs.stones[axis][i];
            lead += line_worth(size, own, enemy) - line_worth(size, enemy, own);
        }
    return lead * position->rules.line_capture;
}

int prospects_score(const Survey *survey, const Position *position) {
    return (position->rules.dalians_to_win ? dalian_prospects(survey, position) : 0) +
           (position->rules.line_capture ? line_prospects(position) : 0);
}

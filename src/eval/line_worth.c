#include "eval/line_worth.h"

#include "base/numbers.h"
#include "eval/windows.h"
#include "rules/lines.h"

// For each removal that a line earns, by how far it is from full: an empty point counts 1, and an
// enemy stone 2. A full line is worth no more than one with a gap, since it captures again only
// after a stone has stepped out and back.
static const int WORTH_BY_DISTANCE[] = {90, 90, 45, 24, 12, 6, 3};

// Of one line that holds so many stones of each side.
static int worth(int size, int own, int enemy) {
    int distance = size - own + enemy;
    return distance < COUNT_OF(WORTH_BY_DISTANCE) ? WORTH_BY_DISTANCE[distance] : 0;
}

int line_worth_lead(const Position *position) {
    LineCounts ours = lines_count(windows_stones(position, position->side));
    LineCounts theirs = lines_count(windows_stones(position, colour_other(position->side)));
    int size = position->rules.size, lead = 0;
    for (Axis axis = LINE_ROW; axis <= LINE_COLUMN; axis++)
        for (int i = 0; i < size; i++) {
            int own = ours.stones[axis][i], enemy = theirs.stones[axis][i];
            lead += worth(size, own, enemy) - worth(size, enemy, own);
        }
    return lead * position->rules.line_capture;
}

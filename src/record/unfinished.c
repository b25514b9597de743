#include "record/unfinished.h"

static int count_words(const char *text) {
    static const char SPACES[] = " \t\n";
    int count = 0;
    for (; *(text = skip_any(text, SPACES)); text += strcspn(text, SPACES))
        count++;
    return count;
}

bool unfinished_check(const Reading *reading, const Record *record, int stated_plies) {
    const char *scores = record_tag(record, SCORES_TAG);
    int plies = *scores ? count_words(scores) : stated_plies;
    if (plies < 0)
        return false;
    if (!record->cut_short && record->main.count < plies)
        return true;
    // What is left of a torn move may be a misprint, or another move: a1 of a14.
    return text_reader_lacks_line_end(reading->source) &&
           (record->cut_short || record_result_by_rules(record) == RESULT_NONE);
}

#include "record/parse/unfinished.h"

#include "base/text.h"
#include "rules/shapes.h"

static int count_words(const char *text) {
    static const char SPACES[] = " \t\n";
    int count = 0;
    for (; *(text = skip_any(text, SPACES)); text += strcspn(text, SPACES))
        count++;
    return count;
}

// Release 1.0 saved neither a match's scores nor its settings.
static bool is_from_first_matches(const Record *record) {
    return text_starts_any_case(record_tag(record, "event"), MATCH_EVENT_START) &&
           !*record_tag(record, "openings");
}

static bool states_ending_by_rules(const Record *record) {
    for (Ending ending = ENDING_NONE + 1; ending < ENDING_COUNT; ending++)
        if (strcmp(record_tag(record, "ending"), ending_name(ending)) == 0)
            return true;
    return false;
}

// Whether the last move's text may be the start of another's: a1 of a14, or a chain of a longer
// one.
static bool last_move_may_go_on(const Game *game) {
    const Position *after = &game->position;
    const Move *move = &game->plies[game->ply_count - 1].move;
    Point last = move->removal_count ? move->removals[move->removal_count - 1] : move_to(move);
    if (point_row(last) == 0 && after->rules.size >= 10)
        return true;
    Bitboard starts = BITBOARD_EMPTY;
    FOR_EACH_DIRECTION (heading) // the side to move now is the one that was jumped
        starts |= shapes_hop_starts(position_own(after), position_empty(after), heading);
    return move->kind == MOVE_JUMP && !move->removal_count &&
           bitboard_any(starts & bitboard_of(last));
}

// Whether the moves show by themselves that nothing is missing.
static bool is_surely_whole(const Record *record) {
    Game game;
    if (record->cut_short || !record_to_game(record, &game, NULL))
        return false;
    bool whole = game_outcome(&game).result != RESULT_NONE &&
                 (game.ply_count == 0 || !last_move_may_go_on(&game));
    game_destroy(&game);
    return whole;
}

static bool lacks_plies(const Record *record, int plies) {
    if (record->cut_short)
        return false;
    if (plies >= 0)
        return record->main.count < plies;
    Result by_rules;
    return states_ending_by_rules(record) && record_result_by_rules(record, &by_rules, NULL) &&
           by_rules == RESULT_NONE;
}

bool unfinished_check(const RecordInput *input, const Record *record, int stated_plies) {
    const char *scores = record_tag(record, SCORES_TAG);
    int plies = *scores ? count_words(scores) : stated_plies;
    if (plies < 0 && !is_from_first_matches(record))
        return false;
    return lacks_plies(record, plies) ||
           (text_reader_lacks_line_end(input->source) && !is_surely_whole(record));
}

// Statistics as JSON.
#include "base/json_list.h"
#include "book/book_json.h"
#include "research/figures.h"
#include "research/stats.h"
#include "rules/rules_file.h"

#include <string.h>

// Takes over both, and gives one object with the keys of both.
static json_t *joined(json_t *object, json_t *more) {
    if (json_object_update_new(object, more) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static json_t *score_json(const ResultTally *tally, Colour side) {
    ScoreEstimate estimate = tally_score(tally, side);
    bool known = tally->games > tally->by_result[RESULT_NONE];
    return json_pack("{so so}", "score", known ? figure_json(estimate.score) : json_null(),
                     "interval", interval_json(estimate));
}

static json_t *colours_json(const ResultTally *tally) {
    const int64_t *counts = tally->by_result;
    return joined(json_pack("{sI sI sI sI sI}", "games", (json_int_t)tally->games, "white",
                            (json_int_t)counts[RESULT_WHITE_WINS], "draws",
                            (json_int_t)counts[RESULT_DRAW], "black",
                            (json_int_t)counts[RESULT_BLACK_WINS], "unknown",
                            (json_int_t)counts[RESULT_NONE]),
                  score_json(tally, WHITE));
}

static json_t *holder_json(const RuleSetStats *stats, Colour side, int id) {
    const ResultTally *tally = &stats->patterns[side][id];
    const int64_t *counts = tally->by_result;
    ScoreEstimate frequency = stats_frequency(stats, tally);
    return joined(
        json_pack("{ss sI sI sI sI so so}", "side", colour_name(side), "games",
                  (json_int_t)tally->games, "wins", (json_int_t)counts[result_won_by(side)],
                  "draws", (json_int_t)counts[RESULT_DRAW], "losses",
                  (json_int_t)counts[result_won_by(colour_other(side))], "frequency",
                  figure_json(frequency.score), "frequency_interval", interval_json(frequency)),
        score_json(tally, side));
}

static json_t *all_but_openings_json(const RuleSetStats *stats) {
    json_t *endings = json_array(), *any = json_array(), *patterns = json_array();
    for (int ending = 0; ending < CLOSE_COUNT; ending++)
        if (stats->endings[ending].games)
            json_list_add(&endings, joined(json_pack("{ss}", "ending", stats_ending_name(ending)),
                                           colours_json(&stats->endings[ending])));
    for (Colour side = WHITE; side <= BLACK; side++) {
        json_list_add(&any, holder_json(stats, side, 0));
        for (int id = 1; id <= BUILT_IN_PATTERNS; id++) {
            const Pattern *pattern = stats_pattern(stats, id);
            Move move = pattern_move(pattern);
            json_list_add(&patterns,
                          joined(json_pack("{si ss so}", "id", id, "move", move_text(&move).text,
                                           "stones", point_set_json(&pattern->stones)),
                                 holder_json(stats, side, id)));
        }
    }
    return joined(colours_json(&stats->all),
                  json_pack("{ss sI sI so sI so so si}", "rules", rules_text(&stats->rules).text,
                            "copies", (json_int_t)stats->copies, "plies",
                            (json_int_t)stats->total_plies, "endings", endings, "layouts",
                            (json_int_t)stats->layouts, "any_pattern", any, "patterns", patterns,
                            "ply", stats->plies));
}

static json_t *opening_json(const OpeningTally *opening) {
    Buffer moves = {0};
    opening_tally_add_moves(&moves, opening);
    json_t *object = json_pack("{ss}", "moves", moves.failed ? NULL : buffer_text(&moves));
    buffer_destroy(&moves);
    return joined(object, colours_json(&opening->tally));
}

// Writes `before` and then the value, which it takes over.
static bool write_piece(const char *before, json_t *value, size_t flags, json_dump_callback_t write,
                        void *context) {
    bool ok = value && write(before, strlen(before), context) == 0 &&
              json_dump_callback(value, write, context, flags | JSON_REAL_PRECISION(6)) == 0;
    json_decref(value);
    return ok;
}

static bool write_text(const char *text, json_dump_callback_t write, void *context) {
    return write(text, strlen(text), context) == 0;
}

// Leaves the object open.
static bool write_set(const char *before, const RuleSetStats *stats, json_dump_callback_t write,
                      void *context) {
    bool ok = write_piece(before, all_but_openings_json(stats), JSON_EMBED, write, context) &&
              write_text(", \"openings\": [", write, context);
    for (int i = 0; ok && i < stats->opening_count; i++)
        ok = write_piece(i ? ", " : "", opening_json(&stats->openings[i]), 0, write, context);
    return ok && write_text("]", write, context);
}

bool stats_write_json(const Stats *stats, json_dump_callback_t write, void *context) {
    bool ok = write_set("{", stats->sets, write, context) &&
              write_text(", \"other_rules\": [", write, context);
    for (int i = 1; ok && i < stats->set_count; i++)
        ok = write_set(i > 1 ? ", {" : "{", &stats->sets[i], write, context) &&
             write_text("}", write, context);
    return ok && write_text("]}", write, context);
}

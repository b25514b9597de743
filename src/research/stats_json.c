// Statistics as JSON.
#include "base/json_list.h"
#include "book/book_json.h"
#include "research/figures.h"
#include "research/stats.h"
#include "rules/rules_file.h"

#include <string.h>

static json_t *colours_json(const ResultTally *tally) {
    return joined_json(json_pack("{sI sI sI sI}", "games", (json_int_t)tally->games, "white",
                                 (json_int_t)tally_wins(tally, WHITE), "draws",
                                 (json_int_t)tally->by_result[RESULT_DRAW], "black",
                                 (json_int_t)tally_wins(tally, BLACK)),
                       tally_score_json(tally, WHITE));
}

// For the side that holds a pattern or a shape.
static json_t *holder_json(const RuleSetStats *stats, const ResultTally *tally, Colour side) {
    ScoreEstimate frequency = stats_frequency(stats, tally);
    return joined_json(
        joined_json(json_pack("{ss}", "side", colour_name(side)), tally_json(tally, side)),
        json_pack("{so so}", "frequency", figure_json(frequency.score), "frequency_interval",
                  interval_json(frequency)));
}

static json_t *shapes_json(const RuleSetStats *stats) {
    json_t *list = json_array();
    for (Colour side = WHITE; side <= BLACK; side++)
        for (int i = 0; i < stats->shape_count; i++)
            json_list_add(&list,
                          joined_json(json_pack("{ss}", "name", stats->shapes[i].name),
                                      holder_json(stats, &stats->shapes[i].by_side[side], side)));
    return list;
}

static json_t *all_but_openings_json(const RuleSetStats *stats) {
    json_t *endings = json_array(), *any = json_array(), *patterns = json_array();
    for (int ending = 0; ending < CLOSE_COUNT; ending++)
        if (stats->endings[ending].games)
            json_list_add(&endings,
                          joined_json(json_pack("{ss}", "ending", stats_ending_name(ending)),
                                      colours_json(&stats->endings[ending])));
    for (Colour side = WHITE; side <= BLACK; side++) {
        json_list_add(&any, holder_json(stats, &stats->patterns[side][0], side));
        for (int id = 1; id <= BUILT_IN_PATTERNS; id++) {
            const Pattern *pattern = pattern_with_id(&stats->set, id);
            Move move = pattern_move(pattern);
            json_list_add(
                &patterns,
                joined_json(json_pack("{si ss so}", "id", id, "move", move_text(&move).text,
                                      "stones", point_set_json(&pattern->stones)),
                            holder_json(stats, &stats->patterns[side][id], side)));
        }
    }
    return joined_json(
        colours_json(&stats->all),
        json_pack("{ss sI sI so sI so so so si}", "rules", rules_text(&stats->rules).text, "copies",
                  (json_int_t)stats->copies, "plies", (json_int_t)stats->total_plies, "endings",
                  endings, "layouts", (json_int_t)stats->layouts, "any_pattern", any, "patterns",
                  patterns, "shapes", shapes_json(stats), "ply", stats->options->plies));
}

// Takes over `figures`.
static json_t *opening_json(const OpeningTally *opening, json_t *figures) {
    Buffer moves = {0};
    opening_tally_add_moves(&moves, opening);
    json_t *object = json_pack("{ss}", "moves", moves.failed ? NULL : buffer_text(&moves));
    buffer_destroy(&moves);
    return joined_json(object, figures);
}

static json_t *named_json(const char *name, const ResultTally *tally) {
    return joined_json(json_pack("{ss}", "name", name), tally_json(tally, WHITE));
}

static json_t *player_colour_json(const Group *player, Colour side) {
    const OpeningList *all = &player->openings[side];
    json_t *openings = json_array();
    for (int i = 0; i < int_min(all->count, FAVOURITE_OPENINGS); i++)
        json_list_add(&openings,
                      opening_json(&all->items[i], tally_json(&all->items[i].tally, side)));
    return joined_json(tally_json(&player->by_colour[side], side),
                       json_pack("{so}", "openings", openings));
}

static json_t *group_json(const Group *group, Grouping by) {
    json_t *object = named_json(buffer_text(&group->name), &group->all);
    for (Colour side = WHITE; by == GROUP_BY_PLAYER && side <= BLACK; side++)
        object = joined_json(object,
                             json_pack("{so}", colour_name(side), player_colour_json(group, side)));
    return object;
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

// The groups by rules are the same for every rule set: one for each.
static bool write_groups(const Stats *stats, const RuleSetStats *set, json_dump_callback_t write,
                         void *context) {
    Grouping by = stats->options.by;
    bool ok = write_text(", \"groups\": [", write, context);
    for (int i = 0; ok && i < set->groups.count; i++)
        ok = write_piece(i ? ", " : "", group_json(&set->groups.items[i], by), 0, write, context);
    for (int i = 0; ok && by == GROUP_BY_RULES && i < stats->set_count; i++)
        ok = write_piece(i ? ", " : "",
                         named_json(rules_text(&stats->sets[i].rules).text, &stats->sets[i].all), 0,
                         write, context);
    return ok && write_text("]", write, context);
}

// Leaves the object open.
static bool write_set(const char *before, const Stats *stats, const RuleSetStats *set,
                      json_dump_callback_t write, void *context) {
    bool ok = write_piece(before, all_but_openings_json(set), JSON_EMBED, write, context) &&
              write_text(", \"openings\": [", write, context);
    for (int i = 0; ok && i < set->openings.count; i++) {
        const OpeningTally *opening = &set->openings.items[i];
        ok = write_piece(i ? ", " : "", opening_json(opening, colours_json(&opening->tally)), 0,
                         write, context);
    }
    return ok && write_text("]", write, context) &&
           (stats->options.by == GROUP_BY_NOTHING || write_groups(stats, set, write, context));
}

bool stats_write_json(const Stats *stats, json_dump_callback_t write, void *context) {
    bool ok = write_set("{", stats, stats->sets, write, context) &&
              write_text(", \"other_rules\": [", write, context);
    for (int i = 1; ok && i < stats->set_count; i++)
        ok = write_set(i > 1 ? ", {" : "{", stats, &stats->sets[i], write, context) &&
             write_text("}", write, context);
    return ok && write_text("]}", write, context);
}

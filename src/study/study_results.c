#include "study/study_results.h"

#include <stdlib.h>

static const char TAG[] = "jiuqi-results";
enum { DIGITS_KEPT = 4 };

// The tag may have been edited by hand, so each field that a page reads is checked.
static bool has_shape(json_t *value, const char *shape, ...) {
    va_list keys;
    va_start(keys, shape);
    bool ok = json_vunpack_ex(value, NULL, JSON_VALIDATE_ONLY, shape, keys) == 0;
    va_end(keys);
    return ok;
}

static bool is_list_of(json_t *object, const char *key, bool (*is_valid)(json_t *item)) {
    json_t *list = json_object_get(object, key);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!is_valid(json_array_get(list, i)))
            return false;
    return json_is_array(list);
}

static bool is_text(json_t *value) {
    return json_is_string(value);
}

static bool is_turning_point(json_t *move) {
    return has_shape(move, "{si ss ss ss sF sF}", "ply", "move", "mark", "better", "from", "to");
}

static bool is_summary(json_t *player) {
    return has_shape(player, "{si si si si sF}", "moves", "dubious", "mistakes", "blunders",
                     "lost") &&
           is_list_of(player, "turning_points", is_turning_point);
}

static bool is_review(json_t *review) {
    return has_shape(review, "{s{si}}", "search", "searched") &&
           is_summary(json_object_get(review, "white")) &&
           is_summary(json_object_get(review, "black"));
}

static bool is_ranked_move(json_t *move) {
    return has_shape(move, "{ss si si sb sF s[FF] sF s[FF]}", "move", "games", "distinct",
                     "dropped", "score", "interval", "behind", "behind_interval") &&
           is_list_of(move, "mirrors", is_text);
}

static bool is_rollout(json_t *rollout) {
    return has_shape(rollout, "{ss ss si s[{}]}", "fen", "way", "ply", "moves") &&
           is_list_of(rollout, "moves", is_ranked_move);
}

json_t *study_results_read(const Record *record, Error *error) {
    const char *text = record_tag(record, TAG);
    json_t *results =
        *text ? json_loads(text, 0, NULL)
              : json_pack("{si sn s[]}", "format", STUDY_RESULTS_FORMAT, "review", "rollouts");
    json_t *review = json_object_get(results, "review");
    json_int_t format = json_integer_value(json_object_get(results, "format"));
    if (format == STUDY_RESULTS_FORMAT && (json_is_null(review) || is_review(review)) &&
        is_list_of(results, "rollouts", is_rollout))
        return results;
    json_decref(results);
    if (format > STUDY_RESULTS_FORMAT)
        error_set(error, "this game's '%s' are from a newer jiuqi", TAG);
    else
        error_set(error, "this game's '%s' are damaged; delete that key from its file", TAG);
    return NULL;
}

bool study_results_write(Record *record, const json_t *results, Error *error) {
    char *text = json_dumps(results, JSON_REAL_PRECISION(DIGITS_KEPT));
    bool ok = text ? record_set_tag(record, TAG, text, error) : error_out_of_memory(error);
    free(text);
    return ok;
}

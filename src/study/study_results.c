#include "study/study_results.h"

#include "base/json_list.h"
#include "base/numbers.h"
#include "rules/legality.h"
#include "study/study_tree.h"

#include <stdlib.h>
#include <string.h>

enum { DIGITS_KEPT = 4, NODES_PER_MS = 1000 };
enum { VERDICT_MOVE, VERDICT_MS, VERDICT_LOST, VERDICT_BETTER, VERDICT_FROM, VERDICT_TO };

// ---- Reading and writing the tag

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

static bool is_verdict(json_t *verdict) {
    return has_shape(verdict, "[siF!]") || has_shape(verdict, "[siFsFF!]");
}

static bool is_review(json_t *review) {
    return has_shape(review, "{s{si}}", "search", "searched") &&
           is_list_of(review, "moves", is_verdict);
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

static int int_at(const json_t *object, const char *key) {
    return (int)json_integer_value(json_object_get(object, key));
}

static bool is_move_at(const Record *record, int index, const json_t *text) {
    return index >= 0 && index < record->main.count && json_is_string(text) &&
           strcmp(move_text(&record->main.moves[index].move).text, json_string_value(text)) == 0;
}

// Format 1 has a summary for each player, and names only the turning points. It is taken to be of
// the main line's first moves, with each player's loss spread evenly, unless they contradict it.
static json_t *review_from_format_1(const json_t *old, const Record *record) {
    json_t *search = json_object_get(old, "search"), *verdicts = json_array();
    const json_t *players[] = {
        [WHITE] = json_object_get(old, "white"), [BLACK] = json_object_get(old, "black")};
    int ms = study_review_ms(&(SearchLimits){.movetime_ms = int_at(search, "movetime"),
                                             .nodes = (uint64_t)int_at(search, "nodes")});
    int64_t count = (int64_t)int_at(players[WHITE], "moves") + int_at(players[BLACK], "moves");
    bool fits = count <= record->main.count;
    Position position = record->start;
    for (int i = 0; fits && i < count; i++) {
        const json_t *player = players[position.side];
        const Move *move = &record->main.moves[i].move;
        double lost = json_number_value(json_object_get(player, "lost")) /
                      int_max(int_at(player, "moves"), 1);
        json_array_append_new(verdicts, json_pack("[sif]", move_text(move).text, ms, lost));
        position_play(&position, move, NULL);
    }
    for (Colour side = WHITE; side <= BLACK; side++) {
        const json_t *points = json_object_get(players[side], "turning_points");
        for (size_t i = 0; fits && i < json_array_size(points); i++) {
            const json_t *point = json_array_get(points, i);
            int index = int_max(int_at(point, "ply"), 0) - 1;
            fits = is_move_at(record, index, json_object_get(point, "move"));
            for (const char *const *key = (const char *[]){"better", "from", "to", NULL}; *key;
                 key++)
                json_array_append(json_array_get(verdicts, (size_t)index),
                                  json_object_get(point, *key));
        }
    }
    json_t *review = fits ? json_pack("{sO sO}", "search", search, "moves", verdicts) : json_null();
    json_decref(verdicts);
    return review;
}

static void drop_deleted_rollouts(json_t *rollouts, const Record *record) {
    for (size_t i = json_array_size(rollouts); i-- > 0;)
        if (!study_record_has_way(
                record, json_string_value(json_object_get(json_array_get(rollouts, i), "way"))))
            json_array_remove(rollouts, i);
}

json_t *study_results_read(const Record *record, Error *error) {
    const char *text = record_tag(record, STUDY_RESULTS_TAG);
    json_t *results =
        *text ? json_loads(text, 0, NULL)
              : json_pack("{si sn s[]}", "format", STUDY_RESULTS_FORMAT, "review", "rollouts");
    json_t *review = json_object_get(results, "review");
    int format = int_at(results, "format");
    if (format == 1 && json_is_object(review))
        review = review_from_format_1(review, record);
    else
        json_incref(review);
    if (json_object_set_new(results, "review", review) == 0 && format >= 1 &&
        format <= STUDY_RESULTS_FORMAT && (json_is_null(review) || is_review(review)) &&
        is_list_of(results, "rollouts", is_rollout)) {
        json_object_set_new(results, "format", json_integer(STUDY_RESULTS_FORMAT));
        drop_deleted_rollouts(json_object_get(results, "rollouts"), record);
        return results;
    }
    json_decref(results);
    if (format > STUDY_RESULTS_FORMAT)
        error_set(error, "this game's '%s' are from a newer jiuqi", STUDY_RESULTS_TAG);
    else
        error_set(error, "this game's '%s' are damaged; delete that key from its file",
                  STUDY_RESULTS_TAG);
    return NULL;
}

bool study_results_write(Record *record, const json_t *results, Error *error) {
    char *text = json_dumps(results, JSON_REAL_PRECISION(DIGITS_KEPT));
    bool ok =
        text ? record_set_tag(record, STUDY_RESULTS_TAG, text, error) : error_out_of_memory(error);
    free(text);
    return ok;
}

// The tags in which review_annotate() sums up one review of one line in words.
static void remove_summary_tags(Record *record) {
    static const char *const KEYS[] = {"review-white", "review-black", "review-search"};
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        record_set_tag(record, KEYS[i], NULL, NULL);
}

void study_results_before_main_line_change(Record *record) {
    // Writing ties a review of format 1 to its moves while they are still there.
    json_t *results =
        *record_tag(record, STUDY_RESULTS_TAG) ? study_results_read(record, NULL) : NULL;
    if (results)
        study_results_write(record, results, NULL);
    json_decref(results);
    remove_summary_tags(record);
}

// ---- The review

static json_t *verdicts_of(const json_t *results) {
    return json_object_get(json_object_get(results, "review"), "moves");
}

static json_t *verdict_part(const json_t *results, int index, size_t part) {
    return json_array_get(json_array_get(verdicts_of(results), (size_t)index), part);
}

// How many of the verdicts are about the main line as it is now.
static int count_reviewed(const json_t *results, const Record *record) {
    int count = 0;
    while (is_move_at(record, count, verdict_part(results, count, VERDICT_MOVE)))
        count++;
    return count;
}

int study_review_ms(const SearchLimits *limits) {
    int by_time = (int)limits->movetime_ms;
    int by_nodes = (int)((limits->nodes + NODES_PER_MS - 1) / NODES_PER_MS);
    return by_time && by_nodes ? int_min(by_time, by_nodes) : int_max(by_time, by_nodes);
}

int study_review_first_ply(const json_t *results, const Record *record, int ms) {
    int reviewed = count_reviewed(results, record), first_same = 0;
    for (int i = 0; i < record->main.count; i++) {
        json_int_t had =
            i < reviewed ? json_integer_value(verdict_part(results, i, VERDICT_MS)) : 0;
        if (had < ms)
            return i + 1;
        if (had == ms && !first_same)
            first_same = i + 1;
    }
    return first_same;
}

// Of the misses of one point, only each player's worst counts as lost.
static json_t *verdict_json(const Review *review, const MoveReview *move, const Move *played) {
    const MoveReview *first_miss = move->repeats ? move - (move->ply - move->repeats) : move;
    bool counts = first_miss->grade == GRADE_GOOD || first_miss->worst[move->side] == move;
    return json_pack(move->grade == GRADE_GOOD ? "[sif]" : "[sifsff]", move_text(played).text,
                     study_review_ms(&review->limits), counts ? move->loss : 0.0,
                     move_text(move->best.moves).text, move->best.win_chance,
                     move->played.win_chance);
}

bool study_review_add(json_t *results, Record *record, const Review *review, const Game *game,
                      Error *error) {
    int first = review->moves->ply - 1, end = 0, reviewed = count_reviewed(results, record);
    while (end < int_min(first + review->count, record->main.count) &&
           move_equal(&record->main.moves[end].move, &game->plies[end].move))
        end++;
    if (end <= first || reviewed < first)
        return error_set(error, "the review was dropped, since move %d has changed meanwhile",
                         int_min(end, reviewed) + 1);
    json_t *verdicts = json_array();
    for (int i = 0; i < int_max(end, reviewed); i++)
        json_list_add(&verdicts,
                      i >= first && i < end
                          ? verdict_json(review, &review->moves[i - first], &game->plies[i].move)
                          : json_incref(json_array_get(verdicts_of(results), (size_t)i)));
    Review part = *review;
    part.count = end - first;
    json_t *stored = json_pack("{so so}", "search", review_search_json(review), "moves", verdicts);
    bool ok = (json_object_set_new(results, "review", stored) == 0 || error_out_of_memory(error)) &&
              review_annotate(&part, record, error);
    if (first > 0 || end < int_max(reviewed, review->count))
        remove_summary_tags(record);
    return ok;
}

static json_t *player_json(const json_t *results, const Record *record, int reviewed, Colour side) {
    int moves = 0, marks[MARK_DUBIOUS + 1] = {0};
    double lost = 0;
    json_t *turning_points = json_array();
    Position position = record->start;
    for (int i = 0; i < record->main.count; i++) {
        const RecordMove *move = &record->main.moves[i];
        bool own = position.side == side;
        position_play(&position, &move->move, NULL);
        if (!own)
            continue;
        const json_t *verdict =
            i < reviewed ? json_array_get(verdicts_of(results), (size_t)i) : NULL;
        moves += verdict != NULL;
        lost += json_number_value(json_array_get(verdict, VERDICT_LOST));
        marks[move->mark]++;
        if (*mark_text(move->mark) == '?')
            json_list_add(&turning_points,
                          json_pack("{si ss ss sO? sO? sO?}", "ply", i + 1, "move",
                                    move_text(&move->move).text, "mark", mark_text(move->mark),
                                    "better", json_array_get(verdict, VERDICT_BETTER), "from",
                                    json_array_get(verdict, VERDICT_FROM), "to",
                                    json_array_get(verdict, VERDICT_TO)));
    }
    return json_pack("{si si si si sf so}", "moves", moves, "dubious", marks[MARK_DUBIOUS],
                     "mistakes", marks[MARK_MISTAKE], "blunders", marks[MARK_BLUNDER], "lost", lost,
                     "turning_points", turning_points);
}

json_t *study_review_json(const json_t *results, const Record *record) {
    int reviewed = count_reviewed(results, record);
    if (!reviewed)
        return json_null();
    json_t *sizes = json_array();
    for (int i = 0; i < reviewed; i++)
        json_list_add(&sizes, json_incref(verdict_part(results, i, VERDICT_MS)));
    return json_pack("{so so sO so}", "white", player_json(results, record, reviewed, WHITE),
                     "black", player_json(results, record, reviewed, BLACK), "search",
                     json_object_get(json_object_get(results, "review"), "search"), "search_ms",
                     sizes);
}

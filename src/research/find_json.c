// What `find` found, as JSON.
#include "base/json_list.h"
#include "base/text.h"
#include "research/figures.h"
#include "research/find.h"

// A file's name need not be UTF-8.
static json_t *source_json(const char *source) {
    if (text_is_utf8(source))
        return json_string(source);
    Buffer printable = {0};
    text_add_printable(&printable, source);
    json_t *value = printable.failed ? NULL : json_string(buffer_text(&printable));
    buffer_destroy(&printable);
    return value;
}

static json_t *move_or_null(const Move *move) {
    return move->kind == MOVE_NONE ? json_null() : json_string(move_text(move).text);
}

json_t *find_match_json(const BookGame *game, const FindMatch *match) {
    const Buffer *details = game->details;
    return json_pack(
        "{so si ss ss ss ss ss si ss so s[ss]}", "source",
        source_json(buffer_text(&details[DETAIL_SOURCE])), "line", game->source_line, "white",
        buffer_text(&details[DETAIL_WHITE]), "black", buffer_text(&details[DETAIL_BLACK]), "event",
        buffer_text(&details[DETAIL_EVENT]), "date", buffer_text(&details[DETAIL_DATE]), "result",
        result_name(game->result), "ply", match->ply, "side", colour_name(match->side), "next",
        move_or_null(&match->next), "area", point_text(match->place.top_left).text,
        point_text(match->place.bottom_right).text);
}

static bool list_match(const BookGame *game, const FindMatch *match, void *context, Error *error) {
    json_t **list = context;
    json_list_add(list, find_match_json(game, match));
    return *list || error_out_of_memory(error);
}

json_t *find_matches_json(GameFinder *finder, int64_t most, Error *error) {
    json_t *list = json_array();
    if ((list || error_out_of_memory(error)) &&
        finder_visit(finder, most, list_match, (void *)&list, error))
        return list;
    json_decref(list);
    return NULL;
}

static json_t *continuation_json(const Continuation *continuation) {
    const char letter[] = {continuation->letter, '\0'};
    return joined_json(json_pack("{so ss ss?}", "move", move_or_null(&continuation->move), "by",
                                 continuation->by_holder ? "holder" : "opponent", "letter",
                                 *letter ? letter : NULL),
                       tally_json(&continuation->tally, WHITE));
}

json_t *find_summary_json(const GameFinder *finder) {
    const FindSummary *summary = &finder->summary;
    json_t *continuations = json_array();
    for (int i = 0; i < summary->continuation_count; i++)
        json_list_add(&continuations, continuation_json(&summary->continuations[i]));
    Buffer shape = {0};
    shape_add_text(&shape, &finder->query.shape);
    json_t *object = joined_json(
        tally_json(&summary->matches, WHITE),
        json_pack("{sI sI sI ss ss so}", "games", (json_int_t)summary->games, "matches",
                  (json_int_t)summary->matches.games, "copies", (json_int_t)summary->copies,
                  "shape", shape.failed ? NULL : shape.data, "at",
                  point_text(finder->query.shown_at).text, "continuations", continuations));
    buffer_destroy(&shape);
    return object;
}

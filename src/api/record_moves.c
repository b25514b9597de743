// A record's moves, with their marks, notes and variations, as JSON.
#include "api/handles.h"
#include "base/json_list.h"
#include "base/text.h"
#include "rules/legality.h"

static json_t *line_json(const RecordLine *line);

static json_t *move_json(const RecordMove *move) {
    MoveText text = move_text(&move->move);
    if (!move->mark && !move->note && !move->variation_count)
        return json_string(text.text);
    json_t *variations = json_array();
    for (int i = 0; i < move->variation_count; i++)
        json_list_add(&variations, line_json(&move->variations[i]));
    return json_pack("{ss ss ss so}", "move", text.text, "mark", mark_text(move->mark), "note",
                     move->note ? move->note : "", "variations", variations);
}

static json_t *line_json(const RecordLine *line) {
    json_t *list = json_array();
    for (int ply = 0; ply < line->count; ply++)
        json_list_add(&list, move_json(&line->moves[ply]));
    return list;
}

const char *jiuqi_record_moves(jiuqi_record *record, jiuqi_error **error) {
    return api_json_text(&record->text, line_json(&record->record.main), error);
}

typedef struct {
    int moves;    // in all lines so far
    bool illegal; // the failure is a move's, and not the JSON's
    Error cause;
} TreeReading;

// Where a line begins.
typedef struct {
    Position position;
    int ply;
    int depth;
} TreePlace;

static bool read_line(TreeReading *reading, json_t *list, TreePlace place, RecordLine *line);

static bool read_variations(TreeReading *reading, json_t *lists, TreePlace place,
                            RecordMove *move) {
    Error *error = &reading->cause;
    if (lists && !json_is_array(lists))
        return error_set(error, "the variations must be a list");
    place.depth++;
    for (size_t i = 0; i < json_array_size(lists); i++) {
        if (place.depth > MAX_VARIATION_DEPTH)
            return error_set(error, "variations may be nested %d deep", MAX_VARIATION_DEPTH);
        RecordLine *variation = record_move_add_variation(move, error);
        if (!variation || !read_line(reading, json_array_get(lists, i), place, variation))
            return false;
        if (!variation->count)
            return error_set(error, "ply %d: a variation needs a move", place.ply + 1);
    }
    return true;
}

// Adds the move that is played at `place`, and sets `after`.
static RecordMove *read_move(TreeReading *reading, json_t *item, const TreePlace *place,
                             RecordLine *line, Position *after) {
    Error *error = &reading->cause;
    const char *text = json_string_value(item), *mark = "", *note = "";
    Move move;
    *after = place->position;
    if (!text &&
        json_unpack(item, "{ss s?s s?s}", "move", &text, "mark", &mark, "note", &note) != 0) {
        error_set(error, "a move, its mark and its note must be text");
    } else if (++reading->moves > MAX_RECORD_MOVES || place->ply >= MAX_GAME_PLIES) {
        error_set(error, "a game may have %d plies, and %d moves with its variations",
                  MAX_GAME_PLIES, MAX_RECORD_MOVES);
    } else if (!move_parse(&move, text, error) || !position_play(after, &move, error)) {
        reading->illegal = true;
    } else {
        RecordMove *added = record_line_add(line, &move, error);
        if (!added || !record_move_set_note(added, note, error))
            return NULL;
        if (mark_parse(mark, &added->mark))
            return added;
        api_refuse_value("a mark", "!, ?, or two of them", mark, error);
    }
    return NULL;
}

static bool read_line(TreeReading *reading, json_t *list, TreePlace place, RecordLine *line) {
    if (!json_is_array(list))
        return error_set(&reading->cause, "the moves must be a list");
    for (size_t i = 0; i < json_array_size(list); i++, place.ply++) {
        json_t *item = json_array_get(list, i);
        Position after;
        RecordMove *move = read_move(reading, item, &place, line, &after);
        if (!move)
            return error_prefix(&reading->cause, "ply %d%s: ", place.ply + 1,
                                place.depth ? ", in a variation" : "");
        if (!read_variations(reading, json_object_get(item, "variations"), place, move))
            return false;
        place.position = after;
    }
    return true;
}

bool jiuqi_record_set_moves(jiuqi_record *record, const char *json, jiuqi_error **error) {
    json_error_t fault;
    json_t *list = json_loads(json, 0, &fault);
    if (!list && json_error_code(&fault) == json_error_out_of_memory)
        return api_refuse(error, JIUQI_ERROR_MEMORY, "out of memory");
    if (!list)
        return api_refuse(error, JIUQI_ERROR_INPUT, "the moves are not JSON: %s",
                          text_excerpt(fault.text).text);
    TreeReading reading = {0};
    RecordLine line = {0};
    bool ok = read_line(&reading, list, (TreePlace){.position = record->record.start}, &line);
    json_decref(list);
    if (!ok) {
        record_line_truncate(&line, 0);
        return (reading.illegal ? api_fail_move : api_fail)(error, &reading.cause);
    }
    record_line_truncate(&record->record.main, 0);
    record->record.main = line;
    return true;
}

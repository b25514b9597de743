#include "record/record.h"

#include "base/numbers.h"
#include "base/text.h"
#include "rules/replay.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

// The first word for each result is the one that is written.
static const char *const RESULT_WORDS[][12] = {
    [RESULT_NONE] = {"unknown", "", "*", "?", "none", "未知", "不详"},
    [RESULT_WHITE_WINS] = {"white", "1-0", "2:0", "白胜", "白方胜", "白棋胜", "先手胜", "白勝",
                           "先手勝"},
    [RESULT_BLACK_WINS] = {"black", "0-1", "0:2", "黑胜", "黑方胜", "黑棋胜", "后手胜", "黑勝",
                           "後手勝"},
    [RESULT_DRAW] = {N_("draw"), "1/2-1/2", "½-½", "1:1", "和棋", "和局", "平局", "和"},
};

void record_init(Record *record, const Position *start) {
    *record = (Record){.start = *start};
}

void record_destroy(Record *record) {
    record_line_truncate(&record->main, 0);
    for (int i = 0; i < record->tag_count; i++) {
        free(record->tags[i].key);
        free(record->tags[i].value);
    }
    free(record->tags);
    if (record->battle)
        record_destroy(record->battle);
    free(record->battle);
    *record = (Record){0};
}

bool record_from_game(Record *record, const Game *game, Error *error) {
    record_init(record, game_position_at(game, 0));
    record->result = game_outcome(game).result;
    for (int ply = 0; ply < game->ply_count; ply++)
        if (!record_line_add(&record->main, &game->plies[ply].move, error)) {
            record_destroy(record);
            return false;
        }
    return true;
}

bool record_to_game(const Record *record, Game *game, Error *error) {
    game_init(game, &record->start);
    for (int ply = 0; ply < record->main.count; ply++)
        if (!game_play(game, &record->main.moves[ply].move, error)) {
            game_destroy(game);
            return error_prefix(error, "ply %d: ", ply + 1);
        }
    return true;
}

// The draw rules look no further back than the last capture.
bool record_result_by_rules(const Record *record, Result *result, Error *error) {
    const RecordMove *moves = record->main.moves;
    int quiet_from = record->main.count;
    while (quiet_from > 0 && moves[quiet_from - 1].move.kind == MOVE_SLIDE &&
           !moves[quiet_from - 1].move.removal_count)
        quiet_from--;
    Game game;
    game_init(&game, &record->start);
    for (int ply = 0; ply < quiet_from; ply++)
        position_replay(&game.position, &moves[ply].move);
    bool ok = true;
    for (int ply = quiet_from; ok && ply < record->main.count; ply++)
        ok = game_play(&game, &moves[ply].move, error);
    *result = game_outcome(&game).result;
    game_destroy(&game);
    return ok;
}

// The turn alternates, and Black opens the battle.
Colour record_mover(const Record *record, int ply) {
    const Position *start = &record->start;
    int placements = start->phase == PHASE_LAYOUT ? position_empty_count(start) : INT_MAX;
    Colour opener = ply < placements ? start->side : BLACK;
    return (ply < placements ? ply : ply - placements) % 2 ? colour_other(opener) : opener;
}

bool record_is_set_up(const Record *record) {
    return !position_is_start(&record->start);
}

// `tag_count` if there is none.
static int find_tag(const Record *record, const char *key) {
    int index = 0;
    while (index < record->tag_count && text_compare_names(record->tags[index].key, key) != 0)
        index++;
    return index;
}

const char *record_tag(const Record *record, const char *key) {
    int index = find_tag(record, key);
    return index < record->tag_count ? record->tags[index].value : "";
}

const char *record_key_for(const char *chinese) {
    static const char *const KEYS[][6] = {{"white", "白方", "白棋", "先手", "执白"},
                                          {"black", "黑方", "黑棋", "后手", "执黑"},
                                          {"event", "赛事", "比赛", "賽事"},
                                          {"date", "日期"},
                                          {"place", "地点", "地點"},
                                          {"duration", "用时"},
                                          {"note", "备注", "備註"},
                                          {"result", "结果", "比赛结果", "胜负", "結果"}};
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        if (text_find_name(KEYS[i] + 1, chinese) >= 0)
            return KEYS[i][0];
    return NULL;
}

static bool replace_text(char **slot, const char *text, Error *error) {
    char *copy = NULL;
    if (text && *text && !(copy = strdup(text)))
        return error_out_of_memory(error);
    free(*slot);
    *slot = copy;
    return true;
}

static void remove_tag(Record *record, int index) {
    free(record->tags[index].key);
    free(record->tags[index].value);
    for (record->tag_count--; index < record->tag_count; index++)
        record->tags[index] = record->tags[index + 1];
}

bool record_set_tag(Record *record, const char *key, const char *value, Error *error) {
    int index = find_tag(record, key);
    bool wanted = *key && value && *value;
    if (index < record->tag_count && wanted)
        return replace_text(&record->tags[index].value, value, error);
    if (index < record->tag_count)
        remove_tag(record, index);
    if (!wanted)
        return true;
    if (index >= MAX_RECORD_TAGS)
        return error_set(error, "a game may have at most %d keys", MAX_RECORD_TAGS);
    RecordTag tag = {0};
    if (!replace_text(&tag.key, key, error) || !replace_text(&tag.value, value, error) ||
        !ARRAY_RESERVE(record->tags, record->tag_capacity, index + 1, error)) {
        free(tag.key);
        free(tag.value);
        return false;
    }
    record->tags[record->tag_count++] = tag;
    return true;
}

RecordMove *record_line_add(RecordLine *line, const Move *move, Error *error) {
    RecordMove added = {.move = *move}; // first, since `move` may lie in the line
    if (!ARRAY_RESERVE(line->moves, line->capacity, line->count + 1, error))
        return NULL;
    line->moves[line->count] = added;
    return &line->moves[line->count++];
}

RecordLine *record_move_add_variation(RecordMove *move, Error *error) {
    if (!ARRAY_RESERVE(move->variations, move->variation_capacity, move->variation_count + 1,
                       error))
        return NULL;
    move->variations[move->variation_count] = (RecordLine){0};
    return &move->variations[move->variation_count++];
}

bool record_move_set_note(RecordMove *move, const char *note, Error *error) {
    return replace_text(&move->note, note, error);
}

void record_move_remove_variation(RecordMove *move, int index) {
    record_line_truncate(&move->variations[index], 0);
    for (move->variation_count--; index < move->variation_count; index++)
        move->variations[index] = move->variations[index + 1];
}

bool record_line_promote(RecordLine *line, int ply, int index, Error *error) {
    RecordLine rising = line->moves[ply].variations[index];
    if (rising.count == 0)
        return error_set(error, "the variation is empty");
    // All the room first, so that a failure changes nothing.
    RecordLine sinking = {.count = line->count - ply};
    RecordMove *head = &rising.moves[0];
    int sibling_count = line->moves[ply].variation_count;
    if (!ARRAY_RESERVE(line->moves, line->capacity, ply + rising.count, error) ||
        !ARRAY_RESERVE(head->variations, head->variation_capacity,
                       head->variation_count + sibling_count, error) ||
        !ARRAY_RESERVE(sinking.moves, sinking.capacity, sinking.count, error))
        return false;

    memcpy(sinking.moves, line->moves + ply, (size_t)sinking.count * sizeof(RecordMove));
    RecordLine *siblings = sinking.moves[0].variations;
    sinking.moves[0].variations = NULL;
    sinking.moves[0].variation_count = sinking.moves[0].variation_capacity = 0;
    for (int i = 0; i < sibling_count; i++)
        head->variations[head->variation_count++] = i == index ? sinking : siblings[i];
    memcpy(line->moves + ply, rising.moves, (size_t)rising.count * sizeof(RecordMove));
    line->count = ply + rising.count;
    free(siblings);
    free(rising.moves);
    return true;
}

void record_line_truncate(RecordLine *line, int count) {
    while (line->count > count) {
        RecordMove *move = &line->moves[--line->count];
        for (int i = 0; i < move->variation_count; i++)
            record_line_truncate(&move->variations[i], 0);
        free(move->variations);
        free(move->note);
    }
    if (count == 0) {
        free(line->moves);
        *line = (RecordLine){0};
    }
}

const char *result_name(Result result) {
    return RESULT_WORDS[result][0];
}

bool result_parse(const char *text, Result *result) {
    for (Result candidate = RESULT_NONE; candidate <= RESULT_DRAW; candidate++)
        if (text_find_name(RESULT_WORDS[candidate], text) >= 0) {
            *result = candidate;
            return true;
        }
    return false;
}

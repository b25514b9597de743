#include "record/game_log.h"

#include "base/buffer.h"
#include "rules/legality.h"

#include <stdio.h>
#include <stdlib.h>

bool game_log_replay(const GameLog *log, int last, Game *game, Error *error) {
    int first = last;
    while (log->steps[first].kind != STEP_SET_UP)
        first--;
    game_init(game, &log->steps[first].position);
    for (const Step *step = &log->steps[first]; step <= &log->steps[last]; step++) {
        game->position.rules = step->rules;
        if (step->kind == STEP_MOVE && !game_play(game, &step->move, error)) {
            game_destroy(game);
            return false;
        }
    }
    game->position.rules = log->rules;
    return true;
}

Outcome game_log_outcome(const GameLog *log, const Game *game) {
    const Step *step = &log->steps[log->current];
    return step->kind == STEP_DECLARE ? (Outcome){step->result, ENDING_NONE} : game_outcome(game);
}

// The first step from `index` on that is not a move which `rules` allow.
static int reach(const GameLog *log, int index, Position position, const Rules *rules) {
    position.rules = *rules;
    while (index <= log->current && log->steps[index].kind == STEP_MOVE &&
           position_play(&position, &log->steps[index].move, NULL))
        index++;
    return index;
}

// The latest of the game's rule sets that carry it furthest from step `index`.
static Rules best_rules(const GameLog *log, int index, const Position *position) {
    Rules best = log->rules, tried = best;
    int furthest = reach(log, index, *position, &best);
    for (int i = log->current; i >= index; i--) {
        if (rules_equal(&log->steps[i].rules, &tried))
            continue;
        tried = log->steps[i].rules;
        int reached = reach(log, index, *position, &tried);
        if (reached > furthest) {
            furthest = reached;
            best = tried;
        }
    }
    return best;
}

void record_list_destroy(RecordList *list) {
    for (int i = 0; i < list->count; i++)
        record_destroy(&list->items[i]);
    free(list->items);
    *list = (RecordList){0};
}

static bool add_record(RecordList *list, const Game *game, Result result,
                       const char *const names[2], Error *error) {
    if (!ARRAY_RESERVE(list->items, list->capacity, list->count + 1, error) ||
        !record_from_game(&list->items[list->count], game, error))
        return false;
    Record *record = &list->items[list->count++];
    record->result = result;
    return record_set_tag(record, colour_name(WHITE), names[WHITE], error) &&
           record_set_tag(record, colour_name(BLACK), names[BLACK], error);
}

// The result as it stood after step `last`, under the rules then in force.
static bool result_after(const GameLog *log, int last, Result *result, Error *error) {
    GameLog then = *log;
    then.current = last;
    if (last < log->current)
        then.rules = log->steps[last].rules;
    Game game;
    if (!game_log_replay(&then, last, &game, error))
        return false;
    *result = game_log_outcome(&then, &game).result;
    game_destroy(&game);
    return true;
}

bool game_log_records(const GameLog *log, const char *const names[2], RecordList *list,
                      Error *error) {
    *list = (RecordList){0};
    Game game = {0};
    bool ok = true;
    for (int index = 0; ok && index <= log->current;) {
        Position start = game.position;
        if (log->steps[index].kind == STEP_SET_UP)
            start = log->steps[index++].position;
        start.rules = best_rules(log, index, &start);
        game_destroy(&game);
        game_init(&game, &start);
        for (int end = reach(log, index, start, &start.rules); ok && index < end; index++)
            ok = game_play(&game, &log->steps[index].move, error);
        while (index <= log->current && log->steps[index].kind == STEP_DECLARE)
            index++;
        bool last = index > log->current;
        Result result = RESULT_NONE;
        if (ok && (last || log->steps[index].kind == STEP_SET_UP))
            ok = result_after(log, index - 1, &result, error);
        if (ok && (last || game.ply_count || result != RESULT_NONE))
            ok = add_record(list, &game, result, names, error);
    }
    game_destroy(&game);
    for (int i = 0; ok && list->count > 1 && i < list->count; i++) {
        char number[12];
        snprintf(number, sizeof number, "%d", i + 1);
        ok = record_set_tag(&list->items[i], RECORD_PART_TAG, number, error);
    }
    if (!ok)
        record_list_destroy(list);
    return ok;
}

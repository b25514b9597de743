#include "train/scored_game.h"

#include <stdlib.h>

void scored_game_destroy(ScoredGame *scored) {
    game_destroy(&scored->game);
    free(scored->annotations);
    *scored = (ScoredGame){0};
}

void scored_game_restart(ScoredGame *scored, const Position *start) {
    scored->game.position = *start;
    scored->game.ply_count = 0;
}

bool scored_game_play(ScoredGame *scored, const Move *move, Annotation annotation, Error *error) {
    int ply = scored->game.ply_count;
    if (!ARRAY_RESERVE(scored->annotations, scored->capacity, ply + 1, error))
        return false;
    scored->annotations[ply] = annotation;
    return game_play(&scored->game, move, error);
}

bool scored_game_from_record(ScoredGame *scored, const Record *record, Error *error) {
    const char *cursor = record_tag(record, SCORES_TAG);
    if (!*cursor)
        return error_set(error, "the game has no scores: train reads what selfplay writes");
    scored_game_restart(scored, &record->start);
    for (int ply = 0; ply < record->main.count; ply++) {
        Annotation annotation;
        if (!annotation_scan(&cursor, &annotation))
            return error_set(error, "scores: word %d is missing or is no score", ply + 1);
        if (!scored_game_play(scored, &record->main.moves[ply].move, annotation, error))
            return false;
    }
    return true;
}

bool scored_game_to_record(const ScoredGame *scored, Record *record, Error *error) {
    Buffer scores = {0};
    for (int ply = 0; ply < scored->game.ply_count; ply++)
        annotation_write(&scores, scored->annotations[ply]);
    *record = (Record){0};
    bool ok = buffer_check(&scores, error) && record_from_game(record, &scored->game, error) &&
              record_set_tag(record, SCORES_TAG, buffer_text(&scores), error);
    buffer_destroy(&scores);
    return ok;
}

#include "jiuqi/convert/positions.h"

#include "base/text.h"
#include "jiuqi/cli/output.h"
#include "record/annotation.h"
#include "rules/fen.h"
#include "rules/legality.h"

// A game that was cut short still has the scores of all its plies.
static bool scores_match(const char *scores, const Record *record) {
    int count = 0;
    for (Annotation annotation; *scores; count++)
        if (!annotation_scan(&scores, &annotation))
            return false;
    return count == record->main.count || (record->cut_short && count > record->main.count);
}

bool positions_write(Buffer *out, const Record *record, int64_t number, bool *scores_fit,
                     Error *error) {
    Buffer tag = {0};
    buffer_add_text(&tag, record_tag(record, SCORES_TAG));
    const char *scores = tag.length ? text_trim(tag.data) : "";
    *scores_fit = !*scores || scores_match(scores, record);
    Position position = record->start;
    bool ok = buffer_check(&tag, error);
    for (int ply = 0; ok && ply < record->main.count; ply++) {
        const Move *move = &record->main.moves[ply].move;
        Annotation annotation;
        bool scored = *scores_fit && annotation_scan(&scores, &annotation) && annotation.searched;
        // The search found its score for the best move, so it is not that of an exploring one.
        bool explores = scored && annotation.explores;
        json_t *object =
            json_pack("{sI si ss ss ss so* so*}", "game", (json_int_t)number, "ply", ply, "fen",
                      fen_text(&position).text, "move", move_text(move).text, "result",
                      result_name(record->result), explores ? "best_score" : "score",
                      scored ? json_integer(annotation.score) : NULL, "explores",
                      explores ? json_true() : NULL);
        ok = cli_add_json(out, object, error) && position_play(&position, move, error);
    }
    buffer_destroy(&tag);
    return ok;
}

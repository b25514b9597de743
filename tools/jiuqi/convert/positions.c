#include "jiuqi/convert/positions.h"

#include "base/decimal.h"
#include "base/text.h"
#include "record/annotation.h"
#include "rules/fen.h"
#include "rules/replay.h"

#include <stdio.h>

// A game that was cut short still has the scores of all its plies.
static bool scores_match(const char *scores, const Record *record) {
    int count = 0;
    for (Annotation annotation; *scores; count++)
        if (!annotation_scan(&scores, &annotation))
            return false;
    return count == record->main.count || (record->cut_short && count > record->main.count);
}

// No value here ever needs escaping, so the JSON is written directly, several times as fast.
static void add_text(Buffer *out, const char *before, const char *value) {
    buffer_add_text(out, before);
    buffer_add_text(out, value);
}

static void add_number(Buffer *out, const char *before, int value) {
    char digits[MAX_DECIMAL_BYTES];
    buffer_add_text(out, before);
    buffer_add(out, digits, (size_t)(write_decimal(digits, value) - digits));
}

bool positions_write(Buffer *out, const Record *record, int64_t number, bool *scores_fit,
                     Error *error) {
    Buffer tag = {0};
    buffer_add_text(&tag, record_tag(record, SCORES_TAG));
    const char *scores = tag.length ? text_trim(tag.data) : "";
    *scores_fit = !*scores || scores_match(scores, record);
    char opening[48];
    snprintf(opening, sizeof opening, "{\"game\": %lld, \"ply\": ", (long long)number);
    Position position = record->start;
    for (int ply = 0; ply < record->main.count; ply++) {
        const Move *move = &record->main.moves[ply].move;
        add_number(out, opening, ply);
        add_text(out, ", \"fen\": \"", fen_text(&position).text);
        add_text(out, "\", \"move\": \"", move_text(move).text);
        add_text(out, "\", \"result\": \"", result_name(record->result));
        Annotation annotation;
        bool scored = *scores_fit && annotation_scan(&scores, &annotation) && annotation.searched;
        // The search found its score for the best move, so it is not that of an exploring one.
        bool explores = scored && annotation.explores;
        if (scored)
            add_number(out,
                       explores ? "\", \"best_score\": " : "\", \"score\": ", annotation.score);
        buffer_add_text(out, explores ? ", \"explores\": true}\n" : scored ? "}\n" : "\"}\n");
        position_replay(&position, move);
    }
    bool ok = buffer_check(&tag, error) && buffer_check(out, error);
    buffer_destroy(&tag);
    return ok;
}

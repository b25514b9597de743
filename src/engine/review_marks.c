// A review as marks, notes and variations in a record. It replaces those of an earlier review.
#include "base/fingerprint.h"
#include "base/language.h"
#include "base/numbers.h"
#include "engine/review.h"

#include <stdio.h>
#include <string.h>

enum { VARIATION_PLIES = 6 };

// Tells the engine's notes from people's.
static const char SIGNATURE[] = "[jiuqi]";

// This tag has a receipt for each move that a review annotated: a checksum of the move as it was
// left, and whether it got its mark and its last variation then. Once someone has edited the move
// no receipt fits it, and all that it has is theirs.
static const char RECEIPTS_TAG[] = "review-receipts";
typedef enum { ADDED_MARK = 1, ADDED_LINE = 2, ADDED_BOTH = 3 } Additions;

typedef struct {
    char text[16];
} Receipt;

static void describe_move(Buffer *out, const RecordMove *move) {
    buffer_printf(out, "%s%s %d %s\n", move_text(&move->move).text, mark_text(move->mark),
                  move->variation_count, move->note ? move->note : "");
}

static Receipt receipt_for(const RecordMove *move, int ply, int additions) {
    Buffer state = {0};
    describe_move(&state, move);
    if (move->variation_count) {
        const RecordLine *last = &move->variations[move->variation_count - 1];
        for (int i = 0; i < last->count; i++)
            describe_move(&state, &last->moves[i]);
    }
    Receipt receipt;
    snprintf(receipt.text, sizeof receipt.text, "%08x/%d;",
             (unsigned)bytes_checksum((uint64_t)ply, buffer_text(&state), state.length),
             additions & ADDED_BOTH);
    buffer_destroy(&state);
    return receipt;
}

static char *engine_note(const RecordMove *move) {
    return move->note ? strstr(move->note, SIGNATURE) : NULL;
}

// Removes the receipt from the list. False if it is not there.
static bool take_receipt(Buffer *receipts, Receipt receipt) {
    char *found = receipts->length ? strstr(receipts->data, receipt.text) : NULL;
    if (!found)
        return false;
    size_t length = strlen(receipt.text);
    memmove(found, found + length, strlen(found + length));
    buffer_truncate(receipts, receipts->length - length);
    return true;
}

// Takes back what an earlier review gave the move.
static bool retract(RecordMove *move, int ply, Buffer *receipts, Error *error) {
    char *note = engine_note(move);
    for (int additions = 0; note && additions <= ADDED_BOTH; additions++) {
        if (!take_receipt(receipts, receipt_for(move, ply, additions)))
            continue;
        if (additions & ADDED_MARK)
            move->mark = MARK_NONE;
        if ((additions & ADDED_LINE) && move->variation_count)
            record_move_remove_variation(move, move->variation_count - 1);
        if (note == move->note)
            return record_move_set_note(move, NULL, error);
        note[-1] = '\0'; // the line break below a person's note
        break;
    }
    return true;
}

static bool add_note(const MoveReview *review, RecordMove *move, Error *error) {
    Buffer note = {0};
    buffer_printf(&note, "%s%s%s ", move->note ? move->note : "", move->note ? "\n" : "",
                  SIGNATURE);
    buffer_printf(&note, tr("The chance of winning falls from %.0f%% to %.0f%%; %s was better."),
                  100 * review->best.win_chance, 100 * review->played.win_chance,
                  move_text(review->best.moves).text);
    if (review_miss_count(review) > 1)
        buffer_printf(&note,
                      review->misses[colour_other(review->side)]
                          ? tr(" Both sides miss %s, %d times up to ply %d.")
                          : tr(" %s is missed %d times up to ply %d."),
                      point_text(move_to(review->best.moves)).text, review_miss_count(review),
                      review->last_miss);
    bool ok = buffer_check(&note, error) && record_move_set_note(move, note.data, error);
    buffer_destroy(&note);
    return ok;
}

static bool add_better_line(RecordMove *move, const SearchLine *better, Error *error) {
    for (int i = 0; i < move->variation_count; i++)
        if (move->variations[i].count &&
            move_equal(&move->variations[i].moves[0].move, &better->moves[0]))
            return true;
    RecordLine *line = record_move_add_variation(move, error);
    for (int i = 0; line && i < int_min(better->length, VARIATION_PLIES); i++)
        if (!record_line_add(line, &better->moves[i], error))
            return false;
    return line != NULL;
}

static bool annotate_move(const MoveReview *review, RecordMove *move, Buffer *receipts,
                          Error *error) {
    if (!retract(move, review->ply, receipts, error))
        return false;
    if (review->grade == GRADE_GOOD || engine_note(move))
        return true;
    int additions = move->mark == MARK_NONE ? ADDED_MARK : 0, lines = move->variation_count;
    if (additions)
        mark_parse(grade_mark(review->grade), &move->mark);
    if (!add_note(review, move, error) || !add_better_line(move, &review->best, error))
        return false;
    additions |= move->variation_count > lines ? ADDED_LINE : 0;
    buffer_add_text(receipts, receipt_for(move, review->ply, additions).text);
    return true;
}

// Leaves `text` empty.
static bool set_tag(Record *record, const char *key, Buffer *text, Error *error) {
    bool ok = buffer_check(text, error) && record_set_tag(record, key, buffer_text(text), error);
    buffer_destroy(text);
    return ok;
}

bool review_annotate(const Review *review, Record *record, Error *error) {
    static const char *const SUMMARY_KEYS[] = {"review-white", "review-black"};
    Buffer text = {0};
    buffer_add_text(&text, record_tag(record, RECEIPTS_TAG));
    bool ok = record_set_tag(record, "review", "engine-generated by jiuqi " JIUQI_VERSION, error);
    for (const MoveReview *move = review->moves; ok && move < review->moves + review->count; move++)
        ok = annotate_move(move, &record->main.moves[move->ply - 1], &text, error);
    ok = ok && set_tag(record, RECEIPTS_TAG, &text, error);
    if (ok)
        review_add_size(&text, review);
    ok = ok && set_tag(record, "review-search", &text, error);
    for (Colour side = WHITE; ok && side <= BLACK; side++) {
        if (review->players[side].moves)
            review_add_summary(&text, review, side);
        ok = set_tag(record, SUMMARY_KEYS[side], &text, error);
    }
    buffer_destroy(&text);
    return ok;
}

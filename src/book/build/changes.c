#include "book/build/changes.h"

#include "book/store/key.h"

#include <string.h>

static bool same_bytes(const Buffer *a, const Buffer *b) {
    return a->length == b->length && memcmp(buffer_text(a), buffer_text(b), a->length) == 0;
}

bool changes_in_game(const BookGame *before, const BookGame *after) {
    bool same = before->result == after->result && same_bytes(&before->moves, &after->moves) &&
                memcmp(before->plies, after->plies, sizeof after->plies) == 0;
    for (int i = 0; i < TAG_DETAIL_COUNT; i++)
        same &= same_bytes(&before->details[i], &after->details[i]);
    return !same;
}

uint64_t changes_game_identity(const BookGame *game) {
    if (!book_game_is_short(game))
        return game->digest;
    uint64_t hash =
        bytes_checksum(book_game_start_hash(game), buffer_text(&game->moves), game->moves.length);
    for (const Buffer *tag = game->details; tag < game->details + TAG_DETAIL_COUNT; tag++)
        hash = bytes_checksum(hash, buffer_text(tag), tag->length);
    return hash;
}

// As written, since a note that only gains its view has not changed.
static bool same_notes(const BookMove *before, const BookMove *after) {
    Buffer earlier = {0}, later = {0};
    notes_add_plain(&earlier, &before->notes);
    notes_add_plain(&later, &after->notes);
    bool same = same_bytes(&earlier, &later);
    buffer_destroy(&earlier);
    buffer_destroy(&later);
    return same;
}

static void compare_moves(const ChangeListener *listener, const Position *position,
                          const BookMove *before, const BookMove *after) {
    if (before->mark != after->mark || before->in_variation != after->in_variation ||
        before->repertoire != after->repertoire || !same_notes(before, after))
        listener->move(position, before, after, listener->context);
}

static bool has_annotations(const BookEntry *entry) {
    for (int i = 0; i < entry->count; i++)
        if (book_move_is_annotated(&entry->moves[i]))
            return true;
    return false;
}

void changes_in_entry(const ChangeListener *listener, const Rules *rules, const uint8_t *key,
                      const BookEntry *before, const BookEntry *after) {
    Position position;
    if (!listener->move || (before->count == 0 && !has_annotations(after)) ||
        !position_unpack(&position, rules, key + ZOBRIST_BYTES))
        return;
    unsigned mirrors = position_mirrors(&position);
    for (int i = 0; i < after->count; i++) {
        const BookMove *move = &after->moves[i];
        const BookMove *old = entry_find(before, &move->move, mirrors, rules->size);
        compare_moves(listener, &position, old ? old : &(BookMove){.move = move->move}, move);
    }
    for (int i = 0; i < before->count; i++) {
        const BookMove *old = &before->moves[i];
        if (!entry_find(after, &old->move, mirrors, rules->size))
            compare_moves(listener, &position, old, &(BookMove){.move = old->move});
    }
}

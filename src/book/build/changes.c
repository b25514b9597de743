#include "book/build/changes.h"

#include "book/store/key.h"

#include <string.h>

bool changes_in_game(const BookGame *before, const BookGame *after) {
    bool same = before->result == after->result &&
                bytes_equal(bytes_of(&before->moves), bytes_of(&after->moves)) &&
                memcmp(before->plies, after->plies, sizeof after->plies) == 0;
    for (int i = 0; i < TAG_DETAIL_COUNT; i++)
        same &= bytes_equal(bytes_of(&before->details[i]), bytes_of(&after->details[i]));
    return !same;
}

uint64_t changes_game_identity(const BookGame *game) {
    if (!book_game_is_short(game))
        return game->digest;
    uint8_t start[PACKED_POSITION_BYTES];
    position_pack(book_game_start(game), start);
    uint64_t hash = bytes_checksum(0, start, sizeof start);
    hash = bytes_checksum(hash, buffer_text(&game->moves), game->moves.length);
    for (const Buffer *tag = game->details; tag < game->details + TAG_DETAIL_COUNT; tag++)
        hash = bytes_checksum(hash, buffer_text(tag), tag->length);
    return hash;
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
        listener->move(&position, old ? old : &(BookMove){.move = move->move}, move,
                       listener->context);
    }
    for (int i = 0; i < before->count; i++) {
        const BookMove *old = &before->moves[i];
        if (!entry_find(after, &old->move, mirrors, rules->size))
            listener->move(&position, old, &(BookMove){.move = old->move}, listener->context);
    }
}

#include "book/blunders.h"

#include "book/key.h"
#include "book/probe.h"
#include "rules/movegen.h"

void blunders_find(Blunders *blunders, const Book *book, const Position *position) {
    *blunders = (Blunders){.position = *position};
    BookEntry *entry = &blunders->entry;
    book_probe(book, position, entry);
    int kept = 0;
    for (int i = 0; i < entry->count; i++) {
        if (entry->moves[i].mark == MARK_BLUNDER)
            entry->moves[kept++] = entry->moves[i];
        else
            book_move_destroy(&entry->moves[i]);
    }
    entry->count = kept;
    blunders->mirrors = kept > 0 ? position_mirrors(position) : 0;
}

void blunders_destroy(Blunders *blunders) {
    entry_destroy(&blunders->entry);
}

bool blunders_include(const Blunders *blunders, const Move *move) {
    return entry_find(&blunders->entry, move, blunders->mirrors, blunders->position.rules.size);
}

typedef struct {
    const Blunders *blunders;
    Move *moves;
    int count, most;
} SoundMoves;

// Each set of removals comes once, in the order of its points. False once the list overflows.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_REMOVALS
static bool list_removals(SoundMoves *list, const Move *move, Bitboard victims, int owed) {
    if (owed == 0) {
        if (blunders_include(list->blunders, move))
            return true;
        if (list->count == list->most)
            return false;
        list->moves[list->count++] = *move;
        return true;
    }
    Bitboard later = victims;
    FOR_EACH_POINT (victim, victims) {
        Move longer = *move;
        move_add_removal(&longer, victim);
        later &= ~bitboard_of(victim);
        if (!list_removals(list, &longer, later, owed - 1))
            return false;
    }
    return true;
}

static bool list_motion(const Move *motion, const Position *after, void *context) {
    return list_removals(context, motion, position_enemy(after), after->turn.owed);
}

int blunders_list_others(const Blunders *blunders, Move *moves, int most) {
    SoundMoves list = {blunders, moves, 0, most};
    return motions_visit(&blunders->position, list_motion, &list) ? list.count : -1;
}

void blunders_explain(const Blunders *blunders, Buffer *out) {
    buffer_add_text(out, tr("leaves out"));
    for (int i = 0; i < blunders->entry.count; i++)
        buffer_printf(out, " %s%s", move_text(&blunders->entry.moves[i].move).text,
                      mark_text(MARK_BLUNDER));
}

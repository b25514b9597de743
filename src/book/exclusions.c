#include "book/exclusions.h"

#include "book/probe.h"
#include "book/rating.h"
#include "book/store/key.h"
#include "rules/movegen.h"

bool exclusions_find(Exclusions *exclusions, const Book *book, const Position *position) {
    *exclusions = (Exclusions){.position = *position};
    BookEntry *entry = &exclusions->entry;
    bool ok = book_probe(book, position, entry);
    int kept = 0;
    for (int i = 0; i < entry->count; i++) {
        if (entry->moves[i].left_out)
            entry->moves[kept++] = entry->moves[i];
        else
            book_move_destroy(&entry->moves[i]);
    }
    entry->count = kept;
    exclusions->mirrors = kept > 0 ? position_mirrors(position) : 0;
    return ok;
}

void exclusions_destroy(Exclusions *exclusions) {
    entry_destroy(&exclusions->entry);
}

bool exclusions_include(const Exclusions *exclusions, const Move *move) {
    return entry_find(&exclusions->entry, move, exclusions->mirrors,
                      exclusions->position.rules.size);
}

typedef struct {
    const Exclusions *exclusions;
    Move *moves;
    int count, most;
} SoundMoves;

// Each set of removals comes once, in the order of its points. False once the list overflows.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_REMOVALS
static bool list_removals(SoundMoves *list, const Move *move, Bitboard victims, int owed) {
    if (owed == 0) {
        if (exclusions_include(list->exclusions, move))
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

int exclusions_list_others(const Exclusions *exclusions, Move *moves, int most) {
    SoundMoves list = {exclusions, moves, 0, most};
    return motions_visit(&exclusions->position, list_motion, &list) ? list.count : -1;
}

void exclusions_explain(const Exclusions *exclusions, Buffer *out) {
    buffer_add_text(out, tr("leaves out"));
    for (int i = 0; i < exclusions->entry.count; i++) {
        const BookMove *move = &exclusions->entry.moves[i];
        buffer_printf(out, " %s%s", move_text(&move->move).text,
                      rating_forbids(move) ? mark_text(move->mark) : tr(" (refuted)"));
    }
}

// Writes the pending out. Sorted moves arrive one by one; those of one position are joined, and
// written when the position changes.
#include "book/build/pending.h"

#include "book/store/key.h"

#include <string.h>

typedef struct {
    PendingWriting writing;
    uint8_t key[KEY_BYTES];
    BookEntry entry, next;
    BookEntry replaced; // in a sync, what the book had for this position
    Buffer value;
} EntryOutput;

static bool write_entry(EntryOutput *output, Error *error) {
    const Pending *pending = output->writing.pending;
    if (pending->options.sync)
        changes_in_entry(&pending->options.changes, &pending->info.rules, output->key,
                         &output->replaced, &output->entry);
    buffer_clear(&output->value);
    for (int i = 0; i < output->entry.count; i++) {
        const BookMove *move = &output->entry.moves[i];
        if (move->games >= pending->info.least_games || book_move_is_annotated(move))
            book_move_encode(move, &output->value);
        output->writing.summary->is_personal |= move->origin || notes_any(&move->notes);
    }
    entry_clear(&output->entry);
    entry_clear(&output->replaced);
    if (output->value.length == 0)
        return buffer_check(&output->value, error);
    output->writing.summary->positions++;
    return draft_append(output->writing.draft, DATABASE_POSITIONS, output->key, KEY_BYTES,
                        &output->value, error);
}

// Looks for what the move and the entry say differently.
static bool compare_with_entry(EntryOutput *output, const BookMove *move, unsigned mirrors,
                               Error *error) {
    const Rules *rules = &output->writing.pending->info.rules;
    const ChangeListener *changes = &output->writing.pending->options.changes;
    const BookMove *known = entry_find(&output->entry, &move->move, mirrors, rules->size);
    if (!known)
        return true;
    output->writing.summary->scores_differed |=
        known->depth > 0 && move->depth > 0 && known->score != move->score;
    Position position;
    if (!changes->conflict || known->mark == move->mark || known->mark == MARK_NONE ||
        move->mark == MARK_NONE || !position_unpack(&position, rules, output->key + ZOBRIST_BYTES))
        return true;
    return changes->conflict(&position, known, move, changes->context, error);
}

static bool join_move(Bytes item, void *context, Error *error) {
    EntryOutput *output = context;
    const Pending *pending = output->writing.pending;
    book_listener_tell(output->writing.listener, tr("Writing positions"),
                       output->writing.items_done++, sorter_count(pending->moves));
    const uint8_t *key = bytes_take(&item, KEY_BYTES + 1);
    unsigned mirrors = *bytes_take(&item, 1);
    if (memcmp(key, output->key, KEY_BYTES) != 0 && !write_entry(output, error))
        return false;
    memcpy(output->key, key, KEY_BYTES);
    if (!entry_decode(&output->next, item))
        return error_out_of_memory(error);
    BookMove move = output->next.moves[0];
    int size = pending->info.rules.size;
    bool *notes_cut = &output->writing.summary->notes_cut;
    if (pending_is_replaced(pending, (Age)key[KEY_BYTES])) {
        if (!entry_merge(&output->replaced, &move, mirrors, size, notes_cut, error))
            return false;
        if (move.depth == 0)
            return true;
        move = (BookMove){.move = move.move,
                          .depth = move.depth,
                          .nodes = move.nodes,
                          .search_score = move.search_score,
                          .score = move.score};
    }
    return (!book_move_is_annotated(&move) || compare_with_entry(output, &move, mirrors, error)) &&
           entry_merge(&output->entry, &move, mirrors, size, notes_cut, error);
}

static bool write_small_table(EntryOutput *output, BookDatabase table, Error *error) {
    buffer_clear(&output->value);
    if (table == DATABASE_META)
        meta_encode(&output->writing.pending->info, &output->value);
    else
        patterns_encode(&output->writing.pending->patterns, &output->value);
    return draft_append(output->writing.draft, table, database_name(table),
                        strlen(database_name(table)), &output->value, error);
}

static bool write_sources(EntryOutput *output, Error *error) {
    buffer_clear(&output->value);
    sources_encode(&output->writing.pending->sources, &output->value);
    if (output->value.length == 0)
        return buffer_check(&output->value, error);
    return draft_append(output->writing.draft, DATABASE_META, SOURCES_KEY, strlen(SOURCES_KEY),
                        &output->value, error);
}

bool pending_write(Pending *pending, BookDraft *draft, const BookListener *listener,
                   WriteSummary *summary, Error *error) {
    *summary = (WriteSummary){.patterns = pending->patterns.count};
    EntryOutput output = {.writing = {pending, draft, listener, summary, 0}};
    bool ok = write_small_table(&output, DATABASE_META, error) && write_sources(&output, error) &&
              write_small_table(&output, DATABASE_PATTERNS, error) &&
              pending_write_games(output.writing, error) &&
              sorter_visit(pending->moves, join_move, &output, error) &&
              write_entry(&output, error);
    entry_destroy(&output.entry);
    entry_destroy(&output.next);
    entry_destroy(&output.replaced);
    buffer_destroy(&output.value);
    return ok;
}

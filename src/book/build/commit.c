// Writes a book: sorts the pending games and entries on disk, joins those with one key, and appends
// them in order. That keeps the time in proportion to the size, and fills LMDB's pages. Where
// the book is only added to, its entries are merged in as they are stored, and not counted again.
#include "book/build/pending.h"
#include "book/store/book_file.h"
#include "book/store/seal.h"

#include <string.h>

typedef struct {
    BookWriter *writer;
    Book *old;          // NULL for a new book
    BookCursor entries; // the old ones that are still to be copied
    BookDraft draft;
    const BookListener *listener;
    WriteSummary *summary;
    Buffer value;
} Commit;

// ---- Writing games: the copies of each arrive together, and are joined ----

typedef struct {
    Commit *commit;
    int64_t items_done;
    Copies *changed; // by identity: the games that a sync adds, removes or changes
    uint64_t key;
    BookGame game, replaced;
    bool has_game, has_replaced;
    bool is_counted; // `game` is, in the entries that are copied
    Age last_age;
} GameOutput;

// Adds each move of the game that counts to the pending entries, with the game's result.
static bool count_moves(BookWriter *writer, BookGame *game, Age age, Error *error) {
    if (!book_game_play_to(game, book_game_counted_plies(game)))
        return error_out_of_memory(error);
    for (int i = 0; i < game->replay.ply_count; i++) {
        const Ply *ply = &game->replay.plies[i];
        BookMove move = {.move = ply->move,
                         .games = 1,
                         .wins = game->result == result_won_by(ply->before.side),
                         .draws = game->result == RESULT_DRAW,
                         .losses = game->result == result_won_by(colour_other(ply->before.side))};
        if (book_game_counts(game, i) && !pending_add_move(writer, &ply->before, &move, age, error))
            return false;
    }
    game_rewind(&game->replay, 0);
    return true;
}

// Sets a game aside for the report if the sync adds, removes or alters it.
static bool note_changes(GameOutput *output, Error *error) {
    const BookGame *before = output->has_replaced ? &output->replaced : NULL;
    const BookGame *after = output->has_game ? &output->game : NULL;
    if ((!before && !after) || (before && after && !changes_in_game(before, after)))
        return true;
    uint64_t identity = changes_game_identity(after ? after : before);
    return (!before || copies_add_under(output->changed, identity, before, AGE_OLD, error)) &&
           (!after || copies_add_under(output->changed, identity, after, AGE_NEW, error));
}

// Writes the game that is held, if any, and counts its moves.
static bool write_game(GameOutput *output, Error *error) {
    if (output->changed && !note_changes(output, error))
        return false;
    bool has_game = output->has_game;
    output->has_game = output->has_replaced = false;
    if (!has_game)
        return true;
    BookGame *game = &output->game;
    output->commit->summary->games++;
    output->commit->summary->is_personal |= book_game_has_details(game, DETAIL_COUNT) ||
                                            book_game_length(game) > book_game_counted_plies(game);
    buffer_clear(&output->commit->value);
    book_game_encode(game, &output->commit->value);
    uint8_t key[DIGEST_BYTES];
    bytes_store_fixed(key, DIGEST_BYTES, output->key);
    return draft_append(&output->commit->draft, DATABASE_GAMES, bytes_at(key, sizeof key),
                        bytes_of(&output->commit->value), error) &&
           (output->is_counted || count_moves(output->commit->writer, game, AGE_NEW, error));
}

// Joins a copy into the game that is held. Of two results the first stands, with its source.
static bool join_copy(GameOutput *output, BookGame *copy, Age age, Error *error) {
    BookWriter *writer = output->commit->writer;
    const ChangeListener *changes = &writer->options.changes;
    BookGame *game = &output->game;
    bool disputed = book_game_disputes(game, copy);
    if (disputed && changes->dispute && !changes->dispute(game, copy, changes->context, error))
        return false;
    if (writer->keeps_entries && age == AGE_OLD && !count_moves(writer, copy, AGE_RETRACTED, error))
        return false;
    if (output->is_counted && !book_game_join_keeps_counts(game, copy)) {
        output->is_counted = false;
        if (!count_moves(writer, game, AGE_RETRACTED, error))
            return false;
    }
    book_game_join(game, copy, age != output->last_age && !disputed);
    return true;
}

// Takes the next record. A new digest ends the game that is held.
static bool join_game(BookGame *next, uint64_t rank, void *context, Error *error) {
    GameOutput *output = context;
    book_listener_tell(output->commit->listener, tr("Counting games"), output->items_done++,
                       copies_count(&output->commit->writer->games));
    Age age = (Age)rank;
    if (next->digest != output->key && !write_game(output, error))
        return false;
    output->key = next->digest;
    bool repeated = output->has_game || output->has_replaced;
    output->commit->summary->repeated_games += repeated && age == AGE_NEW;
    output->commit->summary->new_games += !repeated && age == AGE_NEW;
    if (pending_is_replaced(output->commit->writer, age)) {
        book_game_swap(next, &output->replaced);
        output->has_replaced = true;
    } else if (output->has_game) {
        if (!join_copy(output, next, age, error))
            return false;
    } else {
        book_game_swap(next, &output->game);
        output->has_game = true;
        output->is_counted = output->commit->writer->keeps_entries && age == AGE_OLD;
    }
    output->last_age = age;
    return true;
}

// Reports the old game that is held and the new one, of which either may be missing.
static void report_change(GameOutput *output, const BookGame *after) {
    const ChangeListener *changes = &output->commit->writer->options.changes;
    if (output->has_replaced && after && output->replaced.result != after->result &&
        book_game_is_short(after)) {
        output->commit->summary->new_games--; // only its digest is new
        output->commit->summary->repeated_games++;
    }
    if (output->has_replaced || after)
        changes->game(output->has_replaced ? &output->replaced : NULL, after, changes->context);
    output->has_replaced = false;
}

// An old game and then a new one of the same identity are one game that has changed.
static bool pair_change(BookGame *next, uint64_t rank, void *context, Error *error) {
    (void)error;
    GameOutput *output = context;
    if (rank == AGE_OLD || next->digest != output->key)
        report_change(output, NULL);
    output->key = next->digest;
    if (rank == AGE_NEW) {
        report_change(output, next);
    } else {
        book_game_swap(next, &output->replaced);
        output->has_replaced = true;
    }
    return true;
}

static bool write_games(Commit *commit, Error *error) {
    BookWriter *writer = commit->writer;
    const Rules *rules = &writer->info.rules;
    Copies changed = {0};
    bool reports_changes = writer->options.sync && writer->options.changes.game;
    GameOutput output = {.commit = commit, .changed = reports_changes ? &changed : NULL};
    bool ok = copies_visit(&writer->games, rules, join_game, &output, error) &&
              write_game(&output, error) &&
              copies_visit(&changed, rules, pair_change, &output, error);
    if (ok)
        report_change(&output, NULL);
    copies_destroy(&changed);
    book_game_destroy(&output.game);
    book_game_destroy(&output.replaced);
    return ok;
}

// ---- Writing entries: the moves of each position arrive together, and are joined ----

typedef struct {
    Commit *commit;
    int64_t items_done;
    uint8_t key[KEY_BYTES];
    BookEntry entry, next;
    BookEntry replaced; // in a sync, what the book had for this position
} EntryOutput;

static bool is_personal(const BookMove *move) {
    return move->origin || notes_any(&move->notes);
}

// Writes the entry that is held, without the moves that too few games back.
static bool write_entry(EntryOutput *output, Error *error) {
    const BookWriter *writer = output->commit->writer;
    if (writer->options.sync)
        changes_in_entry(&writer->options.changes, &writer->info.rules, output->key,
                         &output->replaced, &output->entry);
    buffer_clear(&output->commit->value);
    for (int i = 0; i < output->entry.count; i++) {
        const BookMove *move = &output->entry.moves[i];
        if (move->games >= writer->info.least_games || book_move_is_annotated(move))
            book_move_encode(move, &output->commit->value);
        output->commit->summary->is_personal |= is_personal(move);
    }
    entry_clear(&output->entry);
    entry_clear(&output->replaced);
    if (output->commit->value.length == 0)
        return buffer_check(&output->commit->value, error);
    output->commit->summary->positions++;
    return draft_append(&output->commit->draft, DATABASE_POSITIONS,
                        bytes_at(output->key, KEY_BYTES), bytes_of(&output->commit->value), error);
}

// Copies the old entries that come before `key`, or with NULL all that are left. One that has this
// very key becomes the entry that is held.
static bool copy_old_entries(EntryOutput *output, const uint8_t *key, Error *error) {
    Commit *commit = output->commit;
    for (BookCursor *old = &commit->entries; old->key.data;) {
        if (old->key.size != KEY_BYTES)
            return book_file_damaged(old->file, DATABASE_POSITIONS, error);
        int order = key ? memcmp(old->key.data, key, KEY_BYTES) : -1;
        if (order > 0)
            break;
        bool is_read = order == 0 || !commit->summary->is_personal;
        BookEntry *entry = order == 0 ? &output->entry : &output->next;
        if (is_read && !entry_decode(entry, old->value))
            return book_file_damaged(old->file, DATABASE_POSITIONS, error);
        for (int i = 0; is_read && i < entry->count; i++)
            commit->summary->is_personal |= is_personal(&entry->moves[i]);
        commit->summary->positions += order < 0;
        if ((order < 0 &&
             !draft_append(&commit->draft, DATABASE_POSITIONS, old->key, old->value, error)) ||
            !book_cursor_next(old, error))
            return false;
    }
    return true;
}

static bool retract(EntryOutput *output, const BookMove *move, unsigned mirrors, Error *error) {
    const Commit *commit = output->commit;
    BookMove *known =
        entry_find(&output->entry, &move->move, mirrors, commit->writer->info.rules.size);
    if (!known || known->games < move->games)
        return error_set(error, "%s: the book is damaged: its counts do not match its games",
                         book_path(commit->old));
    known->games -= move->games;
    known->wins -= move->wins;
    known->draws -= move->draws;
    known->losses -= move->losses;
    return true;
}

// Reports a score or mark on which the move and the entry disagree.
static bool compare_with_entry(EntryOutput *output, const BookMove *move, unsigned mirrors,
                               Error *error) {
    const Rules *rules = &output->commit->writer->info.rules;
    const ChangeListener *changes = &output->commit->writer->options.changes;
    const BookMove *known = entry_find(&output->entry, &move->move, mirrors, rules->size);
    if (!known)
        return true;
    output->commit->summary->scores_differed |=
        known->depth > 0 && move->depth > 0 && known->score != move->score;
    Position position;
    if (!changes->conflict || known->mark == move->mark || known->mark == MARK_NONE ||
        move->mark == MARK_NONE || !position_unpack(&position, rules, output->key + ZOBRIST_BYTES))
        return true;
    return changes->conflict(&position, known, move, changes->context, error);
}

// Takes the next move. A new key ends the entry that is held.
static bool join_move(Bytes item, void *context, Error *error) {
    EntryOutput *output = context;
    const BookWriter *writer = output->commit->writer;
    book_listener_tell(output->commit->listener, tr("Writing positions"), output->items_done++,
                       sorter_count(writer->moves));
    const uint8_t *key = bytes_take(&item, KEY_BYTES + 1);
    unsigned mirrors = *bytes_take(&item, 1);
    if (memcmp(key, output->key, KEY_BYTES) != 0 && !write_entry(output, error))
        return false;
    if (!copy_old_entries(output, key, error))
        return false;
    memcpy(output->key, key, KEY_BYTES);
    if (!entry_decode(&output->next, item))
        return error_out_of_memory(error);
    BookMove move = output->next.moves[0];
    int size = writer->info.rules.size;
    bool *notes_cut = &output->commit->summary->notes_cut;
    if (key[KEY_BYTES] == AGE_RETRACTED)
        return retract(output, &move, mirrors, error);
    if (pending_is_replaced(writer, (Age)key[KEY_BYTES])) {
        if (!entry_merge(&output->replaced, &move, mirrors, size, notes_cut, error))
            return false;
        if (move.depth == 0)
            return true;
        // A sync keeps the scores, which no source could give back.
        move = (BookMove){.move = move.move,
                          .depth = move.depth,
                          .nodes = move.nodes,
                          .search_score = move.search_score,
                          .score = move.score};
    }
    return (!book_move_is_annotated(&move) || compare_with_entry(output, &move, mirrors, error)) &&
           entry_merge(&output->entry, &move, mirrors, size, notes_cut, error);
}

static bool write_entries(Commit *commit, Error *error) {
    EntryOutput output = {.commit = commit};
    bool ok = sorter_visit(commit->writer->moves, join_move, &output, error) &&
              write_entry(&output, error) && copy_old_entries(&output, NULL, error);
    entry_destroy(&output.entry);
    entry_destroy(&output.next);
    entry_destroy(&output.replaced);
    return ok;
}

// ---- The whole write, under the file's lock ----

// Takes in what the file holds now, which another writer may have changed.
static bool add_old_contents(Commit *commit, Error *error) {
    BookWriter *writer = commit->writer;
    if (!book_open_if_there(buffer_text(&writer->path), &commit->old, error))
        return false;
    const Book *old = commit->old;
    BookInfo *info = &writer->info;
    const BookInfo before =
        old ? *book_info(old) : (BookInfo){.rules = rules_default(), .least_games = 1};
    if (!writer->has_rules)
        info->rules = before.rules;
    info->assumes_default_rules |= before.assumes_default_rules;
    if (info->least_games == 0)
        info->least_games = before.least_games;
    if (!old)
        return true;
    // Entries that leave rare moves out lack their counts, and an earlier format's are rewritten.
    writer->keeps_entries = !writer->options.sync && !writer->options.strip &&
                            before.least_games <= 1 && info->least_games <= 1 &&
                            before.format == BOOK_FORMAT;
    return (rules_equal(&info->rules, &before.rules) ||
            error_set(error, "%s: another process has just made this a book for other rules",
                      book_path(old))) &&
           pending_add_book(writer, old, AGE_OLD, error) &&
           (!writer->keeps_entries || book_open_entries(old, &commit->entries, error));
}

bool book_writer_commit(BookWriter *writer, const BookListener *listener, WriteSummary *summary,
                        Error *error) {
    const char *path = buffer_text(&writer->path);
    FileLock lock;
    if (!file_lock(&lock, path, LOCK_TO_REPLACE, error))
        return false;
    Commit commit = {.writer = writer, .listener = listener, .summary = summary};
    const ChangeListener *changes = &writer->options.changes;
    bool ok = add_old_contents(&commit, error);
    *summary = (WriteSummary){.patterns = writer->patterns.count};
    ok = ok && draft_begin(&commit.draft, path, error) &&
         book_write_settings(&commit.draft, &writer->info, &writer->patterns, &writer->sources,
                             error) &&
         write_games(&commit, error) && write_entries(&commit, error);
    book_cursor_close(&commit.entries);
    book_close(commit.old); // before it is replaced, which Windows would refuse
    ok = ok && (!changes->approve || changes->approve(changes->context, error)) &&
         (writer->options.dry_run || draft_publish(&commit.draft, error));
    draft_destroy(&commit.draft);
    buffer_destroy(&commit.value);
    file_unlock(&lock);
    return ok;
}

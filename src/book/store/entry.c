#include "book/store/entry.h"

#include "base/ascii.h"
#include "book/store/sources.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

// In a record a mark is its rank here, from none to the most cautious.
static const Mark BY_CAUTION[] = {MARK_NONE,    MARK_BRILLIANT, MARK_GOOD,   MARK_INTERESTING,
                                  MARK_DUBIOUS, MARK_MISTAKE,   MARK_BLUNDER};
enum { MOST_CAUTION = 6 };
// A move's flags are twice its mark's rank, 16 times its RepertoireRank, and these. Format 1 had
// only the mark and IN_VARIATION.
enum { IN_VARIATION = 1, REPERTOIRE_UNIT = 16, HAS_NODES = 64, HAS_ORIGIN = 128 };
enum { HAS_VIEWS = 256, ALL_FLAGS = 511 }; // from format 3
enum { SCORE_OFFSET = 32768 };             // records hold no negative numbers

static int caution_of(Mark mark) {
    int rank = 0;
    while (rank < MOST_CAUTION && BY_CAUTION[rank] != mark)
        rank++;
    return rank;
}

void book_move_destroy(BookMove *move) {
    notes_destroy(&move->notes);
    free(move->note);
    free(move->origin);
}

void book_move_turn(BookMove *move, Symmetry symmetry, int size) {
    move->move = symmetry_move(symmetry, size, &move->move);
    move->notes = notes_turned(&move->notes, symmetry);
}

BookMove book_move_redacted(const BookMove *move, bool strip) {
    BookMove copy = *move;
    if (strip) {
        copy.notes = (Notes){0};
        copy.origin = NULL;
    } else if (copy.origin) {
        copy.origin += source_private_length(copy.origin);
    }
    return copy;
}

// The first of `mirrors` that takes one move to the other.
static Symmetry mirror_between(const Move *from, const Move *to, unsigned mirrors, int size) {
    for (Symmetry symmetry = SYMMETRY_IDENTITY; mirrors >> symmetry; symmetry++)
        if (moves_mirror(from, to, mirrors & 1U << symmetry, size))
            return symmetry;
    return SYMMETRY_IDENTITY;
}

bool book_move_show_notes(BookMove *move, const Position *position) {
    if (!notes_any(&move->notes))
        return true;
    Move written = {.kind = MOVE_NONE};
    for (int symmetry = 0; symmetry < symmetry_count(position->phase); symmetry++) {
        Move image = symmetry_move((Symmetry)symmetry, position->rules.size, &move->move);
        if (book_move_was_written_as(move, &image))
            written = image;
    }
    Buffer text = {0};
    notes_add_explained(&text, &move->notes, position, &move->move,
                        written.kind == MOVE_NONE ? NULL : &written);
    free(move->note);
    move->note = text.data;
    return !text.failed;
}

void entry_clear(BookEntry *entry) {
    for (int i = 0; i < entry->count; i++)
        book_move_destroy(&entry->moves[i]);
    entry->count = 0;
}

void entry_destroy(BookEntry *entry) {
    entry_clear(entry);
    free(entry->moves);
    *entry = (BookEntry){0};
}

void entry_filter(BookEntry *entry, bool keeps(BookMove *move)) {
    int kept = 0;
    for (int i = 0; i < entry->count; i++) {
        if (keeps(&entry->moves[i]))
            entry->moves[kept++] = entry->moves[i];
        else
            book_move_destroy(&entry->moves[i]);
    }
    entry->count = kept;
}

static BookMove *append(BookEntry *entry, Error *error) {
    if (entry->count == MAX_ENTRY_MOVES) {
        error_set(error, "a position has more than %d moves in the book", MAX_ENTRY_MOVES);
        return NULL;
    }
    if (!ARRAY_RESERVE(entry->moves, entry->capacity, entry->count + 1, error))
        return NULL;
    entry->moves[entry->count] = (BookMove){0};
    return &entry->moves[entry->count++];
}

BookMove *entry_find(const BookEntry *entry, const Move *move, unsigned mirrors, int size) {
    for (int i = 0; i < entry->count; i++)
        if (moves_mirror(move, &entry->moves[i].move, mirrors, size))
            return &entry->moves[i];
    return NULL;
}

static bool copy_origin(BookMove *known, const char *origin, Error *error) {
    free(known->origin);
    known->origin = origin ? strdup(origin) : NULL;
    return !origin || known->origin || error_out_of_memory(error);
}

// The search of more nodes prevails, or else the deeper, or else the later.
static bool score_replaces(const BookMove *move, const BookMove *known) {
    if (move->nodes && known->nodes && move->nodes != known->nodes)
        return move->nodes > known->nodes;
    return move->depth >= known->depth;
}

// Joins the notes of `move` into `notes`, which are those of its mirror image `image`.
static bool join_notes(Notes *notes, const Move *image, const BookMove *move, unsigned mirrors,
                       int size, bool *cut, Error *error) {
    if (!notes_any(&move->notes))
        return true;
    Notes turned = notes_turned(&move->notes, mirror_between(&move->move, image, mirrors, size));
    return notes_join(notes, &turned, move_own_mirrors(image, mirrors, size), cut, error);
}

// Renames the move as its mirror image `image`, and turns its notes with it.
static bool turn_into(BookMove *move, const Move *image, unsigned mirrors, int size, Error *error) {
    Notes notes = {0};
    bool ok = join_notes(&notes, image, move, mirrors, size, &(bool){false}, error);
    notes_destroy(&move->notes);
    move->notes = notes;
    move->move = *image;
    return ok;
}

bool entry_merge(BookEntry *entry, const BookMove *move, unsigned mirrors, int size, bool *note_cut,
                 Error *error) {
    BookMove *known = entry_find(entry, &move->move, mirrors, size);
    if (!known) {
        known = append(entry, error);
        if (!known)
            return false;
        known->move = move->move;
    } else if (!move_equal(&move->move, &known->move) &&
               strcmp(move_text(&move->move).text, move_text(&known->move).text) < 0) {
        // Which image is kept must not depend on which came first.
        if (!turn_into(known, &move->move, mirrors, size, error))
            return false;
    }
    known->games += move->games;
    known->wins += move->wins;
    known->draws += move->draws;
    known->losses += move->losses;
    known->in_variation |= move->in_variation;
    if (move->repertoire > known->repertoire)
        known->repertoire = move->repertoire;
    bool more_cautious = caution_of(move->mark) > caution_of(known->mark);
    if (more_cautious)
        known->mark = move->mark;
    bool first_note =
        notes_any(&move->notes) && !notes_any(&known->notes) && known->mark == MARK_NONE;
    if ((more_cautious || first_note || (!known->origin && move->mark == known->mark)) &&
        !copy_origin(known, move->origin, error))
        return false;
    if (score_replaces(move, known)) {
        known->nodes = move->nodes;
        known->depth = move->depth;
        known->search_score = move->search_score;
        known->score = move->score;
    }
    return join_notes(&known->notes, &known->move, move, mirrors, size, note_cut, error);
}

bool book_move_was_written_as(const BookMove *move, const Move *image) {
    if (!move->origin)
        return false;
    // The move ends the origin, in the quotes of whatever language the book was built in.
    const char *end = move->origin + strlen(move->origin);
    while (end > move->origin && !ascii_isalnum(end[-1]))
        end--;
    const char *start = end;
    while (start > move->origin && (ascii_isalnum(start[-1]) || strchr("-/", start[-1])))
        start--;
    MoveText text = move_text(image);
    return strlen(text.text) == (size_t)(end - start) &&
           strncmp(start, text.text, (size_t)(end - start)) == 0;
}

bool book_move_is_annotated(const BookMove *move) {
    return move->mark != MARK_NONE || move->in_variation || move->repertoire != REPERTOIRE_NONE ||
           move->depth > 0 || notes_any(&move->notes);
}

// The move; numbers for games, wins, draws, losses, flags and depth; with a depth, the searched and
// the backed-up score; the note of unknown view; then, if flagged, the nodes, the origin, and a
// number with a bit for each view that has a note, and those notes.
void book_move_encode(const BookMove *move, Buffer *out) {
    int views = 0;
    for (int view = 0; view < SYMMETRY_COUNT; view++)
        views |= move->notes.by_view[view] ? 1 << view : 0;
    bytes_put_move(out, &move->move);
    bytes_put_number(out, move->games);
    bytes_put_number(out, move->wins);
    bytes_put_number(out, move->draws);
    bytes_put_number(out, move->losses);
    bytes_put_number(out, 2 * caution_of(move->mark) + (move->in_variation ? IN_VARIATION : 0) +
                              REPERTOIRE_UNIT * (int)move->repertoire +
                              (move->nodes ? HAS_NODES : 0) + (move->origin ? HAS_ORIGIN : 0) +
                              (views ? HAS_VIEWS : 0));
    bytes_put_number(out, move->depth);
    if (move->depth > 0) {
        bytes_put_number(out, move->search_score + SCORE_OFFSET);
        bytes_put_number(out, move->score + SCORE_OFFSET);
    }
    bytes_put_text(out, move->notes.by_view[VIEW_UNKNOWN]);
    if (move->nodes)
        bytes_put_number(out, move->nodes);
    if (move->origin)
        bytes_put_text(out, move->origin);
    if (views)
        bytes_put_number(out, views);
    for (int view = 0; views >> view; view++)
        if (views >> view & 1)
            bytes_put_text(out, move->notes.by_view[view]);
}

// NULL for an empty one.
static char *decode_text(Bytes *in) {
    Buffer copy = {0};
    bytes_copy(&copy, bytes_get_text(in));
    in->failed |= copy.failed;
    return copy.data;
}

static bool decode_move(BookMove *move, Bytes *in) {
    move->move = bytes_get_move(in);
    move->games = bytes_get_int(in, INT_MAX);
    move->wins = bytes_get_int(in, move->games);
    move->draws = bytes_get_int(in, move->games - move->wins);
    move->losses = bytes_get_int(in, move->games - move->wins - move->draws);
    int flags = bytes_get_int(in, ALL_FLAGS);
    int caution = flags % REPERTOIRE_UNIT / 2, repertoire = flags % HAS_NODES / REPERTOIRE_UNIT;
    if (caution > MOST_CAUTION || repertoire > REPERTOIRE_MAIN)
        return false;
    move->mark = BY_CAUTION[caution];
    move->in_variation = flags & IN_VARIATION;
    move->repertoire = (RepertoireRank)repertoire;
    move->depth = bytes_get_int(in, MAX_BOOK_DEPTH);
    if (move->depth > 0) {
        move->search_score = bytes_get_int(in, 2 * SCORE_OFFSET) - SCORE_OFFSET;
        move->score = bytes_get_int(in, 2 * SCORE_OFFSET) - SCORE_OFFSET;
    }
    move->notes.by_view[VIEW_UNKNOWN] = decode_text(in);
    move->nodes = flags & HAS_NODES ? bytes_get_number(in, INT64_MAX) : 0;
    move->origin = flags & HAS_ORIGIN ? decode_text(in) : NULL;
    int views = flags & HAS_VIEWS ? bytes_get_int(in, (1 << SYMMETRY_COUNT) - 1) : 0;
    for (int view = 0; views >> view; view++)
        if (views >> view & 1)
            move->notes.by_view[view] = decode_text(in);
    return !in->failed;
}

bool entry_decode(BookEntry *entry, Bytes in) {
    entry_clear(entry);
    while (in.size > 0) {
        BookMove *move = append(entry, NULL);
        if (!move || !decode_move(move, &in))
            return false;
    }
    return entry->count > 0;
}

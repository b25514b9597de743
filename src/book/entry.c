#include "book/entry.h"

#include "book/key.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

// In a record a mark is its rank here, from none to the most cautious.
static const Mark BY_CAUTION[] = {MARK_NONE,    MARK_BRILLIANT, MARK_GOOD,   MARK_INTERESTING,
                                  MARK_DUBIOUS, MARK_MISTAKE,   MARK_BLUNDER};
enum { MOST_CAUTION = 6 };
// The number that holds twice the mark's rank has these parts too. Format 1 had only the first.
enum { IN_VARIATION = 1, REPERTOIRE_UNIT = 16, HAS_NODES = 64, HAS_PLACE = 128, ALL_FLAGS = 255 };
enum { SCORE_OFFSET = 32768 }; // records hold no negative numbers

static int caution_of(Mark mark) {
    int rank = 0;
    while (rank < MOST_CAUTION && BY_CAUTION[rank] != mark)
        rank++;
    return rank;
}

void book_move_destroy(BookMove *move) {
    free(move->note);
    free(move->place);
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

static bool has_line(const char *text, const char *line, size_t length) {
    for (const char *start = text; start; start = strchr(start, '\n')) {
        start += *start == '\n';
        if (strncmp(start, line, length) == 0 && (start[length] == '\n' || !start[length]))
            return true;
    }
    return false;
}

// Adds the lines that the note lacks, so that adding a file twice changes nothing.
static bool join_note(char **note, const char *addition, bool *cut, Error *error) {
    const char *old = *note ? *note : "";
    Buffer joined = {0};
    buffer_add_text(&joined, old);
    for (const char *line = addition; *line && joined.length <= MAX_NOTE_BYTES;) {
        size_t length = strcspn(line, "\n");
        if (line - addition > MAX_NOTE_BYTES) {
            *cut = true;
            break;
        }
        if (!*old || (length > 0 && !has_line(old, line, length))) {
            if (joined.length > 0)
                buffer_add_char(&joined, '\n');
            buffer_add(&joined, line, length);
        }
        line += length + (line[length] == '\n');
    }
    if (!buffer_check(&joined, error)) {
        buffer_destroy(&joined);
        return false;
    }
    size_t end = joined.length;
    if (end > MAX_NOTE_BYTES) {
        *cut = true;
        for (end = MAX_NOTE_BYTES; end > 0 && (joined.data[end] & 0xc0) == 0x80;)
            end--; // to the start of a character
    }
    while (end > 0 && joined.data[end - 1] == '\n')
        end--;
    buffer_truncate(&joined, end);
    if (end == 0)
        buffer_destroy(&joined);
    free(*note);
    *note = joined.data;
    return true;
}

static bool copy_place(BookMove *known, const char *place, Error *error) {
    free(known->place);
    known->place = place ? strdup(place) : NULL;
    return !place || known->place || error_out_of_memory(error);
}

static bool score_replaces(const BookMove *move, const BookMove *known) {
    if (move->nodes && known->nodes && move->nodes != known->nodes)
        return move->nodes > known->nodes;
    return move->depth >= known->depth;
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
        known->move = move->move; // which image is shown must not depend on which came first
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
    bool first_note = move->note && !known->note && known->mark == MARK_NONE;
    if ((more_cautious || first_note || (!known->place && move->mark == known->mark)) &&
        !copy_place(known, move->place, error))
        return false;
    if (score_replaces(move, known)) {
        known->nodes = move->nodes;
        known->depth = move->depth;
        known->search_score = move->search_score;
        known->score = move->score;
    }
    return !move->note || join_note(&known->note, move->note, note_cut, error);
}

bool book_move_was_written_as(const BookMove *move, const Move *image) {
    const char *quoted = move->place ? strrchr(move->place, ' ') : NULL;
    MoveText text = move_text(image);
    size_t length = strlen(text.text);
    return quoted && quoted[1] == '\'' && strncmp(quoted + 2, text.text, length) == 0 &&
           quoted[2 + length] == '\'';
}

bool book_move_is_annotated(const BookMove *move) {
    return move->mark != MARK_NONE || move->in_variation || move->repertoire != REPERTOIRE_NONE ||
           move->depth > 0 || move->note;
}

void book_move_encode(const BookMove *move, Buffer *out) {
    bytes_put_move(out, &move->move);
    bytes_put_number(out, move->games);
    bytes_put_number(out, move->wins);
    bytes_put_number(out, move->draws);
    bytes_put_number(out, move->losses);
    bytes_put_number(out, 2 * caution_of(move->mark) + (move->in_variation ? IN_VARIATION : 0) +
                              REPERTOIRE_UNIT * (int)move->repertoire +
                              (move->nodes ? HAS_NODES : 0) + (move->place ? HAS_PLACE : 0));
    bytes_put_number(out, move->depth);
    if (move->depth > 0) {
        bytes_put_number(out, move->search_score + SCORE_OFFSET);
        bytes_put_number(out, move->score + SCORE_OFFSET);
    }
    bytes_put_text(out, move->note);
    if (move->nodes)
        bytes_put_number(out, move->nodes);
    if (move->place)
        bytes_put_text(out, move->place);
}

// NULL for an empty one.
static char *decode_text(Bytes *in) {
    Bytes text = bytes_get_text(in);
    Buffer copy = {0};
    if (text.size > 0)
        buffer_add(&copy, text.data, text.size);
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
    move->note = decode_text(in);
    move->nodes = flags & HAS_NODES ? bytes_get_number(in, INT64_MAX) : 0;
    move->place = flags & HAS_PLACE ? decode_text(in) : NULL;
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

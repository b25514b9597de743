#include "book/entry.h"

#include "book/key.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

// In a record a mark is its rank here, from none to the most cautious.
static const Mark BY_CAUTION[] = {MARK_NONE,    MARK_BRILLIANT, MARK_GOOD,   MARK_INTERESTING,
                                  MARK_DUBIOUS, MARK_MISTAKE,   MARK_BLUNDER};
enum { MOST_CAUTION = 6 };
enum { SCORE_OFFSET = 32768 }; // records hold no negative numbers

static int caution_of(Mark mark) {
    int rank = 0;
    while (rank < MOST_CAUTION && BY_CAUTION[rank] != mark)
        rank++;
    return rank;
}

void entry_clear(BookEntry *entry) {
    for (int i = 0; i < entry->count; i++)
        free(entry->moves[i].note);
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
    if (caution_of(move->mark) > caution_of(known->mark))
        known->mark = move->mark;
    if (move->depth >= known->depth) {
        known->depth = move->depth;
        known->search_score = move->search_score;
        known->score = move->score;
    }
    return !move->note || join_note(&known->note, move->note, note_cut, error);
}

bool book_move_is_annotated(const BookMove *move) {
    return move->mark != MARK_NONE || move->in_variation || move->depth > 0 || move->note;
}

void book_move_encode(const BookMove *move, Buffer *out) {
    bytes_put_move(out, &move->move);
    bytes_put_number(out, move->games);
    bytes_put_number(out, move->wins);
    bytes_put_number(out, move->draws);
    bytes_put_number(out, move->losses);
    bytes_put_number(out, 2 * caution_of(move->mark) + move->in_variation);
    bytes_put_number(out, move->depth);
    if (move->depth > 0) {
        bytes_put_number(out, move->search_score + SCORE_OFFSET);
        bytes_put_number(out, move->score + SCORE_OFFSET);
    }
    bytes_put_text(out, move->note);
}

static bool decode_move(BookMove *move, Bytes *in) {
    move->move = bytes_get_move(in);
    move->games = bytes_get_int(in, INT_MAX);
    move->wins = bytes_get_int(in, move->games);
    move->draws = bytes_get_int(in, move->games - move->wins);
    move->losses = bytes_get_int(in, move->games - move->wins - move->draws);
    int flags = bytes_get_int(in, 2 * MOST_CAUTION + 1);
    move->mark = BY_CAUTION[flags / 2];
    move->in_variation = flags % 2;
    move->depth = bytes_get_int(in, MAX_BOOK_DEPTH);
    if (move->depth > 0) {
        move->search_score = bytes_get_int(in, 2 * SCORE_OFFSET) - SCORE_OFFSET;
        move->score = bytes_get_int(in, 2 * SCORE_OFFSET) - SCORE_OFFSET;
    }
    Bytes note = bytes_get_text(in);
    Buffer copy = {0};
    if (note.size > 0)
        buffer_add(&copy, note.data, note.size);
    move->note = copy.data;
    return !in->failed && (note.size == 0 || move->note);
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

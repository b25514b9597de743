// What a book knows about the moves of one position.
#pragma once

#include "book/store/notes.h"
#include "record/record.h"

enum { MAX_ENTRY_MOVES = 10000, MAX_BOOK_DEPTH = 255 };

// Why a move may be played without a search.
typedef enum { GROUND_NONE, GROUND_GAMES, GROUND_SCORE, GROUND_REPERTOIRE, GROUND_MARK } Ground;

// Where a move stands in the coach's own lines. Books hold these numbers.
typedef enum { REPERTOIRE_NONE, REPERTOIRE_VARIATION, REPERTOIRE_MAIN } RepertoireRank;

// Results and scores are for the side that makes the move.
typedef struct {
    Move move;
    int games, wins, draws, losses; // the other games have no known result
    Mark mark;
    bool in_variation;
    RepertoireRank repertoire;
    int depth;        // of the search that scored the move; 0 if none has
    int64_t nodes;    // of that search; 0 where that is not known, as in format 1
    int search_score; // what that search found
    int score;        // the same, or what was backed up from the positions that follow
    Notes notes;
    char *origin; // where its mark, note or line was written: "a.yaml:3: ply 5, 'e5'"; or NULL

    // Not stored, but worked out when the book is probed:
    Ground ground;
    bool left_out; // of the search
    char *note;    // the notes as they are to be shown; NULL if there is none
} BookMove;

// Frees its texts.
void book_move_destroy(BookMove *move);

// A copy that shares the move's texts, fit to be stored or exported: its origin loses the folders
// of a full path, which format 2 kept. With `strip` it has no origin and no notes.
BookMove book_move_redacted(const BookMove *move, bool strip);

// Makes it the move of the position's image.
void book_move_turn(BookMove *move, Symmetry symmetry, int size);
// Sets `note` for showing the move in this position. False without memory.
bool book_move_show_notes(BookMove *move, const Position *position);

// Starts zeroed. Owns its moves' texts.
typedef struct {
    BookMove *moves;
    int count;
    int capacity;
} BookEntry;

// Keeps the memory for the next use.
void entry_clear(BookEntry *entry);
void entry_destroy(BookEntry *entry);
// Drops the moves that `keeps` refuses. It may change the others.
void entry_filter(BookEntry *entry, bool keeps(BookMove *move));

// The move that is this one or, by one of the position's `mirrors`, its image; or NULL.
BookMove *entry_find(const BookEntry *entry, const Move *move, unsigned mirrors, int size);

// Adds a copy of the move, or joins it with the one that entry_find() gives: counts add up, the
// more cautious mark stands, notes are joined, and the score of the larger or else the later search
// is kept. Sets `*note_cut` if the notes outgrow their limit.
bool entry_merge(BookEntry *entry, const BookMove *move, unsigned mirrors, int size, bool *note_cut,
                 Error *error);

// Whether its origin shows that its author wrote this image of it.
bool book_move_was_written_as(const BookMove *move, const Move *image);

// Whether the move has anything but counts.
bool book_move_is_annotated(const BookMove *move);

// A record is its moves, one after another.
void book_move_encode(const BookMove *move, Buffer *out);
// Replaces the entry's moves.
bool entry_decode(BookEntry *entry, Bytes in);

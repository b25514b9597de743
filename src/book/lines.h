// The lines that a book holds from one position on, for showing them. A book of one player or
// colour lacks the other side's moves, so the lines take those from its games.
#pragma once

#include "book/store/book.h"
#include "rules/position_map.h"

enum {
    MAX_LINE_PLIES = 400,
    MAX_LINE_MOVES = 100000,
    DEFAULT_LINE_PLIES = 6,
    NO_LINE_MOVE = NOT_IN_MAP
};

typedef struct {
    int plies;       // from 1 to MAX_LINE_PLIES
    int least_games; // leaves out moves with fewer games and nothing else
    bool once;       // a position that comes again, or its mirror image, is not followed again
} LinesWanted;

typedef struct {
    BookMove move;
    Position before;
    int faced;      // for a move that the book lacks: in how many games it led to one that it has
    int ply;        // from 0 at the root
    int end;        // the index after all the moves that follow from this one
    int transposes; // the earlier move whose continuations this one shares, or NO_LINE_MOVE
} LineMove;

// Each move comes before its continuations, and the best first. So the replies to move `i` are
//     for (int reply = i + 1; reply < moves[i].end; reply = moves[reply].end)
// and the root's moves run in the same way from 0 to `count`.
typedef struct {
    LineMove *moves;
    int count, capacity;
} BookLines;

// Goes through the lines in that order without keeping them.
// `enter` hears of each move, whose texts it may take over, and `leave` of the end of its lines.
typedef struct {
    bool (*enter)(LineMove *move, void *context, Error *error);
    void (*leave)(int index, void *context);
    void *context;
} LineVisitor;
bool book_lines_walk(const Book *book, const Position *root, const LinesWanted *wanted,
                     const LineVisitor *visitor, Error *error);

// Call book_lines_destroy() even on failure.
bool book_lines_find(BookLines *lines, const Book *book, const Position *root,
                     const LinesWanted *wanted, Error *error);
// Where a position is its own mirror image, the book has one name for several moves. This turns the
// lines from there to the side on which most of their annotated moves were written, so that the
// points which notes speak of are those shown.
bool book_lines_turn_as_written(BookLines *lines, Error *error);
void book_lines_destroy(BookLines *lines);

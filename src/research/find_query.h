// What `find` looks for, and the search of one game for it.
#pragma once

#include "book/store/book_game.h"
#include "patterns/shape_file.h"
#include "patterns/shape_matcher.h"

// Each list ends with NULL, and starts with "any", so that a zeroed option narrows nothing.
typedef enum { FIND_ANY_COLOUR, FIND_WHITE, FIND_BLACK } FindColour;
extern const char *const FIND_COLOUR_NAMES[];
typedef enum { FIND_ANY_PHASE, FIND_LAYOUT, FIND_BATTLE } FindPhase;
extern const char *const FIND_PHASE_NAMES[];
typedef enum {
    FIND_ANY_RESULT,
    FIND_WHITE_WON,
    FIND_BLACK_WON,
    FIND_DRAWN,
    FIND_UNKNOWN,
    FIND_HOLDER_WON,
    FIND_HOLDER_LOST
} FindResult;
extern const char *const FIND_RESULT_NAMES[];

// Exactly one of `shape`, `pattern` and `position` is needed. The rest may stay zeroed.
typedef struct {
    const char *shape; // rows or a name
    ShapeSet names;
    const char *at; // its top left point
    bool anywhere;  // `at` is only where the shape is shown
    int pattern;
    const Position *position;

    const char *player; // the holder's name
    int colour;         // a FindColour, the holder's
    int result;         // a FindResult
    int phase;          // a FindPhase
} FindOptions;

typedef enum { TARGET_SHAPE, TARGET_PATTERN, TARGET_POSITION } FindTarget;

// Too large for the stack.
typedef struct {
    FindTarget target;
    DrawnShape shape; // for every target; in a position, X is the side to move
    Point shown_at;   // its top left point, on the board on which continuations are given
    Position position;
    Buffer player;
    FindColour colour;
    FindResult result;
    FindPhase phase;
    ShapeMatcher matchers[BOARD_SIZES];
} FindQuery;

// `query` must start zeroed. On failure there is nothing to destroy.
bool find_query_init(FindQuery *query, const FindOptions *options, Error *error);
void find_query_destroy(FindQuery *query);

// Whether it could be found on a board of this size.
bool find_query_fits(const FindQuery *query, int size);

// The first time that a game has what is looked for.
typedef struct {
    int ply;     // how many moves had been made
    Colour side; // the holder
    Move next;   // as the game has it; MOVE_NONE at its end
    Colour mover;
    ShapePlace place;
    // The next move as the query is drawn. After a position it is the whole move. After a shape it
    // is a placement where the stone lands, or MOVE_NONE if that is not beside a shape that floats.
    Move continuation;
} FindMatch;

// Looks through all the moves of a game that has been read but not played.
bool find_in_game(const FindQuery *query, const BookGame *game, FindMatch *match);

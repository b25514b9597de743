// A move being put together click by click: first the stone, then its target. The search splits a
// move otherwise (rules/choice.h), and takes the target of a flight before its stone.
#pragma once

#include "rules/legality.h"
#include "rules/movegen.h"

typedef enum {
    CLICK_PLACE,
    CLICK_SELECT,
    CLICK_STEP,
    CLICK_JUMP,
    CLICK_FLY,
    CLICK_STOP,
    CLICK_REMOVE,
    CLICK_ANY // whichever is legal on the point; a jump rather than a flight
} ClickKind;

// By ClickKind, up to a NULL for CLICK_ANY.
extern const char *const CLICK_NAMES[];

typedef struct {
    ClickKind kind;
    Point point;
} Click;

// Every point once, and four that a flyer can both jump and fly to.
typedef struct {
    int count;
    Click items[MAX_BOARD_SIZE * MAX_BOARD_SIZE + DIRECTION_COUNT];
} ClickList;

typedef struct {
    Position start;
    Position position; // with the move so far made
    Move move;         // MOVE_NONE until a stone has been placed or moved
    Point selected;    // the stone picked up before that, or NO_POINT
} MoveDraft;

void move_draft_init(MoveDraft *draft, const Position *start);
// Starts with a legal path whose removals are not all given.
void move_draft_init_partial(MoveDraft *draft, const Position *start, const Move *move);

void move_draft_list_clicks(const MoveDraft *draft, ClickList *list);

// False, with nothing changed, unless the click is in that list.
bool move_draft_click(MoveDraft *draft, Click click);

// The move that a refused click was probably meant to make, for move_judge() to explain.
Move move_draft_attempt(const MoveDraft *draft, Point point);

static inline bool move_draft_is_complete(const MoveDraft *draft) {
    return draft->move.kind != MOVE_NONE && draft->position.turn.stage == STAGE_START;
}

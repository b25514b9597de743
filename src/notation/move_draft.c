#include "notation/move_draft.h"

const char *const CLICK_NAMES[] = {"place", "select", "step",   "jump",
                                   "fly",   "stop",   "remove", NULL};

void move_draft_init(MoveDraft *draft, const Position *start) {
    *draft = (MoveDraft){.start = *start, .position = *start, .selected = NO_POINT};
}

static void take(MoveDraft *draft, Choice choice) {
    move_take_choice(&draft->move, &draft->position, choice);
    draft->selected = NO_POINT;
}

static void add(ClickList *list, ClickKind kind, Point point) {
    list->items[list->count++] = (Click){kind, point};
}

// Before a stone has moved: the stones that can, and where the selected one can go.
static void list_first_clicks(const MoveDraft *draft, const ChoiceList *choices, ClickList *list) {
    Bitboard movers = BITBOARD_EMPTY;
    for (int i = 0; i < choices->count; i++) {
        Point from = choice_from(choices->items[i]), to = choice_to(choices->items[i]);
        bool flight = from == to;
        movers |= flight ? position_own(&draft->position) : bitboard_of(from);
        if (draft->selected == NO_POINT || (!flight && from != draft->selected))
            continue;
        if (choice_is_hop(choices->items[i]))
            add(list, CLICK_JUMP, to);
        else
            add(list, point_is_step(draft->selected, to) ? CLICK_STEP : CLICK_FLY, to);
    }
    FOR_EACH_POINT (point, movers)
        add(list, CLICK_SELECT, point);
}

void move_draft_list_clicks(const MoveDraft *draft, ClickList *list) {
    const Position *position = &draft->position;
    ChoiceList choices;
    choices_generate(position, &choices);
    list->count = 0;
    if (position->phase == PHASE_BATTLE && position->turn.stage == STAGE_START) {
        list_first_clicks(draft, &choices, list);
        return;
    }
    for (int i = 0; i < choices.count; i++) {
        Choice choice = choices.items[i];
        if (position->turn.stage == STAGE_CHAIN)
            add(list, choice_is_hop(choice) ? CLICK_JUMP : CLICK_STOP, choice_to(choice));
        else
            add(list, position->phase == PHASE_LAYOUT ? CLICK_PLACE : CLICK_REMOVE,
                choice_to(choice));
    }
}

// The kind of the legal click that matches, or CLICK_ANY if there is none.
static ClickKind legal_kind(const MoveDraft *draft, Click click) {
    ClickList list;
    move_draft_list_clicks(draft, &list);
    ClickKind found = CLICK_ANY;
    for (int i = 0; i < list.count; i++) {
        Click item = list.items[i];
        bool fits = click.kind == CLICK_ANY || click.kind == item.kind;
        if (item.point == click.point && fits && item.kind < found)
            found = item.kind;
    }
    return found;
}

bool move_draft_click(MoveDraft *draft, Click click) {
    ClickKind kind = legal_kind(draft, click);
    Point stone = draft->move.kind == MOVE_NONE ? draft->selected : move_to(&draft->move);
    bool slides = kind == CLICK_STEP || kind == CLICK_FLY;
    if (kind == CLICK_ANY)
        return false;
    if (kind == CLICK_SELECT) {
        draft->selected = click.point == stone ? NO_POINT : click.point;
    } else if (slides && position_flies(&draft->start, draft->start.side)) {
        take(draft, choice_at(click.point));
        take(draft, choice_at(stone));
    } else if (slides || kind == CLICK_JUMP) {
        take(draft, choice_between(stone, click.point));
    } else {
        take(draft, choice_at(click.point));
    }
    return true;
}

void move_draft_init_partial(MoveDraft *draft, const Position *start, const Move *move) {
    move_draft_init(draft, start);
    draft->selected = move_from(move);
    for (int i = 1; i < move->path_length; i++)
        if (move->kind == MOVE_JUMP)
            move_draft_click(draft, (Click){CLICK_JUMP, move->path[i]});
        else if (!move_draft_click(draft, (Click){CLICK_FLY, move->path[i]}))
            move_draft_click(draft, (Click){CLICK_STEP, move->path[i]});
    if (draft->position.turn.stage == STAGE_CHAIN)
        move_draft_click(draft, (Click){CLICK_STOP, move_to(move)});
    for (int i = 0; i < move->removal_count; i++)
        move_draft_click(draft, (Click){CLICK_REMOVE, move->removals[i]});
}

Move move_draft_attempt(const MoveDraft *draft, Point point) {
    Move move = draft->move;
    if (draft->start.phase == PHASE_LAYOUT)
        return move_placement(point);
    if (draft->position.turn.stage == STAGE_REMOVAL) {
        move_add_removal(&move, point);
    } else if (draft->position.turn.stage == STAGE_CHAIN) {
        if (point != move_to(&move))
            move_add_point(&move, point);
    } else {
        Point from = draft->selected == NO_POINT ? point : draft->selected;
        move.kind = point_is_hop(from, point) ? MOVE_JUMP : MOVE_SLIDE;
        move_add_point(&move, from);
        move_add_point(&move, point);
    }
    return move;
}

#include "notation/move_entry.h"

#include "notation/chains.h"
#include "notation/move_scanner.h"

// A scanned line, as the search for its move needs it.
typedef struct {
    NotationStyle style;
    bool labelled; // as in a record, which gives every landing point: "B9:" or "25,"
    Move path;     // the points given, of no kind yet
    bool crossed;
    Bitboard jumped;
    Bitboard removals; // `amdo` lists the jumped stones among these
} TypedMove;

static MoveEntry entry_of_status(EntryStatus status) {
    return (MoveEntry){.status = status};
}

MoveEntry move_entry_of_move(const Position *position, const Move *move) {
    MoveEntry entry = {ENTRY_ILLEGAL, *move, .verdict = move_judge(position, move, NULL)};
    if (entry.verdict.fault == FAULT_NONE)
        entry.status = ENTRY_COMPLETE;
    else if (entry.verdict.fault == FAULT_REMOVAL_COUNT && move->removal_count < entry.verdict.owed)
        entry.status = ENTRY_OWES;
    return entry;
}

static bool add_removals(Move *move, const Bitboard *removals) {
    FOR_EACH_POINT (point, *removals)
        if (!move_add_removal(move, point))
            return false;
    return true;
}

static Move typed_as(const TypedMove *typed, MoveKind kind) {
    Move move = typed->path;
    move.kind = kind;
    return move;
}

// Gives a path the removals that were typed with it.
static MoveEntry finish(const Position *position, const TypedMove *typed, Move move) {
    Bitboard removals = typed->removals;
    if (notation_is_hex(typed->style))
        removals &= ~chain_jumped(&move);
    return add_removals(&move, &removals) ? move_entry_of_move(position, &move)
                                          : entry_of_status(ENTRY_UNREADABLE);
}

static bool path_is_legal(const Position *position, const Move *move) {
    MoveFault fault = move_judge(position, move, NULL).fault;
    return fault == FAULT_NONE || fault == FAULT_REMOVAL_COUNT;
}

// Whether each point is one hop from the last.
static bool is_hop_by_hop(const Move *points) {
    for (int i = 1; i < points->path_length; i++)
        if (!point_is_hop(points->path[i - 1], points->path[i]))
            return false;
    return true;
}

// Whether the text can mean a step or a flight.
static bool could_slide(const TypedMove *typed) {
    return typed->path.path_length == 2 && !typed->crossed && !bitboard_any(typed->jumped);
}

// Whether the text spells out a whole chain, so that no longer one through its points is meant.
static bool spells_chain(const Position *position, const TypedMove *typed) {
    Move chain = typed_as(typed, MOVE_JUMP);
    if (!is_hop_by_hop(&chain))
        return false;
    if (bitboard_any(typed->jumped))
        return bitboard_equal(typed->jumped, chain_jumped(&chain));
    if (could_slide(typed) && position_flies(position, position->side))
        return false;
    if (typed->labelled)
        return true;
    return !could_slide(typed) && (path_is_legal(position, &chain) ||
                                   move_judge(position, &chain, NULL).fault == FAULT_SINGLE_JUMP);
}

// Only the number of stones listed tells an `amdo` jump from a flight over the same stone.
static bool lists_amdo_chain(const Position *position, const TypedMove *typed) {
    Move chain = typed_as(typed, MOVE_JUMP);
    return notation_is_hex(typed->style) && is_hop_by_hop(&chain) &&
           !bitboard_any(chain_jumped(&chain) & ~typed->removals) &&
           finish(position, typed, chain).status == ENTRY_COMPLETE;
}

static void find_chains(Chains *chains, const Position *position, const TypedMove *typed) {
    Bitboard may_jump = bitboard_any(typed->jumped) ? typed->jumped : ~BITBOARD_EMPTY;
    chains_find(chains, position, &typed->path, &typed->jumped, &may_jump);
}

// Says what is wrong with the move that was most likely meant.
static MoveEntry diagnose(const Position *position, const TypedMove *typed) {
    Move chain = typed_as(typed, MOVE_JUMP), slide = typed_as(typed, MOVE_SLIDE);
    MoveEntry entry = move_entry_of_move(position, &chain);
    if (entry.verdict.fault == FAULT_OFF_BOARD || entry.verdict.fault == FAULT_NOT_OWN_STONE)
        return entry;
    if (could_slide(typed) && (!is_hop_by_hop(&chain) || position_flies(position, position->side)))
        return move_entry_of_move(position, &slide);
    if (is_hop_by_hop(&chain) && !path_is_legal(position, &chain))
        return entry;
    return entry_of_status(bitboard_any(typed->jumped) ? ENTRY_WRONG_JUMPED : ENTRY_NO_CHAIN);
}

// Keeps the chains that the typed removals suit. If none does, all stay, to be asked about.
static MoveEntry choose(const Position *position, const TypedMove *typed, const Chains *chains) {
    MoveEntry entry = {.status = ENTRY_AMBIGUOUS, .more_candidates = chains->more};
    for (int pass = 0; pass < 2 && !entry.candidate_count; pass++) {
        for (int i = 0; i < chains->count; i++) {
            MoveEntry chain = finish(position, typed, chains->items[i]);
            if (chain.status == ENTRY_UNREADABLE)
                continue;
            if (pass || chain.status != ENTRY_ILLEGAL)
                entry.candidates[entry.candidate_count++] = chain.move;
        }
    }
    if (entry.candidate_count > 1)
        return entry;
    if (chains->more)
        return entry_of_status(ENTRY_TOO_VAGUE);
    return entry.candidate_count ? move_entry_of_move(position, &entry.candidates[0])
                                 : entry_of_status(ENTRY_UNREADABLE);
}

static MoveEntry read_battle_move(const Position *position, const TypedMove *typed, bool dashed) {
    if (lists_amdo_chain(position, typed) || spells_chain(position, typed))
        return finish(position, typed, typed_as(typed, MOVE_JUMP));
    Chains chains = {0};
    Move slide = typed_as(typed, MOVE_SLIDE);
    bool slides = could_slide(typed) && path_is_legal(position, &slide);
    if (slides)
        chains.items[chains.count++] = slide;
    if (bitboard_has(position_own(position), move_from(&slide)))
        find_chains(&chains, position, typed);
    // In every notation, a flyer's "a1-c1" is a flight.
    if (slides && (dashed || typed->labelled)) {
        MoveEntry entry = finish(position, typed, slide);
        entry.jump_also_fits = chains.count > 1;
        return entry;
    }
    return chains.count || chains.more ? choose(position, typed, &chains)
                                       : diagnose(position, typed);
}

MoveEntry move_entry_read(const Position *position, Notation notation, const char *text) {
    ScannedMove scanned;
    bool labelled;
    if (!move_scan_typed(text, notation, position->rules.size, &scanned, &labelled) ||
        scanned.path.count > MAX_PATH_POINTS)
        return entry_of_status(ENTRY_UNREADABLE);
    TypedMove typed = {scanned.style, labelled, .crossed = scanned.crossed,
                       .jumped = point_list_set(&scanned.jumped),
                       .removals = point_list_set(&scanned.removed)};
    for (int i = 0; i < scanned.path.count; i++)
        move_add_point(&typed.path, scanned.path.points[i]);
    bool battle = position->phase == PHASE_BATTLE, single = typed.path.path_length == 1;
    if (battle && single && typed.labelled &&
        bitboard_has(position_centres(position), move_to(&typed.path)))
        return entry_of_status(ENTRY_CENTRE_LIFT);
    if (scanned.path.colours & 1U << colour_other(position->side))
        return entry_of_status(ENTRY_WRONG_SIDE);
    if (battle && !single)
        return read_battle_move(position, &typed, scanned.dashed);
    bool places = single && !bitboard_any(typed.jumped);
    return finish(position, &typed, typed_as(&typed, places ? MOVE_PLACE : MOVE_SLIDE));
}

MoveEntry move_entry_add_removals(const Position *position, Notation notation, const Move *move,
                                  const char *text) {
    Bitboard removals;
    Move fuller = *move;
    if (!move_scan_typed_points(text, notation, position->rules.size, &removals) ||
        !add_removals(&fuller, &removals))
        return entry_of_status(ENTRY_UNREADABLE);
    return move_entry_of_move(position, &fuller);
}

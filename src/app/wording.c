#include "app/wording.h"

#include "engine/highlights.h"
#include "engine/level.h"
#include "rules/symmetry.h"

#include <stdlib.h>

const char *wording_side(Colour colour) {
    return colour == WHITE ? tr("White") : tr("Black");
}

const char *wording_level(int level) {
    static const char *const NAMES[] = {N_("beginner"), N_("novice"), N_("club"),
                                        N_("strong"),   N_("expert"), N_("full")};
    return tr(NAMES[level - LEVEL_BEGINNER]);
}

static const char *stone_name(Colour colour) {
    return colour == WHITE ? tr("white stone") : tr("black stone");
}

// The faults that concern the move as a whole.
static void add_general_fault(Buffer *out, Notation notation, const Position *position,
                              const MoveEntry *entry) {
    const char *mover = wording_side(position->side);
    int size = position->rules.size, owed = entry->verdict.owed;
    switch (entry->verdict.fault) {
    case FAULT_MUST_PLACE:
        buffer_printf(out, tr("The layout is not over: %s must place a stone, so give one point."),
                      mover);
        break;
    case FAULT_MUST_MOVE:
        buffer_printf(
            out, tr("The layout is over: %s must move a stone, so give its start and end."), mover);
        break;
    case FAULT_CENTRE_FIRST:
        buffer_printf(out, tr("The first two stones go on the centre points, %s and %s."),
                      notation_point(notation, size, point_centre(size, 0), position->side).text,
                      notation_point(notation, size, point_centre(size, 1), position->side).text);
        break;
    case FAULT_SINGLE_JUMP:
        buffer_printf(out,
                      tr("A single jump is banned now that a side has %d stones or fewer: a chain "
                         "needs two hops or more."),
                      position->rules.fly_at);
        break;
    case FAULT_REMOVAL_COUNT:
        if (owed)
            buffer_printf(out, tr("This move removes %d, not %d."), owed,
                          entry->move.removal_count);
        else
            buffer_add_text(out, tr("This move closes no square, so it removes nothing."));
        break;
    default:
        buffer_add_text(out, tr("The game is over."));
    }
}

// Says why a move is illegal, at the point that is to blame if there is one.
static void add_fault(Buffer *out, Notation notation, const Position *position,
                      const MoveEntry *entry) {
    if (entry->verdict.point == NO_POINT || entry->verdict.fault == FAULT_CENTRE_FIRST) {
        add_general_fault(out, notation, position, entry);
        return;
    }
    PointText name = notation_point(notation, position->rules.size, entry->verdict.point,
                                    position_colour_at(position, entry->verdict.point));
    const char *point = name.text, *enemy = stone_name(colour_other(position->side));
    switch (entry->verdict.fault) {
    case FAULT_OFF_BOARD:
        buffer_printf(out, tr("%s is off the board."), point);
        break;
    case FAULT_OCCUPIED:
        buffer_printf(out, tr("%s is not empty."), point);
        break;
    case FAULT_NOT_OWN_STONE:
        buffer_printf(out, tr("%s has no %s to move."), point, stone_name(position->side));
        break;
    case FAULT_CANNOT_FLY:
        buffer_printf(out, tr("No step or jump leads to %s, and %s has too many stones to fly."),
                      point, wording_side(position->side));
        break;
    case FAULT_CROOKED_HOP:
        buffer_printf(out, tr("The hop to %s is not two points in a straight line."), point);
        break;
    case FAULT_NOTHING_TO_JUMP:
        buffer_printf(out, tr("%s has no %s to jump."), point, enemy);
        break;
    default:
        buffer_printf(out, tr("%s has no %s to remove."), point, enemy);
    }
}

static const char *const ENTRY_SENTENCES[] = {
    [ENTRY_AMBIGUOUS] = N_("More than one move fits. Which was it?"),
    [ENTRY_UNREADABLE] = N_("That is not a move."),
    [ENTRY_NO_CHAIN] = N_("No chain of jumps joins these points."),
    [ENTRY_WRONG_JUMPED] = N_("No chain along these points jumps just the stones listed."),
    [ENTRY_TOO_VAGUE] = N_("There are too many chains here: give more of the landing points."),
    [ENTRY_CENTRE_LIFT] =
        N_("The centre stones come off by themselves; there is nothing to enter."),
};

void wording_add_entry(Buffer *out, Notation notation, const Position *position,
                       const MoveEntry *entry) {
    int left = entry->verdict.owed - entry->move.removal_count;
    const char *enemy = stone_name(colour_other(position->side));
    FilledLines lines = {0};
    if (entry->status == ENTRY_OWES)
        filled_lines_find(&lines, position, position->side, &entry->move);
    if (entry->status == ENTRY_ILLEGAL)
        add_fault(out, notation, position, entry);
    else if (entry->status == ENTRY_WRONG_SIDE)
        buffer_printf(out, tr("That is the other side's move: %s is to move."),
                      wording_side(position->side));
    else if (lines.count && left == 1)
        buffer_printf(out, tr("It fills a line. Which %s comes off?"), enemy);
    else if (lines.count)
        buffer_printf(out, tr("It fills a line. Which %d %ss come off?"), left, enemy);
    else if (entry->status == ENTRY_OWES && left == 1)
        buffer_printf(out, tr("It closes a square. Which %s comes off?"), enemy);
    else if (entry->status == ENTRY_OWES)
        buffer_printf(out, tr("It closes %d squares. Which %d %ss come off?"), entry->verdict.owed,
                      left, enemy);
    else if (entry->status != ENTRY_COMPLETE)
        buffer_add_text(out, tr(ENTRY_SENTENCES[entry->status]));
}

void wording_add_row_hint(Buffer *out, Notation notation, int size, const MoveEntry *entry) {
    bool off_board = entry->status == ENTRY_ILLEGAL && entry->verdict.fault == FAULT_OFF_BOARD;
    if (entry->status != ENTRY_UNREADABLE && !off_board)
        return;
    if (notation.style == NOTATION_AMDO)
        buffer_printf(out, tr(" In Amdo notation the rows run from 0 to %X."), (unsigned)size - 1);
    else if (notation.style == NOTATION_HEX)
        buffer_printf(out, tr(" In hex notation the rows run from 1 to %X."), (unsigned)size);
}

void wording_add_outcome(Buffer *out, const Rules *rules, Outcome outcome) {
    Colour winner = outcome.result == RESULT_WHITE_WINS ? WHITE : BLACK;
    const char *won = wording_side(winner);
    const char *lost = wording_side(colour_other(winner));
    if (outcome.result == RESULT_NONE)
        return;
    if (outcome.ending == ENDING_STONES)
        buffer_printf(out, tr("%s wins: %s has fewer than %d stones."), won, lost,
                      rules->lose_below);
    else if (outcome.ending == ENDING_DALIANS)
        buffer_printf(out, tr("%s wins by dalians, as %s has none."), won, lost);
    else if (outcome.ending == ENDING_BLOCKED)
        buffer_printf(out, tr("%s wins: %s has no move."), won, lost);
    else if (outcome.ending == ENDING_REPETITION)
        buffer_printf(out, tr("Draw: the position has come %d times."), rules->repetition_draw);
    else if (outcome.ending == ENDING_QUIET)
        buffer_printf(out, tr("Draw: %d plies without a capture."), rules->quiet_draw);
    else if (outcome.result == RESULT_DRAW)
        buffer_add_text(out, tr("Draw, by agreement or ruling."));
    else
        buffer_printf(out, tr("%s wins, by resignation or ruling."), won);
}

void wording_add_score(Buffer *out, const SearchLine *line) {
    int score = line->score;
    if (!score_is_decided(score))
        buffer_printf(out, tr("%+.2f (%.0f%%)"), score / 100.0, 100 * line->win_chance);
    else if (score > 0)
        buffer_printf(out, tr("wins in %d"), score_moves_to_end(score));
    else
        buffer_printf(out, tr("loses in %d"), -score_moves_to_end(score));
}

void wording_add_mirrors(Buffer *out, const Position *position, const Move *move) {
    Move images[SYMMETRY_COUNT];
    for (int i = 0, count = move_mirror_images(position, move, images); i < count; i++)
        buffer_printf(out, " = %s", move_text(&images[i]).text);
}

static void add_pair(Buffer *out, Notation notation, int size, Colour side, Point from, Point to) {
    buffer_printf(out, "%s-%s", notation_point(notation, size, from, side).text,
                  notation_point(notation, size, to, side).text);
}

void wording_add_filled_lines(Buffer *out, Notation notation, const Position *before,
                              const Move *move) {
    FilledLines lines;
    filled_lines_find(&lines, before, before->side, move);
    for (int i = 0; i < lines.count; i++) {
        buffer_add_text(out, i ? " " : "");
        add_pair(out, notation, before->rules.size, before->side, lines.ends[i][0],
                 lines.ends[i][1]);
    }
}

void wording_add_dalians(Buffer *out, Notation notation, const Position *position) {
    DalianLead lead;
    dalian_lead_find(&lead, position);
    Buffer list = {0};
    for (int i = 0; i < lead.count; i++) {
        buffer_add_text(&list, i ? ", " : "");
        add_pair(&list, notation, position->rules.size, lead.side, lead.items[i].stone,
                 lead.items[i].gate);
    }
    const char *side = wording_side(lead.side), *shuttles = buffer_text(&list);
    if (lead.state == LEAD_FOR_REFEREE)
        buffer_printf(out, tr("%s has two dalians (%s): a referee may stop the game."), side,
                      shuttles);
    else if (lead.state == LEAD_THREATENS)
        buffer_printf(out, tr("%s wins by dalians (%s) unless this move stops it."), side,
                      shuttles);
    else if (lead.state == LEAD_WINS)
        buffer_printf(out, tr("The dalians that counted: %s"), shuttles);
    buffer_destroy(&list);
}

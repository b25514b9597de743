#include "rules/naive.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const int STEPS[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

typedef struct {
    NaiveVisitor *visit;
    void *context;
    int least_hops;
    char text[NAIVE_TEXT_SIZE];
} Walk;

static char other(char side) {
    return side == 'w' ? 'b' : 'w';
}

static bool holds(const Naive *board, int x, int y, char what) {
    int size = board->rules.size;
    return x >= 0 && y >= 0 && x < size && y < size && board->at[x][y] == what;
}

static int count(const Naive *board, char what) {
    int total = 0;
    for (int x = 0; x < board->rules.size; x++)
        for (int y = 0; y < board->rules.size; y++)
            total += board->at[x][y] == what;
    return total;
}

// Writes a point at `length`, and returns the new length.
static int write_point(Walk *walk, int length, const char *joint, int x, int y) {
    char *end = stpcpy(walk->text + length, joint);
    *end++ = (char)('a' + x);
    if (y >= 9)
        *end++ = '1';
    *end++ = (char)('0' + (y + 1) % 10);
    *end = '\0';
    return (int)(end - walk->text);
}

Naive naive_from_fen(const Rules *rules, const char *fen) {
    Naive board = {.rules = *rules};
    memset(board.at, '.', sizeof board.at);
    for (int x = 0, y = rules->size - 1; *fen != ' ';) {
        if (*fen == '/') {
            x = 0, y--, fen++;
        } else if (*fen == 'w' || *fen == 'b') {
            board.at[x++][y] = *fen++;
        } else {
            char *end;
            x += (int)strtol(fen, &end, 10);
            fen = end;
        }
    }
    board.side = fen[1];
    board.layout = fen[3] == 'l';
    board.quiet = (int)strtol(strrchr(fen, ' '), NULL, 10);
    return board;
}

NaiveText naive_fen(const Naive *board) {
    NaiveText fen;
    char *end = fen.text;
    for (int y = board->rules.size - 1; y >= 0; y--) {
        for (int x = 0; x < board->rules.size;) {
            int gap = 0;
            while (holds(board, x, y, '.'))
                x++, gap++;
            end += gap ? sprintf(end, "%d", gap) : sprintf(end, "%c", board->at[x++][y]);
        }
        *end++ = y ? '/' : ' ';
    }
    sprintf(end, "%c %s %d", board->side, board->layout ? "layout" : "battle", board->quiet);
    return fen;
}

static void place(Walk *walk, const Naive *board, int x, int y) {
    int size = board->rules.size, half = size / 2, empty = count(board, '.');
    if (size * size - empty < 2 && !(x == y && (x == half || x == half - 1)))
        return;
    Naive after = *board;
    after.at[x][y] = board->side;
    after.side = other(board->side);
    if (empty == 1) {
        after.at[half][half] = after.at[half - 1][half - 1] = '.';
        after.layout = false;
        after.side = 'b';
    }
    write_point(walk, 0, "", x, y);
    walk->visit(walk->text, &after, 0, walk->context);
}

// `lifted` is the board without the moving stone.
static void land(Walk *walk, const Naive *lifted, int x, int y, bool captured) {
    char own = lifted->side;
    int squares = 0;
    for (int dx = -1; dx <= 1; dx += 2)
        for (int dy = -1; dy <= 1; dy += 2)
            squares += holds(lifted, x + dx, y, own) && holds(lifted, x, y + dy, own) &&
                       holds(lifted, x + dx, y + dy, own);
    int in_row = 1, in_column = 1, size = lifted->rules.size;
    for (int i = 0; i < size; i++) {
        in_row += holds(lifted, i, y, own);
        in_column += holds(lifted, x, i, own);
    }
    int owed = squares + lifted->rules.line_capture * ((in_row == size) + (in_column == size));
    while (owed && owed > count(lifted, other(own)))
        owed--;
    Naive after = *lifted;
    after.at[x][y] = own;
    after.side = other(own);
    after.quiet = captured || owed ? 0 : lifted->quiet + 1;
    walk->visit(walk->text, &after, owed, walk->context);
}

static void jump(Walk *walk, const Naive *lifted, int x, int y, int hops, int length) {
    for (int i = 0; i < 4; i++) {
        int dx = STEPS[i][0], dy = STEPS[i][1], to_x = x + 2 * dx, to_y = y + 2 * dy;
        if (!holds(lifted, x + dx, y + dy, other(lifted->side)) || !holds(lifted, to_x, to_y, '.'))
            continue;
        Naive next = *lifted;
        next.at[x + dx][y + dy] = '.';
        int longer = write_point(walk, length, "x", to_x, to_y);
        if (hops + 1 >= walk->least_hops)
            land(walk, &next, to_x, to_y, true);
        jump(walk, &next, to_x, to_y, hops + 1, longer);
    }
}

static void move_stone(Walk *walk, const Naive *board, int x, int y, bool flies) {
    Naive lifted = *board;
    lifted.at[x][y] = '.';
    int length = write_point(walk, 0, "", x, y);
    for (int to_x = 0; to_x < board->rules.size; to_x++)
        for (int to_y = 0; to_y < board->rules.size; to_y++)
            if ((flies || abs(to_x - x) + abs(to_y - y) == 1) && board->at[to_x][to_y] == '.') {
                write_point(walk, length, "-", to_x, to_y);
                land(walk, &lifted, to_x, to_y, false);
            }
    jump(walk, &lifted, x, y, 0, length);
}

// Takes the three other corners of a cell off the board, if they are all this side's.
static bool take_corners(Naive *board, char side, int x, int y, int cell) {
    int far_x = x + (cell & 1 ? 1 : -1), far_y = y + (cell & 2 ? 1 : -1);
    if (!holds(board, far_x, y, side) || !holds(board, x, far_y, side) ||
        !holds(board, far_x, far_y, side))
        return false;
    board->at[far_x][y] = board->at[x][far_y] = board->at[far_x][far_y] = '#';
    return true;
}

// Each dalian that is found is struck out, so that the next shares no point with it.
static bool has_dalians(const Naive *board, char side, int wanted) {
    int size = board->rules.size;
    for (int i = 0; wanted && i < size * size * 4; i++) {
        int x = i / 4 / size, y = i / 4 % size;
        int gate_x = x + STEPS[i % 4][0], gate_y = y + STEPS[i % 4][1];
        if (!holds(board, x, y, side) || !holds(board, gate_x, gate_y, '.'))
            continue;
        for (int cells = 0; cells < 16; cells++) {
            Naive rest = *board;
            rest.at[x][y] = rest.at[gate_x][gate_y] = '#';
            if (take_corners(&rest, side, x, y, cells / 4) &&
                take_corners(&rest, side, gate_x, gate_y, cells % 4) &&
                has_dalians(&rest, side, wanted - 1))
                return true;
        }
    }
    return !wanted;
}

static bool wins_by_dalians(const Naive *board) {
    return !board->layout && board->rules.dalians_to_win &&
           !has_dalians(board, other(board->side), 1) &&
           has_dalians(board, board->side, board->rules.dalians_to_win);
}

void naive_motions(const Naive *board, NaiveVisitor *visit, void *context) {
    const Rules *rules = &board->rules;
    int own = count(board, board->side), enemy = count(board, other(board->side));
    if (!board->layout && (own < rules->lose_below || enemy < rules->lose_below))
        return;
    if (wins_by_dalians(board))
        return;
    Walk walk = {visit, context, .least_hops = 1};
    if (rules->single_jump_ban == BAN_AGAINST_FLYER && enemy <= rules->fly_at)
        walk.least_hops = 2;
    if (rules->single_jump_ban == BAN_BOTH && (enemy <= rules->fly_at || own <= rules->fly_at))
        walk.least_hops = 2;
    for (int x = 0; x < rules->size; x++)
        for (int y = 0; y < rules->size; y++)
            if (board->layout && board->at[x][y] == '.')
                place(&walk, board, x, y);
            else if (!board->layout && board->at[x][y] == board->side)
                move_stone(&walk, board, x, y, own <= rules->fly_at);
}

// Taking points in the order of their text gives each set once.
static void remove_stones(Walk *walk, const Naive *board, int owed, int first, int length) {
    if (!owed) {
        walk->visit(walk->text, board, 0, walk->context);
        return;
    }
    int size = board->rules.size;
    for (int i = first; i < size * size; i++) {
        int x = i / size, y = i % size;
        if (board->at[x][y] != board->side)
            continue;
        Naive next = *board;
        next.at[x][y] = '.';
        remove_stones(walk, &next, owed - 1, i + 1, write_point(walk, length, "/", x, y));
    }
}

static void add_removals(const char *move, const Naive *after, int owed, void *context) {
    Walk *walk = context;
    remove_stones(walk, after, owed, 0, (int)(stpcpy(walk->text, move) - walk->text));
}

void naive_moves(const Naive *board, NaiveVisitor *visit, void *context) {
    naive_motions(board, add_removals, &(Walk){.visit = visit, .context = context});
}

typedef struct {
    const char *move;
    bool legal;
    Naive after;
} Lookup;

static void try_motion(const char *motion, const Naive *after, int owed, void *context) {
    Lookup *lookup = context;
    size_t length = strlen(motion);
    if (strncmp(lookup->move, motion, length) != 0)
        return;
    Naive next = *after;
    char *rest = (char *)lookup->move + length;
    for (; *rest == '/'; owed--) {
        int x = rest[1] - 'a', y = (int)strtol(rest + 2, &rest, 10) - 1;
        if (!holds(&next, x, y, next.side))
            return;
        next.at[x][y] = '.';
    }
    if (!*rest && !owed) {
        lookup->legal = true;
        lookup->after = next;
    }
}

bool naive_play(Naive *board, const char *move) {
    Lookup lookup = {move, false, *board};
    naive_motions(board, try_motion, &lookup);
    *board = lookup.after;
    return lookup.legal;
}

typedef struct {
    int depth;
    uint64_t total;
} NaiveCount;

static void tally(const char *move, const Naive *after, int owed, void *context) {
    (void)move, (void)owed;
    NaiveCount *sum = context;
    sum->total += naive_perft(after, sum->depth - 1);
}

uint64_t naive_perft(const Naive *board, int depth) {
    if (!depth)
        return 1;
    NaiveCount sum = {depth, 0};
    naive_moves(board, tally, &sum);
    return sum.total;
}

const char *naive_outcome(const Naive *history, int length) {
    const Naive *board = &history[length - 1];
    const Rules *rules = &board->rules;
    if (board->layout)
        return "";
    if (count(board, board->side) < rules->lose_below)
        return board->side == 'w' ? "b stones" : "w stones";
    if (count(board, other(board->side)) < rules->lose_below)
        return board->side == 'w' ? "w stones" : "b stones";
    if (wins_by_dalians(board))
        return board->side == 'w' ? "w dalians" : "b dalians";
    NaiveCount motions = {1, 0};
    naive_motions(board, tally, &motions);
    if (!motions.total)
        return board->side == 'w' ? "b blocked" : "w blocked";
    int occurrences = 0;
    for (int i = 0; i < length; i++)
        occurrences += !history[i].layout && history[i].side == board->side &&
                       memcmp(history[i].at, board->at, sizeof board->at) == 0;
    if (rules->repetition_draw && occurrences >= rules->repetition_draw)
        return "repetition";
    return rules->quiet_draw && board->quiet >= rules->quiet_draw ? "quiet" : "";
}

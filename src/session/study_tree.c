#include "session/study_tree.h"

#include "base/buffer.h"
#include "base/numbers.h"

static RecordMove *fork_head(const Fork *fork) {
    return &fork->line->moves[fork->index];
}

int fork_branch_count(const Fork *fork) {
    return 1 + fork_head(fork)->variation_count;
}

RecordMove *fork_move(const Fork *fork, int branch) {
    RecordMove *head = fork_head(fork);
    return branch ? &head->variations[branch - 1].moves[0] : head;
}

static Fork fork_after(const Fork *fork) {
    if (fork->branch)
        return (Fork){&fork_head(fork)->variations[fork->branch - 1], 1, 0, fork->depth + 1};
    return (Fork){fork->line, fork->index + 1, 0, fork->depth};
}

// Walks the way afresh from the fork at `ply`, which an edit there leaves valid, and then straight
// on. The last fork lies past the end of its line.
static bool retrace(StudyTree *tree, int ply, Error *error) {
    game_rewind(&tree->way, ply);
    bool ok = true;
    for (Fork *fork = &tree->forks[ply]; ok && fork->index < fork->line->count; fork++) {
        ok = game_play(&tree->way, &fork_move(fork, fork->branch)->move, error);
        if (ok)
            fork[1] = fork_after(fork);
    }
    tree->ply = int_min(tree->ply, tree->way.ply_count);
    return ok;
}

// A variation of a variation's first move is just another alternative: list it with the others.
static bool flatten(RecordLine *line, Error *error) {
    for (RecordMove *move = line->moves; move && move < line->moves + line->count; move++)
        for (int v = 0; v < move->variation_count; v++) {
            if (!move->variations[v].count) {
                record_move_remove_variation(move, v--);
                continue;
            }
            RecordMove *first = &move->variations[v].moves[0];
            if (!ARRAY_RESERVE(move->variations, move->variation_capacity,
                               move->variation_count + first->variation_count, error))
                return false;
            for (int i = 0; i < first->variation_count; i++)
                move->variations[move->variation_count++] = first->variations[i];
            first->variation_count = 0;
            if (!flatten(&move->variations[v], error))
                return false;
        }
    return true;
}

bool study_tree_open(StudyTree *tree, Record *record, Error *error) {
    game_destroy(&tree->way);
    game_init(&tree->way, &record->start);
    tree->record = record;
    tree->ply = 0;
    tree->forks[0] = (Fork){.line = &record->main};
    return flatten(&record->main, error) && retrace(tree, 0, error);
}

void study_tree_destroy(StudyTree *tree) {
    game_destroy(&tree->way);
}

Game study_tree_game(const StudyTree *tree) {
    Game game = tree->way;
    game.position = *game_position_at(&tree->way, tree->ply);
    game.ply_count = tree->ply;
    return game;
}

bool study_tree_take_branch(StudyTree *tree, int ply, int branch, Error *error) {
    tree->ply = ply;
    if (tree->forks[ply - 1].branch == branch)
        return true;
    tree->forks[ply - 1].branch = branch;
    return retrace(tree, ply - 1, error);
}

typedef struct {
    int moves;
    int depth;
} Extent;

// Of a line from `index` on, with its variations.
static Extent measure(const RecordLine *line, int index) {
    Extent extent = {line->count - index, 0};
    for (; index < line->count; index++)
        for (int v = 0; v < line->moves[index].variation_count; v++) {
            Extent inner = measure(&line->moves[index].variations[v], 0);
            extent.moves += inner.moves;
            extent.depth = int_max(extent.depth, inner.depth + 1);
        }
    return extent;
}

int study_tree_count_moves(const Record *record) {
    return measure(&record->main, 0).moves;
}

static bool check_depth(int depth, Error *error) {
    return depth <= MAX_VARIATION_DEPTH ||
           error_set(error, "variations may be nested at most %d deep", MAX_VARIATION_DEPTH);
}

static bool add_variation(Fork *fork, const Move *move, Error *error) {
    RecordMove *head = fork_head(fork);
    if (!check_depth(fork->depth + 1, error))
        return false;
    RecordLine line = {0};
    RecordLine *slot =
        record_line_add(&line, move, error) ? record_move_add_variation(head, error) : NULL;
    if (!slot) {
        record_line_truncate(&line, 0);
        return false;
    }
    *slot = line;
    fork->branch = head->variation_count;
    return true;
}

bool study_tree_play(StudyTree *tree, const Move *move, bool *added, Error *error) {
    Fork *fork = &tree->forks[tree->ply];
    bool at_end = fork->index == fork->line->count;
    for (int branch = 0; !at_end && branch < fork_branch_count(fork); branch++)
        if (move_equal(&fork_move(fork, branch)->move, move))
            return study_tree_take_branch(tree, tree->ply + 1, branch, error);

    if (tree->ply == MAX_GAME_PLIES || study_tree_count_moves(tree->record) >= MAX_RECORD_MOVES)
        return error_set(error, "a record may have at most %d plies in a line and %d in all",
                         MAX_GAME_PLIES, MAX_RECORD_MOVES);
    if (at_end ? !record_line_add(fork->line, move, error) : !add_variation(fork, move, error))
        return false;
    *added = true;
    if (!retrace(tree, tree->ply++, error))
        return false;
    Result result = game_outcome(&tree->way).result;
    if (at_end && fork->depth == 0 && result != RESULT_NONE)
        tree->record->result = result;
    return true;
}

// After an edit of the line itself at this fork. A new main line voids the stated result.
static bool follow_line(StudyTree *tree, int ply, Error *error) {
    Fork *fork = &tree->forks[ply];
    fork->branch = 0;
    bool ok = retrace(tree, ply, error);
    if (fork->depth == 0)
        tree->record->result = game_outcome(&tree->way).result;
    return ok;
}

bool study_tree_delete(StudyTree *tree, Error *error) {
    if (tree->ply == 0)
        return error_set(error, "there is no move to delete");
    Fork *fork = &tree->forks[tree->ply - 1];
    if (fork->branch) {
        record_move_remove_variation(fork_head(fork), fork->branch - 1);
        fork->branch = 0;
        return retrace(tree, --tree->ply, error);
    }
    if (fork_branch_count(fork) == 1)
        record_line_truncate(fork->line, fork->index);
    else if (record_line_promote(fork->line, fork->index, 0, error))
        record_move_remove_variation(fork_head(fork), 0);
    else
        return false;
    return follow_line(tree, --tree->ply, error);
}

bool study_tree_promote(StudyTree *tree, Error *error) {
    int ply = tree->ply - 1;
    while (ply >= 0 && !tree->forks[ply].branch)
        ply--;
    if (ply < 0)
        return error_set(error, "this is the main line already");
    const Fork *fork = &tree->forks[ply];
    return check_depth(fork->depth + 1 + measure(fork->line, fork->index + 1).depth, error) &&
           record_line_promote(fork->line, fork->index, fork->branch - 1, error) &&
           follow_line(tree, ply, error);
}

#include "study/study_tree.h"

#include "base/numbers.h"
#include "rules/legality.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

// Rebuilds the line from the fork at `ply`, which an edit there leaves valid, taking no further
// variation. The last fork lies one past the line's end.
static bool replay_from(StudyTree *tree, int ply, Error *error) {
    game_rewind(&tree->line, ply);
    bool ok = true;
    for (Fork *fork = &tree->forks[ply]; ok && fork->index < fork->line->count; fork++) {
        ok = game_play(&tree->line, &fork_move(fork, fork->branch)->move, error);
        if (ok)
            fork[1] = fork_after(fork);
    }
    tree->ply = int_min(tree->ply, tree->line.ply_count);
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
    game_destroy(&tree->line);
    game_init(&tree->line, &record->start);
    tree->record = record;
    tree->ply = 0;
    tree->forks[0] = (Fork){.line = &record->main};
    return flatten(&record->main, error) && replay_from(tree, 0, error);
}

void study_tree_destroy(StudyTree *tree) {
    game_destroy(&tree->line);
}

Game study_tree_game(const StudyTree *tree) {
    Game game = tree->line;
    game.position = *game_position_at(&tree->line, tree->ply);
    game.ply_count = tree->ply;
    return game;
}

bool study_tree_take_branch(StudyTree *tree, int ply, int branch, Error *error) {
    tree->ply = ply;
    if (tree->forks[ply - 1].branch == branch)
        return true;
    tree->forks[ply - 1].branch = branch;
    return replay_from(tree, ply - 1, error);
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

// The branch with the move, or -1. Of several, it is the `preferred` or else the first.
static int find_branch(const Fork *fork, const Move *move, long preferred) {
    int found = -1;
    for (int branch = 0; fork->index < fork->line->count && branch < fork_branch_count(fork);
         branch++)
        if ((found < 0 || branch == preferred) && move_equal(&fork_move(fork, branch)->move, move))
            found = branch;
    return found;
}

const RecordMove *fork_follow(Fork *fork, const Move *move) {
    fork->branch = fork->line ? find_branch(fork, move, 0) : -1;
    const RecordMove *found = fork->branch < 0 ? NULL : fork_move(fork, fork->branch);
    *fork = found ? fork_after(fork) : (Fork){0};
    return found;
}

bool study_tree_play(StudyTree *tree, const Move *move, bool *added, Error *error) {
    Fork *fork = &tree->forks[tree->ply];
    bool at_end = fork->index == fork->line->count;
    int branch = find_branch(fork, move, 0);
    if (branch >= 0)
        return study_tree_take_branch(tree, tree->ply + 1, branch, error);

    if (tree->ply == MAX_GAME_PLIES || measure(&tree->record->main, 0).moves >= MAX_RECORD_MOVES)
        return error_set(error, "a record may have at most %d plies in a line and %d in all",
                         MAX_GAME_PLIES, MAX_RECORD_MOVES);
    if (at_end ? !record_line_add(fork->line, move, error) : !add_variation(fork, move, error))
        return false;
    *added = true;
    if (!replay_from(tree, tree->ply++, error))
        return false;
    // Playing on from a resignation, to show why, must not change who won.
    if (at_end && fork->depth == 0 && tree->record->result == RESULT_NONE)
        tree->record->result = game_outcome(&tree->line).result;
    return true;
}

// Goes on with branch 0, after an edit that changed which move that is.
static bool follow_line(StudyTree *tree, int ply, Error *error) {
    tree->forks[ply].branch = 0;
    return replay_from(tree, ply, error);
}

int study_tree_count_deleted(const StudyTree *tree) {
    if (tree->ply == 0)
        return 0;
    Fork rest = fork_after(&tree->forks[tree->ply - 1]);
    return 1 + measure(rest.line, rest.index).moves;
}

bool study_tree_delete(StudyTree *tree, Error *error) {
    if (tree->ply == 0)
        return error_set(error, "there is no move to delete");
    Fork *fork = &tree->forks[tree->ply - 1];
    if (fork->branch) {
        record_move_remove_variation(fork_head(fork), fork->branch - 1);
        fork->branch = 0;
        return replay_from(tree, --tree->ply, error);
    }
    if (fork_branch_count(fork) == 1)
        record_line_truncate(fork->line, fork->index);
    else if (record_line_promote(fork->line, fork->index, 0, error)) // a variation takes over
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

void study_tree_add_way(const StudyTree *tree, int plies, Buffer *out) {
    for (int ply = 0; ply < plies; ply++) {
        buffer_add_text(out, ply ? " " : "");
        if (tree->forks[ply].branch)
            buffer_printf(out, "%d:", tree->forks[ply].branch);
        buffer_add_text(out, move_text(&tree->line.plies[ply].move).text);
    }
}

// Reads the next word of a way, "a1" or "2:a1", and gives that move's branch at the fork, or -1.
static bool read_step(const char **way, const Fork *fork, Move *move, int *branch, Error *error) {
    char word[2 * MOVE_TEXT_SIZE];
    size_t length = strcspn(*way, " ");
    snprintf(word, sizeof word, "%.*s", (int)length, *way);
    *way += length + strspn(*way + length, " ");
    const char *colon = strchr(word, ':');
    if (!move_parse(move, colon ? colon + 1 : word, error))
        return false;
    *branch = find_branch(fork, move, colon ? strtol(word, NULL, 10) : 0);
    return true;
}

bool study_tree_follow(StudyTree *tree, const char *way, bool add, Error *error) {
    bool ok = true;
    tree->ply = 0;
    for (way += strspn(way, " "); ok && *way;) {
        Position after = *game_position_at(&tree->line, tree->ply);
        Move move;
        int branch;
        if (!read_step(&way, &tree->forks[tree->ply], &move, &branch, error))
            return false;
        if (branch >= 0)
            ok = study_tree_take_branch(tree, tree->ply + 1, branch, error);
        else if (add)
            ok = position_play(&after, &move, error) &&
                 study_tree_play(tree, &move, &(bool){false}, error);
        else
            ok = error_set(error, "the game does not have the move %s", move_text(&move).text);
    }
    return ok;
}

bool study_record_has_way(const Record *record, const char *way) {
    Move move;
    for (Fork fork = {.line = (RecordLine *)&record->main}; *way; fork = fork_after(&fork))
        if (!read_step(&way, &fork, &move, &fork.branch, NULL) || fork.branch < 0)
            return false;
    return true;
}

static RecordMove *last_move(const StudyTree *tree) {
    const Fork *fork = &tree->forks[tree->ply - 1];
    return fork_move(fork, fork->branch);
}

const char *study_tree_note(const StudyTree *tree) {
    const char *note = tree->ply ? last_move(tree)->note : record_tag(tree->record, "note");
    return note ? note : "";
}

bool study_tree_annotate(StudyTree *tree, const Mark *mark, const char *note, Error *error) {
    if (tree->ply == 0 && mark && *mark != MARK_NONE)
        return error_set(error, "there is no move to mark");
    if (tree->ply == 0)
        return !note || record_set_tag(tree->record, "note", note, error);
    if (note && !record_move_set_note(last_move(tree), note, error))
        return false;
    if (mark)
        last_move(tree)->mark = *mark;
    return true;
}

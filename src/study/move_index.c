#include "study/move_index.h"

#include "base/random.h"
#include "rules/legality.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static MoveKey key_between(const Position *before, const Position *after) {
    return (MoveKey)(before->hash.key + (uint32_t)before->rules.size) << 32 | after->hash.lock;
}

typedef struct {
    char text[17];
} MoveKeyText;

static MoveKeyText key_text(MoveKey key) {
    MoveKeyText name;
    snprintf(name.text, sizeof name.text, "%" PRIx64, key);
    return name;
}

const char *move_index_note(const MoveIndex *index, MoveKey key) {
    return index->notes ? json_string_value(json_object_get(index->notes, key_text(key).text))
                        : NULL;
}

// A game may make the same move twice, with a note on each.
static void add_note(MoveIndex *index, MoveKey key, const char *note) {
    const char *earlier = move_index_note(index, key);
    if (!index->notes)
        index->notes = json_object();
    json_object_set_new(index->notes, key_text(key).text,
                        earlier ? json_sprintf("%s\n%s", earlier, note) : json_string(note));
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_VARIATION_DEPTH
static void add_line(MoveIndex *index, const RecordLine *line, Position position) {
    for (int i = 0; i < line->count; i++) {
        const RecordMove *move = &line->moves[i];
        Position before = position;
        position_play(&position, &move->move, NULL);
        MoveKey key = key_between(&before, &position);
        if (ARRAY_RESERVE(index->keys, index->capacity, index->count + 1, NULL))
            index->keys[index->count++] = key;
        Random mixer = random_stream(index->hash + move->mark, key);
        index->hash = random_next(&mixer);
        if (move->note)
            add_note(index, key, move->note);
        for (int v = 0; v < move->variation_count; v++)
            add_line(index, &move->variations[v], before);
    }
}

void move_index_build(MoveIndex *index, const Record *record) {
    move_index_destroy(index);
    add_line(index, &record->main, record->start);
}

void move_index_destroy(MoveIndex *index) {
    free(index->keys);
    json_decref(index->notes);
    *index = (MoveIndex){0};
}

bool move_index_has(const MoveIndex *index, MoveKey key) {
    for (int i = 0; i < index->count; i++)
        if (index->keys[i] == key)
            return true;
    return false;
}

// Looks along the line on show from ply `first`, and then depth first in its variations.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_VARIATION_DEPTH
static bool seek_from(StudyTree *tree, int first, MoveKey key) {
    const Game *line = &tree->line;
    for (tree->ply = first + 1; tree->ply <= line->ply_count; tree->ply++)
        if (key_between(game_position_at(line, tree->ply - 1), game_position_at(line, tree->ply)) ==
            key)
            return true;
    tree->ply = first;
    // A variation's own first fork is its caller's to try. Branch 0 comes last, to restore the
    // line.
    for (int ply = first + (tree->forks[first].branch > 0); ply < line->ply_count; ply++)
        for (int branch = fork_branch_count(&tree->forks[ply]) - 1; branch >= 0; branch--)
            if (study_tree_take_branch(tree, ply + 1, branch, NULL) && branch &&
                seek_from(tree, ply, key))
                return true;
    return false;
}

bool move_index_seek(StudyTree *tree, MoveKey key) {
    return seek_from(tree, 0, key);
}

bool move_images_init(MoveImages *images, const Position *position, const Move *move,
                      Error *error) {
    Position after = *position;
    if (!position_play(&after, move, error))
        return false;
    images->count = symmetry_count(position->phase);
    for (int view = 0; view < images->count; view++) {
        Position from = symmetry_position((Symmetry)view, position),
                 to = symmetry_position((Symmetry)view, &after);
        images->keys[view] = key_between(&from, &to);
    }
    return true;
}

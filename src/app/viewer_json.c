#include "app/viewer_json.h"

#include "app/board_json.h"
#include "base/json_list.h"
#include "notation/move_draft.h"

#include <stdlib.h>
#include <string.h>

static const Notation PLAIN = {0};

typedef struct {
    json_t *nodes, *clicks; // the game's two lists
    json_t *index_of;       // each entry of `clicks`, by its text
} Viewer;

// ---- Which moves are asked for. A fork is given by its `head`, whose variations are the others.

enum {
    GOOD_MARKS = 1 << MARK_GOOD | 1 << MARK_BRILLIANT,
    NEUTRAL_MARKS = 1 << MARK_NONE | 1 << MARK_INTERESTING,
    BAD_MARKS = 1 << MARK_DUBIOUS | 1 << MARK_MISTAKE | 1 << MARK_BLUNDER
};

static unsigned marks_at(const RecordMove *head) {
    unsigned marks = 1U << head->mark;
    for (int i = 0; i < head->variation_count; i++)
        if (head->variations[i].count)
            marks |= marks_at(head->variations[i].moves);
    return marks;
}

// The marks of the right answers at a fork, as bits; 0 if it is no question.
static unsigned answer_marks(const RecordMove *head) {
    unsigned marks = marks_at(head);
    if (marks & GOOD_MARKS)
        return GOOD_MARKS;
    return marks & BAD_MARKS ? marks & NEUTRAL_MARKS : 0;
}

// Whether a move of the fork starts with this path.
static bool fork_has_path(const RecordMove *head, const Move *start) {
    bool found = head->move.path_length >= start->path_length &&
                 memcmp(head->move.path, start->path, start->path_length) == 0;
    for (int i = 0; !found && i < head->variation_count; i++)
        found = head->variations[i].count && fork_has_path(head->variations[i].moves, start);
    return found;
}

// ---- The clicks that make a move, as a tree

// Run-length coded, in the order a1, a2 and so on: how many points are out, in, out...
static json_t *runs_json(Bitboard points, int size) {
    json_t *runs = json_array();
    bool inside = false;
    int length = 0;
    for (int i = 0; i < size * size; i++, length++)
        if (bitboard_has(points, point_at(i / size, i % size)) != inside) {
            json_list_add(&runs, json_integer(length));
            inside = !inside;
            length = 0;
        }
    if (inside)
        json_list_add(&runs, json_integer(length));
    return runs;
}

typedef struct {
    const RecordMove *head;
    int hops_left; // for the stone in hand
    Viewer *viewer;
} ClickWalk;

// The index of an entry. Each is stored once, as most last for many moves.
static json_t *entry_index(Viewer *viewer, json_t *entry) {
    char *key = json_dumps(entry, JSON_COMPACT);
    json_t *index = key ? json_incref(json_object_get(viewer->index_of, key)) : NULL;
    if (key && !index) {
        index = json_integer((json_int_t)json_array_size(viewer->clicks));
        if (json_array_append(viewer->clicks, entry) != 0 ||
            json_object_set(viewer->index_of, key, index) != 0) {
            json_decref(index);
            index = NULL;
        }
    }
    free(key);
    return index;
}

static json_t *clicks_json(ClickWalk *walk, const MoveDraft *draft);

// All about a click but its point.
static json_t *effect_json(ClickWalk *walk, const MoveDraft *before, Click click) {
    json_t *effect = json_pack("{ss}", "kind", CLICK_NAMES[click.kind]);
    int failed = 0;
    if (click.kind == CLICK_REMOVE) { // any of the points will do, in any order
        failed = json_object_set_new(effect, "owed", json_integer(before->position.turn.owed));
    } else {
        MoveDraft after = *before;
        move_draft_click(&after, click);
        bool goes_on = !move_draft_is_complete(&after);
        if (click.kind == CLICK_SELECT) {
            Move stone = move_placement(click.point);
            walk->hops_left =
                fork_has_path(walk->head, &stone) ? MAX_LISTED_HOPS_OF_MOVER : MAX_LISTED_HOPS;
        } else if (click.kind == CLICK_JUMP) {
            Point jumped = move_jumped(&after.move, move_hop_count(&after.move) - 1);
            failed = json_object_set_new(effect, "takes", json_string(point_text(jumped).text));
            goes_on &= walk->hops_left-- > 0 || fork_has_path(walk->head, &after.move);
        }
        if (goes_on)
            failed |= json_object_set_new(effect, "next", clicks_json(walk, &after));
    }
    if (!failed)
        return effect;
    json_decref(effect);
    return NULL;
}

// Clicks with the same effect share an entry, since a flyer has thousands of moves.
static json_t *clicks_json(ClickWalk *walk, const MoveDraft *draft) {
    ClickList clicks;
    move_draft_list_clicks(draft, &clicks);
    uint8_t entry_of[MAX_BOARD_SIZE * MAX_BOARD_SIZE + DIRECTION_COUNT];
    json_t *entries = json_array();
    for (int i = 0; i < clicks.count; i++) {
        entry_of[i] = UINT8_MAX;
        // The viewer goes back to the top of the tree for another stone.
        if (clicks.items[i].kind == CLICK_SELECT && draft->selected != NO_POINT)
            continue;
        json_t *effect = effect_json(walk, draft, clicks.items[i]);
        size_t entry = 0;
        while (entry < json_array_size(entries) &&
               !json_equal(json_array_get(entries, entry), effect))
            entry++;
        entry_of[i] = (uint8_t)entry;
        if (entry == json_array_size(entries))
            json_list_add(&entries, effect);
        else
            json_decref(effect);
    }
    json_t *indexes = entries ? json_array() : NULL;
    for (size_t entry = 0; entry < json_array_size(entries); entry++) {
        Bitboard points = BITBOARD_EMPTY;
        for (int i = 0; i < clicks.count; i++)
            if (entry_of[i] == entry)
                points |= bitboard_of(clicks.items[i].point);
        json_t *effect = json_array_get(entries, entry);
        bool ok = !json_object_set_new(effect, "at", runs_json(points, draft->start.rules.size));
        json_list_add(&indexes, ok ? entry_index(walk->viewer, effect) : NULL);
    }
    json_decref(entries);
    return indexes;
}

static json_t *question_json(Viewer *viewer, const RecordMove *head, const Position *position) {
    MoveDraft draft;
    move_draft_init(&draft, position);
    return json_pack("{sb so}", "flies", position_flies(position, position->side), "clicks",
                     clicks_json(&(ClickWalk){.head = head, .viewer = viewer}, &draft));
}

// ---- The tree of moves, as a list

// The mirror images of a right answer are right too.
static json_t *mirrors_json(const Position *position, const Move *move) {
    Move images[SYMMETRY_COUNT];
    json_t *mirrors = json_array();
    for (int i = 0, count = move_mirror_images(position, move, images); i < count; i++)
        json_list_add(&mirrors, move_json(PLAIN, position, &images[i]));
    return mirrors;
}

// Takes over `node` and `more`, and leaves out the empty lists and texts.
static bool add_node(json_t *nodes, json_t *node, json_t *more, Error *error) {
    bool ok = json_object_update_new(node, more) == 0;
    const char *key;
    json_t *value;
    void *next;
    json_object_foreach_safe(node, next, key, value) {
        if (json_is_null(value) || (json_is_array(value) && !json_array_size(value)) ||
            (json_is_string(value) && !json_string_length(value)))
            json_object_del(node, key);
    }
    return (json_array_append_new(nodes, node) == 0 && ok) || error_out_of_memory(error);
}

static json_t *changes_json(const Position *before, const Position *after, Colour colour) {
    return points_json(PLAIN, after->rules.size, before->stones[colour] ^ after->stones[colour]);
}

// For a variation, `fork_answers` are the answer_marks() of the fork that it starts at.
static bool add_line(Viewer *viewer, const RecordLine *line, int parent, Position position,
                     const unsigned *fork_answers, Error *error) {
    for (int ply = 0; ply < line->count; ply++) {
        const RecordMove *move = &line->moves[ply];
        bool is_head = ply > 0 || !fork_answers;
        unsigned answers = is_head ? answer_marks(move) : *fork_answers;
        bool right = answers >> move->mark & 1;
        Position after = position;
        if (!position_play(&after, &move->move, error))
            return false;
        int index = (int)json_array_size(viewer->nodes);
        // clang-format off
        json_t *more = json_pack("{si ss ss ss? so so so so so}",
            "parent", parent,
            "phase", PHASE_NAMES[position.phase],
            "mark", mark_text(move->mark),
            "note", move->note,
            "white", changes_json(&position, &after, WHITE),
            "black", changes_json(&position, &after, BLACK),
            "question", is_head && answers ? question_json(viewer, move, &position) : json_null(),
            "right", right ? json_true() : json_null(),
            "mirrors", right ? mirrors_json(&position, &move->move) : json_null());
        // clang-format on
        if (!add_node(viewer->nodes, move_json(PLAIN, &position, &move->move), more, error))
            return false;
        for (int i = 0; i < move->variation_count; i++)
            if (!add_line(viewer, &move->variations[i], parent, position, &answers, error))
                return false;
        parent = index;
        position = after;
    }
    return true;
}

json_t *viewer_json(const Record *record, Error *error) {
    const Position *start = &record->start;
    int size = start->rules.size;
    Viewer viewer = {json_array(), json_array(), json_object()};
    bool ok = add_line(&viewer, &record->main, -1, *start, NULL, error);
    json_decref(viewer.index_of);
    if (!ok) {
        json_decref(viewer.nodes);
        json_decref(viewer.clicks);
        return NULL;
    }
    // clang-format off
    json_t *game = json_pack("{si so so so ss so so}",
        "size", size,
        "centre", points_json(PLAIN, size, position_centres(start)),
        "white", points_json(PLAIN, size, start->stones[WHITE]),
        "black", points_json(PLAIN, size, start->stones[BLACK]),
        "note", record_tag(record, "note"),
        "nodes", viewer.nodes,
        "clicks", viewer.clicks);
    // clang-format on
    if (!game)
        error_out_of_memory(error);
    return game;
}

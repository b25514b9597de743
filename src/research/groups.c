#include "research/groups.h"

#include "base/ascii.h"

#include <stdlib.h>

const char *const GROUPING_NAMES[] = {"none", "player", "event", "rules", NULL};

void groups_destroy(GroupList *list) {
    for (int i = 0; i < list->count; i++) {
        buffer_destroy(&list->items[i].name);
        for (Colour side = WHITE; side <= BLACK; side++)
            opening_list_destroy(&list->items[i].openings[side]);
    }
    free(list->items);
    json_decref(list->indexes);
    *list = (GroupList){0};
}

// The index of the group, which is added if it is new; or -1 without memory. Names are the same in
// any case, as for --player.
static int index_of(GroupList *list, const char *name) {
    Buffer key = {0};
    for (; *name; name++)
        buffer_add_char(&key, (char)ascii_tolower(*name));
    if (!list->indexes)
        list->indexes = json_object();
    json_t *known = json_object_get(list->indexes, buffer_text(&key));
    int index = known ? (int)json_integer_value(known) : list->count;
    bool ok =
        !key.failed && (known || (ARRAY_RESERVE(list->items, list->capacity, index + 1, NULL) &&
                                  json_object_set_new_nocheck(list->indexes, buffer_text(&key),
                                                              json_integer(index)) == 0));
    if (ok && !known)
        list->items[list->count++] = (Group){.first_game = INT64_MAX};
    buffer_destroy(&key);
    return ok ? index : -1;
}

static Group *count_in(GroupList *list, const Buffer *name, Result result, int64_t number,
                       Error *error) {
    int index = index_of(list, buffer_text(name));
    if (index < 0) {
        error_out_of_memory(error);
        return NULL;
    }
    Group *group = &list->items[index];
    if (number < group->first_game) {
        group->first_game = number;
        bytes_copy(&group->name, bytes_of(name));
    }
    tally_add(&group->all, result, 1);
    return buffer_check(&group->name, error) ? group : NULL;
}

bool groups_add(GroupList *list, Grouping by, const BookGame *game, int plies, int64_t number,
                Error *error) {
    if (by == GROUP_BY_EVENT)
        return count_in(list, &game->details[DETAIL_EVENT], game->result, number, error);
    for (Colour side = WHITE; by == GROUP_BY_PLAYER && side <= BLACK; side++) {
        const Buffer *name = &game->details[side == WHITE ? DETAIL_WHITE : DETAIL_BLACK];
        if (!name->length)
            continue;
        Group *group = count_in(list, name, result_as_white(game->result, side), number, error);
        if (!group || (plies && !opening_list_add(&group->openings[side], &game->replay, plies,
                                                  game->result, number, error)))
            return false;
        tally_add(&group->by_colour[side], game->result, 1);
    }
    return true;
}

static int by_games(const void *left, const void *right) {
    const Group *a = left, *b = right;
    if (a->all.games != b->all.games)
        return a->all.games > b->all.games ? -1 : 1;
    return strcmp(buffer_text(&a->name), buffer_text(&b->name));
}

void groups_sort(GroupList *list) {
    for (int i = 0; i < list->count; i++)
        for (Colour side = WHITE; side <= BLACK; side++)
            opening_list_sort(&list->items[i].openings[side]);
    if (list->count)
        qsort(list->items, (size_t)list->count, sizeof *list->items, by_games);
}

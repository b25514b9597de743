#include "research/opening_list.h"

#include "book/store/bytes.h"

#include <stdlib.h>
#include <string.h>

// Each game adds an opening, and equal ones are merged once the list has grown by half and by this.
enum { UNMERGED_OPENINGS = 1024 };

void opening_list_destroy(OpeningList *list) {
    for (int i = 0; i < list->count; i++)
        free(list->items[i].moves);
    free(list->items);
    *list = (OpeningList){0};
}

static int by_first_game(const OpeningTally *a, const OpeningTally *b) {
    return (a->first_game > b->first_game) - (a->first_game < b->first_game);
}

static int by_key(const void *left, const void *right) {
    const OpeningTally *a = left, *b = right;
    int order = memcmp(a->key, b->key, sizeof a->key);
    return order ? order : by_first_game(a, b);
}

static int by_games(const void *left, const void *right) {
    const OpeningTally *a = left, *b = right;
    return a->tally.games == b->tally.games  ? by_first_game(a, b)
           : a->tally.games > b->tally.games ? -1
                                             : 1;
}

static void merge(OpeningList *list) {
    OpeningTally *kept = list->items, *end = kept + list->count;
    qsort(kept, (size_t)list->count, sizeof *kept, by_key);
    for (OpeningTally *next = kept + 1; next < end; next++) {
        if (memcmp(kept->key, next->key, sizeof kept->key) != 0) {
            *++kept = *next;
            continue;
        }
        for (Result result = RESULT_NONE; result <= RESULT_DRAW; result++)
            tally_add(&kept->tally, result, next->tally.by_result[result]);
        free(next->moves);
    }
    list->merged_count = list->count = (int)(kept + 1 - list->items);
}

void opening_list_sort(OpeningList *list) {
    if (!list->count)
        return;
    merge(list);
    qsort(list->items, (size_t)list->count, sizeof *list->items, by_games);
}

bool opening_list_add(OpeningList *list, const Game *game, int plies, Result result, int64_t number,
                      Error *error) {
    if (game->ply_count < plies || !position_is_start(game_position_at(game, 0)))
        return true;
    if (list->count > list->merged_count * 3 / 2 + UNMERGED_OPENINGS)
        merge(list);
    if (!ARRAY_RESERVE(list->items, list->capacity, list->count + 1, error))
        return false;
    Buffer moves = {0};
    for (int ply = 0; ply < plies; ply++)
        bytes_put_move(&moves, &game->plies[ply].move);
    OpeningTally opening = {.first_game = number,
                            .moves = moves.failed ? NULL : malloc(moves.length + 1),
                            .moves_size = moves.length};
    if (opening.moves)
        memcpy(opening.moves, buffer_text(&moves), moves.length);
    buffer_destroy(&moves);
    if (!opening.moves)
        return error_out_of_memory(error);
    memcpy(opening.key, book_key(game_position_at(game, plies)).bytes, KEY_BYTES);
    tally_add(&opening.tally, result, 1);
    list->items[list->count++] = opening;
    return true;
}

void opening_tally_add_moves(Buffer *out, const OpeningTally *opening) {
    for (Bytes rest = {opening->moves, opening->moves_size, false}; rest.size && !rest.failed;) {
        Move move = bytes_get_move(&rest);
        buffer_printf(out, "%s%s", move_text(&move).text, rest.size ? " " : "");
    }
}

#include "match/openings.h"

#include "base/fingerprint.h"
#include "base/numbers.h"
#include "base/random.h"
#include "rules/fen.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// Random stones go in a square around the centre. It is at least this wide, and wide enough to stay
// half empty where the board allows.
enum { LEAST_WIDTH = 6 };

void openings_init(Openings *openings, const Rules *rules, uint64_t seed, int random_plies) {
    *openings = (Openings){.rules = *rules,
                           .seed = seed,
                           .random_plies = int_min(random_plies, rules->size * rules->size)};
}

void openings_destroy(Openings *openings) {
    buffer_destroy(&openings->texts);
    free(openings->offsets);
    *openings = (Openings){0};
}

// Initialises `game`, even on failure.
static bool start_from(const Openings *openings, const char *fen, Game *game, Error *error) {
    *game = (Game){0};
    return fen_parse(&game->position, &openings->rules, fen, error);
}

bool openings_can_play(const Openings *openings, const Game *game, Error *error) {
    Game replayed;
    bool legal = start_from(openings, fen_text(game_position_at(game, 0)).text, &replayed, error);
    for (int ply = 0; legal && ply < game->ply_count; ply++)
        legal = game_play(&replayed, &game->plies[ply].move, error);
    bool open = legal && (game_outcome(&replayed).result == RESULT_NONE ||
                          error_set(error, "the game is over at the end of this opening"));
    game_destroy(&replayed);
    return open;
}

bool openings_add(Openings *openings, const Game *game, Error *error) {
    Buffer *texts = &openings->texts;
    if (openings->count == MAX_OPENINGS || texts->length > MAX_OPENINGS_BYTES)
        return error_set(error, "a match takes at most %d openings, or %d MB of them", MAX_OPENINGS,
                         MAX_OPENINGS_BYTES >> 20);
    size_t offset = texts->length;
    buffer_add_text(texts, fen_text(game_position_at(game, 0)).text);
    buffer_add_char(texts, '\0');
    for (int ply = 0; ply < game->ply_count; ply++)
        buffer_printf(texts, " %s", move_text(&game->plies[ply].move).text);
    buffer_add_char(texts, '\0');
    if (!buffer_check(texts, error) ||
        !ARRAY_RESERVE(openings->offsets, openings->capacity, openings->count + 1, error))
        return false;
    openings->has_set_up_position |= !position_is_start(game_position_at(game, 0));

    // The inside-out Fisher-Yates shuffle.
    Random random = random_stream(openings->seed, (uint64_t)openings->count);
    int last = openings->count++, place = random_below(&random, openings->count);
    openings->offsets[last] = place == last ? offset : openings->offsets[place];
    openings->offsets[place] = offset;
    return true;
}

void openings_describe(const Openings *openings, Buffer *out) {
    if (openings->count)
        buffer_printf(out, "%d given (checksum %016" PRIx64 ")", openings->count,
                      bytes_checksum(0, openings->texts.data, openings->texts.length));
    else
        buffer_printf(out, "%d random plies", openings->random_plies);
    buffer_printf(out, ", seed %" PRIu64, openings->seed);
}

static Point random_empty_point(const Position *position, int width, Random *random) {
    int margin = (position->rules.size - width) / 2;
    for (;;) {
        int column = margin + random_below(random, width);
        Point point = point_at(column, margin + random_below(random, width));
        if (position_colour_at(position, point) == NO_COLOUR)
            return point;
    }
}

static bool place_at_random(const Openings *openings, int pair, Game *game, Error *error) {
    int size = openings->rules.size, width = LEAST_WIDTH;
    while (width < size && width * width < 2 * openings->random_plies)
        width += 2;
    *game = (Game){0};
    position_init(&game->position, &openings->rules);
    Random random = random_stream(openings->seed, (uint64_t)pair);
    for (int ply = 0; ply < openings->random_plies; ply++) {
        Move move = move_placement(ply < 2 ? point_centre(size, ply)
                                           : random_empty_point(&game->position, width, &random));
        if (!game_play(game, &move, error))
            return false;
    }
    return true;
}

bool openings_get(const Openings *openings, int pair, Game *game, Error *error) {
    if (!openings->count)
        return place_at_random(openings, pair, game, error);
    const char *text = openings->texts.data + openings->offsets[pair % openings->count];
    return start_from(openings, text, game, error) &&
           game_play_text(game, text + strlen(text) + 1, error);
}

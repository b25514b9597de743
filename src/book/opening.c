#include "book/opening.h"

#include "base/numbers.h"
#include "book/key.h"
#include "book/probe.h"

void opening_destroy(Opening *opening) {
    game_destroy(&opening->game);
}

static void put_start(Buffer *out, const Position *start) {
    uint8_t packed[PACKED_POSITION_BYTES];
    position_pack(start, packed);
    buffer_add(out, packed, sizeof packed);
}

// Formats differ in which details they keep, and the moves of a whole layout are enough to know a
// game by. A shorter record may be one of many games that began alike, so its details count too.
static bool digest_of(const Record *record, uint64_t *digest, Error *error) {
    static const char *const DETAILS[] = {"white", "black", "event", "date", "round", NULL};
    Buffer bytes = {0};
    int size = record->start.rules.size;
    bytes_put_number(&bytes, size);
    put_start(&bytes, &record->start);
    for (int i = 0; i < record->main.count; i++)
        bytes_put_move(&bytes, &record->main.moves[i].move);
    if (record->main.count < size * size) {
        bytes_put_text(&bytes, NULL);
        bytes_put_text(&bytes, result_name(record->result));
        for (const char *const *key = DETAILS; *key; key++)
            bytes_put_text(&bytes, record_tag(record, *key));
    }
    *digest = bytes_checksum(0, bytes.data, bytes.length);
    bool ok = buffer_check(&bytes, error);
    buffer_destroy(&bytes);
    return ok;
}

bool opening_from_record(Opening *opening, const Record *record, const int plies[2], Error *error) {
    *opening = (Opening){.result = record->result, .plies = {plies[WHITE], plies[BLACK]}};
    game_init(&opening->game, &record->start);
    int count = int_min(int_max(plies[WHITE], plies[BLACK]), record->main.count);
    bool ok = digest_of(record, &opening->digest, error);
    for (int i = 0; ok && i < count; i++)
        ok = game_play(&opening->game, &record->main.moves[i].move, error);
    if (!ok)
        opening_destroy(opening);
    return ok;
}

void opening_trim(Opening *opening, const Rules *rules) {
    Game *game = &opening->game;
    int count = int_min(game->ply_count, int_max(opening->plies[WHITE], opening->plies[BLACK]));
    while (count > 0 && !book_rules_serve(rules, &game->plies[count - 1].before))
        count--;
    game_rewind(game, count);
    for (Colour colour = WHITE; colour <= BLACK; colour++)
        opening->plies[colour] = int_min(opening->plies[colour], count);
}

bool opening_counts(const Opening *opening, int ply) {
    const Ply *plies = opening->game.plies, *now = &plies[ply];
    for (int earlier = int_max(0, ply - now->before.quiet); earlier < ply; earlier++)
        if (position_same(&plies[earlier].before, &now->before) &&
            move_equal(&plies[earlier].move, &now->move))
            return false;
    return ply < opening->plies[now->before.side];
}

void opening_join(Opening *opening, Opening *other) {
    if (other->game.ply_count > opening->game.ply_count) {
        Game shorter = opening->game;
        opening->game = other->game;
        other->game = shorter;
    }
    if (opening->result == RESULT_NONE)
        opening->result = other->result;
    for (Colour colour = WHITE; colour <= BLACK; colour++)
        opening->plies[colour] = int_max(opening->plies[colour], other->plies[colour]);
}

bool opening_is_from_start(const Opening *opening) {
    return position_is_start(game_position_at(&opening->game, 0));
}

_Static_assert(RESULT_WHITE_WINS == 1 && RESULT_BLACK_WINS == 2 && RESULT_DRAW == 3,
               "books hold these numbers");

void opening_encode(const Opening *opening, Buffer *out) {
    bytes_put_number(out, opening->result);
    bytes_put_number(out, opening->plies[WHITE]);
    bytes_put_number(out, opening->plies[BLACK]);
    bytes_put_number(out, !opening_is_from_start(opening));
    if (!opening_is_from_start(opening))
        put_start(out, game_position_at(&opening->game, 0));
    for (int i = 0; i < opening->game.ply_count; i++)
        bytes_put_move(out, &opening->game.plies[i].move);
}

bool opening_decode(Opening *opening, const Rules *rules, const uint8_t *digest, Bytes value) {
    opening->digest = bytes_load_fixed(digest, DIGEST_BYTES);
    opening->result = (Result)bytes_get_int(&value, RESULT_DRAW);
    opening->plies[WHITE] = bytes_get_int(&value, MAX_GAME_PLIES);
    opening->plies[BLACK] = bytes_get_int(&value, MAX_GAME_PLIES);
    Game *game = &opening->game;
    game_rewind(game, 0); // keeps its memory
    position_init(&game->position, rules);
    if (bytes_get_int(&value, 1)) {
        const uint8_t *packed = bytes_take(&value, PACKED_POSITION_BYTES);
        if (!packed || !position_unpack(&game->position, rules, packed))
            return false;
    }
    while (value.size > 0) {
        Move move = bytes_get_move(&value);
        if (value.failed || !game_play(game, &move, NULL))
            return false;
    }
    return bytes_done(&value);
}

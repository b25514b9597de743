#include "book/store/book_game.h"

#include "base/numbers.h"
#include "book/probe.h"
#include "book/store/key.h"

#include <string.h>

const char *const DETAIL_NAMES[DETAIL_COUNT] = {"white", "black", "event",
                                                "date",  "round", "source"};

// What follows the plies in a record. Format 1 had only the first.
enum { HAS_START = 1, HAS_DETAILS = 2, IS_CUT_SHORT = 4, ALL_FLAGS = 7 };

void opening_destroy(Opening *opening) {
    game_destroy(&opening->game);
    buffer_destroy(&opening->moves);
    for (int i = 0; i < DETAIL_COUNT; i++)
        buffer_destroy(&opening->details[i]);
}

static bool has_its_memory(const Opening *opening) {
    bool failed = opening->moves.failed;
    for (int i = 0; i < DETAIL_COUNT; i++)
        failed |= opening->details[i].failed;
    return !failed;
}

static void put_start(Buffer *out, const Position *start) {
    uint8_t packed[PACKED_POSITION_BYTES];
    position_pack(start, packed);
    buffer_add(out, packed, sizeof packed);
}

bool opening_from_record(Opening *opening, const Record *record, const char *source,
                         const int plies[2], Error *error) {
    *opening = (Opening){.result = record->result,
                         .plies = {plies[WHITE], plies[BLACK]},
                         .cut_short = record->cut_short,
                         .source_line = *source ? record->line_number : 0};
    for (int i = 0; i < DETAIL_COUNT; i++) {
        const char *text = i == DETAIL_SOURCE ? source : record_tag(record, DETAIL_NAMES[i]);
        if (*text)
            buffer_add_text(&opening->details[i], text);
    }
    for (int i = 0; i < record->main.count; i++)
        bytes_put_move(&opening->moves, &record->main.moves[i].move);
    game_init(&opening->game, &record->start);
    int count = int_min(int_max(plies[WHITE], plies[BLACK]), record->main.count);
    bool ok = has_its_memory(opening) || error_out_of_memory(error);
    for (int i = 0; ok && i < count; i++)
        ok = game_play(&opening->game, &record->main.moves[i].move, error);
    if (!ok)
        opening_destroy(opening);
    return ok;
}

bool opening_to_record(const Opening *opening, Record *record, Error *error) {
    record_init(record, game_position_at(&opening->game, 0));
    record->result = opening->result;
    bool ok = true;
    for (int i = 0; ok && i < TAG_DETAIL_COUNT; i++)
        ok = record_set_tag(record, DETAIL_NAMES[i], buffer_text(&opening->details[i]), error);
    for (Bytes moves = bytes_of(&opening->moves); ok && moves.size > 0 && !moves.failed;) {
        Move move = bytes_get_move(&moves);
        ok = moves.failed || record_line_add(&record->main, &move, error);
    }
    return ok;
}

// The moves from this ply on.
static Bytes moves_from(const Opening *opening, int ply) {
    Bytes moves = bytes_of(&opening->moves);
    for (; ply > 0 && moves.size > 0 && !moves.failed; ply--)
        bytes_get_move(&moves);
    return moves;
}

static void keep_moves(Opening *opening, int count) {
    buffer_truncate(&opening->moves, opening->moves.length - moves_from(opening, count).size);
}

void opening_trim(Opening *opening, const Rules *rules) {
    Game *game = &opening->game;
    const Position *start = game_position_at(game, 0);
    if (!rules_equal(rules, &start->rules))
        keep_moves(opening, start->phase == PHASE_LAYOUT ? position_empty_count(start) : 0);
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

static void swap_buffers(Buffer *a, Buffer *b) {
    Buffer held = *a;
    *a = *b;
    *b = held;
}

void opening_join(Opening *opening, Opening *other, bool other_is_newer) {
    bool longer = other->moves.length > opening->moves.length;
    bool as_long = other->moves.length == opening->moves.length;
    bool is_same_image = as_long && memcmp(buffer_text(&opening->moves), buffer_text(&other->moves),
                                           other->moves.length) == 0;
    if (longer) {
        swap_buffers(&opening->moves, &other->moves);
        opening->game.position = other->game.position; // which may be a mirror image
    }
    if (longer || (as_long && other->cut_short))
        opening->cut_short = other->cut_short;
    for (int i = 0; i < DETAIL_COUNT; i++) {
        bool better = longer || (i == DETAIL_SOURCE && is_same_image && other_is_newer);
        if (other->details[i].length == 0 || (opening->details[i].length > 0 && !better))
            continue;
        swap_buffers(&opening->details[i], &other->details[i]);
        if (i == DETAIL_SOURCE)
            opening->source_line = other->source_line;
    }
    if (opening->result == RESULT_NONE)
        opening->result = other->result;
    for (Colour colour = WHITE; colour <= BLACK; colour++)
        opening->plies[colour] = int_max(opening->plies[colour], other->plies[colour]);
}

bool opening_has_details(const Opening *opening, int count) {
    for (int i = 0; i < count; i++)
        if (opening->details[i].length > 0)
            return true;
    return false;
}

void opening_strip(Opening *opening) {
    for (int i = 0; i < DETAIL_COUNT; i++)
        buffer_clear(&opening->details[i]);
    opening->source_line = 0;
    opening->cut_short = false;
    keep_moves(opening, int_max(opening->plies[WHITE], opening->plies[BLACK]));
}

bool opening_is_from_start(const Opening *opening) {
    return position_is_start(game_position_at(&opening->game, 0));
}

int opening_length(const Opening *opening) {
    int length = 0;
    for (Bytes moves = bytes_of(&opening->moves); moves.size > 0 && !moves.failed; length++)
        bytes_get_move(&moves);
    return length;
}

bool opening_disputes(const Opening *a, const Opening *b) {
    return a->result != RESULT_NONE && b->result != RESULT_NONE && a->result != b->result;
}

void opening_swap(Opening *a, Opening *b) {
    Opening held = *a;
    *a = *b;
    *b = held;
}

bool opening_is_short(const Opening *opening) {
    int size = opening->game.position.rules.size;
    return opening_length(opening) < size * size;
}

void opening_add_moves_text(const Opening *opening, Buffer *out) {
    for (Bytes moves = bytes_of(&opening->moves); moves.size > 0;) {
        Move move = bytes_get_move(&moves);
        if (moves.failed)
            return;
        buffer_add_text(out, move_text(&move).text);
        if (moves.size > 0)
            buffer_add_char(out, ' ');
    }
}

uint64_t opening_start_hash(const Opening *opening) {
    uint8_t packed[PACKED_POSITION_BYTES];
    position_pack(game_position_at(&opening->game, 0), packed);
    return bytes_checksum(0, packed, sizeof packed);
}

_Static_assert(RESULT_WHITE_WINS == 1 && RESULT_BLACK_WINS == 2 && RESULT_DRAW == 3,
               "books hold these numbers");

void opening_encode(const Opening *opening, Buffer *out) {
    bytes_put_number(out, opening->result);
    bytes_put_number(out, opening->plies[WHITE]);
    bytes_put_number(out, opening->plies[BLACK]);
    int flags =
        (opening_is_from_start(opening) ? 0 : HAS_START) | (opening->cut_short ? IS_CUT_SHORT : 0);
    bytes_put_number(out, flags | HAS_DETAILS);
    if (flags & HAS_START)
        put_start(out, game_position_at(&opening->game, 0));
    for (int i = 0; i < DETAIL_COUNT; i++)
        bytes_put_text(out, buffer_text(&opening->details[i]));
    bytes_put_number(out, opening->source_line);
    buffer_add(out, buffer_text(&opening->moves), opening->moves.length);
    out->failed |= !has_its_memory(opening);
}

static void replace_bytes(Buffer *buffer, Bytes bytes) {
    buffer_clear(buffer);
    if (bytes.size > 0)
        buffer_add(buffer, bytes.data, bytes.size);
}

bool opening_read(Opening *opening, const Rules *rules, const uint8_t *digest, Bytes value) {
    opening->digest = bytes_load_fixed(digest, DIGEST_BYTES);
    opening->result = (Result)bytes_get_int(&value, RESULT_DRAW);
    opening->plies[WHITE] = bytes_get_int(&value, MAX_GAME_PLIES);
    opening->plies[BLACK] = bytes_get_int(&value, MAX_GAME_PLIES);
    Game *game = &opening->game;
    game_rewind(game, 0); // keeps its memory
    position_init(&game->position, rules);
    int flags = bytes_get_int(&value, ALL_FLAGS);
    opening->cut_short = flags & IS_CUT_SHORT;
    opening->is_format_1 = !(flags & HAS_DETAILS);
    opening->played_digest = 0;
    if (flags & HAS_START) {
        const uint8_t *packed = bytes_take(&value, PACKED_POSITION_BYTES);
        if (!packed || !position_unpack(&game->position, rules, packed))
            return false;
    }
    for (int i = 0; i < DETAIL_COUNT; i++)
        replace_bytes(&opening->details[i],
                      flags & HAS_DETAILS ? bytes_get_text(&value) : (Bytes){0});
    opening->source_line = flags & HAS_DETAILS ? bytes_get_int(&value, INT32_MAX) : 0;
    replace_bytes(&opening->moves, value);
    return !value.failed && has_its_memory(opening);
}

bool opening_play_to(Opening *opening, int plies) {
    Game *game = &opening->game;
    for (Bytes moves = moves_from(opening, game->ply_count);
         moves.size > 0 && game->ply_count < plies;) {
        Move move = bytes_get_move(&moves);
        if (moves.failed || !game_play(game, &move, NULL))
            return false;
    }
    return true;
}

bool opening_decode(Opening *opening, const Rules *rules, const uint8_t *digest, Bytes value) {
    return opening_read(opening, rules, digest, value) &&
           opening_play_to(opening, int_max(opening->plies[WHITE], opening->plies[BLACK]));
}

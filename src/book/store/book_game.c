#include "book/store/book_game.h"

#include "base/numbers.h"
#include "book/store/key.h"
#include "book/store/sources.h"

const char *const DETAIL_NAMES[DETAIL_COUNT] = {"white", "black", "event",
                                                "date",  "round", "source"};

// A game's flags. Format 1 had only the first, and no moves beyond those that count.
enum { HAS_START = 1, HAS_DETAILS = 2, IS_CUT_SHORT = 4, ALL_FLAGS = 7 };

void book_game_destroy(BookGame *game) {
    game_destroy(&game->replay);
    buffer_destroy(&game->moves);
    for (int i = 0; i < DETAIL_COUNT; i++)
        buffer_destroy(&game->details[i]);
}

static bool buffers_are_whole(const BookGame *game) {
    bool failed = game->moves.failed;
    for (int i = 0; i < DETAIL_COUNT; i++)
        failed |= game->details[i].failed;
    return !failed;
}

bool book_game_from_record(BookGame *game, const Record *record, const char *source,
                           const int plies[2], Error *error) {
    *game = (BookGame){.result = record->result,
                       .plies = {plies[WHITE], plies[BLACK]},
                       .cut_short = record->cut_short,
                       .source_line = *source ? record->line_number : 0};
    for (int i = 0; i < DETAIL_COUNT; i++) {
        const char *text = i == DETAIL_SOURCE ? source : record_tag(record, DETAIL_NAMES[i]);
        if (*text)
            buffer_add_text(&game->details[i], text);
    }
    for (int i = 0; i < record->main.count; i++)
        bytes_put_move(&game->moves, &record->main.moves[i].move);
    game_init(&game->replay, &record->start);
    int count = int_min(int_max(plies[WHITE], plies[BLACK]), record->main.count);
    bool ok = buffers_are_whole(game) || error_out_of_memory(error);
    for (int i = 0; ok && i < count; i++)
        ok = game_play(&game->replay, &record->main.moves[i].move, error);
    if (!ok)
        book_game_destroy(game);
    return ok;
}

bool book_game_to_record(const BookGame *game, Record *record, Error *error) {
    record_init(record, book_game_start(game));
    record->result = game->result;
    bool ok = true;
    for (int i = 0; ok && i < TAG_DETAIL_COUNT; i++)
        ok = record_set_tag(record, DETAIL_NAMES[i], buffer_text(&game->details[i]), error);
    Move move;
    for (Bytes moves = bytes_of(&game->moves); ok && bytes_next_move(&moves, &move);)
        ok = record_line_add(&record->main, &move, error);
    return ok;
}

// The moves from this ply on.
static Bytes moves_from(const BookGame *game, int ply) {
    Bytes moves = bytes_of(&game->moves);
    for (Move move; ply > 0 && bytes_next_move(&moves, &move);)
        ply--;
    return moves;
}

static void keep_moves(BookGame *game, int count) {
    buffer_truncate(&game->moves, game->moves.length - moves_from(game, count).size);
}

void book_game_trim(BookGame *game, const Rules *rules) {
    Game *replay = &game->replay;
    const Position *start = game_position_at(replay, 0);
    if (!rules_equal(rules, &start->rules))
        keep_moves(game, start->phase == PHASE_LAYOUT ? position_empty_count(start) : 0);
    int count = int_min(replay->ply_count, book_game_counted_plies(game));
    while (count > 0 && !book_rules_serve(rules, &replay->plies[count - 1].before))
        count--;
    game_rewind(replay, count);
    for (Colour colour = WHITE; colour <= BLACK; colour++)
        game->plies[colour] = int_min(game->plies[colour], count);
}

bool book_game_counts(const BookGame *game, int ply) {
    const Ply *plies = game->replay.plies, *now = &plies[ply];
    for (int earlier = int_max(0, ply - now->before.quiet); earlier < ply; earlier++)
        if (position_same(&plies[earlier].before, &now->before) &&
            move_equal(&plies[earlier].move, &now->move))
            return false;
    return ply < game->plies[now->before.side];
}

void book_game_join(BookGame *game, BookGame *other, bool other_is_newer) {
    bool longer = other->moves.length > game->moves.length;
    bool as_long = other->moves.length == game->moves.length;
    bool is_same_image = bytes_equal(bytes_of(&game->moves), bytes_of(&other->moves));
    if (longer) {
        buffer_swap(&game->moves, &other->moves);
        game->replay.position = other->replay.position; // which may be a mirror image
    }
    if (longer || (as_long && other->cut_short))
        game->cut_short = other->cut_short;
    for (int i = 0; i < DETAIL_COUNT; i++) {
        bool better = longer || (i == DETAIL_SOURCE && is_same_image && other_is_newer);
        if (other->details[i].length == 0 || (game->details[i].length > 0 && !better))
            continue;
        buffer_swap(&game->details[i], &other->details[i]);
        if (i == DETAIL_SOURCE)
            game->source_line = other->source_line;
    }
    if (game->result == RESULT_NONE)
        game->result = other->result;
    for (Colour colour = WHITE; colour <= BLACK; colour++)
        game->plies[colour] = int_max(game->plies[colour], other->plies[colour]);
}

bool book_game_join_keeps_counts(const BookGame *game, const BookGame *other) {
    return other->moves.length <= game->moves.length &&
           (game->result != RESULT_NONE || other->result == RESULT_NONE) &&
           other->plies[WHITE] <= game->plies[WHITE] && other->plies[BLACK] <= game->plies[BLACK];
}

bool book_game_has_details(const BookGame *game, int count) {
    for (int i = 0; i < count; i++)
        if (game->details[i].length > 0)
            return true;
    return false;
}

void book_game_redact(BookGame *game, bool strip) {
    Buffer *source = &game->details[DETAIL_SOURCE];
    size_t folders = source_private_length(buffer_text(source));
    if (folders > 0)
        buffer_drop_front(source, folders);
    if (!strip)
        return;
    for (int i = 0; i < DETAIL_COUNT; i++)
        buffer_clear(&game->details[i]);
    game->source_line = 0;
    game->cut_short = false;
    keep_moves(game, book_game_counted_plies(game));
}

int book_game_length(const BookGame *game) {
    Bytes moves = bytes_of(&game->moves);
    int length = bytes_skip_placements(&moves);
    for (Move move; bytes_next_move(&moves, &move);)
        length++;
    return length;
}

bool book_game_disputes(const BookGame *a, const BookGame *b) {
    return a->result != RESULT_NONE && b->result != RESULT_NONE && a->result != b->result;
}

void book_game_swap(BookGame *a, BookGame *b) {
    BookGame held = *a;
    *a = *b;
    *b = held;
}

bool book_game_is_short(const BookGame *game) {
    int size = game->replay.position.rules.size;
    return book_game_length(game) < size * size;
}

void book_game_add_moves_text(const BookGame *game, Buffer *out) {
    Move move;
    for (Bytes moves = bytes_of(&game->moves); bytes_next_move(&moves, &move);)
        buffer_printf(out, "%s%s", move_text(&move).text, moves.size > 0 ? " " : "");
}

_Static_assert(RESULT_WHITE_WINS == 1 && RESULT_BLACK_WINS == 2 && RESULT_DRAW == 3,
               "books hold these numbers");

// Numbers: the result, the plies that count for White and for Black, and flags; if flagged, the
// packed starting position, and the details and the line; then the moves.
void book_game_encode(const BookGame *game, Buffer *out) {
    bytes_put_number(out, game->result);
    bytes_put_number(out, game->plies[WHITE]);
    bytes_put_number(out, game->plies[BLACK]);
    int flags = (position_is_start(book_game_start(game)) ? 0 : HAS_START) |
                (game->cut_short ? IS_CUT_SHORT : 0);
    bytes_put_number(out, flags | HAS_DETAILS);
    if (flags & HAS_START)
        position_add_packed(out, book_game_start(game));
    for (int i = 0; i < DETAIL_COUNT; i++)
        bytes_put_text(out, buffer_text(&game->details[i]));
    bytes_put_number(out, game->source_line);
    buffer_add(out, buffer_text(&game->moves), game->moves.length);
    out->failed |= !buffers_are_whole(game);
}

bool book_game_decode(BookGame *game, const Rules *rules, const uint8_t *digest, Bytes value) {
    game->digest = bytes_load_fixed(digest, DIGEST_BYTES);
    game->result = (Result)bytes_get_int(&value, RESULT_DRAW);
    game->plies[WHITE] = bytes_get_int(&value, MAX_GAME_PLIES);
    game->plies[BLACK] = bytes_get_int(&value, MAX_GAME_PLIES);
    Game *replay = &game->replay;
    game_rewind(replay, 0); // keeps its memory
    position_init(&replay->position, rules);
    int flags = bytes_get_int(&value, ALL_FLAGS);
    game->cut_short = flags & IS_CUT_SHORT;
    game->is_format_1 = !(flags & HAS_DETAILS);
    game->played_digest = 0;
    if (flags & HAS_START) {
        const uint8_t *packed = bytes_take(&value, PACKED_POSITION_BYTES);
        if (!packed || !position_unpack(&replay->position, rules, packed))
            return false;
    }
    for (int i = 0; i < DETAIL_COUNT; i++)
        bytes_copy(&game->details[i], flags & HAS_DETAILS ? bytes_get_text(&value) : (Bytes){0});
    game->source_line = flags & HAS_DETAILS ? bytes_get_int(&value, INT32_MAX) : 0;
    bytes_copy(&game->moves, value);
    return !value.failed && buffers_are_whole(game);
}

bool book_game_play_to(BookGame *game, int plies) {
    Game *replay = &game->replay;
    for (Bytes moves = moves_from(game, replay->ply_count);
         moves.size > 0 && replay->ply_count < plies;) {
        Move move = bytes_get_move(&moves);
        if (moves.failed || !game_play(replay, &move, NULL))
            return false;
    }
    return true;
}

#include "book/store/schema.h"

#include <limits.h>

const char *database_name(BookDatabase table) {
    static const char *const NAMES[DATABASE_COUNT] = {"meta", "patterns", "positions", "games"};
    return NAMES[table];
}

void meta_encode(const BookInfo *info, Buffer *out) {
    bytes_put_number(out, BOOK_FORMAT);
    bytes_put_number(out, info->rules.size);
    bytes_put_number(out, info->rules.fly_at);
    bytes_put_number(out, info->rules.lose_below);
    bytes_put_number(out, info->rules.single_jump_ban);
    bytes_put_number(out, info->rules.repetition_draw);
    bytes_put_number(out, info->rules.quiet_draw);
    bytes_put_number(out, info->least_games);
    if (info->rules.line_capture || info->rules.dalians_to_win) {
        bytes_put_number(out, info->rules.line_capture);
        bytes_put_number(out, info->rules.dalians_to_win);
    }
}

bool meta_decode(BookInfo *info, Bytes in) {
    info->format = bytes_get_int(&in, BOOK_FORMAT);
    Rules *rules = &info->rules;
    rules->size = bytes_get_int(&in, MAX_BOARD_SIZE);
    rules->fly_at = bytes_get_int(&in, rules->size);
    rules->lose_below = bytes_get_int(&in, rules->size + 1);
    rules->single_jump_ban = (SingleJumpBan)bytes_get_int(&in, BAN_NONE);
    rules->repetition_draw = bytes_get_int(&in, INT_MAX);
    rules->quiet_draw = bytes_get_int(&in, INT_MAX);
    info->least_games = bytes_get_int(&in, INT_MAX);
    bool has_options = in.size > 0;
    rules->line_capture = has_options ? bytes_get_int(&in, MAX_LINE_CAPTURE) : 0;
    rules->dalians_to_win = has_options ? bytes_get_int(&in, MAX_DALIANS_TO_WIN) : 0;
    return bytes_done(&in) && info->format > 0 && rules->size >= MIN_BOARD_SIZE &&
           rules->size % 2 == 0;
}

void patterns_encode(const PatternSet *set, Buffer *out) {
    for (int i = 0; i < set->count; i++) {
        Move move = pattern_move(&set->items[i]);
        bytes_put_move(out, &move);
        bytes_put_number(out, bitboard_count(set->items[i].stones));
        FOR_EACH_POINT (stone, set->items[i].stones)
            bytes_put_number(out, stone);
    }
}

bool patterns_decode(PatternSet *set, Bytes in) {
    while (in.size > 0) {
        Move move = bytes_get_move(&in);
        if (in.failed)
            return false;
        Pattern pattern = {.from = move_from(&move), .to = move_to(&move)};
        for (int stones = bytes_get_int(&in, MAX_REGION_POINTS); stones > 0; stones--)
            pattern.stones |= bitboard_of(bytes_get_int(&in, NO_POINT - 1));
        if (in.failed || !patterns_add(set, &pattern, NULL))
            return false;
    }
    return true;
}

// What the files behind jiuqi.h share.
#pragma once

#include "api/actions.h"
#include "api/jiuqi.h"
#include "base/buffer.h"
#include "book/store/book.h"
#include "record/record.h"
#include "rules/fen.h"
#include "rules/game.h"
#include "rules/rules_file.h"
#include "search/search.h"

#include <jansson.h>
#include <string.h>

_Static_assert((int)RESULT_NONE == JIUQI_NONE && (int)RESULT_WHITE_WINS == JIUQI_WHITE &&
                   (int)RESULT_BLACK_WINS == JIUQI_BLACK && (int)RESULT_DRAW == JIUQI_DRAW,
               "results cross the interface as they are");

struct jiuqi_rules {
    Rules rules;
    RulesName name;
    Buffer yaml;
};

struct jiuqi_board {
    Game game;
    ActionList actions; // a Move sorts its removals, so only this knows which was the last
    int half_made;      // how many of them belong to no whole move; only then do the next two count
    Position midway;
    Move move_so_far;
    union { // the text last returned
        MoveText move;
        FenText fen;
    } returned;
};

struct jiuqi_book {
    Book *book;
    Buffer text;
};

struct jiuqi_record {
    Record record;
    Buffer text;
};

static inline int api_side(Colour colour) {
    return colour == WHITE ? JIUQI_WHITE : JIUQI_BLACK;
}

// The position after the actions taken so far.
static inline const Position *api_board_now(const jiuqi_board *board) {
    return board->half_made ? &board->midway : &board->game.position;
}

static inline const char *api_board_return_move(jiuqi_board *board, const Move *move) {
    board->returned.move = move_text(move);
    return board->returned.move.text;
}

// Below the interface "-" is standard input, which is not a library's to read.
static inline const char *api_path(const char *path) {
    return path && strcmp(path, "-") == 0 ? "./-" : path;
}

// These hand a failure to the caller, and return false.
bool api_fail(jiuqi_error **error, const Error *cause);
bool api_refuse(jiuqi_error **error, int code, const char *format, ...) PRINTF_LIKE(3);
// As api_fail(), for a move that could not be read or played.
bool api_fail_move(jiuqi_error **error, const Error *cause);
// As api_fail(), but returns NULL.
void *api_fail_null(jiuqi_error **error, const Error *cause);
// Zeroed memory, or NULL with the failure.
void *api_allocate(size_t size, jiuqi_error **error);

// Answers that may gain fields cross the interface as JSON. This replaces `text` with the value,
// which it takes over and which is NULL without memory.
const char *api_json_text(Buffer *text, json_t *value, jiuqi_error **error);

// Options cross it as text. These word the failure with the option's name, and then leave the
// variable alone.
bool api_refuse_value(const char *name, const char *wanted, const char *value, Error *error);
bool api_read_number(const char *name, const char *value, int lowest, int highest, int *number,
                     Error *error);
bool api_read_choice(const char *name, const char *value, const char *const *choices, int *index,
                     Error *error);
bool api_replace_text(Buffer *text, const char *value, Error *error);
bool api_read_truth(const char *name, const char *value, bool *truth, Error *error);
bool api_read_seed(const char *name, const char *value, uint64_t *seed, Error *error);

// rules.c
jiuqi_rules *api_rules_new(const Rules *rules, jiuqi_error **error);

// board.c: `rules` and `fen` are as jiuqi_board_new() takes them.
bool api_start_position(Position *start, const jiuqi_rules *rules, const char *fen,
                        jiuqi_error **error);
jiuqi_board *api_board_new(const Position *start, jiuqi_error **error);
// Frees a board that could not be finished, hands over the cause, and returns NULL.
jiuqi_board *api_board_give_up(jiuqi_board *board, const Error *cause, jiuqi_error **error);
// For a board between moves. It keeps the game and the actions in step.
bool api_board_play(jiuqi_board *board, const Move *move, Error *error);
// These fail while a move is half made, and when there is no legal move.
bool api_board_check_whole(const jiuqi_board *board, jiuqi_error **error);
bool api_board_check_has_move(const jiuqi_board *board, jiuqi_error **error);

// board_actions.c
bool api_board_act(jiuqi_board *board, int action, Error *error);

struct jiuqi_search {
    SearchLimits limits;
    bool heat;
    SearchSignals signals;
    jiuqi_progress *progress;
    void *context;
    const Position *root; // while it runs
};

// search.c
SearchRequest api_search_request(jiuqi_search *search, const jiuqi_board *board);
// Takes over the object, and gives it to the listener. One that is NULL is passed over.
void api_search_tell(const jiuqi_search *search, json_t *progress);

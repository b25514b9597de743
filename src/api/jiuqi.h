// libjiuqi: boards, records, opening books and an engine for Tibetan Jiu Qi.
// This header is the reference, for C11 and C++. Later releases only add to it.
//
// Handles   are opaque. Whoever gets one frees it with its _free(), which also takes NULL. No
//           handle keeps a pointer to another, so they may be freed in any order.
// Pointers  must not be NULL, unless a comment allows it.
// Text      is UTF-8, and so are paths on Windows. Moves ("g7", "h7-g7/f9", "c6xe6xe4") and
//           positions (FEN) are as in docs/rules.md. Returned text belongs to the function's first
//           argument, and lasts until that handle is next passed as non-const, or freed.
// Failures  return false or NULL, and change nothing. If `error` is not NULL, `*error` then gets a
//           new jiuqi_error for the caller to free; otherwise it is left alone.
// Threads   may use different handles at once, and may share one while all pass it as const.
//           Any thread may call jiuqi_search_stop() at any time.
// Growth    later releases may add error codes, JSON fields, endings, rule keys and options.
//
// The library never prints or exits, takes no signal, and ignores the locale.
#ifndef JIUQI_H
#define JIUQI_H

#include <stdbool.h>
#include <stdint.h>

#if !defined(_WIN32)
#define JIUQI_API __attribute__((visibility("default")))
#elif defined(JIUQI_BUILDING)
#define JIUQI_API __declspec(dllexport)
#else
#define JIUQI_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct jiuqi_error jiuqi_error;
typedef struct jiuqi_rules jiuqi_rules;
typedef struct jiuqi_board jiuqi_board;
typedef struct jiuqi_moves jiuqi_moves;
typedef struct jiuqi_batch jiuqi_batch;
typedef struct jiuqi_record jiuqi_record;
typedef struct jiuqi_reader jiuqi_reader;
typedef struct jiuqi_book jiuqi_book;
typedef struct jiuqi_search jiuqi_search;
typedef struct jiuqi_engine jiuqi_engine;
typedef struct jiuqi_rollout jiuqi_rollout;
typedef struct jiuqi_stats jiuqi_stats;
typedef struct jiuqi_find jiuqi_find;

// Sides and results.
enum { JIUQI_NONE = 0, JIUQI_WHITE = 1, JIUQI_BLACK = 2, JIUQI_DRAW = 3 };

// Of the library that is loaded, as "MAJOR.MINOR.PATCH".
JIUQI_API const char *jiuqi_version(void);

// ---- Errors ----

enum {
    JIUQI_ERROR_INPUT = 1,        // an argument or a file's content is wrong
    JIUQI_ERROR_ILLEGAL_MOVE = 2, // a move or action is misspelt or against the rules
    JIUQI_ERROR_STATE = 3,        // not now: there is no legal move, or a move is half made
    JIUQI_ERROR_FILE = 4,         // a file cannot be opened or read
    JIUQI_ERROR_MEMORY = 5
};

JIUQI_API int jiuqi_error_code(const jiuqi_error *error);
// In English, for people: "h7-g7 is illegal: g7 is not empty". Its wording may change.
JIUQI_API const char *jiuqi_error_message(const jiuqi_error *error);
JIUQI_API void jiuqi_error_free(jiuqi_error *error);

// ---- Rule sets ----
// Wherever rules are an argument, NULL stands for "competition".

// A built-in set, such as "small", or else a file.
JIUQI_API jiuqi_rules *jiuqi_rules_load(const char *name_or_path, jiuqi_error **error);
// From the text of such a file, such as "{size: 8, quiet_draw: 50}".
JIUQI_API jiuqi_rules *jiuqi_rules_parse(const char *yaml, jiuqi_error **error);
JIUQI_API void jiuqi_rules_free(jiuqi_rules *rules);
// The name of the built-in set with these values, or "custom".
JIUQI_API const char *jiuqi_rules_name(const jiuqi_rules *rules);
// The set as the text of a file.
JIUQI_API const char *jiuqi_rules_yaml(const jiuqi_rules *rules);

// ---- Boards ----
// A position with the moves that led to it.

// `fen` is NULL for the empty board.
JIUQI_API jiuqi_board *jiuqi_board_new(const jiuqi_rules *rules, const char *fen,
                                       jiuqi_error **error);
JIUQI_API jiuqi_board *jiuqi_board_copy(const jiuqi_board *board, jiuqi_error **error);
JIUQI_API void jiuqi_board_free(jiuqi_board *board);
JIUQI_API jiuqi_rules *jiuqi_board_rules(const jiuqi_board *board, jiuqi_error **error);

// A draw does not stop play, since referees may rule otherwise: ask jiuqi_board_result().
JIUQI_API bool jiuqi_board_push(jiuqi_board *board, const char *move, jiuqi_error **error);
// Takes back the last move, and returns it.
JIUQI_API const char *jiuqi_board_pop(jiuqi_board *board, jiuqi_error **error);
JIUQI_API bool jiuqi_board_is_legal(const jiuqi_board *board, const char *move);

// The same rules, FEN and half-made move, however they were reached.
JIUQI_API bool jiuqi_board_equal(const jiuqi_board *a, const jiuqi_board *b);
// Of the stones, the side to move, the phase and how far a half-made move has got. It is the same
// on every machine and in every release.
JIUQI_API uint64_t jiuqi_board_zobrist_key(const jiuqi_board *board);

// How many moves have been played.
JIUQI_API int jiuqi_board_plies(const jiuqi_board *board);
// The move played after `ply` others; NULL if there is none.
JIUQI_API const char *jiuqi_board_move(jiuqi_board *board, int ply);
// The position after `ply` moves, or with -1 the present one; NULL if there is none.
JIUQI_API const char *jiuqi_board_fen(jiuqi_board *board, int ply);

// Points along one edge.
JIUQI_API int jiuqi_board_size(const jiuqi_board *board);
// JIUQI_WHITE or JIUQI_BLACK. Black makes both the last placement and the first move in battle.
JIUQI_API int jiuqi_board_turn(const jiuqi_board *board);
// "layout" or "battle".
JIUQI_API const char *jiuqi_board_phase(const jiuqi_board *board);
// The winner or JIUQI_DRAW; JIUQI_NONE while the game goes on.
JIUQI_API int jiuqi_board_result(const jiuqi_board *board);
// Why it ended, such as "stones", "dalians", "blocked", "repetition" or "quiet"; else NULL.
JIUQI_API const char *jiuqi_board_ending(const jiuqi_board *board);
// Fills size * size entries, a1 first and b1 next: 1 for White, -1 for Black and 0 for empty.
JIUQI_API void jiuqi_board_stones(const jiuqi_board *board, int8_t *stones);

// ---- Legal moves ----
// There may be billions, so they are made on demand, in no promised order.

// Of the position as it is now.
JIUQI_API jiuqi_moves *jiuqi_moves_new(const jiuqi_board *board, jiuqi_error **error);
// The next moves with spaces between them, at least one and at most `most`; NULL at the end.
JIUQI_API const char *jiuqi_moves_next(jiuqi_moves *moves, int most);
JIUQI_API void jiuqi_moves_free(jiuqi_moves *moves);

// A legal move, each of whose actions is drawn evenly; the seed decides which.
JIUQI_API const char *jiuqi_board_random_move(jiuqi_board *board, uint64_t seed,
                                              jiuqi_error **error);

// ---- Actions ----
// A move made one choice at a time, for networks. On every size of board an action's number is
//     kind * 196 + row * 14 + column
// with rows and columns from 0. North is towards row 14, and east towards letter n.
//
// While a move is half made, the stones, key, mask, observation, stage, focus and removals due show
// how far it has got. Pushing, popping and asking an engine fail, and all else sees the position
// before it.

enum {
    JIUQI_ACTION_PLACE = 0,
    JIUQI_ACTION_STEP = 1,      // 1 to 4: this stone steps east, west, north or south
    JIUQI_ACTION_HOP = 5,       // 5 to 8: this stone hops east, west, north or south
    JIUQI_ACTION_STOP = 9,      // this stone ends its chain, though it could hop on
    JIUQI_ACTION_FLY_TO = 10,   // a flight's first choice; a side that may fly has no steps
    JIUQI_ACTION_FLY_FROM = 11, // and its second
    JIUQI_ACTION_REMOVE = 12,
    JIUQI_ACTION_COUNT = 13 * 196
};

// Fills JIUQI_ACTION_COUNT entries with 1 for a legal action, else 0. Returns how many are legal.
JIUQI_API int jiuqi_board_action_mask(const jiuqi_board *board, uint8_t *mask);
// Returns the move if this action completes it, and "" if more must follow.
JIUQI_API const char *jiuqi_board_push_action(jiuqi_board *board, int action, jiuqi_error **error);
// Takes back the last action, and sets `*action` to it. A whole move is then half made again.
JIUQI_API bool jiuqi_board_pop_action(jiuqi_board *board, int *action, jiuqi_error **error);
// Action number `index`, from 0, of all that the board has played; -1 after the last.
JIUQI_API int jiuqi_board_action(const jiuqi_board *board, int index);
// Action number `index`, from 0, of those that make up a move. It is -1 after the last, and if the
// move is illegal.
JIUQI_API int jiuqi_board_action_of(const jiuqi_board *board, const char *move, int index);
// Takes back the actions of a half-made move, if there is one.
JIUQI_API void jiuqi_board_cancel_actions(jiuqi_board *board);
// "start" between moves, else "chain", "flight" or "removal".
JIUQI_API const char *jiuqi_board_stage(const jiuqi_board *board);
// As row * 14 + column, the hopping stone or the flight's target; -1 in the other stages.
JIUQI_API int jiuqi_board_focus(const jiuqi_board *board);
// How many stones must still be removed; 0 in the other stages.
JIUQI_API int jiuqi_board_removals_due(const jiuqi_board *board);

// ---- Observations ----
// A position for a network, as the side to move sees it. While the game goes on, it holds all that
// decides the legal actions, under any rules. Like a mask, it has an entry for each
//     plane * 196 + row * 14 + column
// on every size of board.

enum {
    // These have 1 on some points.
    JIUQI_PLANE_OWN = 0,
    JIUQI_PLANE_ENEMY = 1,
    JIUQI_PLANE_EMPTY = 2,
    JIUQI_PLANE_FOCUS = 3, // the hopping stone, or the flight's target
    // These have one value throughout: 1 for yes, or a count that stops at 255.
    JIUQI_PLANE_BATTLE = 4,
    JIUQI_PLANE_BLACK = 5, // is to move
    JIUQI_PLANE_FLIES = 6,
    JIUQI_PLANE_ENEMY_FLIES = 7,
    JIUQI_PLANE_MUST_HOP_ON = 8,  // a chain begun now needs two hops, or this one may not stop yet
    JIUQI_PLANE_REMOVALS = 9,     // still due
    JIUQI_PLANE_QUIET = 10,       // plies since the last capture
    JIUQI_PLANE_REPETITIONS = 11, // how often the position before this move had stood earlier
    JIUQI_OBSERVATION_SIZE = 12 * 196
};

// Fills JIUQI_OBSERVATION_SIZE entries.
JIUQI_API void jiuqi_board_observation(const jiuqi_board *board, uint8_t *observation);

// ---- Batches ----
// Many games that take one action each at a time. A game that ends begins again at once. A draw
// ends it too, and so does ply 20,000, as a draw.
//
// The buffers are the caller's, with a row for each game, and any but `actions` may be NULL.
//     observations   JIUQI_OBSERVATION_SIZE entries a row
//     masks          JIUQI_ACTION_COUNT entries a row
//     turns          JIUQI_WHITE or JIUQI_BLACK
//     results        the winner or JIUQI_DRAW if this step ended the game, else JIUQI_NONE

enum { JIUQI_BATCH_LIMIT = 1000000 }; // games

// `fen` is where every game begins, or NULL for the empty board.
JIUQI_API jiuqi_batch *jiuqi_batch_new(const jiuqi_rules *rules, const char *fen, int count,
                                       jiuqi_error **error);
JIUQI_API void jiuqi_batch_free(jiuqi_batch *batch);
// Fills the buffers without a step, as for the first.
JIUQI_API void jiuqi_batch_observe(const jiuqi_batch *batch, uint8_t *observations, uint8_t *masks,
                                   int8_t *turns);
// Plays the actions and fills the buffers. If one action is illegal, no game or buffer changes.
JIUQI_API bool jiuqi_batch_step(jiuqi_batch *batch, const int64_t *actions, uint8_t *observations,
                                uint8_t *masks, int8_t *turns, int8_t *results,
                                jiuqi_error **error);
// A new board with the moves of one row's game: as it stands, or else the one that the last step
// `ended` there.
JIUQI_API jiuqi_board *jiuqi_batch_board(const jiuqi_batch *batch, int index, bool ended,
                                         jiuqi_error **error);

// ---- Symmetries ----
// The battle has all eight. The layout has only the first four, which keep the two centre points,
// and these functions refuse the others there. Colours never change places.

enum {
    JIUQI_SYMMETRY_NORMAL = 0,         // b1 stays
    JIUQI_SYMMETRY_HALF_TURN = 1,      // b1 goes to m14
    JIUQI_SYMMETRY_DIAGONAL = 2,       // to a2
    JIUQI_SYMMETRY_ANTI_DIAGONAL = 3,  // to n13
    JIUQI_SYMMETRY_MIRROR_LETTERS = 4, // to m1
    JIUQI_SYMMETRY_MIRROR_NUMBERS = 5, // to b14
    JIUQI_SYMMETRY_TURN_LEFT = 6,      // to n2
    JIUQI_SYMMETRY_TURN_RIGHT = 7      // to a13
};

// A new board with the images of the moves. Under the last four it starts with the battle.
JIUQI_API jiuqi_board *jiuqi_board_mirrored(const jiuqi_board *board, int symmetry,
                                            jiuqi_error **error);
// What a move that is legal here becomes on that board.
JIUQI_API const char *jiuqi_board_mirror_move(jiuqi_board *board, const char *move, int symmetry,
                                              jiuqi_error **error);

// These mirror `count` rows into `images`, which must not overlap the rest. Each row has its own
// symmetry, and its own observation, which tells the size and the phase.
JIUQI_API bool jiuqi_mirror_observations(const uint8_t *observations, const int64_t *symmetries,
                                         int64_t count, uint8_t *images, jiuqi_error **error);
// One action a row.
JIUQI_API bool jiuqi_mirror_actions(const uint8_t *observations, const int64_t *symmetries,
                                    int64_t count, const int64_t *actions, int64_t *images,
                                    jiuqi_error **error);
// JIUQI_ACTION_COUNT entries a row, of `width` bytes each: 1 for masks, or 2, 4 or 8 for policies.
JIUQI_API bool jiuqi_mirror_masks(const uint8_t *observations, const int64_t *symmetries,
                                  int64_t count, const void *masks, int width, void *images,
                                  jiuqi_error **error);

// ---- Records ----
// Games as they are written down, in the formats of docs/records.md.

// `rules` is for games that name none. `encoding`, such as "GBK", may be NULL for UTF-8; a byte
// order mark prevails.
JIUQI_API jiuqi_reader *jiuqi_reader_open(const char *path, const jiuqi_rules *rules,
                                          const char *encoding, jiuqi_error **error);
// Sets `*record` to the next game, or to NULL at the end. A file without a readable game fails.
JIUQI_API bool jiuqi_reader_next(jiuqi_reader *reader, jiuqi_record **record, jiuqi_error **error);
// The misprints that the last jiuqi_reader_next() met, such as an illegal move at which it cut a
// game short. Each is a line "FILE:LINE: cause\n".
JIUQI_API const char *jiuqi_reader_warnings(const jiuqi_reader *reader);
JIUQI_API void jiuqi_reader_free(jiuqi_reader *reader);

// With the board's moves and result.
JIUQI_API jiuqi_record *jiuqi_record_new(const jiuqi_board *board, jiuqi_error **error);
JIUQI_API void jiuqi_record_free(jiuqi_record *record);
// A new board on which the main line has been played.
JIUQI_API jiuqi_board *jiuqi_record_board(const jiuqi_record *record, jiuqi_error **error);
// The main line as a JSON list. An item is a move's text, or else the object
//     {"move": "g6", "mark": "?!", "note": "Leaves g9.", "variations": [["g9", "h9"]]}
// in which each variation is such a list, and begins with a move to play in place of this one.
JIUQI_API const char *jiuqi_record_moves(jiuqi_record *record, jiuqi_error **error);
// Replaces them all, and checks each. An object needs only its "move". The result stays.
JIUQI_API bool jiuqi_record_set_moves(jiuqi_record *record, const char *json, jiuqi_error **error);
// As stated, which the moves need not bear out; JIUQI_NONE if unknown.
JIUQI_API int jiuqi_record_result(const jiuqi_record *record);
JIUQI_API bool jiuqi_record_set_result(jiuqi_record *record, int result, jiuqi_error **error);
// Lists the headers' keys, such as "white" and "event": count `index` up from 0 until NULL.
JIUQI_API const char *jiuqi_record_key(const jiuqi_record *record, int index);
// "" if there is no such header.
JIUQI_API const char *jiuqi_record_header(const jiuqi_record *record, const char *key);
// "" removes it.
JIUQI_API bool jiuqi_record_set_header(jiuqi_record *record, const char *key, const char *value,
                                       jiuqi_error **error);
// `format` is one that `jiuqi convert --to` writes games in. "yaml" keeps everything, notes and
// variations included, and the others what they have room for. The texts of games can be joined.
JIUQI_API const char *jiuqi_record_text(jiuqi_record *record, const char *format,
                                        jiuqi_error **error);

// ---- Opening books ----

// NULL is the default book: default.book beside this library, or in ../share/jiuqi from it.
JIUQI_API jiuqi_book *jiuqi_book_open(const char *path, jiuqi_error **error);
JIUQI_API void jiuqi_book_free(jiuqi_book *book);
// The JSON list that `jiuqi book probe --json` gives as "moves", best first.
JIUQI_API const char *jiuqi_book_probe(jiuqi_book *book, const jiuqi_board *board,
                                       jiuqi_error **error);
// The "moves" of `jiuqi book tree --json`: the same, each with its own "moves", for `depth` plies.
JIUQI_API const char *jiuqi_book_tree(jiuqi_book *book, const jiuqi_board *board, int depth,
                                      jiuqi_error **error);
// A JSON list of the objects of `jiuqi book games --json`: the first `most`, or with 0 all of them.
JIUQI_API const char *jiuqi_book_games(jiuqi_book *book, const jiuqi_board *board, int most,
                                       jiuqi_error **error);

// ---- Searches ----
// What is asked of an engine. A search ends at the first of its limits, or when it is stopped.
// One may be used again and again, until it has been stopped.

JIUQI_API jiuqi_search *jiuqi_search_new(jiuqi_error **error);
JIUQI_API void jiuqi_search_free(jiuqi_search *search);

// All start as 0, which is no limit, and times are in milliseconds.
//     "depth", "nodes", "movetime"
//     "time", "increment", "movestogo"   the mover's clock, from which the engine budgets
//     "multipv"                          how many lines an analysis gives; 0 gives one
//     "heat"                             1 has an analysis score every placement
JIUQI_API bool jiuqi_search_set(jiuqi_search *search, const char *name, int64_t value,
                                jiuqi_error **error);

// Hears of each finished depth, and otherwise once a second, as the JSON {"nodes", "time", "lines"}
// with the lines of an analysis. Any of the searching threads may call it, one at a time, and the
// text lasts for the call. It may stop the search, but must not otherwise use the search, its
// engine or its board.
typedef void jiuqi_progress(const char *json, void *context);
// Both `progress` and `context` may be NULL.
JIUQI_API void jiuqi_search_on_progress(jiuqi_search *search, jiuqi_progress *progress,
                                        void *context);

// The engine then answers at once with the best that it has, even if it had not yet begun.
JIUQI_API void jiuqi_search_stop(jiuqi_search *search);

// ---- Engines ----

JIUQI_API jiuqi_engine *jiuqi_engine_new(jiuqi_error **error);
// As that and then setting "weights", without the time to load the built-in ones first.
JIUQI_API jiuqi_engine *jiuqi_engine_new_with_weights(const char *path, jiuqi_error **error);
JIUQI_API void jiuqi_engine_free(jiuqi_engine *engine);

//     name            starts as
//     "threads"       "1"
//     "hash"          "16"     megabytes
//     "weights"       ""       a file, or "" for the built-in ones
//     "book"          ""       files, one a line, to lie in that order over the default book
//     "default_book"  "true"   or "false", to use those files alone
//     "use_book"      "true"   or "false"; while true, an unusable book makes searches fail
//     "variety"       "0"      of book moves, from 0 for the best alone to 100
//     "level"         "full"   1 to 6, or "beginner", "novice", "club", "strong", "expert"
//     "seed"          "0"      of the picks of variety and levels; with 0 they differ each run
JIUQI_API bool jiuqi_engine_set(jiuqi_engine *engine, const char *name, const char *value,
                                jiuqi_error **error);
// Forgets what earlier searches learned. On one thread, a search by depth or nodes then repeats.
JIUQI_API void jiuqi_engine_new_game(jiuqi_engine *engine);

// A move, from the book or a search. Like the next function, it returns when the search is over.
JIUQI_API const char *jiuqi_engine_play(jiuqi_engine *engine, const jiuqi_board *board,
                                        jiuqi_search *search, jiuqi_error **error);
// The JSON object that `jiuqi analyze --json` prints; see docs/json.md.
JIUQI_API const char *jiuqi_engine_analyze(jiuqi_engine *engine, const jiuqi_board *board,
                                           jiuqi_search *search, jiuqi_error **error);
// The score without a search, in hundredths of a stone for the side to move.
JIUQI_API bool jiuqi_engine_evaluate(jiuqi_engine *engine, const jiuqi_board *board, int *score,
                                     jiuqi_error **error);

// ---- Rollouts ----
// Moves compared by playing games out from them; see docs/rollouts.md.

JIUQI_API jiuqi_rollout *jiuqi_rollout_new(jiuqi_error **error);
JIUQI_API void jiuqi_rollout_free(jiuqi_rollout *rollout);

//     name            starts as
//     "only"          ""       the moves to compare, with spaces between; or "" for the search's
//     "candidates"    "4"      best so many
//     "games"         "0"      for each move; 0 is 200, or no limit with one of the next two
//     "time"          "0"      in seconds
//     "precision"     "0"      how far an interval may reach from its score, such as "0.02"
//     "keep_all"      "false"  or "true", to drop no move
//     "plain"         "false"  or "true", to drop none and play every game to its end
//     "layout_nodes"  "0"      for a placement; 0 is 15% of the search's nodes
//     "seed"          "0"      the same seed gives the same games
//     "threads"       "0"      0 is one for each core
//     "weights"       ""       a file, or "" for the built-in ones
JIUQI_API bool jiuqi_rollout_set(jiuqi_rollout *rollout, const char *name, const char *value,
                                 jiuqi_error **error);
// The JSON object that `jiuqi rollout --json` prints. The search's "nodes", "depth" and "movetime"
// are for each move of the games, and without any there are 400 nodes. Its listener gets this same
// object about once a second, and stopping it ends the rollout with what has been played.
JIUQI_API const char *jiuqi_rollout_run(jiuqi_rollout *rollout, const jiuqi_board *board,
                                        jiuqi_search *search, jiuqi_error **error);

// ---- Statistics ----
// Figures over any number of games, each counted once and apart by rule set; see
// docs/statistics.md.

// `plies` is the length of an opening.
JIUQI_API jiuqi_stats *jiuqi_stats_new(int plies, jiuqi_error **error);
JIUQI_API void jiuqi_stats_free(jiuqi_stats *stats);
//     "by"       "none" at the start; "player", "event" or "rules" adds "groups"
//     "shapes"   a file of named shapes to count as well; each use adds one
JIUQI_API bool jiuqi_stats_set(jiuqi_stats *stats, const char *name, const char *value,
                               jiuqi_error **error);
JIUQI_API bool jiuqi_stats_add(jiuqi_stats *stats, const jiuqi_record *record, jiuqi_error **error);
// The JSON object that `jiuqi stats --json` prints, for the games added so far.
JIUQI_API const char *jiuqi_stats_json(jiuqi_stats *stats, jiuqi_error **error);

// ---- Finding games ----
// The games that hold a shape, a pattern or a position; see docs/find.md. Say what to find, then
// add the games. The options are checked together when the first game comes, and are then fixed.

JIUQI_API jiuqi_find *jiuqi_find_new(jiuqi_error **error);
JIUQI_API void jiuqi_find_free(jiuqi_find *find);

//     name       starts as
//     "shape"    ""     rows such as "XX?/XO.", or a name such as "dalian"
//     "at"       ""     the shape's top left point, or "" for anywhere
//     "shapes"          a file of named shapes; each use adds one
//     "pattern"  "0"    1 to 16, in place of a shape
//     "player"   ""     who has it
//     "colour"   "any"  or "white" or "black", the side that has it
//     "result"   "any"  or "white", "black", "draw", "unknown", or for that side "win" or "loss"
//     "phase"    "any"  or "layout" or "battle"
JIUQI_API bool jiuqi_find_set(jiuqi_find *find, const char *name, const char *value,
                              jiuqi_error **error);
// Looks for the board's position, in place of a shape.
JIUQI_API bool jiuqi_find_set_position(jiuqi_find *find, const jiuqi_board *board,
                                       jiuqi_error **error);
// `source` names the game's file in the answer, and may be NULL.
JIUQI_API bool jiuqi_find_add(jiuqi_find *find, const jiuqi_record *record, const char *source,
                              jiuqi_error **error);
// Adds all its games. After a failure some of them may have been added.
JIUQI_API bool jiuqi_find_add_book(jiuqi_find *find, const jiuqi_book *book, jiuqi_error **error);
// A JSON list of the objects that `jiuqi find --json` prints for the games added so far: the first
// `most` matches, or with -1 all of them, and then the summary.
JIUQI_API const char *jiuqi_find_json(jiuqi_find *find, int most, jiuqi_error **error);

#ifdef __cplusplus
}
#endif

#endif

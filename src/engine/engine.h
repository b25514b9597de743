// The engine: "book, then search", with its settings. Every front end plays through this.
#pragma once

#include "book/stack.h"
#include "search/search.h"

typedef struct Engine Engine;

// Hears what a user should know but that stops nothing, such as an unusable book.
typedef void EngineWarning(void *context, const char *message);

// Starts with the default book, which is opened when first needed. `search` is NULL for its
// defaults. `warn` may be NULL, and gets no context.
Engine *engine_create(const SearchSetup *search, EngineWarning *warn, Error *error);
void engine_destroy(Engine *engine);

// Settings, none of which may be changed while the engine thinks. On failure the old one stays.
bool engine_set_hash(Engine *engine, int megabytes, Error *error);
bool engine_set_threads(Engine *engine, int threads, Error *error);
// NULL is the built-in weights.
bool engine_set_weights(Engine *engine, const char *path, Error *error);
// The books to lay over the default one, as book_stack_open() takes them. An unusable one gives one
// warning, and the engine plays on without any book.
void engine_set_book_files(Engine *engine, const char *paths);
// The same, but opens them now, or with NULL the default one, and fails if one is unusable.
bool engine_open_books(Engine *engine, const char *paths, Error *error);
void engine_use_book(Engine *engine, bool use);
void engine_use_default_book(Engine *engine, bool use);
// From 0 (always the best book move) to 100.
void engine_set_book_variety(Engine *engine, int variety);
// Of the picks that variety makes. With 0, the default, they differ from run to run.
void engine_set_seed(Engine *engine, uint64_t seed);

// The open books, for showing what they say; none if they are off or unusable.
BookStack engine_books(Engine *engine);
// The top one, or NULL.
const Book *engine_book(Engine *engine);

// Forgets all that earlier searches learned.
void engine_new_game(Engine *engine);

typedef struct {
    Move move;             // MOVE_NONE if there is no legal move
    Move expected_reply;   // to ponder on; MOVE_NONE if unknown
    SearchReport report;   // without lines if the book gave the move
    char book_reason[256]; // why the book decided or narrowed the choice; else empty
} Decision;

// The decision to play a search's best line.
Decision decision_from_report(SearchReport report);

// Both return when done. To think in the background, call them on a thread and steer them through
// the request's signals.

// Picks a move to play: asks the books, then searches.
Decision engine_choose(Engine *engine, const SearchRequest *request);
// The same without the default book, which is too strong for the lower levels.
Decision engine_choose_by_named_books(Engine *engine, const SearchRequest *request);
// Searches everything, whatever the book says.
SearchReport engine_analyze(Engine *engine, const SearchRequest *request);

// The static score, for the side to move.
int engine_evaluate(const Engine *engine, const Position *position);

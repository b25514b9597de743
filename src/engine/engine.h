// The engine: "book, then search", with its settings. Every front end plays through this.
#pragma once

#include "search/search.h"

typedef struct Book Book;
typedef struct Engine Engine;

// Hears what a user should know but that stops nothing, such as an unusable book.
typedef void EngineWarning(void *context, const char *message);

// Starts with one thread, the default hash size, the built-in evaluation and the default book,
// which is opened when first needed. `warn` may be NULL.
Engine *engine_create(EngineWarning *warn, void *context, Error *error);
void engine_destroy(Engine *engine);

// Settings, none of which may be changed while the engine thinks. On failure the old one stays.
bool engine_set_hash(Engine *engine, int megabytes, Error *error);
bool engine_set_threads(Engine *engine, int threads, Error *error);
// NULL is the built-in weights.
bool engine_set_weights(Engine *engine, const char *path, Error *error);
// NULL is the default book. An unusable one gives one warning, and the engine plays on without.
void engine_set_book_file(Engine *engine, const char *path);
// The same, but opens the book now, and fails if it is unusable.
bool engine_open_book(Engine *engine, const char *path, Error *error);
void engine_use_book(Engine *engine, bool use);
// From 0 (always the best book move) to 100.
void engine_set_book_variety(Engine *engine, int variety);
// Of the picks that variety makes. With 0, the default, they differ from run to run.
void engine_set_seed(Engine *engine, uint64_t seed);

// The open book, for showing what it says; NULL if it is off or unusable.
const Book *engine_book(Engine *engine);

// Whether that is a book that the user named, rather than the default one.
bool engine_has_named_book(Engine *engine);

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

// Picks a move to play: asks the book, then searches.
Decision engine_choose(Engine *engine, const SearchRequest *request);
// Searches everything, whatever the book says.
SearchReport engine_analyze(Engine *engine, const SearchRequest *request);

// The static score, for the side to move.
int engine_evaluate(const Engine *engine, const Position *position);

#include "engine/engine.h"

#include "book/advice.h"
#include "os/clock.h"

#include <stdio.h>
#include <stdlib.h>

struct Engine {
    Search *search;
    EngineWarning *warn;
    void *context;

    Buffer book_path; // empty for the default book
    bool uses_book;
    bool tried_book; // so that an unusable book gives only one warning
    Book *book;
    int variety;
    Random random;
};

Engine *engine_create(EngineWarning *warn, void *context, Error *error) {
    Engine *engine = malloc(sizeof *engine);
    if (!engine) {
        error_out_of_memory(error);
        return NULL;
    }
    *engine = (Engine){
        .search = search_create(error), .warn = warn, .context = context, .uses_book = true};
    engine_set_seed(engine, 0);
    if (engine->search)
        return engine;
    free(engine);
    return NULL;
}

void engine_destroy(Engine *engine) {
    if (!engine)
        return;
    search_destroy(engine->search);
    book_close(engine->book);
    buffer_destroy(&engine->book_path);
    free(engine);
}

bool engine_set_hash(Engine *engine, int megabytes, Error *error) {
    return search_set_hash(engine->search, megabytes, error);
}

bool engine_set_threads(Engine *engine, int threads, Error *error) {
    return search_set_threads(engine->search, threads, error);
}

bool engine_set_weights(Engine *engine, const char *path, Error *error) {
    return search_set_weights(engine->search, path, error);
}

void engine_set_book_file(Engine *engine, const char *path) {
    book_close(engine->book);
    engine->book = NULL;
    engine->tried_book = false;
    buffer_clear(&engine->book_path);
    if (path)
        buffer_add_text(&engine->book_path, path);
}

bool engine_open_book(Engine *engine, const char *path, Error *error) {
    Book *book = book_open(path, error);
    if (!book)
        return false;
    engine_set_book_file(engine, path);
    engine->book = book;
    engine->tried_book = true;
    return true;
}

void engine_use_book(Engine *engine, bool use) {
    engine->uses_book = use;
}

void engine_set_book_variety(Engine *engine, int variety) {
    engine->variety = variety;
}

void engine_set_seed(Engine *engine, uint64_t seed) {
    engine->random = (Random){seed ? seed : (uint64_t)(clock_now_ms() * 1e6)};
}

const Book *engine_book(Engine *engine) {
    if (!engine->uses_book)
        return NULL;
    if (!engine->tried_book) {
        engine->tried_book = true;
        Error error;
        if (buffer_check(&engine->book_path, &error))
            engine->book =
                book_open(engine->book_path.length ? engine->book_path.data : NULL, &error);
        if (!engine->book && engine->warn) {
            error_set(&error, "%s; playing without a book", error.message);
            engine->warn(engine->context, error.message);
        }
    }
    return engine->book;
}

void engine_new_game(Engine *engine) {
    search_clear(engine->search);
}

Decision decision_from_report(SearchReport report) {
    Decision decision = {.report = report};
    if (report.line_count > 0)
        decision.move = report.lines[0].moves[0];
    if (report.line_count > 0 && report.lines[0].length > 1)
        decision.expected_reply = report.lines[0].moves[1];
    return decision;
}

Decision engine_choose(Engine *engine, const SearchRequest *request) {
    const Book *book = engine_book(engine);
    Advice advice = {.kind = ADVICE_SEARCH};
    if (book && !request->limits.only_move_count)
        advice = book_advise_in_game(book, request->game, engine->variety, &engine->random);

    SearchRequest narrowed = *request;
    if (advice.kind != ADVICE_SEARCH) {
        narrowed.limits.only_moves = advice.moves;
        narrowed.limits.only_move_count = advice.move_count;
    }
    Decision decision = advice.kind == ADVICE_PLAY
                            ? (Decision){.move = advice.moves[0]}
                            : decision_from_report(search_run(engine->search, &narrowed));
    snprintf(decision.book_reason, sizeof decision.book_reason, "%s", advice.reason);
    return decision;
}

SearchReport engine_analyze(Engine *engine, const SearchRequest *request) {
    return search_run(engine->search, request);
}

int engine_evaluate(const Engine *engine, const Position *position) {
    return search_evaluate(engine->search, position);
}

#include "engine/engine.h"

#include "base/numbers.h"
#include "book/advice.h"
#include "engine/pace.h"
#include "os/clock.h"

#include <stdio.h>
#include <stdlib.h>

struct Engine {
    Search *search;
    EngineWarning *warn;

    Buffer book_paths; // of the named books
    bool uses_book, uses_default;
    bool tried_named, tried_default; // so that an unusable book gives only one warning
    BookStack named;
    Book *default_book;
    int variety;
    Random random;
    Pace pace;
    Move sound_moves[MAX_ONLY_MOVES]; // those that the book does not leave out
};

Engine *engine_create(const SearchSetup *search, EngineWarning *warn, Error *error) {
    SearchSetup setup = search ? *search : (SearchSetup){0};
    Engine *engine = malloc(sizeof *engine);
    if (!engine) {
        error_out_of_memory(error);
        return NULL;
    }
    *engine = (Engine){.search = search_create(setup, error),
                       .warn = warn,
                       .uses_book = true,
                       .uses_default = true,
                       .pace = {.threads = setup.threads}};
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
    book_stack_close(&engine->named);
    book_close(engine->default_book);
    buffer_destroy(&engine->book_paths);
    free(engine);
}

bool engine_set_hash(Engine *engine, int megabytes, Error *error) {
    return search_set_hash(engine->search, megabytes, error);
}

bool engine_set_threads(Engine *engine, int threads, Error *error) {
    if (!search_set_threads(engine->search, threads, error))
        return false;
    if (threads != engine->pace.threads)
        engine->pace = (Pace){.threads = threads};
    return true;
}

bool engine_set_weights(Engine *engine, const char *path, Error *error) {
    return search_set_weights(engine->search, path, error);
}

void engine_set_book_files(Engine *engine, const char *paths) {
    book_stack_close(&engine->named);
    engine->tried_named = false;
    buffer_clear(&engine->book_paths);
    if (paths)
        buffer_add_text(&engine->book_paths, paths);
}

static bool open_default_book(Engine *engine, Error *error) {
    engine->tried_default = true;
    if (!engine->default_book)
        engine->default_book = book_open(NULL, error);
    return engine->default_book != NULL;
}

bool engine_open_books(Engine *engine, const char *paths, Error *error) {
    BookStack named = {0};
    if (paths ? !book_stack_open(&named, paths, error) : !open_default_book(engine, error))
        return false;
    engine_set_book_files(engine, paths);
    engine->named = named;
    engine->tried_named = true;
    return true;
}

void engine_use_book(Engine *engine, bool use) {
    engine->uses_book = use;
}

void engine_use_default_book(Engine *engine, bool use) {
    engine->uses_default = use;
}

void engine_set_book_variety(Engine *engine, int variety) {
    engine->variety = variety;
}

void engine_set_seed(Engine *engine, uint64_t seed) {
    engine->random = (Random){seed ? seed : (uint64_t)(clock_now_ms() * 1e6)};
}

static void warn_of_book(const Engine *engine, Error *error) {
    if (engine->named.books[0])
        error_set(error, "%s; playing without the default book", error->message);
    else
        error_set(error, "%s; playing without a book", error->message);
    if (engine->warn)
        engine->warn(NULL, error->message);
}

static BookStack named_books(Engine *engine) {
    if (!engine->uses_book)
        return (BookStack){0};
    Error error;
    if (!engine->tried_named && (!buffer_check(&engine->book_paths, &error) ||
                                 !book_stack_open(&engine->named, engine->book_paths.data, &error)))
        warn_of_book(engine, &error);
    engine->tried_named = true;
    return engine->named;
}

BookStack engine_books(Engine *engine) {
    BookStack named = named_books(engine);
    bool named_failed = engine->book_paths.length > 0 && !named.books[0];
    if (!engine->uses_book || !engine->uses_default || named_failed)
        return named;
    Error error;
    if (!engine->tried_default && !open_default_book(engine, &error))
        warn_of_book(engine, &error);
    return book_stack_over(&named, engine->default_book);
}

const Book *engine_book(Engine *engine) {
    return engine_books(engine).books[0];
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

static void warn_of_memory(const Engine *engine) {
    if (engine->warn)
        engine->warn(NULL, tr("out of memory; this move is chosen without the book"));
}

// For a position with too many moves to list: asks for enough lines that one is not left out.
static SearchReport search_past(Engine *engine, SearchRequest request,
                                const Exclusions *exclusions) {
    int images = exclusions->entry.count * __builtin_popcount(exclusions->mirrors);
    request.limits.multipv = int_min(images + 1, MAX_MULTIPV);
    SearchReport report = engine_analyze(engine, &request);
    for (int i = 0; i < report.line_count; i++) {
        if (!exclusions_include(exclusions, report.lines[i].moves)) {
            report.lines += i;
            report.line_count = 1;
        }
    }
    return report;
}

// Searches all but the moves that the book leaves out, unless there is no other.
static Decision search_sound_moves(Engine *engine, const BookStack *books, SearchRequest request) {
    Exclusions exclusions;
    if (!exclusions_find(&exclusions, books, &request.game->position))
        warn_of_memory(engine);
    int count = exclusions.entry.count > 0
                    ? exclusions_list_others(&exclusions, engine->sound_moves, MAX_ONLY_MOVES)
                    : 0;
    if (count > 0) {
        request.limits.only_moves = engine->sound_moves;
        request.limits.only_move_count = count;
    }
    Decision decision = decision_from_report(count < 0 ? search_past(engine, request, &exclusions)
                                                       : engine_analyze(engine, &request));
    Buffer reason = {0};
    if (count != 0)
        exclusions_explain(&exclusions, &reason);
    (void)snprintf(decision.book_reason, sizeof decision.book_reason, "%s", buffer_text(&reason));
    buffer_destroy(&reason);
    exclusions_destroy(&exclusions);
    return decision;
}

// Gives the decision the book's reason, if its move is one of those advised.
static Decision with_reason(Decision decision, const Advice *advice) {
    for (int i = 0; i < advice->move_count; i++)
        if (move_equal(&decision.move, &advice->moves[i]))
            (void)snprintf(decision.book_reason, sizeof decision.book_reason, "%s", advice->reason);
    return decision;
}

static Decision play_advice(const Advice *advice) {
    return with_reason((Decision){.move = advice->moves[0]}, advice);
}

// Searches the placements that the race for the patterns advises. Trial battles know more than the
// race, so for the one best move they search all and only favour those.
static Decision search_race(Engine *engine, const BookStack *books, SearchRequest request,
                            const Advice *advice) {
    if (advice->may_be_overruled && request.limits.multipv <= 1 &&
        search_plays_trials(engine->search, &request)) {
        request.limits.favoured = advice->moves;
        request.limits.favoured_count = advice->move_count;
        return search_sound_moves(engine, books, request);
    }
    request.limits.only_moves = advice->moves;
    request.limits.only_move_count = advice->move_count;
    return decision_from_report(engine_analyze(engine, &request));
}

static Decision choose(Engine *engine, const BookStack *books, const SearchRequest *request) {
    if (!books->books[0] || request->limits.only_move_count)
        return decision_from_report(engine_analyze(engine, request));
    SearchSize size = pace_size_bought(&engine->pace, &request->limits, &request->game->position);
    Advice advice = book_advise_in_game(books, request->game,
                                        &(AdviceTerms){engine->variety, &engine->random, &size});
    if (advice.out_of_memory)
        warn_of_memory(engine);
    if (advice.kind == ADVICE_PLAY)
        return play_advice(&advice);
    SearchRequest narrowed = *request;
    if (advice.first.kind != MOVE_NONE)
        narrowed.limits.first_move = &advice.first;
    return advice.kind == ADVICE_SEARCH
               ? search_sound_moves(engine, books, narrowed)
               : with_reason(search_race(engine, books, narrowed, &advice), &advice);
}

Decision engine_choose(Engine *engine, const SearchRequest *request) {
    BookStack books = engine_books(engine);
    return choose(engine, &books, request);
}

Decision engine_choose_by_named_books(Engine *engine, const SearchRequest *request) {
    BookStack books = named_books(engine);
    return choose(engine, &books, request);
}

SearchReport engine_analyze(Engine *engine, const SearchRequest *request) {
    SearchReport report = search_run(engine->search, request);
    pace_observe(&engine->pace, request->game->position.phase, &report);
    return report;
}

int engine_evaluate(const Engine *engine, const Position *position) {
    return search_evaluate(engine->search, position);
}

// `jiuqi book bench`: times opening a book and consulting it.
#include "base/random.h"
#include "book/advice.h"
#include "book/store/book.h"
#include "jiuqi/book/book_commands.h"
#include "jiuqi/cli/output.h"
#include "os/clock.h"

#include <stdlib.h>

enum { MAX_SAMPLES = 10000, SEARCH_MS = 10 };

typedef struct {
    Position items[MAX_SAMPLES];
    int count;
    int64_t seen;
    Random random;
} ProbeSamples;

// Reservoir sampling, in random order so that no probe gains from the one before.
static bool sample(const uint8_t *key, const Position *position, BookEntry *entry, void *context,
                   Error *error) {
    (void)key, (void)entry, (void)error;
    ProbeSamples *samples = context;
    int64_t slot = (int64_t)(random_unit(&samples->random) * (double)++samples->seen);
    if (samples->count < MAX_SAMPLES)
        samples->items[samples->count++] = samples->items[slot];
    if (slot < MAX_SAMPLES)
        samples->items[slot] = *position;
    return true;
}

static bool take_samples(const char *path, ProbeSamples *samples, Error *error) {
    Book *book = book_open(path, error);
    bool ok = book && book_walk_positions(book, sample, samples, error) &&
              (samples->count > 0 || error_set(error, "%s: no position to probe", book_path(book)));
    book_close(book);
    return ok;
}

// The book is opened afresh, so that its pages are not yet mapped and its race not yet solved.
static bool measure(const char *path, const ProbeSamples *samples, Error *error) {
    double start_ms = clock_now_ms();
    Book *book = book_open(path, error);
    if (!book)
        return false;
    double opened_ms = clock_now_ms();
    int played = 0;
    for (int i = 0; i < samples->count; i++)
        played += book_advise(&(BookStack){{book}}, &samples->items[i], &(AdviceTerms){0}).kind ==
                  ADVICE_PLAY;
    double probe_ms = (clock_now_ms() - opened_ms) / samples->count;
    printf(tr("open   %.2f ms\n"), opened_ms - start_ms);
    printf(tr("probe  %.1f us, %.2f%% of a %d ms search\n"), 1000 * probe_ms,
           100 * probe_ms / SEARCH_MS, SEARCH_MS);
    printf(tr("moves  from the book in %d of %d positions tried\n"), played, samples->count);
    book_close(book);
    return true;
}

int command_book_bench(int argc, char **argv) {
    const char *path = NULL;
    const Option options[] = {OPTION_BOOK(&path), {0}};
    const Usage usage = {
        .command = "book bench",
        .about =
            N_("Times opening a book, and consulting it as the engine does on a sample of its\n"
               "positions."),
        .options = options};
    cli_parse(&usage, argc, argv);
    ProbeSamples *samples = calloc(1, sizeof *samples);
    if (!samples)
        return cli_error("out of memory");
    Error error;
    bool ok = take_samples(path, samples, &error) && measure(path, samples, &error);
    free(samples);
    return ok ? EXIT_DONE : cli_fail(&error);
}

// `jiuqi book expand`: grows a book by search.
#include "book/expand/expand.h"
#include "base/text.h"
#include "book/export.h"
#include "jiuqi/book/book_commands.h"
#include "jiuqi/cli/collection.h"
#include "jiuqi/cli/output.h"
#include "os/clock.h"
#include "os/interrupt.h"
#include "os/thread.h"

enum {
    DEFAULT_POSITIONS = 1000,
    DEFAULT_MOVETIME_MS = 250,
    DEFAULT_MOVES_KEPT = 4,
    DEFAULT_PLY_COST = 10,
    DEFAULT_PLIES_AGAINST = 60, // only the lines that the opponent is known to follow get so far
    MS_PER_MINUTE = 60000
};

// Shows whichever limit is nearer, of positions and of time.
typedef struct {
    Progress progress;
    const Expansion *expansion;
} Display;

enum { PROGRESS_STEPS = 1000 };

static void draw(const char *stage, int64_t done, int64_t total, void *context) {
    (void)stage;
    Display *display = context;
    double share = (double)done / (double)total, limit_ms = display->expansion->ms;
    double spent_ms = clock_now_ms() - display->progress.started_ms;
    if (limit_ms > 0 && spent_ms / limit_ms > share)
        share = spent_ms / limit_ms;
    progress_update(&display->progress, (int64_t)(share * PROGRESS_STEPS), "%lld positions",
                    (long long)done);
}

static bool find_root(Expansion *expansion, Setup setup, Error *error) {
    Book *book;
    if (!book_open_if_there(expansion->path, &book, error))
        return false;
    Game game;
    setup.fallback = book ? &book_info(book)->rules : NULL;
    bool ok = setup_game(&setup, &game, error);
    book_close(book);
    if (ok) {
        expansion->root = game.position;
        game_destroy(&game);
    }
    return ok;
}

// The options and the games of --against.
typedef struct {
    const char *const *paths;
    int path_count;
    const char *player; // NULL takes every game
    bool no_default_book;
    Expansion *expansion;
    Opponent opponent;
    Book *default_book;
} Preparation;

static bool take_opponents_game(const Record *record, void *context, Error *error) {
    Preparation *preparation = context;
    const Expansion *expansion = preparation->expansion;
    const char *name = record_tag(record, colour_name(colour_other(expansion->colour)));
    return (preparation->player && !text_equal_any_case(name, preparation->player)) ||
           opponent_add_game(&preparation->opponent, record, &expansion->root, expansion->plies,
                             error);
}

static bool read_opponent(Preparation *preparation, const char *encoding, Error *error) {
    Expansion *expansion = preparation->expansion;
    Collection collection = {.rules = &expansion->root.rules,
                             .encoding = encoding,
                             .take = take_opponents_game,
                             .context = preparation,
                             .reporting = &(Reporting){0}};
    if (!collection_read(&collection, preparation->paths, preparation->path_count, error))
        return false;
    const char *side = tr(colour_name(colour_other(expansion->colour)));
    if (preparation->opponent.games == 0)
        return preparation->player
                   ? error_set(error, "--against: '%s' has %s in no game on the book's board",
                               text_excerpt(preparation->player).text, side)
                   : error_set(error, "--against: no game has moves on the book's board");
    cli_note("preparing for the moves of %s in %d of %lld games", side, preparation->opponent.games,
             (long long)collection.counts.read);
    expansion->opponent = &preparation->opponent;
    // Scores of other weights cannot be compared with the default book's.
    if (preparation->no_default_book || expansion->weights)
        return true;
    expansion->below = preparation->default_book = book_open(NULL, error);
    return expansion->below != NULL;
}

static int expand(Expansion *expansion, const Setup *setup, Preparation *preparation) {
    interrupt_catch();
    Display display = {.expansion = expansion};
    Error error;
    ExpansionSummary summary;
    bool ok = book_check_destination(expansion->path, &error) &&
              find_root(expansion, *setup, &error) &&
              (!preparation->path_count || read_opponent(preparation, setup->encoding, &error));
    progress_init(&display.progress, tr("Expanding"), PROGRESS_STEPS);
    ok = ok && book_expand(expansion, &(BookListener){draw, &display}, &summary, &error);
    progress_clear(&display.progress);
    opponent_destroy(&preparation->opponent);
    book_close(preparation->default_book);
    if (!ok)
        return cli_fail(&error);
    cli_note("%s: %d position%s searched and saved; %d now have scores", expansion->path,
             summary.searched, plural_ending(summary.searched), summary.tree_size);
    if (summary.interrupted)
        cli_note("interrupted; the same command goes on from here");
    return summary.interrupted ? EXIT_INTERRUPTED : EXIT_DONE;
}

int command_book_expand(int argc, char **argv) {
    Expansion expansion = {.ply_cost = DEFAULT_PLY_COST,
                           .limits.multipv = DEFAULT_MOVES_KEPT,
                           .threads = thread_core_count(),
                           .hash_mb = DEFAULT_HASH_MB,
                           .shard = WHOLE_RUN};
    Setup setup = {0};
    Preparation preparation = {.expansion = &expansion};
    TextList against = {0};
    int movetime = 0, colour = NO_COLOUR;
    int64_t nodes = 0;
    double minutes = 0;
    const Option options[] = {
        OPTION_TEXT("--book", "PATH", &expansion.path, "the book to grow or create"),
        OPTION_CHOICE("--colour", "COLOUR", &colour, FILTER_COLOURS,
                      "the side that will play from the book"),
        OPTION_LIST("--against", "RECORDS", &against,
                    "prepare for the moves that the other side made in these files or folders"),
        OPTION_TEXT("--player", "NAME", &preparation.player,
                    "with --against: take only this opponent's games"),
        {"--no-default-book", NULL, N_("with --against: take no scores from the default book"),
         .flag = &preparation.no_default_book},
        OPTION_INT("--positions", "N", &expansion.positions, 1, INT_MAX,
                   "search N more positions (default 1000, unless --minutes is given)"),
        OPTION_DOUBLE("--minutes", "M", &minutes, 0.001, 1e6, "stop after this long"),
        OPTION_MOVETIME(&movetime),
        OPTION_DEPTH(&expansion.limits.depth),
        OPTION_NODES(&nodes),
        OPTION_INT("--multipv", "N", &expansion.limits.multipv, 1, MAX_MULTIPV,
                   "keep the N best moves of each position (default 4)"),
        OPTION_INT("--ply-cost", "SCORE", &expansion.ply_cost, 0, SCORE_EVAL_LIMIT,
                   "more makes the book wider, less makes its lines longer (default 10)"),
        OPTION_INT("--ply", "N", &expansion.plies, 1, MAX_GAME_PLIES,
                   "let no line grow longer than N plies (default 40, or 60 with --against)"),
        OPTION_SHARD(&expansion.shard, "grow only part I of N; `book merge` joins the parts"),
        OPTIONS_SETUP(&setup),
        OPTION_FROM_ENCODING(&setup.encoding),
        OPTION_THREADS(&expansion.threads),
        OPTION_HASH(&expansion.hash_mb),
        OPTION_WEIGHTS(&expansion.weights),
        {0}};
    const Usage usage = {
        .command = "book expand",
        .synopsis = "--book BOOK",
        .about = N_("Searches the most promising leaves of a book for both colours, and backs the\n"
                    "scores up. By default each search takes 250 ms, and there is one on every\n"
                    "core. Ctrl-C saves and stops, and another run goes on from there."),
        .options = options,
        .max_operands = ANY_NUMBER,
        .examples =
            "jiuqi book expand --book team.book --minutes 30\n"
            "jiuqi book expand --book team.book --moves \"g7 h8 g8\" --positions 200\n"
            "jiuqi book expand --book round3.book --colour white --against rival/ --minutes 10"};
    int count = cli_parse(&usage, argc, argv);
    if (count > 0 && against.count == 0)
        return cli_usage_error(&usage, "unexpected argument '%s'", text_excerpt(argv[0]).text);
    if (against.count > 0 && colour == NO_COLOUR)
        return cli_usage_error(&usage,
                               "--against needs our side: --colour white or --colour black");
    if (against.count == 0 && (preparation.player || preparation.no_default_book))
        return cli_usage_error(&usage, "--player and --no-default-book go with --against");
    // A wildcard after --against leaves further records as operands. Each option frees a place.
    for (int i = 0; i < against.count; i++)
        argv[count++] = (char *)against.items[i];
    preparation.paths = (const char *const *)argv;
    preparation.path_count = count;
    expansion.colour = (Colour)colour;
    if (expansion.plies == 0)
        expansion.plies = count > 0 ? DEFAULT_PLIES_AGAINST : DEFAULT_BOOK_PLIES;
    if (!expansion.path)
        return cli_usage_error(&usage, "name the book with --book BOOK");
    bool limited = movetime || nodes || expansion.limits.depth;
    expansion.limits.movetime_ms = limited ? movetime : DEFAULT_MOVETIME_MS;
    expansion.limits.nodes = (uint64_t)nodes;

    expansion.ms = minutes * MS_PER_MINUTE;
    if (expansion.positions == 0)
        expansion.positions = minutes > 0 ? INT_MAX : DEFAULT_POSITIONS;
    return expand(&expansion, &setup, &preparation);
}

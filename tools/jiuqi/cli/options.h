// Reads a command line by a list of options, and prints --help from the same list.
//     int depth = 8;
//     const Option options[] = {OPTION_DEPTH(&depth), {0}};
//     const Usage usage = {.command = "bench", .about = "Times a search.", .options = options};
//     cli_parse(&usage, argc, argv);
// A variable keeps its value unless its option is given. An option that holds one value is bad
// usage if it is given two. Help is translated as it is printed.
#pragma once

#include "base/error.h"
#include "base/shard.h"
#include "search/search.h"

#include <limits.h>
#include <stdint.h>

enum { MAX_REPEATS = 64, ANY_NUMBER = INT_MAX };

// The values of an option that may be repeated.
typedef struct {
    const char *items[MAX_REPEATS];
    int count;
} TextList;

// Make these with the macros below. Exactly one of the pointers to a variable is set.
typedef struct {
    const char *name;       // "--output", or with a short form "-o, --output"
    const char *value_name; // NULL for a flag
    const char *help;
    bool *flag;
    const char **text;
    TextList *list;
    int *integer; // with `choices`, the index of the one given
    int64_t *wide;
    uint64_t *seed;
    double *real;
    Shard *shard;
    const char *const *choices; // ends with NULL
    double lowest, highest;
    bool names_encoding;  // `text` must be one that iconv knows
    const char *joiner;   // `text` gets all its values, with this between; or NULL
    bool *given;          // set if the option is given; may be NULL
    const char *excludes; // an option that may not be given with this one; or NULL
} Option;

// clang-format off
#define OPTION_FLAG(name, variable, help) {name, NULL, help, .flag = (variable)}
#define OPTION_TEXT(name, value, variable, help) {name, value, help, .text = (variable)}
#define OPTION_LIST(name, value, variable, help) {name, value, help, .list = (variable)}
#define OPTION_CHOICE(name, value, variable, names, help) \
    {name, value, help, .integer = (variable), .choices = (names)}
#define OPTION_INT(name, value, variable, low, high, help) \
    {name, value, help, .integer = (variable), .lowest = (low), .highest = (high)}
#define OPTION_INT64(name, value, variable, low, high, help) \
    {name, value, help, .wide = (variable), .lowest = (low), .highest = (high)}
#define OPTION_DOUBLE(name, value, variable, low, high, help) \
    {name, value, help, .real = (variable), .lowest = (low), .highest = (high)}
#define OPTION_SHARD(variable, help) {"--shard", "I/N", help, .shard = (variable)}

// The options that mean the same in every command.
#define OPTION_RULES(variable) \
    {"--rules", "NAME|FILE", \
     N_("competition (default), strict-jumps, two-dalians, line-captures, cloud-board, small, " \
        "a file or KEY=VALUE; several combine"), .text = (variable), .joiner = ","}
#define OPTION_BOOK(text) OPTION_TEXT("--book", "PATH", text, "use this opening book")
#define OPTION_BOOKS(variable, between) \
    {"--book", "PATH", N_("lay this opening book over the default one; of several, the first is on top"), \
     .text = (variable), .joiner = (between)}
#define OPTION_NO_DEFAULT_BOOK(flag) OPTION_FLAG("--no-default-book", flag, "leave the default book out")
#define OPTION_NO_BOOK(variable) \
    {"--no-book", NULL, N_("use no opening book"), .flag = (variable), .excludes = "--book"}
#define OPTION_FEN(text) OPTION_TEXT("--fen", "FEN", text, "start from this position")
#define OPTION_MOVES(text) \
    OPTION_TEXT("--moves", "MOVES", text, "play these moves first, as in \"g7 h8\"")
#define OPTION_PLY(integer) \
    OPTION_INT("--ply", "N", integer, 0, INT_MAX, "take the position after N plies")
#define OPTION_MOVETIME(integer) \
    OPTION_INT("--movetime", "MS", integer, 1, INT_MAX, "search each move for this many milliseconds")
#define OPTION_DEPTH(integer) \
    OPTION_INT("--depth", "N", integer, 1, MAX_DEPTH, "search to this depth")
#define OPTION_NODES(wide) OPTION_INT64("--nodes", "N", wide, 1, 1e18, "search this many nodes")
#define OPTION_MULTIPV(integer) \
    OPTION_INT("--multipv", "N", integer, 1, MAX_MULTIPV, "show the N best lines")
#define OPTION_THREADS(integer) \
    OPTION_INT("--threads", "N", integer, 1, MAX_THREADS, "use this many threads")
#define OPTION_HASH(integer) \
    OPTION_INT("--hash", "MB", integer, 1, MAX_HASH_MB, "size of the transposition table")
#define OPTION_WEIGHTS(text) OPTION_TEXT("--weights", "FILE", text, "evaluate with these weights")
#define OPTION_SEED(uint64) OPTION_NOTED_SEED(uint64, NULL)
#define OPTION_NOTED_SEED(uint64, flag) \
    {"--seed", "N", N_("seed of the random choices"), .seed = (uint64), .given = (flag)}
#define OPTION_FROM_ENCODING(variable) \
    {"--from-encoding", "NAME", N_("read files in this encoding, such as gbk or big5"), \
     .text = (variable), .names_encoding = true}
#define OPTION_JSON(flag) OPTION_FLAG("--json", flag, "print one JSON object a line")
// clang-format on

typedef struct {
    const char *command;  // "book build"
    const char *synopsis; // "-o BOOK [SOURCE...]"; may be NULL
    const char *about;
    const Option *options; // ends with {0}; may be NULL
    int min_operands;
    int max_operands;     // may be ANY_NUMBER
    const char *examples; // lines to end the help with; may be NULL
} Usage;

// Sets the language by --lang, wherever that stands, or else by the environment, and takes the
// option out of the arguments. It comes before all else, so that help and bad usage follow it.
void cli_take_language(int *argc, char **argv);

// Sets the options' variables, moves the other arguments to argv[0...] and returns their number.
// Exits after --help, --version or bad usage, so call it before acquiring anything.
int cli_parse(const Usage *usage, int argc, char **argv);

// Reports bad usage that the list cannot express, and returns EXIT_USAGE.
int cli_usage_error(const Usage *usage, const char *format, ...) PRINTF_LIKE(2);

typedef struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} Command;

// Runs the command that argv[1] names, from a list that ends with {0}. `program` is what comes
// before it: "jiuqi" or "jiuqi book".
int cli_dispatch(const char *program, const char *about, const Command *commands, int argc,
                 char **argv);

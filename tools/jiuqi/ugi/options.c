// The options that `ugi` lists and `setoption` sets.
#include "jiuqi/ugi/ugi.h"

#include "base/parse.h"
#include "base/text.h"
#include "engine/level.h"
#include "rules/rules_file.h"

#include <limits.h>
#include <string.h>

typedef enum {
    HASH,
    THREADS,
    MULTIPV,
    PONDER,
    MOVE_OVERHEAD,
    OWN_BOOK,
    BOOK_FILE,
    DEFAULT_BOOK,
    BOOK_VARIETY,
    SEED,
    RULES,
    EVAL_FILE,
    LEVEL,
    OPTION_COUNT
} OptionId;

typedef enum { SPIN, CHECK, STRING } OptionType;

static const struct {
    const char *name;
    OptionType type;
    int initial, lowest, highest;
} OPTIONS[OPTION_COUNT] = {
    [HASH] = {"Hash", SPIN, DEFAULT_HASH_MB, 1, MAX_HASH_MB},
    [THREADS] = {"Threads", SPIN, 1, 1, MAX_THREADS},
    [MULTIPV] = {"MultiPV", SPIN, 1, 1, MAX_MULTIPV},
    [PONDER] = {"Ponder", CHECK, false, 0, 1},
    [MOVE_OVERHEAD] = {"MoveOverhead", SPIN, 5, 0, 60000},
    [OWN_BOOK] = {"OwnBook", CHECK, true, 0, 1},
    [BOOK_FILE] = {"BookFile", STRING, 0, 0, 0},
    [DEFAULT_BOOK] = {"DefaultBook", CHECK, true, 0, 1},
    [BOOK_VARIETY] = {"BookVariety", SPIN, 0, 0, 100},
    [SEED] = {"Seed", SPIN, 0, 0, INT_MAX},
    [RULES] = {"Rules", STRING, 0, 0, 0},
    [EVAL_FILE] = {"EvalFile", STRING, 0, 0, 0},
    [LEVEL] = {"Level", SPIN, LEVEL_FULL, LEVEL_BEGINNER, LEVEL_FULL},
};

// How the protocol writes a string option's default.
static const char EMPTY[] = "<empty>";

void ugi_default_options(Ugi *ugi) {
    ugi->multipv = OPTIONS[MULTIPV].initial;
    ugi->overhead_ms = OPTIONS[MOVE_OVERHEAD].initial;
    ugi->ponder = OPTIONS[PONDER].initial;
    if (!ugi->level) // the command line may have given one
        ugi->level = OPTIONS[LEVEL].initial;
}

void ugi_list_options(Ugi *ugi) {
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const char *name = OPTIONS[id].name;
        if (OPTIONS[id].type == SPIN)
            ugi_print(ugi, "option name %s type spin default %d min %d max %d", name,
                      OPTIONS[id].initial, OPTIONS[id].lowest, OPTIONS[id].highest);
        else if (OPTIONS[id].type == CHECK)
            ugi_print(ugi, "option name %s type check default %s", name,
                      OPTIONS[id].initial ? "true" : "false");
        else
            ugi_print(ugi, "option name %s type string default %s", name,
                      id == RULES ? "competition" : EMPTY);
    }
}

// New rules begin a new game, since the old one may not be legal under them.
static bool set_rules(Ugi *ugi, const char *name_or_path, Error *error) {
    Rules rules;
    if (!rules_load(&rules, name_or_path, error))
        return false;
    if (!rules_equal(&rules, &ugi->game.position.rules)) {
        Position start;
        position_init(&start, &rules);
        game_destroy(&ugi->game);
        game_init(&ugi->game, &start);
    }
    return true;
}

static bool set_books(Ugi *ugi, const char *value, Error *error) {
    Buffer paths = {0};
    book_paths_add_option(&paths, value ? value : "");
    bool ok = buffer_check(&paths, error);
    if (ok) {
        engine_set_book_files(ugi->engine, paths.data);
        ugi->book_unchecked = paths.length > 0;
    }
    buffer_destroy(&paths);
    return ok;
}

// `text` is NULL for the default.
static bool apply(Ugi *ugi, OptionId id, int number, const char *text, Error *error) {
    switch (id) {
    case HASH:
        return engine_set_hash(ugi->engine, number, error);
    case THREADS:
        return engine_set_threads(ugi->engine, number, error);
    case RULES:
        return set_rules(ugi, text, error);
    case EVAL_FILE:
        return engine_set_weights(ugi->engine, text, error);
    case MULTIPV:
        ugi->multipv = number;
        break;
    case PONDER:
        ugi->ponder = number;
        break;
    case MOVE_OVERHEAD:
        ugi->overhead_ms = number;
        break;
    case OWN_BOOK:
        engine_use_book(ugi->engine, number);
        ugi->own_book = number;
        break;
    case BOOK_FILE:
        return set_books(ugi, text, error);
    case DEFAULT_BOOK:
        engine_use_default_book(ugi->engine, number);
        break;
    case BOOK_VARIETY:
        engine_set_book_variety(ugi->engine, number);
        break;
    case SEED:
        engine_set_seed(ugi->engine, (uint64_t)number);
        ugi->seed = (uint64_t)number;
        break;
    case LEVEL:
        ugi->level = number;
        break;
    case OPTION_COUNT:
        break;
    }
    return true;
}

bool ugi_read_level(const char *text, int *level, Error *error) {
    if (level_parse(text, level))
        return true;
    Buffer names = {0};
    text_add_names(&names, LEVEL_NAMES);
    error_set(error, "Level must be a number from %d to %d, or %s, not '%s'", LEVEL_BEGINNER,
              LEVEL_FULL, buffer_text(&names), text_excerpt(text).text);
    buffer_destroy(&names);
    return false;
}

static bool read_number(OptionId id, const char *value, int *number, Error *error) {
    if (id == LEVEL)
        return ugi_read_level(value, number, error);
    if (OPTIONS[id].type == SPIN)
        return parse_int(value, OPTIONS[id].lowest, OPTIONS[id].highest, number) ||
               error_set(error, "%s must be a number from %d to %d, not '%s'", OPTIONS[id].name,
                         OPTIONS[id].lowest, OPTIONS[id].highest, text_excerpt(value).text);
    *number = text_equal_any_case(value, "true");
    return OPTIONS[id].type == STRING || *number || text_equal_any_case(value, "false") ||
           error_set(error, "%s must be true or false, not '%s'", OPTIONS[id].name,
                     text_excerpt(value).text);
}

bool ugi_setoption(Ugi *ugi, char *arguments, Error *error) {
    bool named = text_equal_any_case(ugi_next_word(&arguments), "name");
    const char *name = ugi_next_word(&arguments), *keyword = ugi_next_word(&arguments);
    OptionId id = 0;
    while (id < OPTION_COUNT && !text_equal_any_case(name, OPTIONS[id].name))
        id++;
    if (named && *name && id == OPTION_COUNT)
        return error_set(error, "unknown option '%s'", text_excerpt(name).text);
    if (!named || !text_equal_any_case(keyword, "value"))
        return error_set(error, "expected 'setoption name NAME value VALUE'");

    const char *value = text_trim(arguments);
    int number;
    if (!read_number(id, value, &number, error))
        return false;
    if (strcmp(value, "-") == 0 || (id == RULES && rules_names_stdin(value)))
        return error_set(error, "%s cannot be standard input, which carries the protocol", name);
    ugi_finish_job(ugi);
    return apply(ugi, id, number, *value && strcmp(value, EMPTY) != 0 ? value : NULL, error);
}

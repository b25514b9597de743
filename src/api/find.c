// A search for a shape as a handle.
#include "research/find.h"
#include "api/handles.h"
#include "base/json_list.h"
#include "base/text.h"
#include "patterns/pattern.h"

#include <stdlib.h>

enum { SHAPE, AT, PLAYER, TEXT_OPTION_COUNT };

struct jiuqi_find {
    FindOptions options; // but for its texts
    Buffer texts[TEXT_OPTION_COUNT];
    Position position;
    GameFinder *finder; // made when it is first needed
    Buffer text;
};

jiuqi_find *jiuqi_find_new(jiuqi_error **error) {
    return api_allocate(sizeof(jiuqi_find), error);
}

void jiuqi_find_free(jiuqi_find *find) {
    if (!find)
        return;
    shapes_destroy(&find->options.names);
    for (int i = 0; i < TEXT_OPTION_COUNT; i++)
        buffer_destroy(&find->texts[i]);
    finder_destroy(find->finder);
    buffer_destroy(&find->text);
    free(find);
}

static bool set_option(jiuqi_find *find, const char *name, const char *value, Error *error) {
    enum { SHAPES = TEXT_OPTION_COUNT, PATTERN, COLOUR, RESULT, PHASE };
    static const char *const NAMES[] = {"shape",  "at",     "player", "shapes", "pattern",
                                        "colour", "result", "phase",  NULL};
    FindOptions *options = &find->options;
    int index = text_find_name(NAMES, name);
    switch (index) {
    case SHAPE:
    case AT:
    case PLAYER:
        return api_replace_text(&find->texts[index], value, error);
    case SHAPES:
        return shapes_load(&options->names, api_path(value), NULL, error);
    case PATTERN:
        return api_read_number(name, value, 0, BUILT_IN_PATTERNS, &options->pattern, error);
    case COLOUR:
        return api_read_choice(name, value, FIND_COLOUR_NAMES, &options->colour, error);
    case RESULT:
        return api_read_choice(name, value, FIND_RESULT_NAMES, &options->result, error);
    case PHASE:
        return api_read_choice(name, value, FIND_PHASE_NAMES, &options->phase, error);
    default:
        return error_set(error, "a search for games has no option '%s'", text_excerpt(name).text);
    }
}

static bool check_unstarted(const jiuqi_find *find, jiuqi_error **error) {
    return !find->finder || api_refuse(error, JIUQI_ERROR_STATE, "the search has begun");
}

bool jiuqi_find_set(jiuqi_find *find, const char *name, const char *value, jiuqi_error **error) {
    Error cause;
    return check_unstarted(find, error) &&
           (set_option(find, name, value, &cause) || api_fail(error, &cause));
}

bool jiuqi_find_set_position(jiuqi_find *find, const jiuqi_board *board, jiuqi_error **error) {
    if (!check_unstarted(find, error) || !api_board_check_whole(board, error))
        return false;
    find->position = board->game.position;
    find->options.position = &find->position;
    return true;
}

static const char *text_if_set(const Buffer *text) {
    return text->length ? text->data : NULL;
}

static bool start(jiuqi_find *find, Error *error) {
    FindOptions options = find->options;
    options.shape = text_if_set(&find->texts[SHAPE]);
    options.at = text_if_set(&find->texts[AT]);
    options.player = text_if_set(&find->texts[PLAYER]);
    if (!find->finder)
        find->finder = finder_create(&options, error);
    return find->finder;
}

bool jiuqi_find_add(jiuqi_find *find, const jiuqi_record *record, const char *source,
                    jiuqi_error **error) {
    Error cause;
    return (start(find, &cause) &&
            finder_add_record(find->finder, &record->record, source ? source : "", &cause)) ||
           api_fail(error, &cause);
}

bool jiuqi_find_add_book(jiuqi_find *find, const jiuqi_book *book, jiuqi_error **error) {
    Error cause;
    return (start(find, &cause) && finder_add_book(find->finder, book->book, &cause)) ||
           api_fail(error, &cause);
}

const char *jiuqi_find_json(jiuqi_find *find, int most, jiuqi_error **error) {
    Error cause;
    json_t *list = start(find, &cause) && finder_run(find->finder, &cause)
                       ? find_matches_json(find->finder, most < 0 ? INT64_MAX : most, &cause)
                       : NULL;
    if (!list)
        return api_fail_null(error, &cause);
    json_list_add(&list, find_summary_json(find->finder));
    return api_json_text(&find->text, list, error);
}

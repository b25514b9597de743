#include "match/roster.h"

#include "base/file.h"
#include "base/parse.h"
#include "base/text.h"
#include "base/words.h"
#include "base/yaml_reader.h"
#include "record/formats/pgn.h"
#include "rules/game.h"
#include "search/search.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static bool is_printable(const char *text) {
    Buffer shown = {0};
    text_add_printable(&shown, text);
    bool same = strcmp(buffer_text(&shown), text) == 0;
    buffer_destroy(&shown);
    return same;
}

bool roster_check_name(const char *name, Error *error) {
    if (!*name || strlen(name) >= PLAYER_NAME_SIZE)
        return error_set(error, "an engine's name must have 1 to %d bytes", PLAYER_NAME_SIZE - 1);
    if (pgn_is_unknown(name))
        return error_set(error, "in a saved game '%s' means no name, so choose another", name);
    return is_printable(name) ||
           error_set(error, "an engine's name must be one line, without control characters");
}

// Copies the text without the spaces around it, for the roster to free.
static bool keep(char **kept, const char *text, Error *error) {
    *kept = strdup(text);
    if (!*kept)
        return error_out_of_memory(error);
    const char *trimmed = text_trim(*kept);
    memmove(*kept, trimmed, strlen(trimmed) + 1);
    return true;
}

// In double quotes YAML reads the \n of "C:\new" as the end of a line, and the like.
static bool check_text(const YamlNode *node, const char *text, Error *error) {
    if (strlen(text) > MAX_ENTRANT_TEXT_BYTES)
        return yaml_node_error(node, error, "'%s' is longer than the limit of %d bytes",
                               text_excerpt(node->key).text, MAX_ENTRANT_TEXT_BYTES);
    return is_printable(text) ||
           yaml_node_error(node, error,
                           "'%s' must be one line, without control characters (put a path that "
                           "holds \\ in 'single quotes')",
                           text_excerpt(node->key).text);
}

static bool read_name(const Roster *roster, Entrant *entrant, const YamlNode *item, Error *error) {
    const YamlNode *node = yaml_node_find(item, "name");
    if (yaml_node_is_empty(node))
        return yaml_node_error(item, error, "an engine needs a 'name'");
    if (!yaml_node_expect(node, NODE_SCALAR, error) || !keep(&entrant->name, node->text, error))
        return false;
    if (node->ends_at_number)
        return yaml_node_error(node, error, "put a name that holds # in 'quotes'");
    Error cause;
    if (!roster_check_name(entrant->name, &cause))
        return yaml_node_error(node, error, "%s", cause.message);
    for (const Entrant *other = roster->entrants; other < entrant; other++)
        if (text_equal_any_case(other->name, entrant->name))
            return yaml_node_error(node, error, "the engine on line %d is named '%s' too",
                                   other->line, other->name);
    return true;
}

// Text that is copied from a web page may have no-break spaces between its words.
static void add_with_plain_spaces(Buffer *line, const char *text) {
    for (uint32_t character; (character = text_next_character(&text));)
        text_add_character(line, character == U'\u00A0' ? ' ' : character);
}

// A command line, or a list of its words. The path of a program needs no quotes around its spaces.
static bool add_command(Buffer *line, const YamlNode *node, Error *error) {
    if (node->kind != NODE_LIST) {
        if (strchr(node->text, ' ') && file_size(node->text) >= 0)
            words_add_quoted(line, node->text);
        else
            add_with_plain_spaces(line, node->text);
        return yaml_node_expect(node, NODE_SCALAR, error);
    }
    for (const YamlNode *word = node->first; word; word = word->next) {
        if (!yaml_node_expect(word, NODE_SCALAR, error))
            return false;
        words_add_quoted(line, word->text);
        buffer_add_char(line, ' ');
    }
    return true;
}

static bool read_command(Entrant *entrant, const YamlNode *node, Error *error) {
    if (yaml_node_is_empty(node))
        return true;
    Buffer line = {0};
    bool ok = add_command(&line, node, error) && buffer_check(&line, error) &&
              keep(&entrant->command, buffer_text(&line), error) &&
              check_text(node, entrant->command, error);
    buffer_destroy(&line);
    return ok;
}

static bool read_options(Entrant *entrant, const YamlNode *node, Error *error) {
    if (yaml_node_is_empty(node))
        return true;
    if (!yaml_node_expect(node, NODE_MAPPING, error))
        return false;
    if (node->count > MAX_ENTRANT_OPTIONS)
        return yaml_node_error(node, error, "an engine may have at most %d options",
                               MAX_ENTRANT_OPTIONS);
    for (const YamlNode *option = node->first; option; option = option->next) {
        int i = entrant->option_count++;
        if (!yaml_node_expect(option, NODE_SCALAR, error) ||
            !keep(&entrant->options[i].name, option->key, error) ||
            !keep(&entrant->options[i].value, option->text, error) ||
            !check_text(option, entrant->options[i].value, error))
            return false;
        const char *name = entrant->options[i].name;
        if (!*name || strlen(name) >= PLAYER_NAME_SIZE || strchr(name, '=') || !is_printable(name))
            return yaml_node_error(option, error, "'%s' is no option's name; write NAME: VALUE",
                                   text_excerpt(name).text);
    }
    return true;
}

static bool read_seconds(const YamlNode *node, double *seconds, Error *error) {
    if (!node)
        return true;
    Buffer folded = {0};
    text_add_folded(&folded, node->text);
    bool ok = !folded.failed && parse_double(text_trim(folded.data), 0, MAX_LIMIT_SECONDS, seconds);
    buffer_destroy(&folded);
    return ok || (yaml_node_expect(node, NODE_SCALAR, error) &&
                  yaml_node_error(node, error, "'%s' must be seconds from 0 to %d, not '%s'",
                                  text_excerpt(node->key).text, MAX_LIMIT_SECONDS,
                                  text_excerpt(node->text).text));
}

static bool read_limits(GivenLimits *limits, const YamlNode *item, Error *error) {
    *limits = NO_GIVEN_LIMITS;
    return yaml_node_int(yaml_node_find(item, "movetime"), 0, INT_MAX, &limits->movetime_ms,
                         error) &&
           yaml_node_int(yaml_node_find(item, "depth"), 0, MAX_DEPTH, &limits->depth, error) &&
           yaml_node_int64(yaml_node_find(item, "nodes"), 0, (int64_t)1e18, &limits->nodes,
                           error) &&
           read_seconds(yaml_node_find(item, "clock"), &limits->clock_s, error) &&
           read_seconds(yaml_node_find(item, "increment"), &limits->increment_s, error) &&
           yaml_node_int(yaml_node_find(item, "moves-to-go"), 0, MAX_GAME_PLIES,
                         &limits->moves_to_go, error);
}

static bool add_entrant(Roster *roster, const YamlNode *item, Error *error) {
    static const char *const KEYS[] = {"name",  "command", "options",   "movetime",    "depth",
                                       "nodes", "clock",   "increment", "moves-to-go", NULL};
    Entrant *entrant = &roster->entrants[roster->count++];
    entrant->line = item->line;
    return yaml_node_check_keys(item, KEYS, error) && read_name(roster, entrant, item, error) &&
           read_command(entrant, yaml_node_find(item, "command"), error) &&
           read_options(entrant, yaml_node_find(item, "options"), error) &&
           read_limits(&entrant->limits, item, error);
}

// The list is the whole document, or stands under `engines` beside a `format`.
static bool read_document(Roster *roster, const YamlNode *root, Error *error) {
    static const char *const KEYS[] = {"format", "engines", NULL};
    const YamlNode *list = yaml_node_find(root, "engines");
    if (!yaml_node_check_format(root, ROSTER_FORMAT, error) ||
        (list && !yaml_node_check_keys(root, KEYS, error)))
        return false;
    list = list ? list : root;
    if (list->kind != NODE_LIST)
        return yaml_node_error(list, error,
                               "expected a list of engines, each of which begins with '- name: '");
    if (list->count < 2 || list->count > MAX_RATED_ENGINES)
        return yaml_node_error(list, error, "a tournament takes 2 to %d engines, not %d",
                               MAX_RATED_ENGINES, list->count);
    roster->entrants = calloc((size_t)list->count, sizeof *roster->entrants);
    bool ok = roster->entrants || error_out_of_memory(error);
    for (const YamlNode *item = list->first; ok && item; item = item->next)
        ok = add_entrant(roster, item, error);
    return ok;
}

bool roster_load(Roster *roster, const char *path, const char *encoding, Error *error) {
    *roster = (Roster){0};
    YamlNode *root = yaml_load_file(path, encoding, error);
    bool ok = root && read_document(roster, root, error);
    yaml_node_free(root);
    return ok;
}

void roster_destroy(Roster *roster) {
    for (int i = 0; i < roster->count; i++) {
        Entrant *entrant = &roster->entrants[i];
        free(entrant->name);
        free(entrant->command);
        for (int option = 0; option < entrant->option_count; option++) {
            free(entrant->options[option].name);
            free(entrant->options[option].value);
        }
    }
    free(roster->entrants);
    *roster = (Roster){0};
}

// Reads what export.c writes.
#include "book/export.h"

#include "eval/score.h"
#include "patterns/pattern_file.h"
#include "rules/fen.h"
#include "rules/legality.h"
#include "rules/rules_file.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

// One document of an export.
typedef struct {
    ExportReader *reader;
    Rules rules;
    int format;
} ExportPart;

typedef bool ItemReader(const ExportPart *part, const YamlNode *item, Error *error);

// Puts the node's place in front of an error that has none.
static bool fail_at(const YamlNode *node, Error *error) {
    return error_prefix(error, "%s:%d: ", node->file, node->line);
}

// Initialises `game` from the item's `fen` and the moves under `moves_key`, even on failure.
static bool read_game(Game *game, const Rules *rules, const YamlNode *item, const char *moves_key,
                      Error *error) {
    Position start;
    position_init(&start, rules);
    const YamlNode *fen = yaml_node_find(item, "fen"), *moves = yaml_node_find(item, moves_key);
    bool ok = !fen || fen_parse(&start, rules, fen->text, error) || fail_at(fen, error);
    game_init(game, &start);
    if (!fen && !moves)
        return yaml_node_error(item, error, "the key '%s' is missing", moves_key);
    return ok && (!moves || (yaml_node_expect(moves, NODE_SCALAR, error) &&
                             (game_play_text(game, moves->text, error) || fail_at(moves, error))));
}

static bool read_id(uint64_t *digest, const YamlNode *item, Error *error) {
    const YamlNode *id = yaml_node_find(item, "id");
    size_t digits = id ? strspn(id->text, "0123456789abcdefABCDEF") : 0;
    if (digits != (size_t)2 * DIGEST_BYTES || id->text[digits])
        return yaml_node_error(item, error, "this needs an 'id' of 16 hexadecimal digits");
    *digest = strtoull(id->text, NULL, 16);
    return true;
}

static bool read_details(BookGame *game, const YamlNode *item, Error *error) {
    for (int i = 0; i < DETAIL_COUNT; i++) {
        const YamlNode *detail = yaml_node_find(item, DETAIL_NAMES[i]);
        if (detail && !yaml_node_expect(detail, NODE_SCALAR, error))
            return false;
        if (detail)
            buffer_add_text(&game->details[i], detail->text);
    }
    int misprint = 0;
    bool ok = yaml_node_int(yaml_node_find(item, "line"), 1, INT_MAX, &game->source_line, error) &&
              yaml_node_int(yaml_node_find(item, "misprint"), 1, INT_MAX, &misprint, error);
    game->cut_short = misprint > 0;
    return ok;
}

static bool take_game(const ExportPart *part, const YamlNode *item, Error *error) {
    static const char *const KEYS[] = {"id",    "result", "white-plies", "black-plies", "fen",
                                       "moves", "white",  "black",       "event",       "date",
                                       "round", "source", "line",        "misprint",    NULL};
    if (!yaml_node_check_keys(item, KEYS, error))
        return false;
    if (part->reader->scores_only) {
        part->reader->left_out = true;
        return true;
    }
    BookGame game = {.plies = {MAX_GAME_PLIES, MAX_GAME_PLIES}, .is_format_1 = part->format == 1};
    const YamlNode *result = yaml_node_find(item, "result");
    if (result && !result_parse(result->text, &game.result))
        return yaml_node_error(result, error, "result: expected white, black, draw or unknown");
    bool ok = read_id(&game.digest, item, error) &&
              yaml_node_int(yaml_node_find(item, "white-plies"), 0, MAX_GAME_PLIES,
                            &game.plies[WHITE], error) &&
              yaml_node_int(yaml_node_find(item, "black-plies"), 0, MAX_GAME_PLIES,
                            &game.plies[BLACK], error) &&
              read_details(&game, item, error) &&
              read_game(&game.replay, &part->rules, item, "moves", error);
    for (int i = 0; i < game.replay.ply_count; i++)
        bytes_put_move(&game.moves, &game.replay.plies[i].move);
    ok = ok && book_writer_add_game(part->reader->writer, &game, error);
    book_game_destroy(&game);
    return ok;
}

// Reads what `node`, a child of one of the item's fields, says about its move.
typedef bool FieldReader(BookMove *move, const YamlNode *item, const YamlNode *node, Error *error);

static bool read_score(BookMove *move, const YamlNode *item, const YamlNode *node, Error *error) {
    const YamlNode *depth = yaml_node_find(item, "depth");
    const YamlNode *backed_up = yaml_node_find(item, "backed-up");
    if (!depth)
        return yaml_node_error(item, error, "scores need the 'depth' of their search");
    if (!yaml_node_int(depth, 1, MAX_BOOK_DEPTH, &move->depth, error) ||
        !yaml_node_int64(yaml_node_find(item, "nodes"), 1, INT64_MAX, &move->nodes, error) ||
        !yaml_node_int(node, -SCORE_WIN, SCORE_WIN, &move->search_score, error))
        return false;
    move->score = move->search_score;
    return !backed_up || yaml_node_int(yaml_node_find(backed_up, node->key), -SCORE_WIN, SCORE_WIN,
                                       &move->score, error);
}

// Only checks: read_score() takes the value.
static bool check_backed_up(BookMove *move, const YamlNode *item, const YamlNode *node,
                            Error *error) {
    const YamlNode *scores = yaml_node_find(item, "scores");
    return (scores && yaml_node_find(scores, node->key)) ||
           yaml_node_error(node, error, "%s is backed up, but is not among the scores",
                           move_text(&move->move).text);
}

// An origin goes with whatever else the item says of the move, which it calls `name`.
static bool read_origin(BookMove *move, const YamlNode *item, const char *name, Error *error) {
    const YamlNode *places = yaml_node_find(item, "places");
    if (places && !yaml_node_expect(places, NODE_MAPPING, error))
        return false;
    const YamlNode *origin = places ? yaml_node_find(places, name) : NULL;
    move->origin = origin && *origin->text ? (char *)origin->text : NULL;
    return !origin || yaml_node_expect(origin, NODE_SCALAR, error);
}

static bool read_repertoire(BookMove *move, const YamlNode *item, const YamlNode *node,
                            Error *error) {
    (void)item;
    int rank = REPERTOIRE_NONE;
    bool ok = yaml_node_choice(node, REPERTOIRE_NAMES, &rank, error);
    move->repertoire = (RepertoireRank)rank;
    return ok;
}

static bool read_mark(BookMove *move, const YamlNode *item, const YamlNode *node, Error *error) {
    (void)item;
    return (mark_parse(node->text, &move->mark) && move->mark != MARK_NONE) ||
           yaml_node_error(node, error, "a mark is one of '!', '!!', '?', '?\?', '!?' and '?!'");
}

static bool read_note(BookMove *move, const YamlNode *item, const YamlNode *node, Error *error) {
    (void)item;
    move->notes.by_view[VIEW_UNKNOWN] = *node->text ? (char *)node->text : NULL;
    return yaml_node_expect(node, NODE_SCALAR, error);
}

// The view of the notes under this key. Before format 3 it was not recorded.
static int view_of(const ExportPart *part, const char *key) {
    for (int view = 0; part->format >= 3 && view < SYMMETRY_COUNT; view++)
        if (strcmp(key, NOTE_KEYS[view]) == 0)
            return view;
    return VIEW_UNKNOWN;
}

// Gives the writer what a field said of a move. read_note() has left any note under the unknown
// view.
static bool add_move(const ExportPart *part, const Position *position, BookMove *move,
                     const char *key, Error *error) {
    char *note = move->notes.by_view[VIEW_UNKNOWN];
    move->notes = (Notes){0};
    if (note)
        move->notes.by_view[view_of(part, key)] = note;
    if (part->reader->scores_only) {
        part->reader->left_out |= move->depth == 0 && book_move_is_annotated(move);
        move->origin = NULL;
        if (move->depth == 0)
            return true;
    }
    return book_writer_annotate(part->reader->writer, position, move, error);
}

// Adds each move of one field of a position. Without `read`, the field is a list of the moves of
// variations.
static bool take_field(const ExportPart *part, const Position *position, const YamlNode *item,
                       const char *key, FieldReader *read, Error *error) {
    const YamlNode *field = yaml_node_find(item, key);
    if (!field)
        return true;
    if (!yaml_node_expect(field, read ? NODE_MAPPING : NODE_LIST, error))
        return false;
    for (const YamlNode *node = field->first; node; node = node->next) {
        BookMove move = {.in_variation = !read};
        Position after = *position;
        const char *name = read ? node->key : node->text;
        if (!move_parse(&move.move, name, error) || !position_play(&after, &move.move, error))
            return fail_at(node, error);
        if ((read && !read(&move, item, node, error)) || !read_origin(&move, item, name, error) ||
            !add_move(part, position, &move, key, error))
            return false;
    }
    return true;
}

static bool take_position(const ExportPart *part, const YamlNode *item, Error *error) {
    enum { OTHER_KEYS = 10 };
    const char *keys[OTHER_KEYS + VIEW_COUNT + 1] = {"after",      "fen",       "depth", "nodes",
                                                     "scores",     "backed-up", "marks", "places",
                                                     "repertoire", "variations"};
    memcpy((void *)(keys + OTHER_KEYS), (const void *)NOTE_KEYS, sizeof NOTE_KEYS);
    if (!yaml_node_check_keys(item, keys, error))
        return false;
    Game game;
    const Position *position = &game.position;
    bool ok = read_game(&game, &part->rules, item, "after", error) &&
              take_field(part, position, item, "backed-up", check_backed_up, error) &&
              take_field(part, position, item, "scores", read_score, error) &&
              take_field(part, position, item, "marks", read_mark, error);
    for (int view = 0; ok && view < VIEW_COUNT; view++)
        ok = take_field(part, position, item, NOTE_KEYS[view], read_note, error);
    ok = ok && take_field(part, position, item, "repertoire", read_repertoire, error) &&
         take_field(part, position, item, "variations", NULL, error);
    game_destroy(&game);
    return ok;
}

static bool take_source(const ExportPart *part, const YamlNode *item, Error *error) {
    static const char *const KEYS[] = {"name", "id", "ply", "colour", "player", "repertoire", NULL};
    if (!yaml_node_check_keys(item, KEYS, error))
        return false;
    const YamlNode *name = yaml_node_find(item, "name"), *player = yaml_node_find(item, "player");
    if (!name)
        return yaml_node_error(item, error, "the key '%s' is missing", "name");
    Source source = {.name = name->text, .filter = USUAL_FILTER};
    int colour = NO_COLOUR, rank = REPERTOIRE_NONE;
    if (!yaml_node_expect(name, NODE_SCALAR, error) || !read_id(&source.id, item, error) ||
        (player && !yaml_node_expect(player, NODE_SCALAR, error)) ||
        !yaml_node_int(yaml_node_find(item, "ply"), 1, MAX_GAME_PLIES, &source.filter.plies,
                       error) ||
        !yaml_node_choice(yaml_node_find(item, "colour"), FILTER_COLOURS, &colour, error) ||
        !yaml_node_choice(yaml_node_find(item, "repertoire"), REPERTOIRE_NAMES, &rank, error))
        return false;
    source.filter.colour = (Colour)colour;
    source.filter.player = player ? player->text : NULL;
    source.filter.repertoire = rank != REPERTOIRE_NONE;
    return part->reader->scores_only ||
           sources_add(book_writer_sources(part->reader->writer), source, error);
}

static bool take_list(const ExportPart *part, const YamlNode *list, ItemReader *read,
                      Error *error) {
    if (yaml_node_is_empty(list))
        return true;
    if (!yaml_node_expect(list, NODE_LIST, error))
        return false;
    for (const YamlNode *item = list->first; item; item = item->next)
        if (!read(part, item, error))
            return false;
    return true;
}

static bool take_document(ExportReader *reader, const YamlNode *root, Error *error) {
    static const char *const KEYS[] = {"book",    "rules",     "min-games", "patterns",
                                       "sources", "positions", "games",     NULL};
    ExportPart part = {reader, rules_default(), 0};
    int least_games = 0;
    if (!yaml_node_int(yaml_node_find(root, "book"), 1, INT_MAX, &part.format, error))
        return false;
    if (part.format > EXPORT_FORMAT)
        return yaml_node_error(root, error, "export format %d needs a newer jiuqi", part.format);
    const YamlNode *rules_node = yaml_node_find(root, "rules");
    if (!yaml_node_check_keys(root, KEYS, error) ||
        (rules_node && !rules_from_yaml(&part.rules, rules_node, error)) ||
        !yaml_node_int(yaml_node_find(root, "min-games"), 1, INT_MAX, &least_games, error))
        return false;
    if (!book_writer_admit(reader->writer, &part.rules, error))
        return fail_at(root, error);
    if (least_games > 0 && !reader->scores_only)
        book_writer_set_least_games(reader->writer, least_games);
    return patterns_add_yaml(book_writer_patterns(reader->writer), yaml_node_find(root, "patterns"),
                             error) &&
           take_list(&part, yaml_node_find(root, "sources"), take_source, error) &&
           take_list(&part, yaml_node_find(root, "positions"), take_position, error) &&
           take_list(&part, yaml_node_find(root, "games"), take_game, error);
}

bool export_read(ExportReader *reader, const YamlNode *root, bool *taken, Error *error) {
    // A game may have tags of any name.
    bool candidate = root->kind == NODE_MAPPING && !yaml_node_find(root, "moves");
    bool is_export = candidate && yaml_node_find(root, "book");
    *taken = is_export || (candidate && yaml_node_find(root, "patterns"));
    if (is_export)
        return take_document(reader, root, error);
    return !*taken || patterns_add_document(book_writer_patterns(reader->writer), root, error);
}

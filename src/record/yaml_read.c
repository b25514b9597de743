// Reads the `yaml` format, the one that holds marks, notes and variations.
#include "record/formats.h"

#include "base/text.h"
#include "rules/fen.h"
#include "rules/legality.h"
#include "rules/rules_file.h"

const char *const YAML_GAME_KEYS[] = {"format", "rules", "fen", "result", "moves", NULL};
const char *const YAML_GAME_TAGS[] = {"white",    "black", "event", "date",
                                      "duration", "place", "note",  NULL};

typedef struct {
    Reading *reading;
    Record *record;
    int move_count;
} YamlGame;

// The main line or a variation, while it is read.
typedef struct {
    YamlGame *game;
    RecordLine *line;
    int first_ply;
    int depth;
    Position before; // the last move
    Position position;
} Branch;

// Ends the branch at a bad move. Returns false, like the functions below once that has happened.
static bool stop(const Branch *branch, int line, const char *move, const char *cause) {
    Reading *reading = branch->game->reading;
    if (branch->depth == 0)
        reading_cut_short(reading, branch->game->record, line, move, cause);
    else
        reading_warn(reading, line, "ply %d, '%s': %s; the variation ends before it",
                     branch->first_ply + branch->line->count + 1, text_excerpt(move).text, cause);
    return false;
}

static bool add_move(Branch *branch, const MoveWord *word, Error *error) {
    if (branch->first_ply + branch->line->count >= MAX_GAME_PLIES)
        return error_set(error, "a game may have at most %d plies", MAX_GAME_PLIES);
    if (++branch->game->move_count > MAX_RECORD_MOVES)
        return error_set(error, "a game may have at most %d moves with its variations",
                         MAX_RECORD_MOVES);
    Move move;
    Mark mark = MARK_NONE;
    branch->before = branch->position;
    if (!moves_parse_word(word, &move, &mark, error) ||
        !position_play(&branch->position, &move, error))
        return false;
    RecordMove *added = record_line_add(branch->line, &move, error);
    if (added)
        added->mark = mark;
    return added;
}

static int line_of_word(const YamlNode *scalar, const char *text, const char *word) {
    int words_before = 0;
    for (; text < word; text++)
        words_before += text[0] != ' ' && text[1] == ' ';
    return yaml_node_word_line(scalar, words_before);
}

static bool read_words(Branch *branch, const YamlNode *scalar) {
    Buffer text = {0};
    Error cause;
    text_add_folded(&text, scalar->text);
    bool ok = buffer_check(&text, &cause) || stop(branch, scalar->line, "", cause.message);
    MoveWord word;
    const char *cursor = buffer_text(&text);
    while (ok && moves_next_word(&cursor, &word))
        ok = add_move(branch, &word, &cause) ||
             stop(branch, line_of_word(scalar, text.data, word.start), word.text, cause.message);
    if (ok && *cursor) // inside quotes or a block, where YAML has no comments
        ok = stop(branch, line_of_word(scalar, text.data, cursor), cursor,
                  "a comment cannot stand inside a string of moves");
    buffer_destroy(&text);
    return ok;
}

static bool read_moves(Branch *branch, const YamlNode *node);

static void read_variation(const Branch *parent, const YamlNode *node) {
    Reading *reading = parent->game->reading;
    if (parent->depth == MAX_VARIATION_DEPTH) {
        reading_warn(reading, node->line,
                     "variations may be nested at most %d deep; it is left out",
                     MAX_VARIATION_DEPTH);
        return;
    }
    RecordMove *move = &parent->line->moves[parent->line->count - 1];
    Branch branch = {.game = parent->game,
                     .line = record_move_add_variation(move, &reading->error),
                     .first_ply = parent->first_ply + parent->line->count - 1,
                     .depth = parent->depth + 1,
                     .position = parent->before};
    reading->failed |= !branch.line;
    if (!branch.line)
        return;
    read_moves(&branch, node);
    if (branch.line->count == 0)
        record_move_remove_variation(move, move->variation_count - 1);
}

static void read_annotations(const Branch *branch, const YamlNode *item) {
    static const char *const KEYS[] = {"move", "note", "variations", NULL};
    Reading *reading = branch->game->reading;
    const YamlNode *note = yaml_node_find(item, "note");
    const YamlNode *variations = yaml_node_find(item, "variations");
    Error problem;
    if (!yaml_node_check_keys(item, KEYS, &problem) ||
        (note && !yaml_node_expect(note, NODE_SCALAR, &problem)))
        reading_warn(reading, 0, "%s; it is left out", problem.message);
    RecordMove *move = &branch->line->moves[branch->line->count - 1];
    reading->failed |= note && !record_move_set_note(move, note->text, &reading->error);

    if (variations && variations->kind != NODE_LIST)
        read_variation(branch, variations);
    else if (variations)
        for (const YamlNode *child = variations->first;
             child && branch->game->move_count <= MAX_RECORD_MOVES; child = child->next)
            read_variation(branch, child);
}

static bool read_annotated_move(Branch *branch, const YamlNode *item) {
    const YamlNode *move = yaml_node_find(item, "move");
    if (yaml_node_is_empty(move) || move->kind != NODE_SCALAR)
        return stop(branch, item->line, item->first ? item->first->key : "",
                    "an item with keys needs 'move', with one move");
    int count = branch->line->count;
    if (!read_words(branch, move))
        return false;
    if (branch->line->count != count + 1) {
        record_line_truncate(branch->line, count);
        return stop(branch, move->line, move->text, "'move' takes exactly one move");
    }
    read_annotations(branch, item);
    return true;
}

static bool read_moves(Branch *branch, const YamlNode *node) {
    if (node->kind == NODE_SCALAR)
        return read_words(branch, node);
    if (node->kind == NODE_MAPPING)
        return read_annotated_move(branch, node);
    for (const YamlNode *item = node->first; item; item = item->next)
        if (!read_moves(branch, item))
            return false;
    return true;
}

static bool read_start(const Reading *reading, const YamlNode *game, Position *start,
                       Error *error) {
    Rules rules = reading->rules;
    const YamlNode *named = yaml_node_find(game, "rules");
    if (!yaml_node_is_empty(named) && !rules_from_yaml(&rules, named, error))
        return false;
    position_init(start, &rules);
    const YamlNode *fen = yaml_node_find(game, "fen");
    if (yaml_node_is_empty(fen))
        return true;
    Buffer text = {0};
    text_add_folded(&text, fen->text);
    bool ok = yaml_node_expect(fen, NODE_SCALAR, error) &&
              (fen_parse(start, &rules, buffer_text(&text), error) ||
               error_prefix(error, "%s:%d: fen: ", fen->file, fen->line));
    buffer_destroy(&text);
    return ok;
}

static bool read_result(const YamlNode *node, Record *record, Error *error) {
    Buffer text = {0};
    text_add_folded(&text, node->text);
    bool ok = !text.failed && result_parse(text_trim(text.data), &record->result);
    buffer_destroy(&text);
    return ok ||
           yaml_node_error(node, error, "'result' must be white, black, draw or unknown, not '%s'",
                           text_excerpt(node->text).text);
}

static bool read_detail(const YamlNode *node, Record *record, Error *error) {
    if (text_compare_names(node->key, "result") == 0)
        return yaml_node_expect(node, NODE_SCALAR, error) && read_result(node, record, error);
    if (text_find_name(YAML_GAME_KEYS, node->key) >= 0)
        return true;
    int known = text_find_name(YAML_GAME_TAGS, node->key);
    return yaml_node_expect(node, NODE_SCALAR, error) &&
           (record_set_tag(record, known < 0 ? node->key : YAML_GAME_TAGS[known], node->text,
                           error) ||
            error_prefix(error, "%s:%d: ", node->file, node->line));
}

// Fails, with nothing to destroy, if there is no game to speak of.
static bool read_game(Reading *reading, const YamlNode *root, Record *record, Error *error) {
    *record = (Record){0};
    const YamlNode *moves = yaml_node_find(root, "moves");
    Position start;
    if (!yaml_node_expect(root, NODE_MAPPING, error) ||
        !yaml_node_check_format(root, RECORD_YAML_VERSION, error) ||
        !read_start(reading, root, &start, error))
        return false;
    if (!moves)
        return yaml_node_error(root, error, "there is no 'moves' key");

    record_init(record, &start);
    record->line_number = root->line;
    Error problem;
    for (const YamlNode *node = root->first; node; node = node->next) {
        if (read_detail(node, record, &problem))
            continue;
        reading_warn(reading, 0, "%s; it is left out", problem.message);
        if (record->tag_count == MAX_RECORD_TAGS)
            break;
    }
    YamlGame game = {.reading = reading, .record = record};
    read_moves(&(Branch){.game = &game, .line = &record->main, .position = start}, moves);
    return true;
}

// Whether the caller's own reader has dealt with the document.
static bool offer(Reading *reading, const YamlNode *root) {
    const RecordOptions *options = &reading->options;
    bool taken = false;
    if (options->take_document)
        reading->failed = !options->take_document(options->context, root, &taken, &reading->error);
    reading->documents_taken += taken;
    return taken || reading->failed;
}

bool yaml_game_read(Reading *reading, Record *record) {
    YamlNode *root;
    Error problem;
    YamlStatus status = yaml_read_next(reading->source, &root, &problem);
    bool found = false;
    if (status == DOCUMENT_FAILED) {
        reading->failed = true;
        reading->error = problem;
    } else if (status == DOCUMENT_BAD || (status == DOCUMENT_READ && !offer(reading, root))) {
        if (root && read_game(reading, root, record, &problem))
            found = reading_accept(reading, record);
        else
            reading_skip(reading, 0, problem.message);
    }
    yaml_node_free(root);
    return found;
}

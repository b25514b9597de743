// Reads the `yaml` format, the one that holds marks, notes and variations.
#include "record/formats/formats.h"

#include "base/text.h"
#include "record/parse/line_builder.h"
#include "record/parse/prose.h"
#include "record/parse/unfinished.h"
#include "record/saved_game.h"
#include "rules/rules_file.h"

const char *const YAML_GAME_KEYS[] = {"format", "rules", "fen", "result", "moves", NULL};
const char *const YAML_GAME_TAGS[] = {"white",    "black", "event", "date",
                                      "duration", "place", "note",  NULL};

// The line in the file of a word in a string that may span several.
static int line_of_word(const YamlNode *scalar, const char *text, const char *word) {
    int words_before = 0;
    for (; text < word; text++)
        words_before += text[0] != ' ' && text[1] == ' ';
    return yaml_node_word_line(scalar, words_before);
}

static bool read_words(LineBuilder *builder, const YamlNode *scalar) {
    Buffer text = {0};
    Error cause;
    text_add_folded(&text, scalar->text);
    bool ok =
        buffer_check(&text, &cause) || line_builder_stop(builder, scalar->line, "", cause.message);
    MoveWord word;
    const char *cursor = buffer_text(&text);
    while (ok && move_word_next(&cursor, "#", &word))
        ok = line_builder_add(builder, &word, &cause) ||
             line_builder_stop(builder, line_of_word(scalar, text.data, word.start), word.text,
                               cause.message);
    if (ok && *cursor) // inside quotes or a block, where YAML has no comments
        ok = line_builder_stop(builder, line_of_word(scalar, text.data, cursor), cursor,
                               tr("a comment cannot stand inside a string of moves"));
    buffer_destroy(&text);
    return ok;
}

static bool read_moves(LineBuilder *builder, const YamlNode *node);

static void read_variation(const LineBuilder *parent, const YamlNode *node) {
    LineBuilder variation;
    if (!line_builder_begin_variation(parent, node->line, &variation))
        return;
    read_moves(&variation, node);
    line_builder_end_variation(parent, &variation);
}

// To YAML, "Red #2" and "aims at pattern #3" end at the #.
static void warn_if_cut(RecordInput *input, const YamlNode *node) {
    if (node && node->ends_at_number)
        input_warn(
            input, node->line,
            "# starts a comment, so the text ends at '%s'; put it in \"quotes\" to keep the rest",
            text_excerpt(node->text).text);
}

static void read_annotations(const LineBuilder *builder, const YamlNode *item) {
    static const char *const KEYS[] = {"move", "note", "variations", NULL};
    RecordInput *input = builder->input;
    const YamlNode *note = yaml_node_find(item, "note");
    const YamlNode *variations = yaml_node_find(item, "variations");
    Error problem;
    if (!yaml_node_check_keys(item, KEYS, &problem) ||
        (note && !yaml_node_expect(note, NODE_SCALAR, &problem)))
        input_warn(input, 0, "%s; it is left out", problem.message);
    warn_if_cut(input, note);
    RecordMove *move = line_builder_last(builder);
    input->failed |= note && !record_move_set_note(move, note->text, &input->error);

    if (variations && variations->kind != NODE_LIST)
        read_variation(builder, variations);
    else if (variations)
        for (const YamlNode *child = variations->first; child; child = child->next)
            read_variation(builder, child);
}

static bool read_annotated_move(LineBuilder *builder, const YamlNode *item) {
    const YamlNode *move = yaml_node_find(item, "move");
    if (yaml_node_is_empty(move) || move->kind != NODE_SCALAR)
        return line_builder_stop(builder, item->line, item->first ? item->first->key : "",
                                 tr("an item with keys needs 'move', with one move"));
    int count = builder->line->count;
    if (!read_words(builder, move))
        return false;
    if (builder->line->count != count + 1) {
        record_line_truncate(builder->line, count);
        return line_builder_stop(builder, move->line, move->text,
                                 tr("'move' takes exactly one move"));
    }
    read_annotations(builder, item);
    return true;
}

static bool read_moves(LineBuilder *builder, const YamlNode *node) {
    if (node->kind == NODE_SCALAR)
        return read_words(builder, node);
    if (node->kind == NODE_MAPPING)
        return read_annotated_move(builder, node);
    for (const YamlNode *item = node->first; item; item = item->next)
        if (!read_moves(builder, item))
            return false;
    return true;
}

static bool read_start(const RecordInput *input, const YamlNode *game, Position *start,
                       Error *error) {
    Rules rules = input->rules;
    const YamlNode *named = yaml_node_find(game, "rules");
    if (!yaml_node_is_empty(named) && !rules_from_yaml(&rules, named, error))
        return false;
    position_init(start, &rules);
    const YamlNode *fen = yaml_node_find(game, "fen");
    if (yaml_node_is_empty(fen))
        return true;
    return yaml_node_expect(fen, NODE_SCALAR, error) &&
           (line_builder_parse_fen(input, &rules, fen->text, start, error) ||
            error_prefix(error, "%s:%d: fen: ", fen->file, fen->line));
}

static bool read_result(const YamlNode *node, Record *record, Error *error) {
    Buffer text = {0};
    buffer_add_text(&text, "result:");
    size_t value = text.length;
    text_add_folded(&text, node->text);
    bool ok = !text.failed && (result_parse(text_trim(text.data + value), &record->result) ||
                               (record->result = prose_result(text.data).result) != RESULT_NONE);
    buffer_destroy(&text);
    return ok ||
           yaml_node_error(node, error, "'result' must be white, black, draw or unknown, not '%s'",
                           text_excerpt(node->text).text);
}

// Takes a key of the game as its result or as a tag. A Chinese key stands for its English one.
static bool read_detail(const YamlNode *game, const YamlNode *node, Record *record, Error *error) {
    const char *key = record_key_for(node->key);
    if (!key || yaml_node_find(game, key) || *record_tag(record, key) ||
        (strcmp(key, "result") == 0 && record->result != RESULT_NONE))
        key = node->key;
    if (text_compare_names(key, "result") == 0) {
        bool ok = yaml_node_expect(node, NODE_SCALAR, error) && read_result(node, record, error);
        if (!ok && key != node->key) // under a key of the user's own, the text is worth keeping
            record_set_tag(record, node->key, node->text, NULL);
        return ok;
    }
    if (text_find_name(YAML_GAME_KEYS, key) >= 0)
        return true;
    int known = text_find_name(YAML_GAME_TAGS, key);
    return yaml_node_expect(node, NODE_SCALAR, error) &&
           (record_set_tag(record, known < 0 ? key : YAML_GAME_TAGS[known], node->text, error) ||
            error_prefix(error, "%s:%d: ", node->file, node->line));
}

// Fails, and leaves `record` as it is, if there is no game to speak of.
static bool read_game(RecordInput *input, const YamlNode *root, Record *record, Error *error) {
    const YamlNode *moves = yaml_node_find(root, "moves");
    Position start;
    if (!yaml_node_expect(root, NODE_MAPPING, error) ||
        !yaml_node_check_format(root, RECORD_YAML_VERSION, error) ||
        !read_start(input, root, &start, error))
        return false;
    if (!moves)
        return yaml_node_error(root, error, "there is no 'moves' key");

    record_init(record, &start);
    record->line_number = root->line;
    Error problem;
    for (const YamlNode *node = root->first; node; node = node->next) {
        if (text_find_name(YAML_GAME_KEYS, node->key) < 0)
            warn_if_cut(input, node);
        if (read_detail(root, node, record, &problem))
            continue;
        input_warn(input, 0, "%s; it is left out", problem.message);
        if (record->tag_count == MAX_RECORD_TAGS)
            break;
    }
    int move_count = 0;
    LineBuilder main_line = line_builder_main(input, record, &move_count);
    read_moves(&main_line, moves);
    record->unfinished = !root->closed && unfinished_check(input, record, -1);
    return true;
}

// Whether the caller's own reader has dealt with the document.
static bool offer(RecordInput *input, const YamlNode *root) {
    const RecordOptions *options = &input->options;
    bool taken = false;
    if (options->take_document)
        input->failed = !options->take_document(options->context, root, &taken, &input->error);
    if (taken)
        input_confirm(input);
    return taken || input->failed;
}

void yaml_game_read(RecordInput *input, Record *record) {
    input_take(input, input_next_line(input), NULL);
    text_reader_unread(input->source);
    YamlNode *root;
    Error problem;
    YamlStatus status = yaml_read_next(input->source, &root, &problem);
    *record = (Record){.cut_short = true}; // no game, so far
    if (root && root->comment_line)
        input_leave_out(input, root->comment_line);
    if (status == DOCUMENT_FAILED) {
        input->failed = true;
        input->error = problem;
    } else if (status == DOCUMENT_BAD || (status == DOCUMENT_READ && !offer(input, root))) {
        bool saved = root && saved_game_is_document(root);
        if (saved ? !saved_game_read_records(root, &input->saved_games, &problem)
                  : !root || !read_game(input, root, record, &problem))
            input_skip(input, 0, problem.message);
    }
    yaml_node_free(root);
}

// Documents are cut apart here rather than by libyaml, which cannot go on after an error.
#include "base/yaml_reader.h"

#include "base/ascii.h"
#include "base/text.h"
#include "base/yaml_tidy.h"

#include <stdlib.h>
#include <string.h>
#include <yaml.h>

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event;
    const Buffer *text;
    const char *file;
    int first_line;
    int last_line;
    bool closed;
    int node_count;
    const char *cursor; // in `text`, at `cursor_index` characters from its start
    size_t cursor_index;
    const char *scanned; // the same, for finding a comment
    size_t scanned_index;
    size_t scanned_lines;
    int comment_line;
    Error *error;
} YamlParse;

static bool is_marker(const char *line, const char *marker) {
    return strncmp(line, marker, 3) == 0 && (!line[3] || line[3] == ' ' || line[3] == '\t');
}

bool yaml_starts_document(const char *line) {
    return is_marker(line, "---");
}

// What a file that breaks off there has of "---" or "..." must not spoil the document above it.
static bool is_torn_marker(const TextReader *source, const char *line) {
    static const char *const PARTS[] = {"-", "--", ".", "..", NULL};
    return text_reader_lacks_line_end(source) && text_find_name(PARTS, line) >= 0;
}

// Collects the lines of the next document. `*first_line` is 0 if there is none.
static YamlStatus collect(TextReader *source, Buffer *text, int *first_line, bool *closed,
                          Error *error) {
    YamlTidier tidier = {0};
    YamlStatus status = DOCUMENT_READ;
    *first_line = 0;
    for (const char *line; (line = text_reader_next(source));) {
        if ((yaml_starts_document(line) || is_torn_marker(source, line)) && *first_line) {
            text_reader_unread(source);
            break;
        }
        *first_line = *first_line ? *first_line : text_reader_line(source);
        if ((*closed = is_marker(line, "...")))
            break;
        if (status == DOCUMENT_READ && !text_reader_check_length(source, error)) {
            error_prefix(error, "%s:%d: ", text_reader_name(source), text_reader_line(source));
            status = DOCUMENT_BAD;
        }
        if (yaml_starts_document(line))
            buffer_printf(text, "%s\n", line);
        else // a directive, such as %YAML 1.2, changes nothing that is used here
            yaml_tidy_line(&tidier, line[0] == '%' && !tidier.started ? "" : line, text);
        if (text->length > MAX_YAML_BYTES) {
            error_set(error, "%s:%d: the YAML document is larger than the limit of %d MB",
                      text_reader_name(source), *first_line, MAX_YAML_BYTES >> 20);
            return DOCUMENT_FAILED;
        }
    }
    if (!text_reader_check(source, error) || !buffer_check(text, error))
        return DOCUMENT_FAILED;
    return *first_line ? status : DOCUMENT_END;
}

static int line_at(const YamlParse *parse, size_t lines_down) {
    size_t most = (size_t)(parse->last_line - parse->first_line);
    return parse->first_line + (int)(lines_down < most ? lines_down : most);
}

static bool refuse(const YamlParse *parse, const char *cause) {
    return error_set(parse->error, "%s:%d: %s", parse->file,
                     line_at(parse, parse->event.start_mark.line), cause);
}

// libyaml takes a title for the start of a long value, and blames the first key after it.
static bool refuse_title(const YamlParse *parse) {
    int lines_down = 0;
    for (const char *line = buffer_text(parse->text); *line; lines_down++) {
        line += strspn(line, " ");
        size_t length = strcspn(line, "\n");
        if (length > 0 && *line != '#' && strncmp(line, "---\n", strlen("---\n")) != 0) {
            if (memchr(line, ':', length) || strchr("-[{\"'", *line))
                break;
            return !error_set(parse->error,
                              "%s:%d: '%s' is not 'key: value'; put a # before a title",
                              parse->file, line_at(parse, (size_t)lines_down),
                              text_excerpt_of(line, length).text);
        }
        line += length + (line[length] != '\0');
    }
    return false;
}

static bool refuse_syntax(const YamlParse *parse) {
    const yaml_parser_t *parser = &parse->parser;
    if (parser->error != YAML_READER_ERROR && refuse_title(parse))
        return false;
    size_t lines_down = parser->problem_mark.line;
    if (parser->error == YAML_READER_ERROR) // which gives only an offset
        for (size_t i = 0; i < parser->problem_offset && i < parse->text->length; i++)
            lines_down += parse->text->data[i] == '\n';
    error_set(parse->error, "%s:%d: not valid YAML: %s", parse->file, line_at(parse, lines_down),
              parser->problem ? tr(parser->problem) : tr("out of memory"));
    if (parser->context && parse->error)
        error_set(parse->error, "%s, %s from line %d", parse->error->message, tr(parser->context),
                  line_at(parse, parser->context_mark.line));
    if (parser->problem && parse->error &&
        strcmp(parser->problem, "mapping values are not allowed in this context") == 0)
        error_set(parse->error, "%s (put a note or a name that holds a colon in \"quotes\")",
                  parse->error->message);
    if (parser->problem && parse->error &&
        (strstr(parser->problem, "escape") || strstr(parser->problem, "hexdecimal")))
        error_set(parse->error, "%s (put a path that holds \\ in 'single quotes')",
                  parse->error->message);
    return false;
}

static const char *scalar_text(const yaml_event_t *event, bool is_key) {
    static const char *const NULLS[] = {"~", "null", NULL};
    const char *text = (const char *)event->data.scalar.value;
    bool plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    return plain && !is_key && text_find_name(NULLS, text) >= 0 ? "" : text;
}

// libyaml counts characters, not bytes. Marks must be asked for in order.
static const char *seek(YamlParse *parse, yaml_mark_t mark) {
    for (; parse->cursor_index < mark.index; parse->cursor_index++)
        text_next_character(&parse->cursor);
    return parse->cursor;
}

// libyaml passes over comments, but any '#' outside the scalars must start one.
static void find_comment(YamlParse *parse) {
    const yaml_event_t *event = &parse->event;
    bool last = event->type == YAML_STREAM_END_EVENT;
    if (parse->comment_line || (event->type != YAML_SCALAR_EVENT && !last))
        return;
    size_t start = last ? SIZE_MAX : event->start_mark.index;
    bool block = !last && event->data.scalar.style >= YAML_LITERAL_SCALAR_STYLE;
    for (; *parse->scanned && (last || parse->scanned_index < event->end_mark.index);
         parse->scanned_index++) {
        uint32_t character = text_next_character(&parse->scanned);
        bool before = parse->scanned_index < start;
        block &= before || character != '\n'; // the header line of a block may have a comment
        if (character == '#' && (before || block)) {
            parse->comment_line = line_at(parse, parse->scanned_lines);
            return;
        }
        parse->scanned_lines += character == '\n';
    }
}

static bool advance(YamlParse *parse) {
    yaml_event_delete(&parse->event);
    if (!yaml_parser_parse(&parse->parser, &parse->event))
        return refuse_syntax(parse);
    find_comment(parse);
    return true;
}

// The current scalar as written, without the header line of a block; nothing if it has one line.
static const char *scalar_source(YamlParse *parse, bool block, size_t *length) {
    const yaml_event_t *event = &parse->event;
    *length = 0;
    if (event->type != YAML_SCALAR_EVENT || event->start_mark.line == event->end_mark.line)
        return "";
    const char *start = seek(parse, event->start_mark);
    const char *end = seek(parse, event->end_mark);
    while (block && start < end && *start++ != '\n')
        continue;
    *length = (size_t)(end - start);
    return start;
}

static bool is_before_number_sign(YamlParse *parse) {
    const char *next = seek(parse, parse->event.end_mark);
    next += strspn(next, " \t");
    return next[0] == '#' && ascii_isdigit(next[1]);
}

// Makes the node that the current event starts. Its strings follow it in one allocation.
static YamlNode *create_node(YamlParse *parse, const yaml_event_t *key_event) {
    const yaml_event_t *event = &parse->event;
    bool scalar = event->type == YAML_SCALAR_EVENT;
    const char *key = key_event ? scalar_text(key_event, true) : "";
    const char *text = scalar ? scalar_text(event, false) : "";
    yaml_scalar_style_t style = scalar ? event->data.scalar.style : YAML_ANY_SCALAR_STYLE;
    bool block = style == YAML_LITERAL_SCALAR_STYLE || style == YAML_FOLDED_SCALAR_STYLE;
    size_t key_size = strlen(key) + 1;
    size_t text_size = strlen(text) + 1;
    size_t source_length;
    const char *source = scalar_source(parse, block, &source_length);
    YamlNode *node = calloc(1, sizeof *node + key_size + text_size + source_length + 1);
    if (!node)
        return NULL;
    char *key_copy = memcpy(node + 1, key, key_size);
    char *text_copy = memcpy(key_copy + key_size, text, text_size);
    YamlKind collection = event->type == YAML_MAPPING_START_EVENT ? NODE_MAPPING : NODE_LIST;
    *node = (YamlNode){
        .kind = scalar ? NODE_SCALAR : collection,
        .file = parse->file,
        .line = line_at(parse, (key_event ? key_event : event)->start_mark.line),
        .text_line = line_at(parse, event->start_mark.line + block),
        .source = memcpy(text_copy + text_size, source, source_length),
        .key = key_event ? text_trim(key_copy) : NULL,
        .text = style == YAML_PLAIN_SCALAR_STYLE ? text_trim(text_copy) : text_copy,
        .ends_at_number = style == YAML_PLAIN_SCALAR_STYLE && is_before_number_sign(parse),
    };
    return node;
}

// Refuses aliases and whatever is past a limit.
static bool check_event(YamlParse *parse, int depth) {
    const yaml_event_t *event = &parse->event;
    Error cause;
    if (event->type == YAML_ALIAS_EVENT)
        error_set(&cause, "YAML aliases (*name) are not allowed; write the value out");
    else if (depth > MAX_YAML_DEPTH)
        error_set(&cause, "nested more than the limit of %d levels deep", MAX_YAML_DEPTH);
    else if (++parse->node_count > MAX_YAML_NODES)
        error_set(&cause, "more than the limit of %d items in one document", MAX_YAML_NODES);
    else if (event->type == YAML_SCALAR_EVENT &&
             memchr(event->data.scalar.value, 0, event->data.scalar.length))
        error_set(&cause, "text may not hold a zero byte");
    else
        return true;
    return refuse(parse, cause.message);
}

static int compare_keys(const void *a, const void *b) {
    const YamlNode *first = *(const YamlNode *const *)a;
    const YamlNode *second = *(const YamlNode *const *)b;
    int order = text_compare_names(first->key, second->key);
    return order ? order : first->line - second->line;
}

static bool check_unique_keys(const YamlParse *parse, const YamlNode *mapping) {
    if (mapping->count < 2)
        return true;
    const YamlNode **sorted = malloc((size_t)mapping->count * sizeof(YamlNode *));
    if (!sorted)
        return refuse(parse, tr("out of memory"));
    int count = 0;
    for (const YamlNode *child = mapping->first; child; child = child->next)
        sorted[count++] = child;
    qsort(sorted, (size_t)count, sizeof(YamlNode *), compare_keys);
    bool ok = true;
    for (int i = 1; ok && i < count; i++)
        if (text_compare_names(sorted[i - 1]->key, sorted[i]->key) == 0)
            ok = yaml_node_error(sorted[i], parse->error, "duplicate key '%s' (first on line %d)",
                                 text_excerpt(sorted[i]->key).text, sorted[i - 1]->line);
    free(sorted);
    return ok;
}

static bool parse_node(YamlParse *parse, const yaml_event_t *key, int depth, YamlNode **slot);

static bool parse_pair(YamlParse *parse, int depth, YamlNode **slot) {
    if (!check_event(parse, depth))
        return false;
    if (parse->event.type != YAML_SCALAR_EVENT)
        return refuse(parse, tr("a key must be a single word"));
    yaml_event_t key = parse->event;
    parse->event = (yaml_event_t){0};
    bool ok = advance(parse) && parse_node(parse, &key, depth, slot);
    yaml_event_delete(&key);
    return ok;
}

// Whatever is made hangs from `*slot`, also after a failure.
static bool parse_node(YamlParse *parse, const yaml_event_t *key, int depth, YamlNode **slot) {
    if (!check_event(parse, depth))
        return false;
    YamlNode *node = *slot = create_node(parse, key);
    if (!node)
        return refuse(parse, tr("out of memory"));
    if (node->kind == NODE_SCALAR)
        return true;
    for (slot = &node->first; advance(parse); slot = &(*slot)->next, node->count++) {
        if (parse->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        if (parse->event.type == YAML_MAPPING_END_EVENT)
            return check_unique_keys(parse, node);
        if (!(node->kind == NODE_MAPPING ? parse_pair(parse, depth + 1, slot)
                                         : parse_node(parse, NULL, depth + 1, slot)))
            break;
    }
    return false;
}

static bool parse_document(YamlParse *parse, YamlNode **root) {
    if (!yaml_parser_initialize(&parse->parser))
        return refuse(parse, tr("out of memory"));
    parse->cursor = parse->scanned = buffer_text(parse->text);
    yaml_parser_set_input_string(&parse->parser, (const unsigned char *)buffer_text(parse->text),
                                 parse->text->length);
    bool ok = true;
    while (ok && parse->event.type != YAML_STREAM_END_EVENT) {
        bool at_root = parse->event.type == YAML_DOCUMENT_START_EVENT;
        ok = advance(parse);
        if (ok && at_root)
            ok =
                *root ? refuse(parse, tr("unexpected document")) : parse_node(parse, NULL, 1, root);
    }
    if (*root) {
        (*root)->comment_line = parse->comment_line;
        (*root)->closed = parse->closed;
    }
    yaml_event_delete(&parse->event);
    yaml_parser_delete(&parse->parser);
    return ok;
}

YamlStatus yaml_read_next(TextReader *source, YamlNode **root, Error *error) {
    Buffer text = {0};
    YamlStatus status = DOCUMENT_READ;
    for (*root = NULL; status == DOCUMENT_READ && !*root; buffer_clear(&text)) {
        YamlParse parse = {.text = &text, .file = text_reader_name(source), .error = error};
        status = collect(source, &text, &parse.first_line, &parse.closed, error);
        parse.last_line = text_reader_line(source);
        if (status == DOCUMENT_READ && !parse_document(&parse, root))
            status = DOCUMENT_BAD;
        if (status != DOCUMENT_READ || yaml_node_is_empty(*root)) {
            yaml_node_free(*root);
            *root = NULL;
        }
    }
    buffer_destroy(&text);
    return status;
}

static YamlNode *read_only_document(TextReader *source, Error *error) {
    YamlNode *root;
    YamlStatus status = yaml_read_next(source, &root, error);
    if (status == DOCUMENT_END)
        error_set(error, "%s:1: the file holds nothing", text_reader_name(source));
    if (status != DOCUMENT_READ)
        return NULL;
    YamlNode *extra;
    status = yaml_read_next(source, &extra, error);
    if (status == DOCUMENT_END)
        return root;
    if (status == DOCUMENT_READ)
        yaml_node_error(extra, error, "a second YAML document, where only one is allowed");
    yaml_node_free(extra);
    yaml_node_free(root);
    return NULL;
}

// Takes over `source`, which is NULL if it could not be opened.
static YamlNode *load(TextReader *source, const char *encoding, Error *error) {
    bool ready = source && text_reader_set_encoding(source, encoding, error);
    YamlNode *root = ready ? read_only_document(source, error) : NULL;
    if (root)
        root->reader = source;
    else
        text_reader_close(source);
    return root;
}

YamlNode *yaml_load_file(const char *path, const char *encoding, Error *error) {
    return load(text_reader_open(path, error), encoding, error);
}

YamlNode *yaml_load_text(const char *name, const char *text, Error *error) {
    return load(text_reader_open_memory(name, text, strlen(text), error), NULL, error);
}

void yaml_node_free(YamlNode *root) {
    while (root) {
        YamlNode *next = root->next;
        yaml_node_free(root->first);
        text_reader_close(root->reader);
        free(root);
        root = next;
    }
}

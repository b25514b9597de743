// Strict YAML, one document at a time, as a tree with line numbers. Duplicate keys, aliases and
// documents that are too deep or too large are refused. Messages read "FILE:LINE: cause".
#pragma once

#include "base/text_reader.h"

enum { MAX_YAML_DEPTH = 256, MAX_YAML_BYTES = 8 << 20, MAX_YAML_NODES = 500000 };

typedef enum { NODE_SCALAR, NODE_LIST, NODE_MAPPING } YamlKind;

// Children: for (const YamlNode *child = node->first; child; child = child->next)
typedef struct YamlNode {
    YamlKind kind;
    const char *file;
    int line;            // of its key, if it has one
    int text_line;       // where a scalar's text starts
    const char *source;  // a scalar as written, if it spans lines; else ""
    const char *key;     // for a child of a mapping, else NULL
    const char *text;    // of a scalar; "" for null, a list or a mapping
    bool ends_at_number; // a comment such as "#2" follows, which may be meant as text
    int count;           // of children
    int comment_line;    // for a root: of the document's first comment, or 0
    bool closed;         // for a root: the document ends with "..."
    TextReader *reader;  // for a root from yaml_load_*(): it owns the name in `file`
    struct YamlNode *first;
    struct YamlNode *next;
} YamlNode;

typedef enum {
    DOCUMENT_READ,
    DOCUMENT_BAD,    // this document was refused; the next can still be read
    DOCUMENT_FAILED, // the file cannot be read any further
    DOCUMENT_END,
} YamlStatus;

// Whether the line is the "---" that starts a document.
bool yaml_starts_document(const char *line);

// Reads the next document that is not empty. Free `*root` with yaml_node_free(), and do not use it
// once `source` is closed.
YamlStatus yaml_read_next(TextReader *source, YamlNode **root, Error *error);
// Read a file that must hold exactly one document, with an encoding as text_reader_set_encoding()
// takes it; or text, which messages call `name`. NULL on failure.
YamlNode *yaml_load_file(const char *path, const char *encoding, Error *error);
YamlNode *yaml_load_text(const char *name, const char *text, Error *error);
void yaml_node_free(YamlNode *root);

// Puts the node's file and line in front of the message, and returns false.
bool yaml_node_error(const YamlNode *node, Error *error, const char *format, ...) PRINTF_LIKE(3);

// The line of the file on which a scalar's word stands, counting words from 0.
int yaml_node_word_line(const YamlNode *scalar, int word);

// Whether the node is missing, null or an empty scalar.
bool yaml_node_is_empty(const YamlNode *node);
// The value of a key (in any case, with '_' and '-' alike), or NULL.
const YamlNode *yaml_node_find(const YamlNode *mapping, const char *key);

// These fail with a message that names the key and what it may hold. Lists of names end with NULL.
bool yaml_node_expect(const YamlNode *node, YamlKind kind, Error *error);
// Expects a mapping with no other keys than these.
bool yaml_node_check_keys(const YamlNode *node, const char *const *keys, Error *error);
// Expects the mapping's `format` key to be missing, or from 1 to `newest`.
bool yaml_node_check_format(const YamlNode *mapping, int newest, Error *error);
// A NULL node leaves `value` at its default, so yaml_node_find() can be passed straight in.
bool yaml_node_int(const YamlNode *node, int lowest, int highest, int *value, Error *error);
bool yaml_node_int64(const YamlNode *node, int64_t lowest, int64_t highest, int64_t *value,
                     Error *error);
bool yaml_node_bool(const YamlNode *node, bool *value, Error *error);
bool yaml_node_choice(const YamlNode *node, const char *const *names, int *index, Error *error);

// The files and folders that a book was built from, and how each was read.
#pragma once

#include "book/store/bytes.h"

enum { DEFAULT_BOOK_PLIES = 40 };

// Which moves to take.
typedef struct {
    int plies;          // from the start of each record
    Colour colour;      // NO_COLOUR for both
    const char *player; // NULL for anyone
    bool repertoire;    // the moves taken are to be played; the other side's are kept too
} ImportFilter;

static const ImportFilter USUAL_FILTER = {DEFAULT_BOOK_PLIES, NO_COLOUR, NULL, false};
bool filter_equal(const ImportFilter *a, const ImportFilter *b);

typedef struct {
    const char *name; // without the folders above it
    uint64_t id;      // a hash of its full path, which tells apart sources of one name
    ImportFilter filter;
    int order; // of adding
} Source;

// Starts zeroed. Owns its texts.
typedef struct {
    Source *items;
    int count, capacity;
} SourceList;

void sources_destroy(SourceList *list);
// Adds a copy.
bool sources_add(SourceList *list, Source source, Error *error);
// In a sorted list: the index of the first source of this name, or else of the next.
int sources_find(const SourceList *list, const char *name);

// Sorts the list too.
void sources_encode(SourceList *list, Buffer *out);
// Adds to the list. Bytes that make no sense set `in->failed`, and not the error.
bool sources_decode(SourceList *list, Bytes *in, Error *error);

// These take a path, which ":LINE" and more may follow.
// The length of the path itself.
size_t source_path_length(const char *origin);
// The length of its folders, up to the file's own name.
size_t source_folders_length(const char *origin);
// The same if the path starts at a root or climbs out of its folder, and else 0.
size_t source_private_length(const char *origin);

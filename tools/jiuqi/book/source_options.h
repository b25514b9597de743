// Which moves `book build` takes from each file: as the command line says, or else as the book
// remembers for that file or a folder above it.
#pragma once

#include "book/store/sources.h"

enum { COLOUR_NOT_GIVEN = -1 };

// The options as given.
typedef struct {
    int plies;          // 0 if not given
    int colour;         // a Colour, or COLOUR_NOT_GIVEN
    const char *player; // NULL if not given; empty for anyone
    bool repertoire, no_repertoire;
} FilterFlags;

// A flag for each part of a filter.
typedef struct {
    bool repertoire, plies;
    bool side; // --colour or --player
} FilterParts;

typedef struct {
    FilterFlags flags;
    SourceList known; // what the book remembers
    bool *used;       // by index in `known`
    SourceList *kept; // what it is to remember
    bool any_new;

    // Of the source being read:
    size_t given_length; // of its path as given
    Buffer path;         // its full path, and then that of a file within it
    size_t name_start, full_length;
    bool is_new; // the book does not know it, or only by its name
    bool is_kept;
    ImportFilter filter;
} SourceOptions;

// Call source_options_destroy() even on failure.
bool source_options_init(SourceOptions *options, const FilterFlags *flags, const char *book,
                         SourceList *kept, Error *error);
void source_options_destroy(SourceOptions *options);

// Begins a file or folder of the command line.
bool source_options_enter(SourceOptions *options, const char *given, Error *error);
// For that file, or one that file_walk() found in that folder. `*name` is its path from the
// folder's own name down, and lasts until the next call.
bool source_options_find(SourceOptions *options, const char *path, ImportFilter *filter,
                         const char **name, Error *error);
// Has the book remember that file or folder. Call it for each record, so that exports are left out.
bool source_options_keep(SourceOptions *options, Error *error);
// Fails if a sync would drop a source's options, and may just have read it under a new name.
bool source_options_check_sync(const SourceOptions *options, Error *error);
// The options that are neither given nor remembered for any source. A book may have been built
// with them all the same, since formats 1 and 2 remember none.
FilterParts source_options_unknown(const SourceOptions *options);

// Adds "--repertoire --ply 60", or nothing for the usual filter.
void filter_add_flags(Buffer *out, const ImportFilter *filter);

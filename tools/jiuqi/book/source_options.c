#include "jiuqi/book/source_options.h"

#include "base/file.h"
#include "base/fingerprint.h"
#include "base/text.h"
#include "book/store/book.h"
#include "jiuqi/cli/output.h"
#include "os/disk.h"
#include "os/system.h"

#include <stdlib.h>
#include <string.h>

bool source_options_init(SourceOptions *options, const FilterFlags *flags, const char *book,
                         SourceList *kept, Error *error) {
    *options = (SourceOptions){.flags = *flags, .kept = kept};
    Book *old;
    if (!book_open_if_there(book, &old, error))
        return false;
    bool ok = !old || book_read_sources(old, &options->known, error);
    book_close(old);
    options->used = calloc((size_t)options->known.count + 1, sizeof(bool));
    return ok && (options->used || error_out_of_memory(error));
}

void source_options_destroy(SourceOptions *options) {
    sources_destroy(&options->known);
    free(options->used);
    buffer_destroy(&options->path);
}

void filter_add_flags(Buffer *out, const ImportFilter *filter) {
    size_t start = out->length;
    if (filter->repertoire)
        buffer_add_text(out, "--repertoire ");
    if (filter->plies != DEFAULT_BOOK_PLIES)
        buffer_printf(out, "--ply %d ", filter->plies);
    if (filter->colour != NO_COLOUR)
        buffer_printf(out, "--colour %s ", colour_name(filter->colour));
    if (filter->player)
        buffer_printf(out, "--player '%s' ", text_excerpt(filter->player).text);
    if (out->length > start)
        buffer_truncate(out, out->length - 1);
}

static bool any_given(const FilterFlags *flags) {
    return flags->plies || flags->colour != COLOUR_NOT_GIVEN || flags->player ||
           flags->repertoire || flags->no_repertoire;
}

static ImportFilter with_flags(ImportFilter filter, const FilterFlags *flags) {
    if (flags->plies)
        filter.plies = flags->plies;
    if (flags->colour != COLOUR_NOT_GIVEN)
        filter.colour = (Colour)flags->colour;
    if (flags->player)
        filter.player = *flags->player ? flags->player : NULL;
    filter.repertoire = flags->repertoire || (filter.repertoire && !flags->no_repertoire);
    return filter;
}

// What a source is remembered by.
typedef struct {
    char name[1024]; // 255 characters in UTF-8
    uint64_t id;
} SourceKey;

// The length of the path of the folder that holds the first `length` bytes of this one.
static size_t parent_length(const char *path, size_t length) {
    while (length > 0 && !strchr(PATH_SEPARATORS, path[--length]))
        continue;
    return length;
}

// The name and id of the file or folder that the first `length` bytes of the path give.
static SourceKey key_of(const SourceOptions *options, size_t length) {
    const char *path = buffer_text(&options->path);
    size_t start = parent_length(path, length);
    start += start < length && strchr(PATH_SEPARATORS, path[start]);
    SourceKey key = {.id = bytes_checksum(0, path, length)};
    (void)snprintf(key.name, sizeof key.name, "%.*s", (int)(length - start), path + start);
    return key;
}

// Sets `*found` to the known source with this key or, if it `may_have_moved`, this name; or to
// NULL.
static bool find_known(const SourceOptions *options, const SourceKey *key, bool may_have_moved,
                       const Source **found, Error *error) {
    const SourceList *known = &options->known;
    const Source *same_name = NULL;
    bool differ = false;
    for (int i = sources_find(known, key->name);
         i < known->count && strcmp(known->items[i].name, key->name) == 0; i++) {
        *found = &known->items[i];
        if ((*found)->id == key->id)
            return true;
        differ |= same_name && !filter_equal(&same_name->filter, &(*found)->filter);
        same_name = *found;
    }
    *found = may_have_moved && !differ ? same_name : NULL;
    return !may_have_moved || !differ || any_given(&options->flags) ||
           error_set(error,
                     "%s: the book has several sources of this name, read with different options; "
                     "give this one's, or --ply %d for none",
                     key->name, DEFAULT_BOOK_PLIES);
}

// The filter of a known source, or else the usual one, as the command line changes it. The user is
// told once of one that is remembered.
static ImportFilter filter_for(SourceOptions *options, const Source *known) {
    ImportFilter plain = with_flags(USUAL_FILTER, &options->flags);
    if (!known)
        return plain;
    ImportFilter filter = with_flags(known->filter, &options->flags);
    bool *used = &options->used[known - options->known.items];
    if (!*used && !filter_equal(&filter, &plain)) {
        Buffer flags = {0};
        filter_add_flags(&flags, &filter);
        cli_note("%s: read with %s, as the book remembers", known->name, buffer_text(&flags));
        buffer_destroy(&flags);
    }
    *used = true;
    return filter;
}

static bool remember(SourceOptions *options, const SourceKey *key, const ImportFilter *filter,
                     Error *error) {
    Buffer name = {0};
    text_add_printable(&name, key->name);
    bool ok =
        buffer_check(&name, error) &&
        sources_add(options->kept,
                    (Source){.name = buffer_text(&name), .id = key->id, .filter = *filter}, error);
    buffer_destroy(&name);
    return ok;
}

// The source itself, or else the nearest folder above it, or else a source of its name.
static bool find_known_for_given(SourceOptions *options, const SourceKey *key, const Source **known,
                                 Error *error) {
    const char *path = buffer_text(&options->path);
    *known = NULL;
    for (size_t length = options->full_length; length > 0 && !*known;
         length = parent_length(path, length)) {
        SourceKey above = key_of(options, length);
        find_known(options, &above, false, known, NULL);
    }
    options->is_new = !*known;
    return *known || find_known(options, key, true, known, error);
}

bool source_options_enter(SourceOptions *options, const char *given, Error *error) {
    bool is_stdin = strcmp(given, "-") == 0;
    char *resolved = is_stdin ? strdup(given) : disk_resolve(given);
    if (!resolved)
        return error_out_of_memory(error);
    size_t length = strlen(resolved);
    while (length > 0 && strchr(PATH_SEPARATORS, resolved[length - 1]))
        resolved[--length] = '\0';
    buffer_clear(&options->path);
    buffer_add_text(&options->path, resolved);
    options->name_start = (size_t)(file_base_name(resolved) - resolved);
    options->full_length = length;
    options->given_length = strlen(given);
    free(resolved);
    if (!buffer_check(&options->path, error))
        return false;
    SourceKey key = key_of(options, length);
    const Source *known = NULL;
    if (!is_stdin && !find_known_for_given(options, &key, &known, error))
        return false;
    options->is_new |= is_stdin;
    options->is_kept = false;
    options->filter = filter_for(options, known);
    return true;
}

bool source_options_keep(SourceOptions *options, Error *error) {
    if (options->is_kept)
        return true;
    options->is_kept = true;
    options->any_new |= options->is_new;
    SourceKey key = key_of(options, options->full_length);
    return !*key.name || strcmp(key.name, "-") == 0 ||
           remember(options, &key, &options->filter, error);
}

bool source_options_find(SourceOptions *options, const char *path, ImportFilter *filter,
                         const char **name, Error *error) {
    Buffer *full = &options->path;
    buffer_truncate(full, options->full_length);
    // With the system's own slash, so that a file has one id however it is found.
    for (const char *rest = path + options->given_length;
         *(rest += strspn(rest, PATH_SEPARATORS));) {
        size_t length = strcspn(rest, PATH_SEPARATORS);
        buffer_printf(full, "%c%.*s", SYSTEM_IS_WINDOWS ? '\\' : '/', (int)length, rest);
        rest += length;
    }
    if (!buffer_check(full, error))
        return false;
    *name = buffer_text(full) + options->name_start;
    *filter = options->filter;
    for (size_t length = full->length; length > options->full_length;
         length = parent_length(full->data, length)) {
        SourceKey key = key_of(options, length);
        const Source *known;
        find_known(options, &key, false, &known, NULL);
        if (known) {
            *filter = filter_for(options, known);
            return remember(options, &key, filter, error);
        }
    }
    return true;
}

// Whether this run has read a known source of this name and filter.
static bool is_used(const SourceOptions *options, const Source *source) {
    const SourceList *known = &options->known;
    for (int i = sources_find(known, source->name);
         i < known->count && strcmp(known->items[i].name, source->name) == 0; i++)
        if (options->used[i] && filter_equal(&known->items[i].filter, &source->filter))
            return true;
    return false;
}

bool source_options_check_sync(const SourceOptions *options, Error *error) {
    for (int i = 0; options->any_new && !any_given(&options->flags) && i < options->known.count;
         i++) {
        const Source *source = &options->known.items[i];
        if (filter_equal(&source->filter, &USUAL_FILTER) || is_used(options, source))
            continue;
        Buffer flags = {0};
        filter_add_flags(&flags, &source->filter);
        error_set(error,
                  "nothing was written: %s, which was read with %s, is not among the sources, and "
                  "a new one is; "
                  "give those options again if it was renamed, or else add --force",
                  source->name, buffer_text(&flags));
        buffer_destroy(&flags);
        return false;
    }
    return true;
}

FilterParts source_options_unknown(const SourceOptions *options) {
    const FilterFlags *flags = &options->flags;
    FilterParts unknown = {.repertoire = !flags->repertoire && !flags->no_repertoire,
                           .plies = !flags->plies,
                           .side = flags->colour == COLOUR_NOT_GIVEN && !flags->player};
    for (int i = 0; i < options->known.count; i++) {
        const ImportFilter *filter = &options->known.items[i].filter;
        unknown.repertoire &= !filter->repertoire;
        unknown.plies &= filter->plies == DEFAULT_BOOK_PLIES;
        unknown.side &= filter->colour == NO_COLOUR && !filter->player;
    }
    return unknown;
}

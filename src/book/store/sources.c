#include "book/store/sources.h"

#include "base/ascii.h"
#include "rules/game.h"

#include <stdlib.h>
#include <string.h>

enum { ID_BYTES = 8 };

bool filter_equal(const ImportFilter *a, const ImportFilter *b) {
    return a->plies == b->plies && a->colour == b->colour && a->repertoire == b->repertoire &&
           strcmp(a->player ? a->player : "", b->player ? b->player : "") == 0;
}

static void source_destroy(const Source *source) {
    free((char *)source->name);
    free((char *)source->filter.player);
}

void sources_destroy(SourceList *list) {
    for (int i = 0; i < list->count; i++)
        source_destroy(&list->items[i]);
    free(list->items);
    *list = (SourceList){0};
}

bool sources_add(SourceList *list, Source source, Error *error) {
    if (!ARRAY_RESERVE(list->items, list->capacity, list->count + 1, error))
        return false;
    bool has_player = source.filter.player && *source.filter.player;
    source.name = strdup(source.name);
    source.filter.player = has_player ? strdup(source.filter.player) : NULL;
    source.order = list->count;
    if (!source.name || (has_player && !source.filter.player)) {
        source_destroy(&source);
        return error_out_of_memory(error);
    }
    list->items[list->count++] = source;
    return true;
}

static int compare_sources(const void *left, const void *right) {
    const Source *a = left, *b = right;
    int by_name = strcmp(a->name, b->name), by_id = (a->id > b->id) - (a->id < b->id);
    if (by_name)
        return by_name;
    return by_id ? by_id : a->order - b->order;
}

// Sorts by name and id, and keeps only the first that was added of each source.
static void sources_sort(SourceList *list) {
    if (list->count == 0)
        return;
    qsort(list->items, (size_t)list->count, sizeof(Source), compare_sources);
    Source *kept = list->items;
    for (const Source *next = kept + 1; next < list->items + list->count; next++) {
        if (next->id == kept->id && strcmp(next->name, kept->name) == 0)
            source_destroy(next);
        else
            *++kept = *next;
    }
    list->count = (int)(kept + 1 - list->items);
}

int sources_find(const SourceList *list, const char *name) {
    int low = 0;
    for (int high = list->count; low < high;) {
        int middle = low + (high - low) / 2;
        if (strcmp(list->items[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

_Static_assert(WHITE == 0 && BLACK == 1 && NO_COLOUR == 2, "books hold these numbers");

// For each source: its id in 8 bytes, its name and player as texts, and as numbers its plies,
// colour and repertoire.
void sources_encode(SourceList *list, Buffer *out) {
    sources_sort(list);
    for (int i = 0; i < list->count; i++) {
        const Source *source = &list->items[i];
        uint8_t id[ID_BYTES];
        bytes_store_fixed(id, ID_BYTES, source->id);
        buffer_add(out, id, sizeof id);
        // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): what the sort freed lies beyond the count
        bytes_put_text(out, source->name);
        bytes_put_text(out, source->filter.player);
        bytes_put_number(out, source->filter.plies);
        bytes_put_number(out, source->filter.colour);
        bytes_put_number(out, source->filter.repertoire);
    }
}

bool sources_decode(SourceList *list, Bytes *in, Error *error) {
    Buffer name = {0}, player = {0};
    bool ok = true;
    while (ok && in->size > 0) {
        const uint8_t *id = bytes_take(in, ID_BYTES);
        bytes_copy(&name, bytes_get_text(in));
        bytes_copy(&player, bytes_get_text(in));
        Source source = {.name = buffer_text(&name), .id = id ? bytes_load_fixed(id, ID_BYTES) : 0};
        source.filter.player = buffer_text(&player);
        source.filter.plies = bytes_get_int(in, MAX_GAME_PLIES);
        source.filter.colour = (Colour)bytes_get_int(in, NO_COLOUR);
        source.filter.repertoire = bytes_get_int(in, 1);
        ok = !in->failed && buffer_check(&name, error) && buffer_check(&player, error) &&
             sources_add(list, source, error);
    }
    buffer_destroy(&name);
    buffer_destroy(&player);
    return ok;
}

size_t source_path_length(const char *origin) {
    for (const char *colon = strchr(origin, ':'); colon; colon = strchr(colon + 1, ':')) {
        size_t digits = strspn(colon + 1, "0123456789");
        if (digits > 0 && colon[1 + digits] == ':' && colon[2 + digits] == ' ')
            return (size_t)(colon - origin);
    }
    return strlen(origin);
}

// A book may come from either system, so both kinds of slash count.
static bool is_slash(char character) {
    return character == '/' || character == '\\';
}

size_t source_folders_length(const char *origin) {
    size_t length = source_path_length(origin);
    while (length > 0 && !is_slash(origin[length - 1]))
        length--;
    return length;
}

size_t source_private_length(const char *origin) {
    bool has_drive = ascii_isalpha(origin[0]) && origin[1] == ':';
    bool climbs = origin[0] == '.' && origin[1] == '.' && is_slash(origin[2]);
    return is_slash(origin[0]) || has_drive || climbs ? source_folders_length(origin) : 0;
}

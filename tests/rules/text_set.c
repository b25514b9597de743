#include "rules/text_set.h"

#include "support/check.h"

#include <stdlib.h>

void text_set_add(TextSet *set, const char *text, int owed) {
    buffer_add_text(&set->texts, text);
    buffer_add(&set->texts, "****", (size_t)owed);
    buffer_add_char(&set->texts, '\0');
    set->count++;
}

static int compare(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// Ends with a text that is no move, so that a shorter list differs there.
static const char **sorted(const TextSet *set) {
    const char **items = (const char **)calloc((size_t)set->count + 1, sizeof *items);
    if (!items)
        abort();
    const char *text = buffer_text(&set->texts);
    for (int i = 0; i < set->count; i++, text += strlen(text) + 1)
        items[i] = text;
    qsort((void *)items, (size_t)set->count, sizeof *items, compare);
    items[set->count] = "(the end)";
    return items;
}

void text_sets_assert_equal(TextSet *actual, TextSet *expected, const char *where) {
    const char **got = sorted(actual), **wanted = sorted(expected);
    for (int i = 0; i <= actual->count && i <= expected->count; i++) {
        ASSERT_QUIETLY(strcmp(got[i], wanted[i]) == 0, "%s where %s should be, in %s", got[i],
                       wanted[i], where);
        ASSERT_QUIETLY(i == 0 || strcmp(got[i], got[i - 1]) != 0, "%s twice in %s", got[i], where);
    }
    free((void *)got);
    free((void *)wanted);
    buffer_destroy(&actual->texts);
    buffer_destroy(&expected->texts);
}

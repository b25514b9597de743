// Files built into the program by jiuqi_embed() in CMakeLists.txt. Declare a set where it is used:
//     extern const EmbeddedFile embedded_rule_sets[];
#pragma once

#include <string.h>

// A set is sorted by name, and ends with an entry whose name is NULL.
typedef struct {
    const char *name; // relative to the embedded folder
    const char *data; // aligned to 64 bytes
    const char *end;  // points to an added NUL, so text can be used as a string
} EmbeddedFile;

static inline size_t embedded_size(const EmbeddedFile *file) {
    return (size_t)(file->end - file->data);
}

// NULL if the set has no such file.
static inline const EmbeddedFile *embedded_find(const EmbeddedFile *set, const char *name) {
    for (const EmbeddedFile *file = set; file->name; file++)
        if (strcmp(file->name, name) == 0)
            return file;
    return NULL;
}

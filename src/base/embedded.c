#include "base/embedded.h"

#include <string.h>

const EmbeddedFile *embedded_find(const EmbeddedFile *set, const char *name) {
    for (const EmbeddedFile *file = set; file->name; file++)
        if (strcmp(file->name, name) == 0)
            return file;
    return NULL;
}

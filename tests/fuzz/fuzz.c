#include "fuzz.h"

#include "rules/legality.h"
#include "rules/movegen.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SEARCH_NODES = 30 };

void fuzz_fail(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: not true: %s\n", file, line, condition);
    abort();
}

char *fuzz_text(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    REQUIRE(text);
    return text;
}

char *fuzz_next_line(char **text) {
    char *line = *text;
    char *end = line + strcspn(line, "\n");
    *text = *end ? end + 1 : end;
    *end = '\0';
    return line;
}

const char *fuzz_file(const void *bytes, size_t count) {
    static int descriptor;
    static char path[32];
    if (!*path) {
        descriptor = memfd_create("input", 0);
        snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    }
    REQUIRE(pwrite(descriptor, bytes, count, 0) == (ssize_t)count);
    REQUIRE(ftruncate(descriptor, (off_t)count) == 0);
    return path;
}

Engine *fuzz_engine(void) {
    static Engine *engine;
    if (!engine) {
        engine = engine_create(NULL, NULL, NULL);
        REQUIRE(engine && engine_set_hash(engine, 1, NULL));
    }
    return engine;
}

void fuzz_search(const Game *game) {
    engine_new_game(fuzz_engine()); // so that an input fails alone as it did among others
    SearchRequest request = {.game = game, .limits = {.nodes = SEARCH_NODES}};
    Move move = engine_choose(fuzz_engine(), &request).move;
    REQUIRE(position_has_move(&game->position) ? move_is_legal(&game->position, &move)
                                               : move.kind == MOVE_NONE);
}

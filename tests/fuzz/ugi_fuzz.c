// The engine protocol's input.
#include "fuzz.h"

#include "jiuqi/ugi/ugi.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool mentions(const Buffer *line, const char *word) {
    return strcasestr(buffer_text(line), word) != NULL;
}

// Whether the line might open any file of this machine, or rightly ask for all its memory.
static bool is_unsafe(const Buffer *line) {
    if (!mentions(line, "setoption"))
        return false;
    int digits = 0;
    for (const char *at = buffer_text(line); *at; at++)
        digits += *at >= '0' && *at <= '9';
    return mentions(line, "/") ||
           (digits > 1 && (mentions(line, "hash") || mentions(line, "threads")));
}

// A `stop` follows every line, since a search may rightly take for ever.
static void add_script(Buffer *script, const uint8_t *data, size_t size) {
    Buffer line = {0};
    for (size_t i = 0; i <= size; i++) {
        if (i < size && data[i] != '\n') {
            buffer_add(&line, data + i, 1);
            continue;
        }
        if (!is_unsafe(&line))
            buffer_add(script, buffer_text(&line), line.length);
        buffer_add_text(script, "\nstop\n");
        buffer_clear(&line);
    }
    buffer_destroy(&line);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer script = {0};
    add_script(&script, data, size);
    FILE *input = fmemopen(script.data, script.length, "r");
    Ugi *ugi = calloc(1, sizeof *ugi);
    REQUIRE(input && ugi);
    ugi->engine = fuzz_engine();
    Rules rules = rules_default();
    Position start;
    position_init(&start, &rules);
    game_init(&ugi->game, &start);

    ugi_converse(ugi, input);

    game_destroy(&ugi->go.game);
    game_destroy(&ugi->game);
    free(ugi);
    fclose(input);
    buffer_destroy(&script);
    return 0;
}

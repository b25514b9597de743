// A link as it comes, and one whose checksum is right but whose content is anything. What opens
// must give a link that opens to the same position, and must be fit for the viewer.
#include "fuzz.h"

#include "app/viewer_json.h"
#include "study/link.h"

#include <stdlib.h>

static const Position *position_of(const Study *study) {
    return game_position_at(&study->tree.line, study->tree.ply);
}

static void try_link(const char *text) {
    Error error;
    Study *study = link_read(text, &error);
    if (!study)
        return;
    for (LinkScope scope = LINK_GAME; scope <= LINK_POSITION; scope++) {
        Buffer link = {0};
        if (link_write(study, scope, &link, &error)) {
            Study *again = link_read(link.data, &error);
            REQUIRE(again && position_same(position_of(again), position_of(study)));
            study_destroy(again);
        }
        buffer_destroy(&link);
    }
    json_t *game = viewer_json(&study->record, &error);
    REQUIRE(game);
    json_decref(game);
    study_destroy(study);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    Buffer link = {0};
    try_link(text);
    if (link_encode(&(Buffer){.data = (char *)data, .length = size}, &link, NULL))
        try_link(link.data);
    buffer_destroy(&link);
    free(text);
    return 0;
}

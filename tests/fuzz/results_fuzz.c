// The reviews and rollouts that a study keeps with a game. What is accepted must be so once saved.
#include "fuzz.h"

#include "study/study_results.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    Record record = {0};
    char *text = fuzz_text(data, size);
    REQUIRE(record_set_tag(&record, "jiuqi-results", text, NULL));
    json_t *results = study_results_read(&record, &error);
    if (results) {
        REQUIRE(study_results_write(&record, results, NULL));
        json_t *again = study_results_read(&record, NULL);
        REQUIRE(again);
        json_decref(again);
    }
    json_decref(results);
    record_destroy(&record);
    free(text);
    return 0;
}

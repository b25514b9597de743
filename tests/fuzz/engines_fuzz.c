// The engines file of a tournament. The names in one that is accepted must come back from a saved
// game as they are, since --resume goes by them.
#include "fuzz.h"

#include "match/roster.h"
#include "record/reader.h"
#include "record/writer.h"

#include <string.h>

static void check_name(const char *name, RecordFormat format) {
    Rules rules = rules_default();
    Position start;
    position_init(&start, &rules);
    Record record, again;
    record_init(&record, &start);
    record.result = RESULT_DRAW;
    Buffer text = {0};
    REQUIRE(record_set_tag(&record, "white", name, NULL) &&
            record_write(&text, &record, format, NULL));
    RecordReader *reader = record_reader_open_memory("", text.data, text.length, NULL, NULL);
    REQUIRE(reader && record_reader_next(reader, &again));
    REQUIRE(strcmp(record_tag(&again, "white"), name) == 0);
    record_reader_close(reader);
    record_destroy(&again);
    record_destroy(&record);
    buffer_destroy(&text);
}

static void check_entrant(const Entrant *entrant) {
    check_name(entrant->name, FORMAT_YAML);
    check_name(entrant->name, FORMAT_PGN);
    for (int i = 0; i < entrant->option_count; i++)
        REQUIRE(!strpbrk(entrant->options[i].name, "\r\n") &&
                !strpbrk(entrant->options[i].value, "\r\n"));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    Roster roster;
    const char *path = fuzz_file(data, size);
    if (roster_load(&roster, path, NULL, &error)) {
        REQUIRE(roster.count >= 2 && roster.count <= MAX_RATED_ENGINES);
        for (int i = 0; i < roster.count; i++)
            check_entrant(&roster.entrants[i]);
    } else {
        REQUIRE(strncmp(error.message, path, strlen(path)) == 0);
    }
    roster_destroy(&roster);
    return 0;
}

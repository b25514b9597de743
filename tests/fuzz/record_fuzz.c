// Game records. Formats are told apart by content, so the seeds decide which reader is tried.
#include "fuzz.h"

#include "record/reader.h"
#include "record/writer.h"

#include <string.h>

static void check_warning(void *context, const char *message) {
    (void)context;
    REQUIRE(strncmp(message, "input:", strlen("input:")) == 0);
}

// What was written must read back as the same moves.
static void check_written(const Record *record, const Buffer *text) {
    RecordOptions options = {.rules = &record->start.rules, .keeps_unfinished = true};
    RecordReader *reader =
        record_reader_open_memory("written", text->data, text->length, &options, NULL);
    Record again;
    REQUIRE(reader && record_reader_next(reader, &again));
    REQUIRE(again.main.count == record->main.count);
    for (int ply = 0; ply < again.main.count; ply++)
        REQUIRE(move_equal(&again.main.moves[ply].move, &record->main.moves[ply].move));
    record_destroy(&again);
    record_reader_close(reader);
}

static void check_record(const Record *record, RecordFormat format) {
    Game game;
    REQUIRE(record_to_game(record, &game, NULL));
    game_destroy(&game);
    Buffer text = {0};
    if (record_write(&text, record, format, NULL))
        check_written(record, &text);
    else
        REQUIRE(format != FORMAT_YAML && format != FORMAT_PGN);
    buffer_destroy(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    RecordOptions options = {.warn = check_warning, .keeps_unfinished = true};
    RecordReader *reader = record_reader_open_memory("input", data, size, &options, &error);
    if (!reader)
        return 0;
    // One format for each input is six times as quick, and inputs come in every size.
    RecordFormat format = (RecordFormat)(size % FORMAT_COUNT);
    for (Record record; record_reader_next(reader, &record); record_destroy(&record)) {
        check_record(&record, format);
        if (record.battle)
            check_record(record.battle, format);
    }
    record_reader_check(reader, &error);
    record_reader_close(reader);
    return 0;
}

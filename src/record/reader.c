#include "record/reader.h"

#include "record/formats.h"

#include <stdlib.h>

struct RecordReader {
    Reading reading;
};

// Takes over `source`, which is NULL if it could not be opened.
static RecordReader *create(TextReader *source, const RecordOptions *options, Error *error) {
    if (!source)
        return NULL;
    if (options && !text_reader_set_encoding(source, options->encoding, error)) {
        text_reader_close(source);
        return NULL;
    }
    RecordReader *reader = malloc(sizeof *reader);
    if (!reader) {
        error_set(error, "%s: out of memory", text_reader_name(source));
        text_reader_close(source);
        return NULL;
    }
    reading_init(&reader->reading, text_reader_name(source), options);
    reader->reading.source = source;
    return reader;
}

RecordReader *record_reader_open(const char *path, const RecordOptions *options, Error *error) {
    return create(text_reader_open(path, error), options, error);
}

RecordReader *record_reader_open_memory(const char *name, const void *bytes, size_t count,
                                        const RecordOptions *options, Error *error) {
    return create(text_reader_open_memory(name, bytes, count, error), options, error);
}

void record_reader_close(RecordReader *reader) {
    if (!reader)
        return;
    text_reader_close(reader->reading.source);
    buffer_destroy(&reader->reading.folded);
    free(reader);
}

bool record_reader_next(RecordReader *reader, Record *record) {
    static bool (*const READERS[])(Reading *, Record *) = {[FORMAT_YAML] = yaml_game_read,
                                                           [FORMAT_MOVES] = moves_read,
                                                           [FORMAT_AMDO] = amdo_read,
                                                           [FORMAT_ABA] = aba_read,
                                                           [FORMAT_STAGE] = stage_read};
    Reading *reading = &reader->reading;
    *record = (Record){0};
    for (RecordFormat format; !reading->failed && detect_next_game(reading, &format);) {
        reading->format = format;
        reading->format_known = true;
        reading->origin.formats |= 1U << format;
        if (READERS[format](reading, record))
            return true;
    }
    return false;
}

bool record_reader_check(const RecordReader *reader, Error *error) {
    const Reading *reading = &reader->reading;
    if (reading->failed)
        return error_set(error, "%s", reading->error.message);
    if (reading->counts.read > 0 || reading->documents_taken > 0)
        return true;
    return error_set(error, "%s:1: no readable game%s", reading->name,
                     reading->format_known ? "" : " in the yaml, moves, amdo, aba or stage format");
}

RecordCounts record_reader_counts(const RecordReader *reader) {
    return reader->reading.counts;
}

RecordOrigin record_reader_origin(const RecordReader *reader) {
    RecordOrigin origin = reader->reading.origin;
    origin.format = reader->reading.format;
    origin.encoding = text_reader_encoding(reader->reading.source);
    return origin;
}

int64_t record_reader_offset(const RecordReader *reader) {
    return text_reader_offset(reader->reading.source);
}

#include "match/matches.h"

#include "record/reader.h"

#include <jansson.h>

const char *mock(const char *options) {
    return test_format("'%s' %s", JIUQI_MOCK, options);
}

const char *tiny_rules(void) {
    return temp_write("tiny rules.yaml", "size: 6\nquiet_draw: 20\n");
}

double summary(Run run, const char *path) {
    const char *line = strstr(run.out, "{\"type\": \"summary\"");
    cr_assert_not_null(line, "%s%s", run.out, run.err);
    json_t *root = json_loads(line, 0, NULL), *value = root;
    for (const char *key = path; *key; key += *key == '.') {
        size_t length = strcspn(key, ".");
        value = json_is_array(value) ? json_array_get(value, (size_t)(*key - '0'))
                                     : json_object_getn(value, key, length);
        key += length;
    }
    bool found = json_is_number(value);
    double number = json_number_value(value);
    json_decref(root);
    cr_assert(found, "no number at %s in %s", path, line);
    return number;
}

const char *log_text(const char *name) {
    return test_read(temp_path(name), NULL);
}

int count_saved(const char *name, const char *ending) {
    Error error;
    RecordReader *reader = record_reader_open(temp_path(name), NULL, &error);
    cr_assert_not_null(reader, "%s", error.message);
    for (Record record; record_reader_next(reader, &record); record_destroy(&record)) {
        cr_assert_neq(record.result, RESULT_NONE);
        ASSERT_CONTAINS(record_tag(&record, "ending"), ending);
    }
    RecordCounts counts = record_reader_counts(reader);
    record_reader_close(reader);
    cr_assert_eq(counts.warnings, 0);
    return (int)counts.read;
}

#include "jiuqi/cli/appending.h"

#include "base/file.h"
#include "base/text.h"
#include "match/archive.h"
#include "record/reader.h"
#include "record/writer.h"

#include <string.h>

// What reading a text gave.
typedef struct {
    RecordCounts counts;
    Buffer ending; // its games from the `first` on, in YAML, or else its last game
    bool other_format;
} Rereading;

static bool reread(const char *path, const Buffer *text, RecordFormat format, const Rules *rules,
                   int64_t first, Rereading *result, Error *error) {
    RecordReader *reader = record_reader_open_memory(path, text->data, text->length,
                                                     &(RecordOptions){.rules = rules}, error);
    if (!reader)
        return false;
    bool ok = true;
    Record last = {0}, record;
    for (int64_t number = 0; ok && record_reader_next(reader, &record); number++) {
        if (number > 0 && number >= first)
            ok = record_write(&result->ending, &last, FORMAT_YAML, error);
        record_destroy(&last);
        last = record;
    }
    ok = ok && record_reader_check(reader, error) &&
         record_write(&result->ending, &last, FORMAT_YAML, error);
    record_destroy(&last);
    result->counts = record_reader_counts(reader);
    result->other_format = record_reader_origin(reader).formats & ~(1U << format);
    record_reader_close(reader);
    return ok;
}

static bool holds_only_comments(const char *text) {
    static const char BLANKS[] = " \t\r\n";
    if (text_starts_any_case(text, BYTE_ORDER_MARK))
        text += strlen(BYTE_ORDER_MARK);
    for (text += strspn(text, BLANKS); *text == '#'; text += strspn(text, BLANKS))
        text += strcspn(text, "\r\n");
    return !*text;
}

// Adds a game of the two opening placements.
static bool add_trial_game(Buffer *text, RecordFormat format, const Rules *rules, Error *error) {
    Position start;
    position_init(&start, rules);
    Record record;
    record_init(&record, &start);
    bool ok = true;
    FOR_EACH_POINT (point, position_centres(&start)) {
        Move move = move_placement(point);
        ok = ok && record_line_add(&record.main, &move, error);
    }
    ok = ok && record_write(text, &record, format, error);
    record_destroy(&record);
    return ok;
}

// The last of the old games, and then the new one, must read just as each does alone.
static bool joins_cleanly(const char *path, Buffer *text, const Rereading *old, RecordFormat format,
                          const Rules *rules) {
    Buffer trial = {0};
    Rereading alone = {0}, joined = {0};
    bool ok = add_trial_game(&trial, format, rules, NULL) &&
              reread(path, &trial, format, rules, INT64_MAX, &alone, NULL);
    buffer_add(text, buffer_text(&trial), trial.length);
    ok = ok && reread(path, text, format, rules, old->counts.read, &joined, NULL) &&
         joined.counts.read == old->counts.read + 1 &&
         joined.counts.warnings == old->counts.warnings;
    const char *ending = buffer_text(&joined.ending);
    ok = ok && strncmp(ending, buffer_text(&old->ending), old->ending.length) == 0 &&
         strcmp(ending + old->ending.length, buffer_text(&alone.ending)) == 0;
    buffer_destroy(&trial);
    buffer_destroy(&alone.ending);
    buffer_destroy(&joined.ending);
    return ok;
}

// Why no game can be added to the text, or NULL.
static const char *obstacle(const char *path, Buffer *text, RecordFormat format,
                            const Rules *rules) {
    if (strlen(text->data) < text->length || !text_is_utf8(text->data))
        return tr("it is not UTF-8 text");
    Rereading old = {0};
    const char *found = NULL;
    if (!holds_only_comments(text->data) &&
        !reread(path, text, format, rules, INT64_MAX, &old, NULL))
        found = tr("it is no readable file of games");
    else if (old.other_format)
        found = tr("its games are in another format");
    else if (!joins_cleanly(path, text, &old, format, rules))
        found = tr("its end would spoil the next game");
    buffer_destroy(&old.ending);
    return found;
}

bool appending_check(const char *path, RecordFormat format, const Rules *rules, const char **joint,
                     Error *error) {
    Buffer text = {0};
    bool ok = file_read(path, MAX_ARCHIVE_BYTES, &text, error);
    *joint = ok && text.length && text.data[text.length - 1] != '\n' ? "\n" : "";
    buffer_add_text(&text, *joint);
    ok = ok && buffer_check(&text, error);
    const char *found = ok && text.length ? obstacle(path, &text, format, rules) : NULL;
    buffer_destroy(&text);
    return !found ? ok
                  : error_set(error,
                              "%s: games in the %s format cannot be added, since %s; the file is "
                              "unchanged, so name another",
                              path, RECORD_FORMAT_NAMES[format], found);
}

#include "record/reader.h"

#include "base/text.h"
#include "record/commentary.h"
#include "record/detect.h"
#include "record/note_key.h"

#include <stdlib.h>

struct RecordReader {
    Reading reading;
    Commentary margin;
    const GameReader *next; // of the game that has been found, and is still to be read
    bool ended;
};

// Takes over `source`, which is NULL if it could not be opened.
static RecordReader *create(TextReader *source, const RecordOptions *options, Error *error) {
    if (!source)
        return NULL;
    if (options && !text_reader_set_encoding(source, options->encoding, error)) {
        text_reader_close(source);
        return NULL;
    }
    RecordReader *reader = calloc(1, sizeof *reader);
    if (!reader) {
        error_set_kind(error, ERROR_KIND_MEMORY, "%s: out of memory", text_reader_name(source));
        text_reader_close(source);
        return NULL;
    }
    reading_init(&reader->reading, source, options);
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
    reading_destroy(&reader->reading);
    free(reader);
}

static bool settle_result(Reading *reading, Record *record) {
    Game game;
    if (!record_to_game(record, &game, &reading->error))
        return false;
    Result by_rules = game_outcome(&game).result;
    game_destroy(&game);
    // A referee may overrule a draw, but hardly a win.
    if (record->result == RESULT_NONE)
        record->result = by_rules;
    else if (by_rules != record->result && by_rules != RESULT_NONE && by_rules != RESULT_DRAW)
        reading_warn(reading, record->line_number,
                     "the stated result is '%s', but by the rules %s has won; it is kept as stated",
                     tr(result_name(record->result)), tr(result_name(by_rules)));
    return true;
}

static bool is_usable(const Record *record) {
    return !record->cut_short || record->main.count > 0;
}

// Returns whether the game is still to be given out.
static bool settle_unfinished(Reading *reading, const Record *record) {
    const char *cause = tr("the game is unfinished: it breaks off before the end that its "
                           "'scores', 'PlyCount', 'ending' or result promises");
    if (reading->options.keeps_unfinished) {
        reading_warn(reading, record->line_number, "%s", cause);
        return true;
    }
    reading_skip(reading, record->line_number, cause);
    reading->counts.unfinished++;
    return false;
}

static bool settle_game(Reading *reading, Record *record) {
    Symmetry back = symmetry_inverse(reading->options.view);
    return settle_result(reading, record) &&
           (back == SYMMETRY_IDENTITY || record_add_note_keys(record, back, &reading->error));
}

// Settles the result and counts the game. If it is not worth giving out, destroys it and returns
// false.
static bool accept_game(Reading *reading, Record *record) {
    bool usable = is_usable(record) && (!record->unfinished || settle_unfinished(reading, record));
    if (usable && !reading->failed && record->battle) {
        record->battle->result = record->result;
        for (int i = 0; i < record->tag_count; i++)
            reading->failed |= !record_set_tag(record->battle, record->tags[i].key,
                                               record->tags[i].value, &reading->error);
    }
    if (usable && !reading->failed)
        reading->failed = !settle_game(reading, record) ||
                          (record->battle && !settle_game(reading, record->battle));
    if (!usable || reading->failed) {
        record_destroy(record);
        return false;
    }
    reading->counts.read++;
    reading->counts.cut_short += record->cut_short;
    return true;
}

static bool read_game(RecordReader *reader, Record *record) {
    Reading *reading = &reader->reading;
    const GameReader *game = reader->next;
    reading->origin.formats |= 1U << game->format;
    commentary_open(&reader->margin, reading, game->format);
    reading->origin.format = game->format;
    reading->ends_game = game->ends_game;
    reading->game_a_line = !game->ends_game && game->format != FORMAT_YAML;
    game->read(reading, record);
    bool counts = is_usable(record) && (!record->unfinished || reading->options.keeps_unfinished);
    if (counts || reading->saved_games.count > 0)
        reading_confirm(reading);

    // Whose the text below the game is depends on what follows. A failure there spares the game.
    bool whole = !reading->failed || reading->failed_below;
    reader->next = detect_next_game(reading);
    bool failed_below = whole && reading->failed;
    reading->failed = !whole;
    commentary_close(&reader->margin, reading, record, game->keeps_remarks, reader->next);
    bool accepted = accept_game(reading, record);
    reading->failed |= failed_below;
    return accepted;
}

static bool take_saved_game(Reading *reading, Record *record) {
    RecordList *games = &reading->saved_games;
    if (reading->saved_games_given < games->count) {
        Record *next = &games->items[reading->saved_games_given++];
        *record = *next;
        *next = (Record){0};
        return accept_game(reading, record);
    }
    record_list_destroy(games);
    reading->saved_games_given = 0;
    return false;
}

static void warn_of_torn_character(RecordReader *reader) {
    Reading *reading = &reader->reading;
    if (!reader->ended && text_reader_lacks_last_character(reading->source))
        reading_warn(reading, reading_line_number(reading),
                     "the file ends inside a character, which is left out");
    reader->ended = true;
}

bool record_reader_next(RecordReader *reader, Record *record) {
    Reading *reading = &reader->reading;
    *record = (Record){0};
    if (!reading->origin.formats && !(reader->next = detect_next_game(reading)))
        reading_settle_asides(reading, reading->aside_count);
    while (!take_saved_game(reading, record)) {
        if (!reader->next || reading->failed) {
            warn_of_torn_character(reader);
            return false;
        }
        if (read_game(reader, record))
            break;
    }
    return true;
}

bool record_reader_check(const RecordReader *reader, Error *error) {
    const Reading *reading = &reader->reading;
    if (reading->is_record && !reading->failed)
        return true;
    // A failure before any byte is the system's, and one after a game began is that game's. Text in
    // another encoding may well hold games.
    if (reading->failed && (reading->origin.formats || record_reader_offset(reader) == 0 ||
                            text_reader_is_undecodable(reading->source)))
        return error_copy(error, &reading->error);
    Buffer message = {0}, formats = {0};
    if (reading->failed)
        buffer_printf(&message, tr("%s; "), reading->error.message);
    else
        buffer_printf(&message, "%s:1: ", reading->name);
    text_add_names(&formats, RECORD_FORMAT_NAMES);
    buffer_printf(&message, tr("no readable game in the %s format"), buffer_text(&formats));
    buffer_destroy(&formats);
    if (!reading->failed)
        reading_describe_withheld(reading, &message);
    error_set(error, "%s", buffer_text(&message));
    buffer_destroy(&message);
    return false;
}

RecordCounts record_reader_counts(const RecordReader *reader) {
    return reader->reading.counts;
}

RecordOrigin record_reader_origin(const RecordReader *reader) {
    return reader->reading.origin;
}

int64_t record_reader_offset(const RecordReader *reader) {
    return text_reader_offset(reader->reading.source);
}

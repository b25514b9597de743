#include "record/reader.h"

#include "base/text.h"
#include "record/note_key.h"
#include "record/parse/commentary.h"
#include "record/parse/detect.h"

#include <stdlib.h>

struct RecordReader {
    RecordInput input;
    Commentary commentary;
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
    input_init(&reader->input, source, options);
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
    input_destroy(&reader->input);
    free(reader);
}

// A game without a stated result takes that of the rules.
static bool settle_result(RecordInput *input, Record *record) {
    Result by_rules;
    if (!record_result_by_rules(record, &by_rules, &input->error))
        return false;
    // A referee may overrule a draw, but hardly a win.
    if (record->result == RESULT_NONE)
        record->result = by_rules;
    else if (by_rules != record->result && by_rules != RESULT_NONE && by_rules != RESULT_DRAW)
        input_warn(input, record->line_number,
                   "the stated result is '%s', but by the rules %s has won; it is kept as stated",
                   tr(result_name(record->result)), tr(result_name(by_rules)));
    return true;
}

static bool is_usable(const Record *record) {
    return !record->cut_short || record->main.count > 0;
}

// Returns whether the game is still to be given out.
static bool settle_unfinished(RecordInput *input, const Record *record) {
    const char *cause = tr("the game is unfinished: it breaks off before the end that its "
                           "'scores', 'PlyCount', 'ending' or result promises");
    if (input->options.keeps_unfinished) {
        input_warn(input, record->line_number, "%s", cause);
        return true;
    }
    input_skip(input, record->line_number, cause);
    input->counts.unfinished++;
    return false;
}

static bool settle_game(RecordInput *input, Record *record) {
    Symmetry back = symmetry_inverse(input->options.view);
    return settle_result(input, record) &&
           (back == SYMMETRY_IDENTITY || record_add_note_keys(record, back, &input->error));
}

// Settles the result and counts the game. If it is not worth giving out, destroys it and returns
// false.
static bool accept_game(RecordInput *input, Record *record) {
    bool usable = is_usable(record) && (!record->unfinished || settle_unfinished(input, record));
    if (usable && !input->failed && record->battle) {
        record->battle->result = record->result;
        for (int i = 0; i < record->tag_count; i++)
            input->failed |= !record_set_tag(record->battle, record->tags[i].key,
                                             record->tags[i].value, &input->error);
    }
    if (usable && !input->failed)
        input->failed =
            !settle_game(input, record) || (record->battle && !settle_game(input, record->battle));
    if (!usable || input->failed) {
        record_destroy(record);
        return false;
    }
    input->counts.read++;
    input->counts.cut_short += record->cut_short;
    return true;
}

static bool read_game(RecordReader *reader, Record *record) {
    RecordInput *input = &reader->input;
    const GameReader *game = reader->next;
    input->origin.formats |= 1U << game->format;
    commentary_open(&reader->commentary, input, game->format);
    input->origin.format = game->format;
    input->ends_game = game->ends_game;
    input->game_a_line = !game->ends_game && game->format != FORMAT_YAML;
    game->read(input, record);
    bool counts = is_usable(record) && (!record->unfinished || input->options.keeps_unfinished);
    if (counts || input->saved_games.count > 0)
        input_confirm(input);

    // The text below a game may belong to the next one, so that is found first. A failure while
    // looking for it does not lose this game.
    bool whole = !input->failed || input->failed_below;
    reader->next = detect_next_game(input);
    bool failed_below = whole && input->failed;
    input->failed = !whole;
    commentary_close(&reader->commentary, input, record, game->keeps_remarks, reader->next);
    bool accepted = accept_game(input, record);
    input->failed |= failed_below;
    return accepted;
}

// Gives out the next game of an autosave, which may hold several.
static bool take_saved_game(RecordInput *input, Record *record) {
    RecordList *games = &input->saved_games;
    if (input->saved_games_given < games->count) {
        Record *next = &games->items[input->saved_games_given++];
        *record = *next;
        *next = (Record){0};
        return accept_game(input, record);
    }
    record_list_destroy(games);
    input->saved_games_given = 0;
    return false;
}

static void warn_of_torn_character(RecordReader *reader) {
    RecordInput *input = &reader->input;
    if (!reader->ended && text_reader_lacks_last_character(input->source))
        input_warn(input, input_line_number(input),
                   "the file ends inside a character, which is left out");
    reader->ended = true;
}

bool record_reader_next(RecordReader *reader, Record *record) {
    RecordInput *input = &reader->input;
    *record = (Record){0};
    if (!input->origin.formats && !(reader->next = detect_next_game(input)))
        input_settle_leftovers(input, input->leftover_count);
    while (!take_saved_game(input, record)) {
        if (!reader->next || input->failed) {
            warn_of_torn_character(reader);
            return false;
        }
        if (read_game(reader, record))
            break;
    }
    return true;
}

bool record_reader_check(const RecordReader *reader, Error *error) {
    const RecordInput *input = &reader->input;
    if (input->is_record && !input->failed)
        return true;
    // A failure before any byte is the system's, and one after a game began is that game's. Text in
    // another encoding may well hold games.
    if (input->failed && (input->origin.formats || record_reader_offset(reader) == 0 ||
                          text_reader_is_undecodable(input->source)))
        return error_copy(error, &input->error);
    Buffer message = {0}, formats = {0};
    if (input->failed)
        buffer_printf(&message, tr("%s; "), input->error.message);
    else
        buffer_printf(&message, "%s:1: ", input->name);
    text_add_names(&formats, RECORD_FORMAT_NAMES);
    buffer_printf(&message, tr("no readable game in the %s format"), buffer_text(&formats));
    buffer_destroy(&formats);
    if (!input->failed)
        input_describe_withheld(input, &message);
    error_set(error, "%s", buffer_text(&message));
    buffer_destroy(&message);
    return false;
}

RecordCounts record_reader_counts(const RecordReader *reader) {
    return reader->input.counts;
}

RecordOrigin record_reader_origin(const RecordReader *reader) {
    return reader->input.origin;
}

int64_t record_reader_offset(const RecordReader *reader) {
    return text_reader_offset(reader->input.source);
}

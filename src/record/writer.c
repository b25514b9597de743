#include "record/writer.h"

#include "base/numbers.h"
#include "base/text.h"
#include "record/formats/formats.h"
#include "record/reader.h"

static bool write_game(Buffer *out, const Record *record, RecordFormat format, Error *error) {
    static void (*const WRITERS[])(Buffer *, const Record *) = {[FORMAT_MOVES] = moves_write,
                                                                [FORMAT_AMDO] = amdo_write,
                                                                [FORMAT_ABA] = aba_write,
                                                                [FORMAT_STAGE] = stage_write,
                                                                [FORMAT_PGN] = pgn_write};
    if (format == FORMAT_YAML) {
        YamlWriter *writer = yaml_writer_begin(out);
        record_write_yaml(record, writer);
        return yaml_writer_finish(writer, error);
    }
    if (format != FORMAT_PGN && (record_is_set_up(record) || record->main.count == 0))
        return error_set(
            error, "the %s format cannot hold a game %s; yaml can", RECORD_FORMAT_NAMES[format],
            record_is_set_up(record) ? tr("from a set-up position") : tr("without moves"));
    WRITERS[format](out, record);
    return buffer_check(out, error);
}

// The reader alone knows all its limits, so a text that is long enough to pass one is tried on it.
static bool check_readable(const char *text, size_t length, const Record *record, Error *error) {
    enum { SURELY_READABLE_BYTES = MAX_YAML_NODES };
    if (length <= SURELY_READABLE_BYTES)
        return true;
    RecordOptions options = {.rules = &record->start.rules, .keeps_unfinished = true};
    RecordReader *reader = record_reader_open_memory("", text, length, &options, error);
    if (!reader)
        return false;
    Record again;
    bool ok = record_reader_next(reader, &again) && !again.cut_short &&
              again.main.count == record->main.count;
    record_destroy(&again);
    ok = ok && !record_reader_next(reader, &again) && record_reader_check(reader, NULL) &&
         record_reader_counts(reader).skipped == 0;
    record_destroy(&again);
    record_reader_close(reader);
    return ok || error_set(error,
                           "with its notes the game could not be read back: the limits are %d MB "
                           "for a note or a line, and %d MB or %d items for a game",
                           MAX_LINE_BYTES >> 20, MAX_YAML_BYTES >> 20, MAX_YAML_NODES);
}

bool record_write(Buffer *out, const Record *record, RecordFormat format, Error *error) {
    size_t length = out->length;
    if (write_game(out, record, format, error) &&
        check_readable(out->data + length, out->length - length, record, error))
        return true;
    buffer_truncate(out, length);
    return false;
}

static unsigned annotation_losses(const RecordLine *line) {
    unsigned losses = 0;
    for (int ply = 0; ply < line->count; ply++) {
        const RecordMove *move = &line->moves[ply];
        losses |= (move->mark ? LOSS_MARKS : 0U) | (move->note ? LOSS_NOTES : 0U) |
                  (move->variation_count ? LOSS_VARIATIONS : 0U);
    }
    return losses;
}

static RecordLoss tag_loss(const char *key) {
    if (text_compare_names(key, "white") == 0 || text_compare_names(key, "black") == 0)
        return LOSS_PLAYERS;
    return text_compare_names(key, "note") == 0 ? LOSS_NOTES : LOSS_DETAILS;
}

static bool result_follows(const Record *record) {
    Result by_rules;
    return record->result == RESULT_NONE ||
           (record_result_by_rules(record, &by_rules, NULL) && by_rules == record->result);
}

unsigned record_losses(const Record *record, RecordFormat format) {
    if (format == FORMAT_YAML)
        return 0;
    unsigned losses = 0;
    for (int i = 0; i < record->tag_count; i++) {
        const RecordTag *tag = &record->tags[i];
        if (!(format == FORMAT_AMDO && amdo_header_holds(tag)) &&
            !(format == FORMAT_PGN && pgn_holds(tag)))
            losses |= tag_loss(tag->key);
    }
    if (format == FORMAT_PGN)
        return losses;
    losses |= annotation_losses(&record->main);
    if ((format == FORMAT_MOVES || format == FORMAT_STAGE) && !result_follows(record))
        losses |= LOSS_RESULT;
    Rules implied = rules_default();
    if (format == FORMAT_AMDO)
        implied = amdo_rules_for_size(implied, record->start.rules.size);
    return losses | (rules_equal(&implied, &record->start.rules) ? 0U : LOSS_RULES);
}

void record_describe_losses(Buffer *out, RecordFormat format, unsigned losses) {
    static const char *const NAMES[] = {N_("marks"),
                                        N_("notes"),
                                        N_("variations"),
                                        N_("the players' names"),
                                        N_("details such as event and date"),
                                        N_("the result"),
                                        N_("the rule set")};
    buffer_printf(out, tr("the %s format drops "), RECORD_FORMAT_NAMES[format]);
    for (int bit = 0; bit < COUNT_OF(NAMES); bit++) {
        if (!(losses >> bit & 1))
            continue;
        bool first = bit == __builtin_ctz(losses), last = losses >> bit == 1;
        buffer_printf(out, first ? "%s" : last ? tr(" and %s") : tr(", %s"), tr(NAMES[bit]));
    }
}

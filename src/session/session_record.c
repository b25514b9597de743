// A session as game records.
#include "base/text.h"
#include "record/writer.h"
#include "session/session_file.h"
#include "session/session_state.h"

static bool write_parts(const Session *session, RecordFormat format, Buffer *out, unsigned *losses,
                        Error *error) {
    const char *names[2] = {journal_player_name(&session->journal, WHITE),
                            journal_player_name(&session->journal, BLACK)};
    RecordList parts;
    bool ok = game_log_records(&session->journal.log, names, &parts, error);
    for (int i = 0; ok && i < parts.count; i++) {
        ok = record_write(out, &parts.items[i], format, error);
        *losses |= record_losses(&parts.items[i], format);
    }
    record_list_destroy(&parts);
    return ok;
}

bool session_write_record(const Session *session, const char *format, Buffer *out, Error *error) {
    int index = text_find_name(RECORD_FORMAT_NAMES, format);
    if (index < 0)
        return error_set(error, "'%s' is not a format of records", text_excerpt(format).text);
    size_t start = out->length;
    unsigned losses = 0;
    bool ok = write_parts(session, (RecordFormat)index, out, &losses, error);
    if (!ok)
        buffer_truncate(out, start);
    return ok;
}

unsigned session_record_losses(const Session *session, RecordFormat format) {
    Buffer text = {0};
    unsigned losses = 0;
    write_parts(session, format, &text, &losses, NULL);
    buffer_destroy(&text);
    return losses;
}

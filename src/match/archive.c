#include "match/archive.h"

#include "base/file_write.h"
#include "base/text.h"
#include "record/writer.h"

bool archive_check(const char *path, const Openings *openings, Error *error) {
    // Better to refuse now than after the first game.
    if (record_format_for_path(path) != FORMAT_YAML && openings->has_set_up_position)
        return error_set(error, "%s: games from a FEN can be saved only as YAML", path);
    return file_append(path, "", 0, error);
}

static bool describe(Record *record, const MatchGame *played, const char *const names[2],
                     Error *error) {
    const Ruling *ruling = &played->ruling;
    record->result = ruling->result;
    Buffer text = {0};
    bool fine = true;
    for (Colour colour = WHITE; fine && colour <= BLACK; colour++) {
        Seat seat = match_game_seat(played->index, colour);
        buffer_printf(&text, "%s (%s)", names[seat], seat_name(seat));
        fine = record_set_tag(record, colour_name(colour), buffer_text(&text), error);
        buffer_clear(&text);
    }
    buffer_printf(&text, "Engine match, game %d, from ply %d", played->index + 1,
                  played->opening_plies);
    fine = fine && record_set_tag(record, "event", buffer_text(&text), error);
    buffer_clear(&text);
    if (ruling->forfeit) {
        buffer_printf(&text, "%s: ", forfeit_name(ruling->forfeit));
        text_add_printable(&text, ruling->cause.message);
    } else {
        buffer_add_text(&text, finish_name(ruling->finish));
    }
    fine = fine && record_set_tag(record, "ending", buffer_text(&text), error);
    buffer_destroy(&text);
    return fine;
}

bool archive_add(const char *path, const MatchGame *played, const char *const names[2],
                 Error *error) {
    RecordFormat format = record_format_for_path(path);
    if (!played->game->ply_count && format != FORMAT_YAML)
        return true; // the other formats have no way to write a game without moves
    Record record;
    if (!record_from_game(&record, played->game, error))
        return false;
    Buffer text = {0};
    bool saved = describe(&record, played, names, error) &&
                 record_write(&text, &record, format, error) &&
                 file_append(path, text.data, text.length, error);
    buffer_destroy(&text);
    record_destroy(&record);
    return saved;
}

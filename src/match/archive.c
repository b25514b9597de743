#include "match/archive.h"

#include "base/file_write.h"
#include "base/text.h"
#include "record/writer.h"
#include "train/annotation.h"

#include <stdlib.h>
#include <string.h>

const char *const MATCH_TERM_KEYS[TERM_COUNT] = {"first", "second", "openings", "referee"};

static const char EVENT_START[] = "Engine match, game ";

bool archive_keeps_all(RecordFormat format) {
    return format == FORMAT_YAML || format == FORMAT_PGN;
}

static bool describe_game(Record *record, const Match *match, const MatchGame *played,
                          Error *error) {
    const Ruling *ruling = &played->ruling;
    record->result = ruling->result;
    Buffer text = {0};
    bool fine = true;
    for (Colour colour = WHITE; fine && colour <= BLACK; colour++) {
        Seat seat = match_game_seat(played->index, colour);
        buffer_printf(&text, "%s (%s)", match->names[seat], seat_name(seat));
        fine = record_set_tag(record, colour_name(colour), buffer_text(&text), error);
        buffer_clear(&text);
    }
    buffer_printf(&text, "%s%d, from ply %d", EVENT_START, played->index + 1,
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

static bool describe_terms(Record *record, const Archive *archive, Error *error) {
    for (MatchTerm term = 0; term < TERM_COUNT; term++)
        if (!record_set_tag(record, MATCH_TERM_KEYS[term], buffer_text(&archive->terms[term]),
                            error))
            return false;
    return true;
}

bool archive_add(const Archive *archive, const MatchGame *played, Error *error) {
    if (!played->game->ply_count && !archive_keeps_all(archive->format))
        return true; // the other formats have no way to write a game without moves
    Record record;
    if (!record_from_game(&record, played->game, error))
        return false;
    Buffer text = {0};
    bool saved = describe_game(&record, archive->match, played, error) &&
                 describe_terms(&record, archive, error) &&
                 record_set_tag(&record, SCORES_TAG, buffer_text(&played->ruling.scores), error) &&
                 record_write(&text, &record, archive->format, error) &&
                 file_append(archive->path, text.data, text.length, error);
    buffer_destroy(&text);
    record_destroy(&record);
    return saved;
}

int archive_game_index(const Record *record) {
    const char *event = record_tag(record, "event");
    if (!text_starts_any_case(event, EVENT_START))
        return -1;
    long long number = strtoll(event + strlen(EVENT_START), NULL, 10);
    return number >= 1 && number <= MAX_MATCH_GAMES ? (int)number - 1 : -1;
}

// The scores come before the moves, and have a word for each.
static bool has_all_moves(const Record *record) {
    const char *cursor = record_tag(record, SCORES_TAG);
    int plies = 0;
    for (Annotation annotation; annotation_scan(&cursor, &annotation);)
        plies++;
    return plies == record->main.count && !record->cut_short;
}

bool archive_game_ruling(const Record *record, Ruling *ruling) {
    const char *ending = record_tag(record, "ending");
    *ruling = (Ruling){.result = record->result};
    for (Finish finish = (Finish)ENDING_STONES; finish < FINISH_FORFEIT; finish++)
        if (strcmp(ending, finish_name(finish)) == 0)
            ruling->finish = finish;
    for (Forfeit forfeit = FORFEIT_CRASH; forfeit < FORFEIT_COUNT; forfeit++)
        if (text_starts_any_case(ending, forfeit_name(forfeit))) {
            ruling->finish = FINISH_FORFEIT;
            ruling->forfeit = forfeit;
        }
    return ruling->result != RESULT_NONE && ruling->finish && has_all_moves(record);
}

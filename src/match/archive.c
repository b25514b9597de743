#include "match/archive.h"

#include "base/file.h"
#include "base/file_write.h"
#include "base/text.h"
#include "record/annotation.h"
#include "record/reader.h"
#include "record/writer.h"

#include <stdlib.h>
#include <string.h>

const char *const MATCH_TERM_KEYS[TERM_COUNT] = {"first", "second", "openings", "referee", "files"};

bool archive_keeps_all(RecordFormat format) {
    return format == FORMAT_YAML || format == FORMAT_PGN;
}

void archive_add_term(Buffer *out, const Archive *archive, int pairing, MatchTerm term) {
    const int *engines = archive->match->pairings[pairing].engines;
    const EngineTerms *first = &archive->engines[engines[FIRST]];
    const EngineTerms *second = &archive->engines[engines[SECOND]];
    const Buffer *whole[] = {[TERM_FIRST] = &first->description,
                             [TERM_SECOND] = &second->description,
                             [TERM_OPENINGS] = &archive->openings,
                             [TERM_REFEREE] = &archive->referee};
    if (term != TERM_FILES)
        buffer_add_text(out, buffer_text(whole[term]));
    else if (!first->files.length && !second->files.length)
        buffer_add_text(out, "none");
    else
        buffer_printf(out, "%s%s%s", buffer_text(&first->files),
                      first->files.length && second->files.length ? ", " : "",
                      buffer_text(&second->files));
}

static bool describe_game(Record *record, const Match *match, const MatchGame *played,
                          Error *error) {
    const Ruling *ruling = &played->ruling;
    record->result = ruling->result;
    Buffer text = {0};
    bool ok = true;
    for (Colour colour = WHITE; ok && colour <= BLACK; colour++) {
        int engine = match_engine_with(match, played, colour);
        const char *name = match->setup->players[engine].name;
        if (name)
            buffer_add_text(&text, name);
        else
            buffer_printf(&text, "%s (%s)", match_engine_id(match, engine),
                          seat_name((Seat)engine));
        ok = record_set_tag(record, colour_name(colour), buffer_text(&text), error);
        buffer_clear(&text);
    }
    buffer_printf(&text, "%s%d, from ply %d", MATCH_EVENT_START, played->index + 1,
                  played->opening_plies);
    ok = ok && record_set_tag(record, "event", buffer_text(&text), error);
    buffer_clear(&text);
    if (ruling->forfeit) {
        buffer_printf(&text, "%s: ", forfeit_name(ruling->forfeit));
        text_add_printable(&text, ruling->cause.message);
    } else {
        buffer_add_text(&text, finish_name(ruling->finish));
    }
    ok = ok && record_set_tag(record, "ending", buffer_text(&text), error);
    buffer_destroy(&text);
    return ok;
}

bool archive_add(const Archive *archive, const MatchGame *played, Error *error) {
    if (!played->game->ply_count && !archive_keeps_all(archive->format))
        return true; // the other formats have no way to write a game without moves
    Record record;
    if (!record_from_game(&record, played->game, error))
        return false;
    Buffer text = {0};
    bool saved = describe_game(&record, archive->match, played, error);
    for (MatchTerm term = 0; saved && term < TERM_COUNT; term++) {
        archive_add_term(&text, archive, played->pairing, term);
        saved = buffer_check(&text, error) &&
                record_set_tag(&record, MATCH_TERM_KEYS[term], buffer_text(&text), error);
        buffer_clear(&text);
    }
    saved = saved &&
            record_set_tag(&record, SCORES_TAG, buffer_text(&played->ruling.scores), error) &&
            record_write(&text, &record, archive->format, error) &&
            file_append(archive->path, text.data, text.length, error);
    buffer_destroy(&text);
    record_destroy(&record);
    return saved;
}

int archive_game_index(const Record *record) {
    const char *event = record_tag(record, "event");
    if (!text_starts_any_case(event, MATCH_EVENT_START))
        return -1;
    long long number = strtoll(event + strlen(MATCH_EVENT_START), NULL, 10);
    return number >= 1 && number <= MAX_MATCH_GAMES ? (int)number - 1 : -1;
}

int archive_game_pairing(const Archive *archive, const Record *record, int index) {
    const Match *match = archive->match;
    if (!match_is_tournament(match))
        return 0; // whose engines may be renamed
    const PlayerSetup *players = match->setup->players;
    const char *white = record_tag(record, "white"), *black = record_tag(record, "black");
    for (MatchGame game = {.index = index}; game.pairing < match->pairing_count; game.pairing++)
        if (strcmp(white, players[match_engine_with(match, &game, WHITE)].name) == 0 &&
            strcmp(black, players[match_engine_with(match, &game, BLACK)].name) == 0)
            return game.pairing;
    return -1;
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

static size_t size_min(size_t a, size_t b) {
    return a < b ? a : b;
}

// Where the last game begins: at the line that begins each, or at what is left of such a line.
static size_t last_game_start(const Buffer *text, RecordFormat format) {
    const char *opener = format == FORMAT_PGN ? "[Event \"" : "---\n";
    for (size_t start = text->length; start-- > 0;)
        if ((start == 0 || text->data[start - 1] == '\n') &&
            memcmp(text->data + start, opener, size_min(strlen(opener), text->length - start)) == 0)
            return start;
    return text->length;
}

// Whether the text agrees with a game of this match as far as the words that make it one.
static bool begins_as_ours(const Archive *archive, const char *text, size_t length) {
    bool agrees = false;
    for (int i = 0; !agrees && i < 2 * archive->match->pairing_count; i++) { // with either colour
        Position start;
        position_init(&start, &archive->match->setup->openings->rules);
        Record record;
        record_init(&record, &start);
        Buffer ours = {0};
        MatchGame played = {.pairing = i / 2, .index = i % 2, .ruling.finish = FINISH_ADJUDICATED};
        const char *event = describe_game(&record, archive->match, &played, NULL) &&
                                    record_write(&ours, &record, archive->format, NULL)
                                ? strstr(ours.data, MATCH_EVENT_START)
                                : NULL;
        agrees =
            event &&
            memcmp(text, ours.data,
                   size_min(length, (size_t)(event - ours.data) + strlen(MATCH_EVENT_START))) == 0;
        buffer_destroy(&ours);
        record_destroy(&record);
    }
    return agrees;
}

// `untouched` tells whether the text is just what we would write for that game.
static bool is_whole(const char *text, size_t length, RecordFormat format, bool *untouched) {
    RecordReader *reader = record_reader_open_memory("", text, length, NULL, NULL);
    Record record = {0};
    bool whole = reader && record_reader_next(reader, &record);
    bool scored = *record_tag(&record, SCORES_TAG);
    if (whole && (scored || !record.main.count)) // release 1.0 saved no scores
        whole = text[length - 1] == '\n' && archive_game_ruling(&record, &(Ruling){0});
    if (whole && !record.main.count && format == FORMAT_PGN) // or else it is only some tags
        whole = text[length - 2] == '\n';
    Buffer again = {0};
    *untouched = whole && record_write(&again, &record, format, NULL) && again.length == length &&
                 memcmp(again.data, text, length) == 0;
    buffer_destroy(&again);
    record_destroy(&record);
    record_reader_close(reader);
    return whole;
}

bool archive_find_end(const Archive *archive, ArchiveEnd *end, Error *error) {
    *end = (ArchiveEnd){.whole_length = file_size(archive->path)};
    if (end->whole_length <= 0 || !archive_keeps_all(archive->format))
        return true;
    Buffer text = {0};
    bool ok = file_read(archive->path, MAX_ARCHIVE_BYTES, &text, error);
    // Twice, since a last "-" or "[" may belong to the game before as well as begin one.
    for (int pass = 0; ok && pass < 2; pass++) {
        size_t start = last_game_start(&text, archive->format), rest = text.length - start;
        if (!rest || !begins_as_ours(archive, text.data + start, rest) ||
            is_whole(text.data + start, rest, archive->format, &end->is_ours))
            break;
        buffer_truncate(&text, start);
        end->whole_length = (int64_t)start;
    }
    end->is_ours = end->is_ours && strlen(text.data) == text.length && text_is_utf8(text.data);
    buffer_destroy(&text);
    return ok;
}

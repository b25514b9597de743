// A session as game records. A record has one start and one rule set, so a set-up begins another,
// and so does a change of rules when no one set allows all the moves.
#include "base/numbers.h"
#include "base/text.h"
#include "record/writer.h"
#include "rules/legality.h"
#include "session/session_file.h"
#include "session/session_state.h"

// The first step from `index` on that is not a move which `rules` allow.
static int reach(const Journal *journal, int index, Position position, const Rules *rules) {
    position.rules = *rules;
    while (index <= journal->current && journal->steps[index].kind == STEP_MOVE &&
           position_play(&position, &journal->steps[index].move, NULL))
        index++;
    return index;
}

// The latest of the game's rule sets that carry it furthest from step `index`.
static Rules best_rules(const Journal *journal, int index, const Position *position) {
    Rules best = journal->rules, tried = best;
    int furthest = reach(journal, index, *position, &best);
    for (int i = journal->current; i >= index; i--) {
        if (rules_equal(&journal->steps[i].rules, &tried))
            continue;
        tried = journal->steps[i].rules;
        int reached = reach(journal, index, *position, &tried);
        if (reached > furthest) {
            furthest = reached;
            best = tried;
        }
    }
    return best;
}

static bool write_part(const Session *session, const Game *game, Result result, RecordFormat format,
                       Buffer *out, unsigned *losses, Error *error) {
    Record record;
    if (!record_from_game(&record, game, error))
        return false;
    record.result = result;
    bool ok = true;
    for (Colour side = WHITE; ok && side <= BLACK; side++) {
        const Player *player = &session->journal.settings.players[side];
        const char *name = player->engine && !*player->name ? "jiuqi" : player->name;
        ok = record_set_tag(&record, colour_name(side), name, error);
    }
    ok = ok && record_write(out, &record, format, error);
    *losses |= record_losses(&record, format);
    record_destroy(&record);
    return ok;
}

static bool write_parts(const Session *session, RecordFormat format, Buffer *out, unsigned *losses,
                        Error *error) {
    const Journal *journal = &session->journal;
    Game game = {0};
    bool ok = true;
    for (int index = 0; ok && index <= journal->current;) {
        Position start = game.position;
        if (journal->steps[index].kind == STEP_SET_UP)
            start = journal->steps[index++].position;
        start.rules = best_rules(journal, index, &start);
        game_destroy(&game);
        game_init(&game, &start);
        for (int end = reach(journal, index, start, &start.rules); ok && index < end; index++)
            ok = game_play(&game, &journal->steps[index].move, error);
        while (index <= journal->current && journal->steps[index].kind == STEP_DECLARE)
            index++;
        bool last = index > journal->current;
        Result result = last ? journal_outcome(journal, &session->game).result : RESULT_NONE;
        if (ok && (last || game.ply_count))
            ok = write_part(session, &game, result, format, out, losses, error);
    }
    game_destroy(&game);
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

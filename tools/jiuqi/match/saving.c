#include "jiuqi/match/saving.h"

#include "base/file.h"
#include "base/file_keep.h"
#include "jiuqi/cli/destination.h"
#include "jiuqi/cli/output.h"
#include "jiuqi/match/report.h"
#include "match/engine_files.h"

#include <stdlib.h>

// A test's bounds belong here, since its rates of error hold only for bounds fixed beforehand.
static void describe_referee(Buffer *out, const MatchSetup *setup) {
    const Refereeing *refereeing = &setup->refereeing;
    if (refereeing->decisive_score)
        buffer_printf(out, "adjudicates at %d for %d plies", refereeing->decisive_score,
                      refereeing->decisive_plies);
    else
        buffer_add_text(out, "no adjudication");
    if (refereeing->time_margin_ms > 0)
        buffer_printf(out, ", time margin %g ms", refereeing->time_margin_ms);
    if (setup->sprt)
        buffer_printf(out, ", SPRT %g to %g Elo, alpha %g, beta %g", setup->sprt->elo0,
                      setup->sprt->elo1, setup->sprt->alpha, setup->sprt->beta);
}

static bool describe_engine(Archive *archive, int engine, Error *error) {
    EngineTerms *terms = &archive->engines[engine];
    LanguageScope outer = language_enter(LANGUAGE_ENGLISH); // --resume compares it
    report_add_engine(&terms->description, archive->match, engine);
    language_leave(outer);
    EngineFiles files = {0};
    bool ok = engine_files_add(&files, &archive->match->setup->players[engine], error);
    terms->files = files.listing;
    archive->files_are_older &= files.newest <= file_modified(archive->path);
    return ok && buffer_check(&terms->description, error);
}

static bool describe_terms(Archive *archive, Error *error) {
    const MatchSetup *setup = archive->match->setup;
    archive->engines = calloc((size_t)setup->player_count, sizeof *archive->engines);
    if (!archive->engines)
        return error_out_of_memory(error);
    archive->files_are_older = true;
    for (int engine = 0; engine < setup->player_count; engine++)
        if (!describe_engine(archive, engine, error))
            return false;
    openings_describe(setup->openings, &archive->openings);
    describe_referee(&archive->referee, setup);
    return buffer_check(&archive->openings, error) && buffer_check(&archive->referee, error);
}

// Nothing that follows half a game could be read back.
static bool drop_torn_game(const Archive *archive, int64_t length, Error *error) {
    Buffer kept = {0};
    bool ok = file_keep_version(archive->path, &kept, error) &&
              file_truncate(archive->path, length, error);
    if (ok)
        cli_warn("%s: its last game is not whole, and is taken out; the earlier file is kept as %s",
                 archive->path, kept.data);
    buffer_destroy(&kept);
    return ok;
}

static bool prepare_file(const MatchSaving *saving, Error *error) {
    const Archive *archive = &saving->archive;
    const char *path = archive->path;
    ArchiveEnd end = {0};
    // Without the lock, another match may be writing that last game.
    if (saving->lock.path &&
        (!archive_find_end(archive, &end, error) ||
         (end.whole_length < file_size(path) && !drop_torn_game(archive, end.whole_length, error))))
        return false;
    // The full check reads every game twice, and our own last game shows that the file passed it.
    if (end.is_ours)
        return file_append(path, "", 0, error);
    return destination_prepare_append(path, archive->format,
                                      &archive->match->setup->openings->rules, error);
}

static bool resume(MatchSaving *saving, Match *match, Error *error) {
    const char *path = saving->archive.path;
    EarlierGames *earlier = &saving->earlier;
    Error difference;
    if (!earlier_games_check(earlier, &difference))
        return error_set(error, "%s; --resume needs the same settings", difference.message);
    int beyond, games = earlier_games_count(earlier, &beyond);
    if (beyond)
        cli_warn("%s: --games %d leaves out %d saved game%s", path, match->setup->games, beyond,
                 plural_ending(beyond));
    if (earlier->unpaired)
        cli_warn("%s; the results leave out %d such game%s", earlier->last_unpaired.message,
                 earlier->unpaired, plural_ending(earlier->unpaired));
    cli_note("%s: resuming with %d saved game%s", path, games, plural_ending(games));
    for (int i = 0; i < match->pairing_count; i++) {
        standings_destroy(&match->pairings[i].standings);
        match->pairings[i].standings = earlier->standings[i];
        earlier->standings[i] = (Standings){0};
    }
    return true;
}

static void start_anew(MatchSaving *saving) {
    int beyond, games = earlier_games_count(&saving->earlier, &beyond);
    games += beyond;
    saving->watches_for_repeats = !games;
    if (games)
        cli_warn("%s: it already holds %d game%s of this match, which is now played and saved "
                 "again; --resume goes on with it, and another --seed gives other games",
                 saving->archive.path, games, plural_ending(games));
}

bool saving_begin(MatchSaving *saving, Match *match, const MatchSettings *settings, Error *error) {
    const char *path = settings->save_path;
    *saving = (MatchSaving){0};
    if (!path)
        return true;
    Archive *archive = &saving->archive;
    *archive = (Archive){.path = path, .format = record_format_for_path(path), .match = match};
    const Openings *openings = match->setup->openings;
    if (openings->has_set_up_position && !archive_keeps_all(archive->format))
        return error_set(error, "%s: games from a FEN can be saved only as YAML or PGN", path);
    if (!file_lock(&saving->lock, path, LOCK_TO_ADD, error))
        return false;
    // Several matches may add to one file, but resuming one that still runs would double its games.
    if (settings->resume && !saving->lock.path &&
        !file_lock(&saving->lock, path, LOCK_TO_OWN, error))
        return false;
    if (!describe_terms(archive, error) || !prepare_file(saving, error) ||
        !earlier_games_read(&saving->earlier, archive, settings->resume ? cli_relay_warning : NULL,
                            error))
        return false;
    if (settings->resume)
        return resume(saving, match, error);
    start_anew(saving);
    return true;
}

bool saving_add(MatchSaving *saving, const MatchGame *played, Error *error) {
    if (saving->watches_for_repeats && earlier_games_include(&saving->earlier, played->game)) {
        cli_warn("%s: it already holds game %d, which is saved again, and others may follow; "
                 "another --seed gives other games",
                 saving->archive.path, played->index + 1);
        saving->watches_for_repeats = false;
    }
    const char *path = saving->archive.path;
    // The match that held the lock for both may have ended.
    return !path || ((saving->lock.path || file_lock(&saving->lock, path, LOCK_TO_ADD, error)) &&
                     archive_add(&saving->archive, played, error));
}

void saving_end(MatchSaving *saving) {
    Archive *archive = &saving->archive;
    for (int i = 0; archive->engines && i < archive->match->setup->player_count; i++) {
        buffer_destroy(&archive->engines[i].description);
        buffer_destroy(&archive->engines[i].files);
    }
    free(archive->engines);
    buffer_destroy(&archive->openings);
    buffer_destroy(&archive->referee);
    earlier_games_destroy(&saving->earlier);
    file_unlock(&saving->lock);
}

#include "app/study_mode.h"

#include "app/kept.h"
#include "base/file.h"
#include "base/numbers.h"
#include "os/clock.h"
#include "study/link.h"

enum {
    PLACE_SAVE_MS = 250, // so that a held arrow key is not a write to the disk for every move
    RETRY_SAVE_MS = 2000,
    IDLE_MS = 3000 // without a poll; then the engines stop, leaving the processor to a game in play
};

static bool has_unsaved_games(const StudyMode *mode) {
    return !mode->file.claimed || mode->file.text_version != mode->study->text_version;
}

static bool last_save_failed(const StudyMode *mode) {
    return *mode->save_error.message;
}

bool study_mode_save(StudyMode *mode, Error *error) {
    bool untouched = !mode->study->edited && study_is_blank(mode->study) &&
                     !file_exists(buffer_text(&mode->file.path));
    Error cause;
    bool saved = untouched || study_file_save(&mode->file, mode->study, &cause);
    mode->save_error = saved ? (Error){0} : cause;
    mode->save_due = !saved;
    mode->saved_at_ms = clock_now_ms();
    return saved || !mode->study->edited || !has_unsaved_games(mode) ||
           error_set(error, "%s", cause.message);
}

static void save_if_due(StudyMode *mode) {
    double pause_ms = last_save_failed(mode) ? RETRY_SAVE_MS : PLACE_SAVE_MS;
    if (mode->save_due && clock_now_ms() - mode->saved_at_ms >= pause_ms)
        study_mode_save(mode, NULL);
}

void study_mode_save_soon(StudyMode *mode) {
    mode->save_due = true;
    if (has_unsaved_games(mode))
        study_mode_save(mode, NULL);
    save_if_due(mode);
}

static void set_study(StudyMode *mode, Study *study) {
    study_destroy(mode->study);
    mode->study = study;
    mode->research.failure = (Error){0};
    move_input_reset(&mode->input, study_mode_position(mode));
}

// Takes over `next`, which is NULL if it could not be made. Edits that cannot be saved are given
// up: the state has said so since they were made, and the page asks first.
static bool replace_study(StudyMode *mode, Study *next) {
    if (!next)
        return false;
    research_conclude(&mode->research, mode->study);
    bool blank = study_is_blank(mode->study);
    study_mode_save(mode, NULL);
    if (blank && !has_unsaved_games(mode) && study_file_is_unchanged(&mode->file))
        study_file_remove(mode->file.path.data, NULL);
    mode->file.claimed = false;
    set_study(mode, next);
    study_mode_save(mode, NULL);
    return true;
}

bool study_mode_open(StudyMode *mode, StudyGames *games, const char *name, Error *error) {
    return replace_study(mode, study_create(games, games->first_shown, name, error));
}

bool study_mode_open_file(StudyMode *mode, const char *path, const Buffer *bytes,
                          const char *encoding, Error *error) {
    RecordOptions options = {.rules = &mode->rules, .encoding = encoding};
    StudyGames games, *open = &mode->study->games;
    if (!study_games_check_lines(path, bytes, error) ||
        !study_games_read(&games, path, bytes, options, error))
        return false;
    if (!study_games_equal(&games, open) || !json_equal(games.warnings, open->warnings))
        return study_mode_open(mode, &games, file_base_name(path), error);
    StudySource source = games.source; // which a saved study lacks
    games.source = open->source;
    open->source = source;
    study_games_destroy(&games);
    return true;
}

bool study_mode_open_link(StudyMode *mode, const char *link, Error *error) {
    return replace_study(mode, link_read(link, error));
}

bool study_mode_reopen(StudyMode *mode, const char *name, Error *error) {
    if (!mode->game_autosave.length)
        return error_set(error, "nothing is kept without an autosave");
    StudyFile kept = {0};
    bool ok = kept_path(mode->game_autosave.data, name, &kept.path, error);
    Study *study = ok ? study_file_load(&kept, error) : NULL;
    if (study && !kept_is_study(name)) { // a game is shown as it ended
        study->edited = false;
        buffer_add_text(&study->name, name);
        study_open_game(study, study->games.count - 1, NULL);
        study->tree.ply = study->tree.line.ply_count;
    }
    ok = replace_study(mode, study);
    // The study is in the autosave again, so its numbered copy goes.
    if (ok && kept.claimed && !last_save_failed(mode) && study_file_is_unchanged(&kept) &&
        kept_is_copy_of(kept.path.data, mode->file.path.data))
        study_file_remove(kept.path.data, NULL);
    study_file_destroy(&kept);
    return ok;
}

bool study_mode_init(StudyMode *mode, const EngineSetup *setup, const Rules *rules, Error *error) {
    Position start;
    StudyGames games;
    position_init(&start, rules);
    mode->rules = *rules;
    mode->engine_on = true;
    mode->polled_at_ms = clock_now_ms() - IDLE_MS;
    EngineSetup helper = {.no_book = true, .weights = setup->weights};
    for (int i = 0; i < COUNT_OF(mode->engines); i++)
        if (!(mode->engines[i] = engine_from_setup(i ? &helper : setup, NULL, error)))
            return false;
    mode->graph = score_graph_create(mode->engines[2], error);
    bool ok = mode->graph &&
              live_analysis_init(&mode->analysis, mode->engines[0], mode->engines[1], error) &&
              study_games_init(&games, &start, error);
    Study *study = ok ? study_create(&games, 0, "", error) : NULL;
    if (!study)
        return false;
    study->id = 0; // the same in every run, so that a note typed during a restart finds it
    set_study(mode, study);
    return true;
}

void study_mode_destroy(StudyMode *mode) {
    research_conclude(&mode->research, mode->study);
    study_book_cache_destroy(&mode->book_cache);
    score_graph_destroy(mode->graph);
    live_analysis_destroy(&mode->analysis);
    for (int i = 0; i < COUNT_OF(mode->engines); i++)
        engine_destroy(mode->engines[i]);
    study_destroy(mode->study);
    study_file_destroy(&mode->file);
    buffer_destroy(&mode->game_autosave);
}

bool study_mode_autosave(StudyMode *mode, const char *game_autosave, Error *error) {
    buffer_add_text(&mode->game_autosave, game_autosave);
    kept_study_path(game_autosave, &mode->file.path);
    if (!buffer_check(&mode->game_autosave, error) || !buffer_check(&mode->file.path, error))
        return false;
    study_file_lock(&mode->file, NULL); // if that fails, so does each save, and the page says why
    bool found = file_size(mode->file.path.data) > 0;
    Study *saved = found ? study_file_load(&mode->file, error) : NULL;
    bool ok = saved || !found;
    // An empty board from an earlier run does not overrule this run's rules.
    if (saved && study_is_blank(saved) && !rules_equal(&saved->record.start.rules, &mode->rules))
        study_destroy(saved);
    else if (saved)
        set_study(mode, saved);
    study_mode_save(mode, NULL);
    return ok;
}

bool study_mode_update(StudyMode *mode) {
    if (job_is_done(&mode->research.job)) {
        research_conclude(&mode->research, mode->study);
        study_mode_save_soon(mode);
    }
    save_if_due(mode);
    bool watched = clock_now_ms() - mode->polled_at_ms < IDLE_MS;
    if (!watched && live_analysis_is_searching(&mode->analysis))
        live_analysis_reset(&mode->analysis);
    const StudyTree *tree = &mode->study->tree;
    Game game = study_tree_game(tree);
    move_input_follow(&mode->input, &game.position);
    if (watched)
        live_analysis_update(&mode->analysis, &game, mode->engine_on);
    return watched && mode->engine_on && score_graph_update(mode->graph, &tree->line);
}

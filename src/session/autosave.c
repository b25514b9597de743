#include "session/autosave.h"

#include "base/file.h"
#include "base/file_keep.h"
#include "record/saved_game.h"
#include "rules/rules_file.h"

#include <stdlib.h>

bool saved_session_write(const SavedSession *saved, Buffer *out, Error *error) {
    YamlWriter *writer = yaml_writer_begin(out);
    yaml_write_mapping(writer, LAYOUT_BLOCK);
    yaml_write_key_int(writer, "format", SAVED_GAME_VERSION);
    session_settings_write(writer, &saved->settings);
    yaml_write_text(writer, "equipment");
    engine_config_write(writer, &saved->engine);
    yaml_write_text(writer, "rules");
    rules_write_every_key(&saved->log.rules, writer);
    yaml_write_key_text(writer, "paused", saved->paused ? "true" : "false");
    yaml_write_key_text(writer, "held", saved->held ? "true" : "false");
    saved_game_write_clocks(writer, saved->clock_ms);
    saved_game_write_steps(writer, &saved->log);
    yaml_write_end(writer);
    return yaml_writer_finish(writer, error);
}

static bool read_root(const YamlNode *root, SavedSession *saved, Error *error) {
    return saved_game_read_steps(root, &saved->log, error) &&
           session_settings_read(root, &saved->settings, error) &&
           engine_config_read(yaml_node_find(root, "equipment"), &saved->engine, error) &&
           yaml_node_bool(yaml_node_find(root, "paused"), &saved->paused, error) &&
           yaml_node_bool(yaml_node_find(root, "held"), &saved->held, error) &&
           saved_game_read_clocks(root, saved->clock_ms, error);
}

bool saved_session_read(SavedSession *saved, const char *path, Error *error) {
    *saved = (SavedSession){0};
    YamlNode *root = yaml_load_file(path, NULL, error);
    bool ok = root && read_root(root, saved, error);
    yaml_node_free(root);
    if (!ok) {
        free(saved->log.steps);
        *saved = (SavedSession){0};
    }
    return ok;
}

bool autosave_summarize(const char *path, SavedSummary *summary) {
    SavedSession saved;
    Game game;
    if (file_size(path) < 0 || !saved_session_read(&saved, path, NULL))
        return false;
    bool ok = game_log_replay(&saved.log, saved.log.current, &game, NULL);
    if (ok) {
        *summary = (SavedSummary){saved.settings, game_log_outcome(&saved.log, &game).result,
                                  .empty = saved.log.step_count == 1 &&
                                           game.position.phase == PHASE_LAYOUT &&
                                           !game.position.count[WHITE]};
        for (int i = 0; i <= saved.log.current; i++)
            summary->plies += saved.log.steps[i].kind == STEP_MOVE;
        game_destroy(&game);
    }
    free(saved.log.steps);
    return ok;
}

// Only an unfinished game's copy is worth telling the user of.
static bool keep_earlier_game(Autosave *autosave, Error *error) {
    SavedSummary earlier = {.result = RESULT_NONE};
    autosave_summarize(autosave->path, &earlier);
    if (file_size(autosave->path) <= 0 || (earlier.empty && !autosave->claimed))
        return true;
    bool ok = file_keep_copy(autosave->path, &autosave->kept_as, error);
    if (!ok || earlier.result != RESULT_NONE)
        buffer_clear(&autosave->kept_as);
    return ok;
}

void autosave_write(Autosave *autosave, const SavedSession *saved) {
    if (!autosave->path)
        return;
    Error *error = &autosave->failure;
    // A file that another program has changed counts as another game.
    autosave->claimed =
        (autosave->claimed && file_check_unchanged(autosave->path, &autosave->seen, NULL)) ||
        keep_earlier_game(autosave, error);
    Buffer text = {0};
    autosave->failed = !autosave->claimed || !saved_session_write(saved, &text, error) ||
                       !file_replace(autosave->path, text.data, text.length, error);
    if (!autosave->failed)
        autosave->seen = fingerprint_of_bytes(text.data, text.length);
    buffer_destroy(&text);
}

void autosave_destroy(Autosave *autosave) {
    file_unlock(&autosave->lock);
    free(autosave->path);
    buffer_destroy(&autosave->kept_as);
    *autosave = (Autosave){0};
}

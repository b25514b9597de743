// Writes the game as a record: the `save` command and --save.
#include "base/encoding.h"
#include "base/file.h"
#include "base/text.h"
#include "jiuqi/cli/destination.h"
#include "jiuqi/play/commands/commands.h"
#include "record/writer.h"

#include <string.h>

static Destination record_destination(const Play *play, const char *path) {
    return (Destination){.path = path,
                         .inputs = &play->setup->rules,
                         .input_count = 1,
                         .new_games = true,
                         .own = play->saved};
}

bool check_record_path(const Play *play, const char *path, Error *error) {
    const char *autosave = session_autosave_status(play->session).path;
    if (path && autosave && file_same_place(path, autosave))
        return error_set(error, "%s: this is the autosave", path);
    Destination destination = record_destination(play, path);
    return destination_check(&destination, error);
}

static bool write_out(Play *play, const char *path, const Buffer *bytes, Error *error) {
    Destination destination = record_destination(play, path);
    // A file that another game was saved in is kept, even though this run wrote it.
    if (strcmp(path, buffer_text(&play->saved_as)) != 0)
        destination.own = (Fingerprint){0};
    console_make_room(play->console);
    if (!check_record_path(play, path, error) ||
        !destination_write(&destination, bytes->data, bytes->length, error))
        return false;
    play->saved = fingerprint_of_bytes(bytes->data, bytes->length);
    return true;
}

static bool save_record(Play *play, const char *path, RecordFormat format, bool gbk,
                        unsigned *losses, Error *error) {
    Buffer text = {0}, recoded = {0};
    bool beyond_gbk = false;
    bool ok = session_write_record(play->session, format, &text, losses, error) &&
              (!gbk || encoding_add_gbk(&recoded, buffer_text(&text), &beyond_gbk, error)) &&
              write_out(play, path, gbk ? &recoded : &text, error);
    buffer_destroy(&text);
    buffer_destroy(&recoded);
    return ok;
}

static void say_losses(Play *play, unsigned losses) {
    if (losses & LOSS_RESULT)
        say(play, "This format cannot hold the result.");
    if (losses & LOSS_RULES)
        say(play, "This format does not name the rules: give --rules when reading it.");
}

bool keep_game(Play *play, Error *error) {
    if (!play->save_on_leaving || !session_status(play->session).undo_steps)
        return true;
    RecordFormat format = record_format_for_path(play->save_on_leaving);
    Buffer *games = &play->kept_games;
    unsigned losses = 0;
    if (session_write_record(play->session, format, games, &losses, error)) {
        say_losses(play, losses);
        return true;
    }
    // It is too late to ask for another name, and a file may mix formats.
    console_make_room(play->console);
    cli_warn("%s: %s, so this game is written as yaml", play->save_on_leaving, error->message);
    if (!session_write_record(play->session, FORMAT_YAML, games, NULL, error))
        return false;
    buffer_add_text(games, "...\n");
    return buffer_check(games, error);
}

bool save_kept_games(Play *play, Error *error) {
    // Leaving before the first move must not wipe out an earlier record of that name.
    return !play->kept_games.length ||
           write_out(play, play->save_on_leaving, &play->kept_games, error);
}

bool cmd_save(Play *play, Arguments arguments) {
    if (!arguments.count || !*arguments.words[0])
        return false;
    const char *path = arguments.words[0];
    RecordFormat format = record_format_for_path(path);
    bool gbk = false, replace = strcmp(path, buffer_text(&play->saved_as)) == 0;
    for (int i = 1; i < arguments.count; i++) {
        int index = text_find_name(RECORD_FORMAT_NAMES, arguments.words[i]);
        if (index >= 0)
            format = (RecordFormat)index;
        else if (text_equal_any_case(arguments.words[i], "gbk"))
            gbk = true;
        else if (text_equal_any_case(arguments.words[i], "replace"))
            replace = true;
        else
            return false;
    }
    Error error;
    unsigned losses = 0;
    if (file_size(path) > 0 && !replace) {
        complain(play, "Not saved: %s exists. Add the word replace, or choose another name.", path);
    } else if (!save_record(play, path, format, gbk, &losses, &error)) {
        complain(play, "Not saved: %s", error.message);
    } else {
        say(play, "Saved %s as %s.", path, RECORD_FORMAT_NAMES[format]);
        say_losses(play, losses);
        buffer_clear(&play->saved_as);
        buffer_add_text(&play->saved_as, path);
    }
    return true;
}

// Writes the game as a record: the `save` command and --save.
#include "base/encoding.h"
#include "base/file.h"
#include "base/text.h"
#include "jiuqi/cli/destination.h"
#include "jiuqi/play/order.h"
#include "record/writer.h"

#include <string.h>

static Destination record_destination(const PlayTable *table, const char *path) {
    return (Destination){.path = path,
                         .inputs = &table->setup->rules,
                         .input_count = 1,
                         .new_games = true,
                         .own = table->saved};
}

bool check_record_path(const PlayTable *table, const char *path, Error *error) {
    const char *autosave = session_autosave_status(table->session).path;
    if (path && autosave && file_same_place(path, autosave))
        return error_set(error, "%s: this is the autosave", path);
    Destination destination = record_destination(table, path);
    return destination_check(&destination, error);
}

static bool write_out(PlayTable *table, const char *path, const Buffer *bytes, Error *error) {
    Destination destination = record_destination(table, path);
    // A file that another game was saved in is kept, even though this run wrote it.
    if (strcmp(path, buffer_text(&table->saved_as)) != 0)
        destination.own = (Fingerprint){0};
    console_make_room(table->console);
    if (!check_record_path(table, path, error) ||
        !destination_write(&destination, bytes->data, bytes->length, error))
        return false;
    table->saved = fingerprint_of_bytes(bytes->data, bytes->length);
    return true;
}

static bool save_record(PlayTable *table, const char *path, RecordFormat format, bool gbk,
                        unsigned *losses, Error *error) {
    Buffer text = {0}, recoded = {0};
    bool beyond_gbk = false;
    bool ok = session_write_record(table->session, format, &text, losses, error) &&
              (!gbk || encoding_add_gbk(&recoded, buffer_text(&text), &beyond_gbk, error)) &&
              write_out(table, path, gbk ? &recoded : &text, error);
    buffer_destroy(&text);
    buffer_destroy(&recoded);
    return ok;
}

static void say_losses(PlayTable *table, unsigned losses) {
    if (losses & LOSS_RESULT)
        say(table, "This format cannot hold the result.");
    if (losses & LOSS_RULES)
        say(table, "This format does not name the rules: give --rules when reading it.");
}

bool keep_game(PlayTable *table, Error *error) {
    if (!table->save_on_leaving || !session_status(table->session).undo_steps)
        return true;
    RecordFormat format = record_format_for_path(table->save_on_leaving);
    Buffer *games = &table->kept_games;
    unsigned losses = 0;
    if (session_write_record(table->session, format, games, &losses, error)) {
        say_losses(table, losses);
        return true;
    }
    // It is too late to ask for another name, and a file may mix formats.
    console_make_room(table->console);
    cli_warn("%s: %s, so this game is written as yaml", table->save_on_leaving, error->message);
    if (!session_write_record(table->session, FORMAT_YAML, games, NULL, error))
        return false;
    buffer_add_text(games, "...\n");
    return buffer_check(games, error);
}

bool save_kept_games(PlayTable *table, Error *error) {
    // Leaving before the first move must not wipe out an earlier record of that name.
    return !table->kept_games.length ||
           write_out(table, table->save_on_leaving, &table->kept_games, error);
}

bool order_save(PlayTable *table, OrderWords arguments) {
    if (!arguments.count || !*arguments.words[0])
        return false;
    const char *path = arguments.words[0];
    RecordFormat format = record_format_for_path(path);
    bool gbk = false, replace = strcmp(path, buffer_text(&table->saved_as)) == 0;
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
        complain(table, "Not saved: %s exists. Add the word replace, or choose another name.",
                 path);
    } else if (!save_record(table, path, format, gbk, &losses, &error)) {
        complain(table, "Not saved: %s", error.message);
    } else {
        say(table, "Saved %s as %s.", path, RECORD_FORMAT_NAMES[format]);
        say_losses(table, losses);
        buffer_clear(&table->saved_as);
        buffer_add_text(&table->saved_as, path);
    }
    return true;
}

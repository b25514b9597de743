// Writes the game as a record: the `save` command and --save.
#include "base/encoding.h"
#include "base/file.h"
#include "base/file_write.h"
#include "base/text.h"
#include "jiuqi/play/order.h"
#include "record/writer.h"

#include <string.h>

static bool write_out(PlayTable *table, const char *path, const Buffer *bytes, Error *error) {
    const char *autosave = session_autosave_status(table->session).path;
    if (autosave && (strcmp(path, autosave) == 0 || file_same(path, autosave)))
        return error_set(error, SAY("%s: this is the autosave", "%s：这是自动保存用的文件"), path);
    if (strcmp(path, "-") != 0)
        return file_replace(path, bytes->data, bytes->length, error);
    fwrite(buffer_text(bytes), 1, bytes->length, stdout);
    return true;
}

static bool save_record(PlayTable *table, const char *path, RecordFormat format, bool gbk,
                        Error *error) {
    Buffer text = {0}, recoded = {0};
    bool beyond_gbk = false;
    bool ok = session_write_record(table->session, RECORD_FORMAT_NAMES[format], &text, error) &&
              (!gbk || encoding_add_gbk(&recoded, buffer_text(&text), &beyond_gbk, error)) &&
              write_out(table, path, gbk ? &recoded : &text, error);
    buffer_destroy(&text);
    buffer_destroy(&recoded);
    return ok;
}

bool keep_game(PlayTable *table, Error *error) {
    if (!table->save_on_leaving || !session_status(table->session).undo_steps)
        return true;
    RecordFormat format = record_format_for_path(table->save_on_leaving);
    return session_write_record(table->session, RECORD_FORMAT_NAMES[format], &table->kept_games,
                                error) &&
           buffer_check(&table->kept_games, error);
}

bool save_kept_games(PlayTable *table, Error *error) {
    // Leaving before the first move must not wipe out an earlier record of that name.
    return !table->kept_games.length ||
           write_out(table, table->save_on_leaving, &table->kept_games, error);
}

static void say_losses(PlayTable *table, RecordFormat format) {
    unsigned losses = session_record_losses(table->session, format);
    if (losses & LOSS_RESULT)
        say(table, "%s", SAY("This format cannot hold the result.", "这种格式不记录本局的结果。"));
    if (losses & LOSS_RULES)
        say(table, "%s",
            SAY("This format does not name the rules: give --rules when reading it.",
                "这种格式不记录规则，读取时请加上 --rules。"));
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
    if (file_size(path) > 0 && !replace) {
        complain(table,
                 SAY("Not saved: %s exists. Add the word replace, or choose another name.",
                     "没有保存：%s 已存在。请换个文件名，或在命令末尾加上 replace 覆盖。"),
                 path);
    } else if (!save_record(table, path, format, gbk, &error)) {
        complain(table, SAY("Not saved: %s", "没有保存：%s"), error.message);
    } else {
        say(table, SAY("Saved %s as %s.", "已保存到 %s（%s 格式）。"), path,
            RECORD_FORMAT_NAMES[format]);
        say_losses(table, format);
        buffer_clear(&table->saved_as);
        buffer_add_text(&table->saved_as, path);
    }
    return true;
}

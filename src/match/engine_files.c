#include "match/engine_files.h"

#include "base/ascii.h"
#include "base/file.h"
#include "base/fingerprint.h"
#include "base/text.h"
#include "base/words.h"
#include "book/stack.h"

static bool uses_book(const PlayerSetup *setup) {
    return !text_equal_any_case(player_option_value(setup, "OwnBook"), "false");
}

static bool check_book(const char *path, const Rules *rules, Error *error) {
    if (!file_exists(path))
        return file_error(error, path, "open");
    Book *book = book_open(path, NULL); // another engine may have a format of its own
    int size = book ? book_info(book)->rules.size : rules->size;
    book_close(book);
    return size == rules->size ||
           error_set(error, "%s: this book is for the %dx%d board, but the match is on %dx%d", path,
                     size, size, rules->size, rules->size);
}

bool engine_files_check_book(const PlayerSetup *setup, const Rules *rules, Error *error) {
    Buffer paths = {0}, path = {0};
    book_paths_add_option(&paths, uses_book(setup) ? player_option_value(setup, "BookFile") : "");
    bool ok = buffer_check(&paths, error);
    for (const char *rest = paths.data; ok && book_paths_next(&rest, &path);)
        ok = buffer_check(&path, error) && check_book(path.data, rules, error);
    buffer_destroy(&paths);
    buffer_destroy(&path);
    return ok;
}

static bool add_file(EngineFiles *files, const char *name, const char *path, Error *error) {
    if (file_size(path) < 0)
        return true;
    Fingerprint fingerprint;
    if (!fingerprint_of_file(path, &fingerprint, error))
        return false;
    buffer_add_text(&files->listing, files->listing.length ? ", " : "");
    text_add_printable(&files->listing, name);
    buffer_printf(&files->listing, " %s", fingerprint.text);
    int64_t modified = file_modified(path);
    files->newest = modified > files->newest ? modified : files->newest;
    return buffer_check(&files->listing, error);
}

// Whether a word such as LogFile, --debug-log or engine.log speaks of one.
static bool names_log(const char *text) {
    for (const char *next = text; *next; next++)
        if (text_starts_any_case(next, "log") &&
            (next == text || *next == 'L' || strchr(" -_.", next[-1])) &&
            (!ascii_islower(next[3]) || text_starts_any_case(next + 3, "file")))
            return true;
    return false;
}

// Whatever its name, as with log-loss.weights, such a file is no log.
static bool names_book_or_weights(const char *label, const char *path) {
    static const char *const LABELS[] = {"--book", "--weights", "BookFile", "EvalFile", NULL};
    static const char *const ENDINGS[] = {".book", ".weights", NULL};
    return text_find_name(LABELS, label) >= 0 || text_find_name(ENDINGS, file_ending(path)) >= 0;
}

// `label` is the option or the flag that the value belongs to.
static bool add_value(EngineFiles *files, const char *label, const char *value, Error *error) {
    bool is_log = names_log(label) || names_log(file_base_name(value));
    return (is_log && !names_book_or_weights(label, value)) || add_file(files, value, value, error);
}

static bool add_books(EngineFiles *files, const char *value, Error *error) {
    Buffer paths = {0}, path = {0};
    book_paths_add_option(&paths, value);
    bool ok = buffer_check(&paths, error);
    for (const char *rest = paths.data; ok && book_paths_next(&rest, &path);)
        ok = buffer_check(&path, error) && add_file(files, path.data, path.data, error);
    buffer_destroy(&paths);
    buffer_destroy(&path);
    return ok;
}

static bool add_command(EngineFiles *files, const char *command, Error *error) {
    Words words;
    if (!words_split(&words, command, error))
        return false;
    bool ok = true;
    for (int i = 0; ok && i < words.count; i++) {
        const char *word = words.items[i], *before = i ? words.items[i - 1] : "";
        const char *equals = *word == '-' ? strchr(word, '=') : NULL;
        ok = equals ? add_value(files, word, equals + 1, error)
                    : add_value(files, *before == '-' && !strchr(before, '=') ? before : "", word,
                                error);
    }
    words_destroy(&words);
    return ok;
}

static bool add_this_program(EngineFiles *files, const PlayerSetup *setup, Error *error) {
    Buffer path = {0};
    Book *book =
        uses_book(setup) && !text_equal_any_case(player_option_value(setup, "DefaultBook"), "false")
            ? book_open(NULL, NULL)
            : NULL;
    bool ok = file_executable(&path, error) && add_file(files, "jiuqi", path.data, error) &&
              (!book || add_file(files, "default.book", book_path(book), error));
    book_close(book);
    buffer_destroy(&path);
    return ok;
}

bool engine_files_add(EngineFiles *files, const PlayerSetup *setup, Error *error) {
    bool ok = setup->command ? add_command(files, setup->command, error)
                             : add_this_program(files, setup, error);
    for (int i = 0; ok && i < setup->option_count; i++) {
        const PlayerOption *option = &setup->options[i];
        // The match's own rules are known by their values, which every game holds.
        if (text_equal_any_case(option->name, "BookFile"))
            ok = add_books(files, option->value, error);
        else if (!option->if_declared || strcmp(option->name, "Rules") != 0)
            ok = add_value(files, option->name, option->value, error);
    }
    return ok;
}

#include "jiuqi/cli/destination.h"

#include "base/file.h"
#include "base/text.h"
#include "jiuqi/cli/appending.h"
#include "jiuqi/cli/output.h"

#include <string.h>

enum {
    // A script may write one name for ever, so the last of these places is used again and again.
    MAX_KEPT_VERSIONS = 9,
    MAX_KEPT_GAME_FILES = 100000,
    SIGNATURE_BYTES = 32,
};

static const char *const KIND_NAMES[] = {[KIND_TEXT] = "text",
                                         [KIND_DIAGRAM] = "an SVG picture",
                                         [KIND_BOOK] = "a book",
                                         [KIND_WEIGHTS] = "weights"};

bool destination_is_stdout(const char *path) {
    return !path || strcmp(path, "-") == 0;
}

// ".yaml", or the empty end of a name that has none.
static const char *ending_of(const char *path) {
    const char *name = file_base_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

static bool ending_suits(const char *ending, FileKind kind) {
    static const char *const NEVER_WRITTEN[] = {".png",  ".jpg",  ".jpeg", ".gif",  ".bmp", ".webp",
                                                ".tif",  ".tiff", ".svgz", ".pdf",  ".eps", ".doc",
                                                ".docx", ".xls",  ".xlsx", ".pptx", ".zip", ".gz",
                                                ".7z",   ".rar",  ".exe",  ".dll",  NULL};
    static const char *const TEXT_ONLY[] = {".yaml", ".yml", ".moves", ".jiu",
                                            ".csv",  ".pgn", ".json",  NULL};
    return text_find_name(NEVER_WRITTEN, ending) < 0 &&
           (kind == KIND_TEXT || text_find_name(TEXT_ONLY, ending) < 0) &&
           (kind == KIND_DIAGRAM || !text_equal_any_case(ending, ".svg")) &&
           (kind == KIND_BOOK || !text_equal_any_case(ending, ".book")) &&
           (kind == KIND_WEIGHTS || !text_equal_any_case(ending, ".weights"));
}

// Books and weights are known by their first bytes, even when damaged. All else counts as text.
static FileKind kind_held(const char *path) {
    static const char WEIGHTS[] = "JIUQI-NN", LMDB[] = "\xDE\xC0\xEF\xBE";
    enum { LMDB_AT = 16 };
    char start[SIGNATURE_BYTES];
    FILE *file = file_size(path) > 0 ? file_open(path, NULL) : NULL;
    if (!file)
        return KIND_TEXT;
    bool whole = fread(start, sizeof start, 1, file) == 1;
    fclose(file);
    if (whole && memcmp(start, WEIGHTS, strlen(WEIGHTS)) == 0)
        return KIND_WEIGHTS;
    return whole && memcmp(start + LMDB_AT, LMDB, strlen(LMDB)) == 0 ? KIND_BOOK : KIND_TEXT;
}

bool destination_check_usage(const Destination *destination, Error *error) {
    const char *path = destination->path;
    FileKind kind = destination->kind;
    if (destination_is_stdout(path))
        return true;
    for (int i = 0; i < destination->input_count; i++)
        if (destination->inputs[i] && file_size(path) >= 0 &&
            file_same(path, destination->inputs[i]))
            return error_set(error, "%s: the output would replace this input; choose another name",
                             path);
    // A book that already has an odd name can still be added to.
    if (ending_suits(ending_of(path), kind) || (kind != KIND_TEXT && kind_held(path) == kind))
        return true;
    return error_set(
        error, "%s: jiuqi would write %s, which a name that ends in %s does not suit%s", path,
        KIND_NAMES[kind], ending_of(path), kind == KIND_DIAGRAM ? "; end it in .svg" : "");
}

static bool check_name_and_contents(const Destination *destination, Error *error) {
    if (!destination_check_usage(destination, error))
        return false;
    FileKind held = kind_held(destination->path);
    return held == KIND_TEXT || held == destination->kind ||
           error_set(error, "%s: this file holds %s, which %s would destroy; choose another name",
                     destination->path, KIND_NAMES[held], KIND_NAMES[destination->kind]);
}

bool destination_check(const Destination *destination, Error *error) {
    const char *path = destination->path;
    if (destination_is_stdout(path))
        return true;
    if (!check_name_and_contents(destination, error))
        return false;
    // Opening a pipe for a trial would end it for its reader.
    if (file_exists(path) && file_size(path) < 0 && !file_is_folder(path))
        return true;
    Replacement trial;
    if (!replacement_begin(&trial, path, error))
        return false;
    replacement_abandon(&trial);
    return true;
}

FILE *destination_begin(Destination *destination, Error *error) {
    if (destination_is_stdout(destination->path))
        return stdout;
    return check_name_and_contents(destination, error) &&
                   replacement_begin(&destination->file, destination->path, error)
               ? destination->file.stream
               : NULL;
}

static bool file_holds(FILE *file, const Buffer *bytes) {
    size_t same = 0;
    while (same < bytes->length && getc(file) == (unsigned char)bytes->data[same])
        same++;
    return same == bytes->length && getc(file) == EOF && !ferror(file);
}

static bool files_agree(FILE *a, FILE *b) {
    char first[BUFSIZ], second[BUFSIZ];
    size_t count;
    do {
        count = fread(first, 1, sizeof first, a);
        if (fread(second, 1, sizeof second, b) != count || memcmp(first, second, count) != 0)
            return false;
    } while (count == sizeof first);
    return !ferror(a) && !ferror(b);
}

static bool is_worth_keeping(const Destination *destination) {
    if (file_size(destination->path) <= 0)
        return false;
    FILE *earlier = file_open(destination->path, NULL), *draft = destination->file.stream;
    if (!earlier)
        return true;
    bool expendable = destination->new_games
                          ? destination->own && file_holds(earlier, destination->own)
                          : fseek(draft, 0, SEEK_SET) == 0 && files_agree(earlier, draft);
    fclose(earlier);
    return !expendable;
}

// game.yaml gives game.1.yaml, or .game.1.yaml for an older version: commands that read a folder
// pass over hidden files, and so do not take its games twice.
static bool find_kept_name(const Destination *destination, Buffer *kept, Error *error) {
    const char *path = destination->path, *target = destination->file.path;
    if (strcmp(file_base_name(path), file_base_name(target)) != 0)
        path = target; // beside the file, not beside a link to it such as /dev/stdout
    const char *name = file_base_name(path), *ending = ending_of(path);
    bool hidden = !destination->new_games;
    for (int number = 1; number <= MAX_KEPT_GAME_FILES; number++) {
        buffer_clear(kept);
        buffer_printf(kept, "%.*s%s%.*s.%d%s", (int)(name - path), path, hidden ? "." : "",
                      (int)(ending - name), name, number, ending);
        if (!file_exists(buffer_text(kept)) || (hidden && number == MAX_KEPT_VERSIONS))
            return buffer_check(kept, error);
    }
    return error_set(error, "%s: too many earlier files are kept beside it", path);
}

bool destination_commit(Destination *destination, Error *error) {
    const char *path = destination->path;
    if (destination_is_stdout(path))
        return true;
    FILE *draft = destination->file.stream;
    bool ok = (fflush(draft) == 0 && !ferror(draft)) || file_error(error, path, "write");
    // A copy, not a change of name, so that the path never leads nowhere and links stay links.
    Buffer kept = {0};
    if (ok && is_worth_keeping(destination))
        ok = (find_kept_name(destination, &kept, error) && file_copy(path, kept.data, error)) ||
             error_prefix(error, "%s: not replaced, since it cannot be kept: ", path);
    ok = ok && replacement_commit(&destination->file, error);
    if (ok && kept.length)
        cli_note(WORDING(destination->language, "%s: the earlier file is kept as %s",
                         "%s：原有的文件已另存为 %s"),
                 path, kept.data);
    buffer_destroy(&kept);
    destination_abandon(destination);
    return ok;
}

void destination_abandon(Destination *destination) {
    replacement_abandon(&destination->file);
}

bool destination_write(Destination *destination, const void *bytes, size_t count, Error *error) {
    FILE *stream = destination_begin(destination, error);
    if (stream && count > 0)
        fwrite(bytes, 1, count, stream);
    return stream && destination_commit(destination, error);
}

bool destination_prepare_append(const char *path, RecordFormat format, const Rules *rules,
                                Error *error) {
    const char *joint = "";
    return check_name_and_contents(&(Destination){.path = path}, error) &&
           (file_size(path) <= 0 || appending_check(path, format, rules, &joint, error)) &&
           file_append(path, joint, strlen(joint), error);
}

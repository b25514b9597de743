#include "jiuqi/cli/destination.h"

#include "base/file.h"
#include "base/file_keep.h"
#include "base/text.h"
#include "jiuqi/cli/appending.h"
#include "jiuqi/cli/output.h"
#include "rules/rules_file.h"

#include <string.h>

enum { SIGNATURE_BYTES = 32 };

static const char *const KIND_NAMES[] = {[KIND_TEXT] = N_("text"),
                                         [KIND_DIAGRAM] = N_("an SVG picture"),
                                         [KIND_BOOK] = N_("a book"),
                                         [KIND_WEIGHTS] = N_("weights")};

bool destination_is_stdout(const char *path) {
    return !path || strcmp(path, "-") == 0;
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

FileKind file_kind_held(const char *path) {
    static const char WEIGHTS[] = "JIUQI-NN", LMDB[] = "\xDE\xC0\xEF\xBE";
    enum { LMDB_AT = 16 };
    char start[SIGNATURE_BYTES];
    bool whole = file_peek(path, start, sizeof start) == (int)sizeof start;
    if (whole && memcmp(start, WEIGHTS, strlen(WEIGHTS)) == 0)
        return KIND_WEIGHTS;
    return whole && memcmp(start + LMDB_AT, LMDB, strlen(LMDB)) == 0 ? KIND_BOOK : KIND_TEXT;
}

// `input` is a path, or the list that --rules holds.
static bool is_among(const char *path, const char *input) {
    Buffer part = {0};
    bool found = false;
    while (!found && rules_next_part(&input, &part))
        found = file_same(path, buffer_text(&part));
    buffer_destroy(&part);
    return found;
}

bool destination_check_usage(const Destination *destination, Error *error) {
    const char *path = destination->path;
    FileKind kind = destination->kind;
    if (destination_is_stdout(path))
        return true;
    for (int i = 0; i < destination->input_count; i++)
        if (file_size(path) >= 0 && is_among(path, destination->inputs[i]))
            return error_set(error, "%s: the output would replace this input; choose another name",
                             path);
    return kind != KIND_DIAGRAM || ending_suits(file_ending(path), kind) ||
           error_set(error,
                     "%s: jiuqi would write %s, which a name that ends in %s does not suit; end it "
                     "in .svg",
                     path, tr(KIND_NAMES[kind]), file_ending(path));
}

// Scripts may rely on such a name, and jiuqi itself reads a file by its contents.
static void warn_of_name(const char *path, FileKind kind) {
    if (!ending_suits(file_ending(path), kind))
        cli_warn("%s: jiuqi writes %s, which a name that ends in %s does not suit", path,
                 tr(KIND_NAMES[kind]), file_ending(path));
}

static bool check_name_and_contents(const Destination *destination, Error *error) {
    if (!destination_check_usage(destination, error))
        return false;
    FileKind held = file_kind_held(destination->path);
    return held == KIND_TEXT || held == destination->kind ||
           error_set(error, "%s: this file holds %s, which %s would destroy; choose another name",
                     destination->path, tr(KIND_NAMES[held]), tr(KIND_NAMES[destination->kind]));
}

bool destination_check(const Destination *destination, Error *error) {
    const char *path = destination->path;
    if (destination_is_stdout(path))
        return true;
    if (!check_name_and_contents(destination, error))
        return false;
    if (destination->kind == KIND_BOOK && !file_exists(path)) // no commit here follows for a book
        warn_of_name(path, KIND_BOOK);
    // Opening a pipe for a trial would end it for its reader. A book's writer words its own
    // refusal.
    if (file_exists(path) && file_size(path) < 0 &&
        (!file_is_folder(path) || destination->kind == KIND_BOOK))
        return true;
    Replacement trial;
    if (!replacement_begin(&trial, path, error))
        return false;
    replacement_abandon(&trial);
    return file_lock_foresee(path, &(bool){false}, error);
}

static bool take_lock(Destination *destination, Error *error) {
    bool waits;
    if (!file_lock_foresee(destination->path, &waits, error))
        return false;
    if (waits)
        cli_note("%s: waiting for another process that writes it", destination->path);
    return file_lock(&destination->lock, destination->path, LOCK_TO_REPLACE, error);
}

FILE *destination_begin(Destination *destination, Error *error) {
    if (destination_is_stdout(destination->path))
        return stdout;
    if (check_name_and_contents(destination, error) && take_lock(destination, error) &&
        fingerprint_if_there(destination->path, &destination->earlier, error) &&
        replacement_begin(&destination->file, destination->path, error))
        return destination->file.stream;
    destination_abandon(destination);
    return NULL;
}

// Not if it is empty, the same as the new file, or this run's own earlier save.
static bool is_worth_keeping(const Destination *destination) {
    if (file_size(destination->path) <= 0)
        return false;
    Fingerprint expendable = destination->own;
    if (!destination->new_games)
        fingerprint_of_file(destination->file.draft_path, &expendable, NULL);
    return !fingerprint_equal(&destination->earlier, &expendable);
}

static bool keep_earlier(const Destination *destination, Buffer *kept, Error *error) {
    const char *path = destination->path, *target = destination->file.path;
    if (strcmp(file_base_name(path), file_base_name(target)) != 0)
        path = target; // by the file's name, not that of a link to it such as /dev/stdout
    return (destination->new_games ? file_keep_copy : file_keep_version)(path, kept, error) ||
           error_prefix(error, "%s: not replaced, since it cannot be kept (delete it first): ",
                        destination->path);
}

bool destination_commit(Destination *destination, Error *error) {
    const char *path = destination->path;
    if (destination_is_stdout(path))
        return true;
    bool ok = file_flush(destination->file.stream) || file_error(error, path, "write");
    Buffer kept = {0};
    ok = ok && file_check_unchanged(path, &destination->earlier, error) &&
         (!is_worth_keeping(destination) || keep_earlier(destination, &kept, error)) &&
         replacement_commit(&destination->file, error);
    if (ok)
        warn_of_name(path, destination->kind);
    if (ok && kept.length)
        cli_note("%s: the earlier file is kept as %s", path, kept.data);
    buffer_destroy(&kept);
    destination_abandon(destination);
    return ok;
}

void destination_abandon(Destination *destination) {
    replacement_abandon(&destination->file);
    file_unlock(&destination->lock);
}

bool destination_write(Destination *destination, const void *bytes, size_t count, Error *error) {
    FILE *stream = destination_begin(destination, error);
    if (stream && count > 0)
        fwrite(bytes, 1, count, stream);
    return stream && destination_commit(destination, error);
}

void destination_warn_of_yaml(const char *path) {
    if (ending_suits(file_ending(path), KIND_TEXT) && !record_format_check_path(path, NULL))
        cli_warn("%s: no format of records has this ending, so the games are written as YAML",
                 path);
}

bool destination_prepare_append(const char *path, RecordFormat format, const Rules *rules,
                                Error *error) {
    const char *joint = "";
    warn_of_name(path, KIND_TEXT);
    destination_warn_of_yaml(path);
    return check_name_and_contents(&(Destination){.path = path}, error) &&
           (file_size(path) <= 0 || appending_check(path, format, rules, &joint, error)) &&
           file_append(path, joint, strlen(joint), error);
}

#include "jiuqi/cli/collection.h"

#include "base/file.h"
#include "base/language.h"
#include "jiuqi/cli/output.h"
#include "jiuqi/cli/progress.h"
#include "os/interrupt.h"

#include <string.h>

typedef struct {
    Collection *collection;
    const char *source; // the path that the user gave
    Progress progress;
    int64_t bytes_done;
    bool excused; // a file of that source may lack games, and does
} CollectionWalk;

static bool take_games(CollectionWalk *walk, RecordReader *reader, const char *path, Error *error) {
    Collection *collection = walk->collection;
    RecordCounts *counts = &collection->counts;
    bool ok = true;
    for (Record record; ok && record_reader_next(reader, &record); record_destroy(&record)) {
        ok = (collection->take(&record, collection->context, error) ||
              error_prefix(error, "%s:%d: ", path, record.line_number)) &&
             (!interrupt_requested() || error_set(error, "interrupted"));
        progress_update(&walk->progress, walk->bytes_done + record_reader_offset(reader),
                        "%lld games", (long long)++counts->read);
    }
    RecordCounts more = record_reader_counts(reader);
    counts->cut_short += more.cut_short;
    counts->skipped += more.skipped;
    counts->warnings += more.warnings;
    walk->bytes_done += record_reader_offset(reader);
    return ok;
}

static bool is_destination(const char *path, const Destination *destination) {
    return destination->path && file_same(path, destination->path);
}

// An earlier report may hold what looks like moves, but never begins with a flawless game.
static bool holds_games(const char *path, const RecordOptions *options) {
    RecordReader *reader = record_reader_open(path, options, NULL);
    Record record = {0};
    bool found =
        reader && record_reader_next(reader, &record) && !record.cut_short && record.main.count > 0;
    record_destroy(&record);
    record_reader_close(reader);
    return found;
}

static bool read_book(CollectionWalk *walk, const char *path, Error *error) {
    Collection *collection = walk->collection;
    Book *book = book_open(path, error);
    bool ok = book && collection->take_book(book, collection->context, error);
    if (ok && !book_info(book)->games) {
        cli_warn("%s: the book holds no games", path);
        walk->excused = true;
    }
    if (ok)
        collection->counts.read += book_info(book)->games;
    walk->bytes_done += file_size(path);
    book_close(book);
    return ok;
}

static bool read_file(const char *path, void *context, Error *error) {
    CollectionWalk *walk = context;
    Collection *collection = walk->collection;
    collection->path = path;
    RecordOptions options = {.rules = collection->rules, .encoding = collection->encoding};
    if (strcmp(path, walk->source) != 0 &&
        (is_destination(path, &collection->reporting->output) ||
         is_destination(path, &collection->reporting->picture))) {
        if (holds_games(path, &options))
            return error_set(error, "%s: the output would replace this input; choose another name",
                             path);
        cli_note("%s: not read, since the results go there", path);
        return true;
    }
    if (collection->take_book && file_kind_held(path) == KIND_BOOK)
        return read_book(walk, path, error);
    options.warn = cli_relay_warning;
    int64_t before = collection->counts.read;
    RecordReader *reader = record_reader_open(path, &options, error);
    bool taken = !reader || take_games(walk, reader, path, error);
    bool readable = taken && reader && record_reader_check(reader, error);
    record_reader_close(reader);
    if (taken && collection->counts.read == before && collection->may_lack_games &&
        collection->may_lack_games(path)) {
        cli_warn("%s: it holds no whole game yet", path);
        walk->excused = true;
        return true;
    }
    if (readable || !taken || strcmp(path, walk->source) == 0 || error->kind != ERROR_KIND_INPUT)
        return readable;
    cli_warn("%s", error->message); // folders hold other things than games
    return true;
}

bool collection_read(Collection *collection, const char *const *paths, int count, Error *error) {
    CollectionWalk walk = {.collection = collection};
    progress_init(&walk.progress, tr("Reading"), file_total_size((char *const *)paths, count));
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        int64_t before = collection->counts.read;
        walk.source = paths[i];
        walk.excused = false;
        ok = file_walk(paths[i], read_file, &walk, error) &&
             (collection->counts.read > before || walk.excused ||
              error_set(error, "%s: no file in this folder has a readable game", paths[i]));
    }
    progress_clear(&walk.progress);
    return ok;
}

void collection_note_counts(const RecordCounts *counts, int64_t copies) {
    if (counts->warnings)
        cli_note("games: %lld read, %lld cut short, %lld skipped", (long long)counts->read,
                 (long long)counts->cut_short, (long long)counts->skipped);
    if (copies)
        cli_note("copies of another game, which are not counted again: %lld", (long long)copies);
}

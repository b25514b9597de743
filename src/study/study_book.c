#include "study/study_book.h"

#include "base/file.h"
#include "base/file_write.h"
#include "base/numbers.h"
#include "base/random.h"
#include "os/clock.h"
#include "os/system.h"

#include <string.h>

// The book to browse is rebuilt often, so its games share this many moves.
enum { BROWSED_MOVES = 100000 };
static const double READING_SHARE = 0.8; // of the time; the rest goes to writing

// Such a book is TEMPORARY_FOLDER/jiuqi-0123456789abcdef.book.
static const char NAME_START[] = "jiuqi-", NAME_END[] = ".book";
enum { NAME_DIGITS = 16 };

static void discard(StudyBook *book) {
    book_close(book->book);
    if (book->path.length)
        file_remove(book->path.data, NULL);
    buffer_destroy(&book->path);
    *book = (StudyBook){0};
}

static void build_destroy(StudyBookBuild *build) {
    buffer_destroy(&build->name);
    buffer_destroy(&build->texts);
    discard(&build->made);
    file_unlock(&build->in_use);
}

// Locks PATH.use, since the lock of PATH itself is the book writer's.
static bool lock_in_use(FileLock *lock, const char *path, Error *error) {
    Buffer name = {0};
    buffer_printf(&name, "%s.use", path);
    bool ok = buffer_check(&name, error) && file_lock(lock, name.data, LOCK_TO_OWN, error);
    buffer_destroy(&name);
    return ok;
}

static bool sweep_file(const char *path, void *context, Error *error) {
    (void)context, (void)error;
    const char *name = file_base_name(path), *digits = name + strlen(NAME_START);
    FileLock in_use = {0}, writing = {0};
    if (strncmp(name, NAME_START, strlen(NAME_START)) != 0 ||
        strspn(digits, "0123456789abcdef") != NAME_DIGITS ||
        strcmp(digits + NAME_DIGITS, NAME_END) != 0 || !lock_in_use(&in_use, path, NULL))
        return true;
    // Taking and releasing the writer's lock and draft removes those hidden files too.
    Replacement draft;
    if (file_lock(&writing, path, LOCK_TO_OWN, NULL) && replacement_begin(&draft, path, NULL)) {
        replacement_abandon(&draft);
        file_remove(path, NULL);
    }
    file_unlock(&writing);
    file_unlock(&in_use);
    return true;
}

void study_books_sweep(void) {
    Error ignored;
    file_list(system_temporary_folder().text, sweep_file, NULL, &ignored);
}

static bool build_init(StudyBookBuild *build, const Study *study, const ImportFilter *filter,
                       Error *error) {
    *build = (StudyBookBuild){
        .filter = *filter,
        .made = {.study = study->id, .book_version = study->book_version, .plies = filter->plies}};
    buffer_add_text(&build->name, study->name.length ? study->name.data : "study");
    for (int i = 0; i < study->games.count; i++) {
        const Buffer *text = &study->games.items[i].text;
        buffer_add(&build->texts, text->data, text->length + 1);
    }
    Random unique = random_stream(study->book_version, (uint64_t)(clock_now_ms() * 1e6));
    buffer_printf(&build->made.path, "%s/%s%0*llx%s", system_temporary_folder().text, NAME_START,
                  NAME_DIGITS, (unsigned long long)random_next(&unique), NAME_END);
    // The empty file is what a sweep finds if the process is killed before the book is done.
    return buffer_check(&build->name, error) && buffer_check(&build->texts, error) &&
           buffer_check(&build->made.path, error) &&
           lock_in_use(&build->in_use, build->made.path.data, error) &&
           file_append(build->made.path.data, "", 0, error);
}

static bool add_game(StudyBookBuild *build, BookWriter *writer, const Buffer *text, int number,
                     Error *error) {
    Record record;
    bool ok = study_game_parse(text, &record, error);
    record.line_number = number;
    if (ok && import_wants(&build->filter, &record)) {
        if (book_writer_admit(writer, &record.start.rules, NULL))
            ok = import_add(writer, &build->filter, &record, build->name.data, error);
        else
            build->made.left_out++;
    }
    record_destroy(&record);
    return ok;
}

static bool make_book(Job *job, void *context, Error *error) {
    StudyBookBuild *build = context;
    BookWriter *writer = book_writer_create(build->made.path.data, error);
    bool ok = writer != NULL;
    size_t done = 0;
    for (int number = 1; ok && done < build->texts.length; number++) {
        Buffer text = {.data = build->texts.data + done};
        text.length = strlen(text.data);
        ok = !job_is_stopped(job) && add_game(build, writer, &text, number, error);
        done += text.length + 1;
        job_set_progress(job, READING_SHARE * (double)done / (double)build->texts.length);
    }
    WriteSummary summary;
    ok = ok && book_writer_commit(writer, NULL, &summary, error);
    book_writer_destroy(writer);
    build->made.book = ok ? book_open(build->made.path.data, error) : NULL;
    return build->made.book != NULL;
}

// Unlinks the file once it is open, so that it goes with the process. Windows refuses that, and
// leaves it to study_books_sweep().
static bool make_book_to_browse(Job *job, void *context, Error *error) {
    StudyBookBuild *build = context;
    bool ok = make_book(job, build, error);
    file_remove(build->made.path.data, NULL);
    file_unlock(&build->in_use);
    return ok;
}

static int64_t count_moves(const StudyGames *games, int plies) {
    int64_t count = 0;
    for (int i = 0; i < games->count; i++)
        count += int_min(plies, study_game_plies(&games->items[i]));
    return count;
}

bool study_book_write(const Study *study, const ImportFilter *filter, Buffer *out, Error *error) {
    if (count_moves(&study->games, filter->plies) > MAX_SAVED_BOOK_MOVES)
        return error_set(error,
                         "a book saved here may take at most %d moves in all; take fewer of each "
                         "game, or use jiuqi book build",
                         MAX_SAVED_BOOK_MOVES);
    StudyBookBuild build;
    bool ok = build_init(&build, study, filter, error) && make_book(&(Job){0}, &build, error) &&
              (book_info(build.made.book)->games > 0 ||
               error_set(error, "no game has a move by the player or colour asked for")) &&
              file_read(build.made.path.data, INT32_MAX, out, error);
    build_destroy(&build);
    return ok;
}

void study_book_cache_destroy(StudyBookCache *cache) {
    job_stop(&cache->job);
    job_finish(&cache->job, NULL);
    build_destroy(&cache->build);
    discard(&cache->current);
}

// A failed build is adopted too, with no book, so that it is not tried again until the next edit.
static void adopt_build(StudyBookCache *cache) {
    discard(&cache->current);
    cache->current = cache->build.made;
    cache->build.made = (StudyBook){0};
    build_destroy(&cache->build);
}

int study_book_plies(const Study *study) {
    return int_clamp(BROWSED_MOVES / study->games.count, DEFAULT_BOOK_PLIES, MAX_GAME_PLIES);
}

void study_book_cache_update(StudyBookCache *cache, const Study *study) {
    if (job_is_done(&cache->job)) {
        job_finish(&cache->job, &cache->failure);
        adopt_build(cache);
        if (job_is_stopped(&cache->job))
            discard(&cache->current);
    }
    if (cache->current.study != study->id)
        discard(&cache->current);
    if (cache->job.running && cache->build.made.study != study->id)
        job_stop(&cache->job);
    if (cache->job.running || cache->current.book_version == study->book_version)
        return;
    ImportFilter filter = {
        .plies = study_book_plies(study), .colour = NO_COLOUR, .repertoire = true};
    cache->failure = (Error){0};
    if (!build_init(&cache->build, study, &filter, &cache->failure) ||
        !job_start(&cache->job, make_book_to_browse, &cache->build, &cache->failure))
        adopt_build(cache);
}

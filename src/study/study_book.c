#include "study/study_book.h"

#include "base/file.h"
#include "base/file_write.h"
#include "base/numbers.h"
#include "base/random.h"
#include "os/clock.h"
#include "os/system.h"

#include <string.h>

// Every edit makes the book to browse again. A short file can afford its whole games.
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

static void order_destroy(StudyBookOrder *order) {
    buffer_destroy(&order->name);
    buffer_destroy(&order->texts);
    discard(&order->made);
    file_unlock(&order->in_use);
}

// Not the book's own lock, which its writer takes.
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
    // To take its hidden lock and draft, and give them up, removes them too.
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

static bool order_init(StudyBookOrder *order, const Study *study, const ImportFilter *filter,
                       Error *error) {
    *order = (StudyBookOrder){
        .filter = *filter,
        .made = {.study = study->id, .text_version = study->text_version, .plies = filter->plies}};
    buffer_add_text(&order->name, study->name.length ? study->name.data : "study");
    for (int i = 0; i < study->games.count; i++) {
        const Buffer *text = &study->games.items[i].text;
        buffer_add(&order->texts, text->data, text->length + 1);
    }
    Random unique = random_stream(study->text_version, (uint64_t)(clock_now_ms() * 1e6));
    buffer_printf(&order->made.path, "%s/%s%0*llx%s", system_temporary_folder().text, NAME_START,
                  NAME_DIGITS, (unsigned long long)random_next(&unique), NAME_END);
    // The empty file is what a sweep finds if the process is killed before the book is done.
    return buffer_check(&order->name, error) && buffer_check(&order->texts, error) &&
           buffer_check(&order->made.path, error) &&
           lock_in_use(&order->in_use, order->made.path.data, error) &&
           file_append(order->made.path.data, "", 0, error);
}

static bool add_game(StudyBookOrder *order, BookWriter *writer, const Buffer *text, int number,
                     Error *error) {
    Record record;
    bool ok = study_game_parse(text, &record, error);
    record.line_number = number;
    if (ok && import_wants(&order->filter, &record)) {
        if (book_writer_admit(writer, &record.start.rules, NULL))
            ok = import_add(writer, &order->filter, &record, order->name.data, error);
        else
            order->made.left_out++;
    }
    record_destroy(&record);
    return ok;
}

static bool make_book(Job *job, void *context, Error *error) {
    StudyBookOrder *order = context;
    BookWriter *writer = book_writer_create(order->made.path.data, error);
    bool ok = writer != NULL;
    size_t done = 0;
    for (int number = 1; ok && done < order->texts.length; number++) {
        Buffer text = {.data = order->texts.data + done};
        text.length = strlen(text.data);
        ok = !job_is_stopped(job) && add_game(order, writer, &text, number, error);
        done += text.length + 1;
        job_set_progress(job, READING_SHARE * (double)done / (double)order->texts.length);
    }
    WriteSummary summary;
    ok = ok && book_writer_commit(writer, NULL, &summary, error);
    book_writer_destroy(writer);
    order->made.book = ok ? book_open(order->made.path.data, error) : NULL;
    return order->made.book != NULL;
}

// An open book needs no name, and without one it goes with the process, however that ends. Windows
// refuses, and leaves it to study_books_sweep().
static bool make_book_to_browse(Job *job, void *context, Error *error) {
    StudyBookOrder *order = context;
    bool ok = make_book(job, order, error);
    file_remove(order->made.path.data, NULL);
    file_unlock(&order->in_use);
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
    StudyBookOrder order;
    bool ok = order_init(&order, study, filter, error) && make_book(&(Job){0}, &order, error) &&
              (book_info(order.made.book)->games > 0 ||
               error_set(error, "no game has a move by the player or colour asked for")) &&
              file_read(order.made.path.data, INT32_MAX, out, error);
    order_destroy(&order);
    return ok;
}

void study_shelf_destroy(StudyShelf *shelf) {
    job_stop(&shelf->job);
    job_finish(&shelf->job, NULL);
    order_destroy(&shelf->order);
    discard(&shelf->current);
}

// A book that failed stands as an empty one, so that it is not tried again until the next edit.
static void take_in(StudyShelf *shelf) {
    discard(&shelf->current);
    shelf->current = shelf->order.made;
    shelf->order.made = (StudyBook){0};
    order_destroy(&shelf->order);
}

void study_shelf_update(StudyShelf *shelf, const Study *study) {
    if (job_is_done(&shelf->job)) {
        job_finish(&shelf->job, &shelf->failure);
        take_in(shelf);
        if (job_is_stopped(&shelf->job))
            discard(&shelf->current);
    }
    if (shelf->current.study != study->id)
        discard(&shelf->current);
    if (shelf->job.running && shelf->order.made.study != study->id)
        job_stop(&shelf->job);
    if (shelf->job.running || shelf->current.text_version == study->text_version)
        return;
    ImportFilter filter = {
        .plies = int_clamp(BROWSED_MOVES / study->games.count, DEFAULT_BOOK_PLIES, MAX_GAME_PLIES),
        .colour = NO_COLOUR};
    shelf->failure = (Error){0};
    if (!order_init(&shelf->order, study, &filter, &shelf->failure) ||
        !job_start(&shelf->job, make_book_to_browse, &shelf->order, &shelf->failure))
        take_in(shelf);
}

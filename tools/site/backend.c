// src/app in a Web Worker: what `jiuqi serve` is, without HTTP. worker.js calls the backend_
// functions. Asyncify loses the value of a call in which a job has run, so they leave their results
// in `outcome`.
#include "app/app.h"
#include "app/board_json.h"
#include "base/file.h"
#include "base/file_write.h"
#include "book/advice.h"
#include "book/stack.h"
#include "jiuqi/commands.h"
#include "os/disk.h"

#include <string.h>
#include <time.h>

enum { SLICE_MS = 8 }; // a request waits no longer than this for a search to give way

// It holds the user's own book, if any. Like the autosaves, it is among the files that are kept.
static const char BOOK_FOLDER[] = "/kept/book";

// worker.js reads this as five 32-bit words.
typedef struct {
    HttpStatus status;
    const char *type, *body;
    size_t length;
    int busy; // whether backend_work() has more to do
} BackendOutcome;

static App app;
static Buffer own_book; // its path; empty for the default book
static HttpReply reply;
static BackendOutcome outcome;

const BackendOutcome *backend_outcome(void) {
    return &outcome;
}

static void begin_reply(void) {
    buffer_destroy(&reply.body);
    reply = (HttpReply){.status = HTTP_OK, .type = "text/plain"};
}

static void end_reply(void) {
    if (reply.body.failed)
        http_reply_json(&reply, HTTP_SERVER_ERROR, NULL);
    outcome = (BackendOutcome){reply.status, reply.type, reply.body.data, reply.body.length, true};
}

static bool note_book(const char *path, void *context, Error *error) {
    (void)context;
    buffer_clear(&own_book);
    buffer_add_text(&own_book, path);
    return buffer_check(&own_book, error);
}

static bool start_app(Error *error) {
    buffer_clear(&own_book);
    if (!file_make_folders(BOOK_FOLDER, error) || !file_list(BOOK_FOLDER, note_book, NULL, error))
        return false;
    Rules rules = rules_default();
    Position start;
    Game opening;
    position_init(&start, &rules);
    game_init(&opening, &start);
    AppOptions options = {.engine.book = own_book.length ? own_book.data : NULL,
                          .engine.book_variety = USUAL_BOOK_VARIETY,
                          .opening = &opening,
                          .settings = session_default_settings()};
    options.settings.seed = options.engine.seed = (uint64_t)time(NULL); // each visit differs
    bool ok = app_init(&app, &options, error) && app_start(&app, &options, error);
    game_destroy(&opening);
    return ok;
}

void backend_start(void) {
    Error error;
    jobs_use_slices();
    begin_reply();
    if (!start_app(&error))
        http_reply_error(&reply, HTTP_SERVER_ERROR, "%s", error.message);
    end_reply();
}

// Writes an upload to the working folder, and leaves it there if it is a sound book.
static bool receive_book(const char *name, const Buffer *bytes, Error *error) {
    Book *book =
        file_replace(name, bytes->data, bytes->length, error) ? book_open(name, error) : NULL;
    book_close(book);
    if (!book)
        file_remove(name, NULL);
    return book != NULL;
}

// Starts the app again with the book that has been received or, for NULL, with the default one.
static bool change_book(const char *name, Error *error) {
    Buffer path = {0};
    buffer_printf(&path, "%s/%s", BOOK_FOLDER, name ? name : "");
    bool ok = buffer_check(&path, error) && app_finish(&app, error) &&
              (!own_book.length || file_remove(own_book.data, error)) &&
              (!name || disk_replace(name, path.data) || file_error(error, name, "write"));
    buffer_destroy(&path);
    if (!ok)
        return false;
    app_destroy(&app);
    memset(&app, 0, sizeof app);
    return start_app(error);
}

// /api/book takes the place of --book. PUT gives a book, DELETE drops it, and all give its name.
static void handle_book(const HttpRequest *request) {
    const char *name = file_base_name(http_query(request, "name", ""));
    name += strspn(name, "."); // a hidden file would not be kept
    name = *name && !strstr(name, BOOK_PATH_SEPARATOR) ? name : "own.book";
    bool chinese = strcmp(http_query(request, "lang", ""), LANGUAGE_NAMES[LANGUAGE_CHINESE]) == 0;
    LanguageScope outer = language_enter(chinese ? LANGUAGE_CHINESE : LANGUAGE_ENGLISH);
    Error error;
    bool ok = true;
    if (strcmp(request->method, "PUT") == 0)
        ok = receive_book(name, request->body, &error) && change_book(name, &error);
    else if (strcmp(request->method, "DELETE") == 0)
        ok = change_book(NULL, &error);
    const char *in_use = own_book.length ? file_base_name(own_book.data) : NULL;
    if (ok)
        http_reply_json(&reply, HTTP_OK, json_pack("{so}", "name", printable_json(in_use)));
    else
        http_reply_error(&reply, HTTP_BAD_REQUEST, "%s", error.message);
    language_leave(outer);
}

// `query` is a JSON object of texts. A NUL follows the body.
void backend_handle(const char *method, const char *path, const char *query, const char *body,
                    size_t length) {
    json_t *values = json_loads(query, 0, NULL);
    HttpRequest request = {method, path, &(Buffer){.data = (char *)body, .length = length}, values};
    begin_reply();
    if (strcmp(path, "/api/book") == 0)
        handle_book(&request);
    else
        app_handle(&app, &request, &reply);
    json_decref(values);
    end_reply();
}

// Gives one job a slice of time.
void backend_work(void) {
    bool ran = jobs_run_slice(SLICE_MS);
    outcome.busy = app_update(&app) || ran;
}

// Prints what `jiuqi bench --json` does.
void backend_bench(void) {
    command_bench(2, (char *[]){"bench", "--json", NULL});
}

// The routes of docs/routes.md, and the page's own files.
#include "app/app.h"
#include "app/board_json.h"
#include "app/explorer.h"
#include "app/html_file.h"
#include "app/kept.h"
#include "app/shape_search.h"
#include "app/study_mode.h"
#include "app/viewer_json.h"
#include "base/embedded.h"
#include "base/encoding.h"
#include "base/json_list.h"
#include "base/numbers.h"
#include "base/parse.h"
#include "base/text.h"
#include "record/writer.h"
#include "rules/rules_file.h"
#include "session/session_file.h"
#include "study/correction.h"
#include "study/link.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

extern const EmbeddedFile embedded_page[];

// One request. A route that fails is answered with its error.
typedef struct {
    App *app;
    const HttpRequest *request;
    HttpReply *reply;
} Call;

// Reads a query value that must be one of `names`; the first is the default.
static bool query_choice(const HttpRequest *request, const char *key, const char *const *names,
                         int *index, Error *error) {
    json_t *query = json_pack("{so}", key, printable_json(http_query(request, key, names[0])));
    bool ok = field_choice(query, key, names, index, error);
    json_decref(query);
    return ok;
}

// Leaves `value` alone if the query has no such key.
static bool query_int(const HttpRequest *request, const char *key, int lowest, int highest,
                      int *value, Error *error) {
    const char *text = http_query(request, key, NULL);
    return !text || parse_int(text, lowest, highest, value) ||
           error_set(error, "'%s' must be a whole number from %d to %d", key, lowest, highest);
}

static bool answer(const Call *call, json_t *value) {
    http_reply_json(call->reply, HTTP_OK, value);
    return true;
}

static json_t *names_json(const char *const *names) {
    json_t *array = json_array();
    for (; *names; names++)
        json_list_add(&array, json_string(*names));
    return array;
}

static bool get_about(const Call *call, Error *error) {
    json_t *rule_sets = json_array(), *formats = json_object();
    RulesName name;
    Rules rules;
    for (int i = 0; rules_built_in_name(i, &name); i++)
        json_list_add(&rule_sets,
                      rules_load_built_in(&rules, name.text, error) ? rules_json(&rules) : NULL);
    for (int i = 0; i < FORMAT_COUNT; i++)
        json_object_set_new(formats, RECORD_FORMAT_NAMES[i],
                            json_string(record_format_extension((RecordFormat)i)));
    return answer(call, json_pack("{ss ss so so so so so}", "version", JIUQI_VERSION, "mode",
                                  call->app->opens_in_study ? "study" : "play", "rule_sets",
                                  rule_sets, "formats", formats, "levels", names_json(LEVEL_NAMES),
                                  "notations", names_json(NOTATION_STYLE_NAMES), "views",
                                  names_json(NOTATION_VIEW_NAMES)));
}

// The two names of a mode's state. `version` changes with all that an action on the board depends
// on. `epoch` outlasts the engine's moves in play, and lasts as long as a study.
typedef struct {
    char version[96], epoch[32];
} StateName;

static StateName play_state_name(const PlayMode *play) {
    StateName name;
    snprintf(name.version, sizeof name.version, "play-%" PRId64, play->input.stamp);
    snprintf(name.epoch, sizeof name.epoch, "game-%" PRId64, play->epoch);
    return name;
}

static StateName study_state_name(const StudyMode *mode) {
    const Study *study = mode->study;
    StateName name;
    snprintf(name.epoch, sizeof name.epoch, "study-%" PRIx64, study->id);
    snprintf(name.version, sizeof name.version, "%" PRIx64 "-%d-%d-%" PRId64, study->text_version,
             study->game, study->tree.ply, mode->input.stamp);
    return name;
}

// Whether the request names a state, of either mode, that is no longer the present one.
static bool is_stale(const App *app, const HttpRequest *request) {
    const char *named = http_query(request, "state", NULL);
    StateName play = play_state_name(&app->play), study = study_state_name(&app->study);
    const char *const present[] = {play.version, play.epoch, study.version, study.epoch, NULL};
    return named && text_find_name(present, named) < 0;
}

static bool answer_state(const Call *call, json_t *state, StateName name) {
    json_object_update_new(state,
                           json_pack("{ss ss}", "version", name.version, "epoch", name.epoch));
    return answer(call, state);
}

static bool get_play(const Call *call, Error *error) {
    (void)error;
    PlayMode *play = &call->app->play;
    return answer_state(call, play_mode_json(play), play_state_name(play));
}

static bool post_play(const Call *call, Error *error) {
    PlayMode *play = &call->app->play;
    if (!action_run(PLAY_ACTIONS, play, call->request->body, error))
        return false;
    play->epoch++;
    play_mode_update(play);
    return get_play(call, error);
}

static bool get_study(const Call *call, Error *error) {
    (void)error;
    StudyMode *mode = &call->app->study;
    json_t *state = study_mode_json(mode, http_query(call->request, "games_version", ""));
    return answer_state(call, state, study_state_name(mode));
}

static bool post_study(const Call *call, Error *error) {
    if (!action_run(STUDY_ACTIONS, &call->app->study, call->request->body, error))
        return false;
    study_mode_save_soon(&call->app->study);
    return get_study(call, error);
}

static bool get_study_line(const Call *call, Error *error) {
    int number = 0, count = 1;
    call->reply->type = "text/plain; charset=utf-8";
    return query_int(call->request, "number", 1, MAX_STUDY_LINES, &number, error) &&
           query_int(call->request, "count", 1, MAX_STUDY_LINES, &count, error) &&
           correction_add_lines(&call->app->study.study->games.source, number, count,
                                &call->reply->body, error);
}

static bool get_explorer(const Call *call, Error *error) {
    int source = EXPLORE_BOOK, games = DEFAULT_EXPLORER_GAMES;
    if (!query_choice(call->request, "source", EXPLORER_SOURCE_NAMES, &source, error) ||
        !query_int(call->request, "games", 0, MAX_EXPLORER_GAMES, &games, error))
        return false;
    json_t *reply = explorer_json(&call->app->study, (ExplorerSource)source, games, error);
    return reply && answer(call, reply);
}

static bool get_find(const Call *call, Error *error) {
    int games = DEFAULT_EXPLORER_GAMES;
    if (!query_int(call->request, "games", 0, MAX_EXPLORER_GAMES, &games, error))
        return false;
    json_t *reply = shape_search_json(&call->app->study, call->request->query, games, error);
    return reply && answer(call, reply);
}

static bool get_study_book(const Call *call, Error *error) {
    static const char *const SIDE_NAMES[] = {"both", "white", "black", NULL};
    static const Colour SIDES[] = {NO_COLOUR, WHITE, BLACK};
    static const char *const TRUTHS[] = {"false", "true", NULL};
    int plies = DEFAULT_BOOK_PLIES, side = 0, repertoire = 0;
    if (!query_int(call->request, "plies", 1, MAX_GAME_PLIES, &plies, error) ||
        !query_choice(call->request, "colour", SIDE_NAMES, &side, error) ||
        !query_choice(call->request, "repertoire", TRUTHS, &repertoire, error))
        return false;
    ImportFilter filter = {plies, SIDES[side], http_query(call->request, "player", NULL),
                           repertoire};
    call->reply->type = "application/octet-stream";
    return study_book_write(call->app->study.study, &filter, &call->reply->body, error);
}

static bool post_practice(const Call *call, Error *error) {
    json_t *state = NULL;
    return action_run(PRACTICE_ACTIONS, &state, call->request->body, error) && answer(call, state);
}

static bool get_kept(const Call *call, Error *error) {
    AutosaveStatus game = session_autosave_status(call->app->play.session);
    const char *in_use[] = {call->app->study.file.path.data, game.claimed ? game.path : NULL, NULL};
    const char *beside = call->app->study.game_autosave.data;
    json_t *list = beside ? kept_list(beside, in_use, error) : json_array();
    return list && answer(call, json_pack("{so}", "kept", list));
}

static const char *const GAMES[] = {"one", "all", NULL};

// Sends the game in play or, with a `study`, its open game or all its games.
static bool send_record(const Call *call, const Study *study, Error *error) {
    static const char *const ENCODINGS[] = {"utf-8", "gbk", NULL};
    int format = 0, gbk = 0, all = 0;
    if (!query_choice(call->request, "format", RECORD_FORMAT_NAMES, &format, error) ||
        !query_choice(call->request, "encoding", ENCODINGS, &gbk, error) ||
        !query_choice(call->request, "games", GAMES, &all, error))
        return false;
    Buffer text = {0}, *body = &call->reply->body, *out = gbk ? &text : body;
    bool ok, beyond_gbk = false;
    if (!study)
        ok = session_write_record(call->app->play.session, (RecordFormat)format, out, NULL, error);
    else if (all)
        ok = study_games_write(&study->games, (RecordFormat)format, out, error);
    else
        ok = record_write(out, &study->record, (RecordFormat)format, error);
    ok = ok && (!gbk || encoding_add_gbk(body, buffer_text(&text), &beyond_gbk, error));
    call->reply->type = gbk ? "text/plain; charset=gb18030" : "text/plain; charset=utf-8";
    buffer_destroy(&text);
    return ok;
}

static bool get_play_record(const Call *call, Error *error) {
    return send_record(call, NULL, error);
}

static bool get_study_record(const Call *call, Error *error) {
    return send_record(call, call->app->study.study, error);
}

static bool put_study_record(const Call *call, Error *error) {
    StudyMode *mode = &call->app->study;
    const char *rules_name = http_query(call->request, "rules", NULL);
    const char *name = http_query(call->request, "name", "record");
    Excerpt short_name = text_excerpt(name); // for messages
    Rules rules = mode->rules;
    RecordOptions options = {.rules = &rules,
                             .encoding = http_query(call->request, "encoding", NULL)};
    StudyGames games;
    return (!rules_name || rules_load_built_in(&rules, rules_name, error)) &&
           study_games_check_lines(short_name.text, call->request->body, error) &&
           study_games_read(&games, short_name.text, call->request->body, options, error) &&
           study_mode_open(mode, &games, name, error) && get_study(call, error);
}

static bool get_study_html(const Call *call, Error *error) {
    const Study *study = call->app->study.study;
    int all = 0;
    // Not text/html: it is to be saved, and never shown at the server's own address.
    call->reply->type = "application/octet-stream";
    return query_choice(call->request, "games", GAMES, &all, error) &&
           html_file_of_study(&study->games, all ? 0 : study->game, all ? study->games.count : 1,
                              &call->reply->body, error);
}

static bool get_study_viewer(const Call *call, Error *error) {
    json_t *game = viewer_json(&call->app->study.study->record, error);
    return game && answer(call, game);
}

static bool get_study_link(const Call *call, Error *error) {
    static const char *const SCOPES[] = {"game", "position", NULL};
    int scope = LINK_GAME;
    call->reply->type = "text/plain; charset=utf-8";
    return query_choice(call->request, "scope", SCOPES, &scope, error) &&
           link_write(call->app->study.study, (LinkScope)scope, &call->reply->body, error);
}

static bool put_study_link(const Call *call, Error *error) {
    return study_mode_open_link(&call->app->study, buffer_text(call->request->body), error) &&
           get_study(call, error);
}

static const struct {
    const char *method;
    const char *path;
    bool (*run)(const Call *call, Error *error);
} ROUTES[] = {
    {"GET", "/api/about", get_about},
    {"GET", "/api/kept", get_kept},
    {"GET", "/api/play", get_play},
    {"POST", "/api/play", post_play},
    {"GET", "/api/play/record", get_play_record},
    {"POST", "/api/practice", post_practice},
    {"GET", "/api/study", get_study},
    {"POST", "/api/study", post_study},
    {"GET", "/api/study/book", get_study_book},
    {"GET", "/api/study/explorer", get_explorer},
    {"GET", "/api/study/find", get_find},
    {"GET", "/api/study/html", get_study_html},
    {"GET", "/api/study/line", get_study_line},
    {"GET", "/api/study/link", get_study_link},
    {"PUT", "/api/study/link", put_study_link},
    {"GET", "/api/study/record", get_study_record},
    {"PUT", "/api/study/record", put_study_record},
    {"GET", "/api/study/viewer", get_study_viewer},
};

static const EmbeddedFile *page_file(const char *path) {
    return *path == '/' ? embedded_find(embedded_page, path[1] ? path + 1 : "index.html") : NULL;
}

static void send_page_file(const EmbeddedFile *file, HttpReply *reply) {
    static const char *const TYPES[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".svg", "image/svg+xml"}};
    for (int i = 0; i < COUNT_OF(TYPES); i++)
        if (strcmp(strrchr(file->name, '.'), TYPES[i][0]) == 0)
            reply->type = TYPES[i][1];
    buffer_add(&reply->body, file->data, embedded_size(file));
}

void app_handle(App *app, const HttpRequest *request, HttpReply *reply) {
    const EmbeddedFile *file = page_file(request->path);
    if (file)
        http_allow(reply, "GET");
    for (int i = 0; i < COUNT_OF(ROUTES); i++) {
        if (strcmp(ROUTES[i].path, request->path) != 0)
            continue;
        http_allow(reply, ROUTES[i].method);
        if (strcmp(ROUTES[i].method, request->method) != 0)
            continue;
        Error error;
        int language = LANGUAGE_ENGLISH;
        bool ok = query_choice(request, "lang", LANGUAGE_NAMES, &language, &error);
        LanguageScope outer = language_enter((Language)language);
        play_mode_update(&app->play);
        if (ok && is_stale(app, request))
            http_reply_error(reply, HTTP_CONFLICT, "The board had changed, so that was not done.");
        else if (!ok || !ROUTES[i].run(&(Call){app, request, reply}, &error))
            http_reply_error(reply, HTTP_BAD_REQUEST, "%s", error.message);
        language_leave(outer);
        return;
    }
    if (file && strcmp(request->method, "GET") == 0)
        send_page_file(file, reply);
    else if (*reply->allowed)
        http_reply_error(reply, HTTP_METHOD_NOT_ALLOWED, "%s does not take %s", request->path,
                         text_excerpt(request->method).text);
    else
        http_reply_error(reply, HTTP_NOT_FOUND, "there is nothing at %s",
                         text_excerpt(request->path).text);
}

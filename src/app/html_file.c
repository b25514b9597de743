#include "app/html_file.h"

#include "app/viewer_json.h"
#include "base/embedded.h"
#include "base/numbers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const EmbeddedFile embedded_page[];

// The policy lets the file reach no network, and turn no text into markup.
static const char HEAD[] =
    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
    "script-src 'unsafe-inline'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; "
    "require-trusted-types-for 'script'\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta name=\"color-scheme\" content=\"light dark\">\n"
    "<meta name=\"generator\" content=\"jiuqi " JIUQI_VERSION "\">\n"
    "<title>久棋 Jiu Qi</title>\n";
// A chat program's preview may run no script.
static const char BODY[] = "<body class=\"viewer-file\">\n<p id=\"no-script\">Open this file in a "
                           "browser, with JavaScript on. 请用浏览器打开本文件，并启用 "
                           "JavaScript。</p>\n";

static const char *const STYLES[] = {"styles/controls.css", "styles/board.css",
                                     "styles/viewer.css"};

enum { MAX_MODULES = 32, MAX_MODULE_NAME = 64 };

typedef struct {
    const char *sources[MAX_MODULES];
    int count;
} ModuleSet;

// "" if there is none.
static const char *page_text(const char *name) {
    const EmbeddedFile *file = embedded_find(embedded_page, name);
    return file ? file->data : "";
}

// The page's modules lie at most one folder deep, so a path starts with "./" or one "../".
static void resolve_import(const char *importer, const char *statement, char *name) {
    const char *path = strchr(statement, '"') + 1, *slash = strchr(importer, '/');
    int folder = path[1] == '/' && slash ? (int)(slash + 1 - importer) : 0;
    path = strchr(path, '/') + 1;
    snprintf(name, MAX_MODULE_NAME, "%.*s%.*s", folder, importer, (int)strcspn(path, "\""), path);
}

// Adds a module after those that it imports, without its import statements. All then share one
// scope, so the names at their top levels must differ.
static void add_module(Buffer *out, const char *name, ModuleSet *added) {
    const char *source = page_text(name);
    for (int i = 0; i < added->count; i++)
        if (added->sources[i] == source)
            return;
    if (added->count == MAX_MODULES)
        return;
    added->sources[added->count++] = source;
    for (const char *statement; (statement = strstr(source, "\nimport "));) {
        char imported[MAX_MODULE_NAME];
        resolve_import(name, statement, imported);
        add_module(out, imported, added);
        source = strchr(statement, ';') + 1;
    }
    buffer_add_text(out, source);
}

static void add_viewer(Buffer *out) {
    buffer_printf(out, "%s<style>\n", HEAD);
    for (int i = 0; i < COUNT_OF(STYLES); i++)
        buffer_add_text(out, page_text(STYLES[i]));
    buffer_add_text(out, "</style>\n<script type=\"module\">");
    add_module(out, "viewer/main.js", &(ModuleSet){0});
    // The stones' gradients are the first picture in the page's frame.
    const char *paints = strstr(page_text("index.html"), "<svg");
    buffer_printf(out, "</script>\n%s%.*s</svg>\n", BODY, (int)(strstr(paints, "</svg>") - paints),
                  paints);
}

// Takes over `value`. Without a "<", no user's text can end the element.
static bool add_data(Buffer *out, const char *kind, json_t *value, Error *error) {
    char *text = json_dumps(value, JSON_COMPACT);
    json_decref(value);
    if (!text)
        return error_out_of_memory(error);
    buffer_printf(out, "<script type=\"application/json\" class=\"%s\">", kind);
    for (const char *rest = text; *rest;) {
        size_t plain = strcspn(rest, "<");
        buffer_add(out, rest, plain);
        rest += plain;
        for (; *rest == '<'; rest++)
            buffer_add_text(out, "\\u003c");
    }
    buffer_add_text(out, "</script>\n");
    free(text);
    return buffer_check(out, error);
}

static bool refuse_too_much(Error *error) {
    return error_set(error, "a web page may hold at most %d games and %d MB", MAX_HTML_GAMES,
                     MAX_HTML_BYTES >> 20);
}

// The summary stands apart, so that the viewer can list the games without reading their moves.
bool html_file_add(HtmlFile *file, const Record *record, Error *error) {
    if (file->games == MAX_HTML_GAMES)
        return refuse_too_much(error);
    if (file->games++ == 0)
        add_viewer(&file->text);
    if (!add_data(&file->text, "summary", study_game_summary(record), error))
        return false;
    json_t *game = viewer_json(record, error);
    return game && add_data(&file->text, "game", game, error) &&
           (file->text.length <= MAX_HTML_BYTES || refuse_too_much(error));
}

// The viewer takes a file without this element for one that was cut short.
bool html_file_finish(HtmlFile *file, Error *error) {
    buffer_add_text(&file->text, "<template id=\"end\"></template>\n</body>\n</html>\n");
    return buffer_check(&file->text, error);
}

bool html_file_of_study(const StudyGames *games, int first, int count, Buffer *out, Error *error) {
    HtmlFile file = {0};
    bool ok = count <= MAX_HTML_GAMES || refuse_too_much(error);
    for (int i = first; ok && i < first + count; i++) {
        Record record;
        ok = study_game_parse(&games->items[i].text, &record, error) &&
             html_file_add(&file, &record, error);
        record_destroy(&record);
    }
    ok = ok && html_file_finish(&file, error);
    if (ok)
        *out = file.text;
    else
        buffer_destroy(&file.text);
    return ok;
}

// The page has a section from each fork to the next, with a diagram after each note and at its end.
#include "jiuqi/book/handout.h"

#include "jiuqi/cli/markup.h"
#include "jiuqi/diagram.h"

#include <string.h>

static const char STYLE_SHEET[] =
    "body{font:15px/1.5 sans-serif;max-width:60em;margin:auto;padding:1em;color:#222;"
    "overflow-wrap:anywhere}\n"
    "h2{font-size:1.15em;border-bottom:1px solid #999;margin:1.5em 0 .2em;break-after:avoid}\n"
    ".path{color:#555;margin:0;break-after:avoid}\n"
    ".step{display:flex;flex-wrap:wrap;gap:1em;margin:.8em 0;break-inside:avoid}\n"
    ".step>div{flex:1 1 16em}\n"
    ".step>svg{width:22em;max-width:100%;height:auto}\n"
    "p{margin:.2em 0}\n"
    "small{color:#555}\n"
    ".note{border-left:3px solid #c9a25e;padding-left:.6em}\n"
    "@media print{body{font-size:10pt}a{color:inherit}}\n";

typedef struct {
    Buffer *out;
    const RootedLines *rooted;
    Game game;    // up to the move being written
    Buffer label; // of the section being written, such as "2.1"
    int diagrams;
} Handout;

static void add_note(Handout *page, const char *note) {
    buffer_add_text(page->out, "<p class='note'>");
    Buffer line = {0};
    while (*note) {
        size_t length = strcspn(note, "\n");
        buffer_clear(&line);
        buffer_add(&line, note, length);
        markup_add_escaped(page->out, buffer_text(&line));
        note += length + (note[length] == '\n');
        buffer_add_text(page->out, *note ? "<br>" : "");
    }
    buffer_destroy(&line);
    buffer_add_text(page->out, "</p>\n");
}

static void add_move(Handout *page, int index) {
    const LineMove *item = &page->rooted->lines->moves[index];
    buffer_printf(page->out, "<p id='m%d'>%s <b>", index, wording_side(item->before.side));
    line_text_add_move(page->out, page->rooted, index);
    buffer_add_text(page->out, "</b> <small>");
    line_text_add_facts(page->out, page->rooted, index);
    buffer_add_text(page->out, "</small></p>\n");
    if (item->move.note)
        add_note(page, item->move.note);
    if (item->transposes == NO_LINE_MOVE)
        return;
    buffer_printf(page->out, "<p>%s<a href='#m%d'>", tr("Goes on as after "), item->transposes);
    line_text_add_path(page->out, page->rooted, item->transposes);
    buffer_add_text(page->out, "</a></p>\n");
}

static void add_to_label(Buffer *label, int number) {
    buffer_printf(label, "%s%d", label->length ? "." : "", number);
}

// Links to the sections of the moves at a fork.
static void add_choices(Handout *page, int first, int end) {
    size_t length = page->label.length;
    buffer_printf(page->out, "<p>%s</p>\n<ul>\n", tr("Continuations:"));
    for (int i = first, number = 1; i < end; i = page->rooted->lines->moves[i].end, number++) {
        add_to_label(&page->label, number);
        buffer_printf(page->out, "<li><a href='#s%d'>%s %s</a>%s", i, tr("Line"),
                      buffer_text(&page->label), tr(": "));
        line_text_add_move(page->out, page->rooted, i);
        buffer_add_text(page->out, "</li>\n");
        buffer_truncate(&page->label, length);
    }
    buffer_add_text(page->out, "</ul>\n");
}

// Ends a run of moves with a diagram of the position.
static bool end_step(Handout *page, Error *error) {
    if (++page->diagrams > MAX_HANDOUT_DIAGRAMS)
        return error_set(error,
                         "the page would have more than %d diagrams; print a part of the book, "
                         "with --moves, --depth or --min-games",
                         MAX_HANDOUT_DIAGRAMS);
    buffer_add_text(page->out, "</div>\n");
    diagram_add_game(page->out, &page->game);
    buffer_add_text(page->out, "</div>\n");
    return true;
}

static void add_game_so_far(Handout *page) {
    buffer_add_text(page->out, "<p class='path'>");
    for (int i = 0; i < page->game.ply_count; i++)
        buffer_printf(page->out, "%s ", move_text(&page->game.plies[i].move).text);
    buffer_add_text(page->out, "</p>\n");
}

// Writes the moves from `first` for as long as there is only one, and then each branch.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_LINE_PLIES
static bool add_section(Handout *page, int first, int end, Error *error) {
    static const char BEGIN_STEP[] = "<div class='step'><div>\n";
    const LineMove *moves = page->rooted->lines->moves;
    add_game_so_far(page);
    buffer_add_text(page->out, BEGIN_STEP);
    for (; first < end && moves[first].end == end; first++) {
        add_move(page, first);
        if (!game_play(&page->game, &moves[first].move.move, error))
            return false;
        if (!moves[first].move.note || first + 1 == end || moves[first + 1].end != end)
            continue;
        if (!end_step(page, error))
            return false;
        buffer_add_text(page->out, BEGIN_STEP);
    }
    if (first < end)
        add_choices(page, first, end);
    bool ok = end_step(page, error);
    size_t length = page->label.length;
    int plies = page->game.ply_count;
    for (int i = first, number = 1; ok && i < end; i = moves[i].end, number++) {
        add_to_label(&page->label, number);
        buffer_printf(page->out, "<h2 id='s%d'>%s %s</h2>\n", i, tr("Line"),
                      buffer_text(&page->label));
        ok = add_section(page, i, moves[i].end, error);
        buffer_truncate(&page->label, length);
        game_rewind(&page->game, plies);
    }
    return ok;
}

static void add_head(Handout *page, const char *title) {
    Buffer *out = page->out;
    buffer_printf(out,
                  "<!doctype html>\n<html lang='%s'>\n<head>\n<meta charset='utf-8'>\n"
                  "<meta name='viewport' content='width=device-width'>\n<title>",
                  language_current() == LANGUAGE_CHINESE ? "zh-CN" : "en");
    markup_add_escaped(out, title);
    buffer_printf(out, "</title>\n<style>\n%s</style>\n</head>\n<body>\n<h1>", STYLE_SHEET);
    markup_add_escaped(out, title);
    buffer_printf(out, "</h1>\n<p><small>%s</small></p>\n",
                  tr("Moves are numbered by ply. Figures are for the side that makes the move: + "
                     "won, = drawn, - lost."));
}

bool handout_add(Buffer *out, const RootedLines *rooted, const char *title, Error *error) {
    if (rooted->lines->count == 0)
        return error_set(error,
                         "the book has no moves in this position, so there is nothing to print");
    Handout page = {.out = out, .rooted = rooted};
    add_head(&page, title);
    bool ok = game_copy(&page.game, rooted->game, error) &&
              add_section(&page, 0, rooted->lines->count, error) &&
              buffer_check(&page.label, error);
    buffer_add_text(out, "</body>\n</html>\n");
    game_destroy(&page.game);
    buffer_destroy(&page.label);
    return ok && buffer_check(out, error);
}

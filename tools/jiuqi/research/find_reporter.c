// What `find` found, as text, CSV, JSON and a picture.
#include "base/text.h"
#include "jiuqi/book/book_text.h"
#include "jiuqi/cli/table.h"
#include "jiuqi/diagram.h"
#include "jiuqi/research/reporters.h"

enum { SHOWN_CONTINUATIONS = 12 }; // in the text and the picture, besides the moves elsewhere

static bool list_games(FindReport *report, MatchVisitor *print, FILE *out) {
    report->failed = !finder_visit(report->finder, report->limit, print, out, &report->failure);
    return !report->failed;
}

// ---- The picture and its words ----

// A shape that floats is shown with one point round it, and anything else on the whole board.
static void frame_picture(ShapePicture *picture, const GameFinder *finder) {
    const FindQuery *query = &finder->query;
    const ShapeForm *form = query->shape.forms;
    picture->is_whole_board = query->shape.at != NO_POINT;
    int size = query->target == TARGET_POSITION ? form->width : MAX_BOARD_SIZE;
    if (picture->is_whole_board && query->target == TARGET_SHAPE &&
        shape_form_fits(form, query->shown_at, finder->summary.largest_size))
        size = finder->summary.largest_size;
    int margin = picture->is_whole_board ? size : 1;
    int left = point_column(query->shown_at), top = point_row(query->shown_at);
    picture->low = point_at(int_max(0, left - margin), int_max(0, top - form->height + 1 - margin));
    picture->high = point_at(int_min(size - 1, left + form->width - 1 + margin),
                             int_min(size - 1, top + margin));
}

static ShapePicture picture_of(const GameFinder *finder) {
    const FindQuery *query = &finder->query;
    const ShapeForm *form = query->shape.forms;
    ShapePicture picture = {0};
    frame_picture(&picture, finder);
    // X is Black in a position, as on every board in a terminal.
    bool swaps = query->target == TARGET_POSITION && query->position.side == WHITE;
    for (int row = 0; row < form->height; row++) {
        for (int column = 0; column < form->width; column++) {
            char symbol = form->rows[row][column];
            if (swaps && symbol != SHAPE_EMPTY)
                symbol = symbol == SHAPE_HOLDER ? SHAPE_OTHER : SHAPE_HOLDER;
            picture.symbols[query->shown_at + point_at(column, -row)] = symbol;
        }
    }
    for (int i = 0; i < int_min(finder->summary.continuation_count, SHOWN_CONTINUATIONS); i++) {
        const Continuation *continuation = &finder->summary.continuations[i];
        if (continuation->letter)
            picture.letters[move_to(&continuation->move)] = continuation->letter;
    }
    return picture;
}

static void add_title(Buffer *out, const FindQuery *query) {
    if (query->target == TARGET_POSITION) {
        buffer_printf(out, tr("%s to move."), wording_side(query->position.side));
    } else if (*query->shape.name) {
        text_add_printable(out, query->shape.name);
    } else {
        shape_add_text(out, &query->shape);
    }
}

// The side whose results are given. In a position it may be either, if a player is asked for.
static const char *holder_name(const FindQuery *query) {
    if (query->target != TARGET_POSITION)
        return "X";
    if (query->player.length)
        return tr("the player");
    return wording_side(query->colour ? query->colour == FIND_WHITE ? WHITE : BLACK
                                      : query->position.side);
}

static void add_continuation_name(Buffer *out, const FindQuery *query,
                                  const Continuation *continuation) {
    buffer_printf(out, "%c ", continuation->letter ? continuation->letter : ' ');
    if (query->target != TARGET_POSITION)
        buffer_add_text(out, continuation->by_holder ? tr("by X") : tr("by O"));
    else if (query->player.length)
        buffer_add_text(out, continuation->by_holder ? tr("by the player") : tr("by the opponent"));
    if (continuation->move.kind == MOVE_NONE)
        buffer_add_text(out, tr(", elsewhere"));
    else if (query->shape.at != NO_POINT)
        buffer_printf(out, " %s", move_text(&continuation->move).text);
}

// Rows with tabs between their cells: the headings, all matches, and the continuations.
static void add_table(Buffer *rows, const GameFinder *finder) {
    const FindSummary *summary = &finder->summary;
    buffer_add_text(rows, tr("\tGames\tWon\tDrawn\tLost\tScore\tInterval"));
    buffer_printf(rows, "\n%s", tr("All matches"));
    table_add_tally(rows, &summary->matches, WHITE);
    for (int i = 0; i < summary->continuation_count; i++) {
        const Continuation *continuation = &summary->continuations[i];
        if (i >= SHOWN_CONTINUATIONS && continuation->move.kind != MOVE_NONE)
            continue;
        buffer_add_char(rows, '\n');
        add_continuation_name(rows, &finder->query, continuation);
        table_add_tally(rows, &continuation->tally, WHITE);
    }
}

static void add_totals(Buffer *out, const GameFinder *finder) {
    buffer_printf(out, tr("Found in %lld of %lld games."), (long long)finder->summary.matches.games,
                  (long long)finder->summary.games);
}

static void add_heading(Buffer *out, const GameFinder *finder) {
    buffer_printf(out, tr("The next move, with the results for %s and 95%% intervals"),
                  holder_name(&finder->query));
}

// ---- The forms ----

static bool print_game_line(const BookGame *game, const FindMatch *match, void *out, Error *error) {
    Buffer line = {0};
    game_text_add(&line, game);
    buffer_printf(&line, tr("; %s, after ply %d"), wording_side(match->side), match->ply);
    if (match->next.kind != MOVE_NONE)
        buffer_printf(&line, tr("; then %s"), move_text(&match->next).text);
    bool ok = buffer_check(&line, error);
    fprintf(out, "%s\n", buffer_text(&line));
    buffer_destroy(&line);
    return ok;
}

static void print_picture(FILE *out, const ShapePicture *picture) {
    int left = point_column(picture->low), right = point_column(picture->high);
    for (int row = point_row(picture->high); row >= point_row(picture->low); row--) {
        fprintf(out, picture->is_whole_board ? "%4d" : "   ", row + 1);
        for (Point point = point_at(left, row); point <= point_at(right, row); point++)
            fprintf(out, " %c",
                    picture->letters[point]   ? picture->letters[point]
                    : picture->symbols[point] ? picture->symbols[point]
                                              : '+');
        fputc('\n', out);
    }
    for (int column = left; picture->is_whole_board && column <= right; column++)
        fprintf(out, "%*c%s", column ? 2 : 6, 'a' + column, column == right ? "\n" : "");
}

static void print_text(FILE *out, void *results) {
    FindReport *report = results;
    const GameFinder *finder = report->finder;
    bool found = finder->summary.matches.games;
    if (!list_games(report, print_game_line, out))
        return;
    Buffer text = {0};
    add_title(&text, &finder->query);
    fprintf(out, "%s%s\n", found && report->limit ? "\n" : "", buffer_text(&text));
    ShapePicture picture = picture_of(finder);
    print_picture(out, &picture);
    buffer_clear(&text);
    add_totals(&text, finder);
    if (found) {
        buffer_add_text(&text, "\n\n");
        add_heading(&text, finder);
    }
    fprintf(out, "%s\n", buffer_text(&text));
    buffer_clear(&text);
    if (found)
        add_table(&text, finder);
    table_print(out, &text);
}

static bool print_game_row(const BookGame *game, const FindMatch *match, void *out, Error *error) {
    (void)error;
    csv_text(out, buffer_text(&game->details[DETAIL_SOURCE]));
    fprintf(out, ",%d", game->source_line);
    for (int detail = DETAIL_WHITE; detail <= DETAIL_DATE; detail++) {
        fputc(',', out);
        csv_text(out, buffer_text(&game->details[detail]));
    }
    fprintf(out, ",%s,%d,%s,%s" CSV_ROW_END, result_name(game->result), match->ply,
            colour_name(match->side),
            match->next.kind == MOVE_NONE ? "" : move_text(&match->next).text);
    return true;
}

static void print_csv(FILE *out, void *report) {
    csv_begin(out, "source,line,white,black,event,date,result,ply,side,next");
    list_games(report, print_game_row, out);
}

static bool print_game_object(const BookGame *game, const FindMatch *match, void *out,
                              Error *error) {
    bool ok = reporting_print_json(out, find_match_json(game, match));
    fputc('\n', out);
    return ok || error_out_of_memory(error);
}

static bool print_json(FILE *out, void *results) {
    FindReport *report = results;
    return list_games(report, print_game_object, out) &&
           reporting_print_json(out, find_summary_json(report->finder));
}

static void add_svg(Buffer *out, void *results) {
    const GameFinder *finder = ((const FindReport *)results)->finder;
    Buffer title = {0}, rows = {0};
    add_title(&title, &finder->query);
    add_totals(&rows, finder);
    if (finder->query.target != TARGET_POSITION)
        buffer_add_text(&rows, tr(" X is drawn black."));
    if (finder->summary.matches.games) {
        buffer_add_char(&rows, '\n');
        add_heading(&rows, finder);
        buffer_add_char(&rows, '\n');
        add_table(&rows, finder);
    }
    ShapePicture picture = picture_of(finder);
    out->failed |= title.failed || rows.failed;
    if (!out->failed)
        diagram_add_shape(out, &picture, title.data, rows.data);
    buffer_destroy(&title);
    buffer_destroy(&rows);
}

const ReportForms FIND_REPORTER = {print_text, print_csv, print_json, add_svg};

#include "jiuqi/book/book_text.h"

#include "base/numbers.h"
#include "base/text.h"
#include "book/rating.h"
#include "eval/score.h"
#include "jiuqi/cli/output.h"

#include <string.h>

void line_text_add_move(Buffer *out, const RootedLines *rooted, int index) {
    const LineMove *item = &rooted->lines->moves[index];
    buffer_printf(out, "%d. %s%s", rooted->game->ply_count + item->ply + 1,
                  move_text(&item->move.move).text, mark_text(item->move.mark));
}

void line_text_add_path(Buffer *out, const RootedLines *rooted, int index) {
    const LineMove *moves = rooted->lines->moves;
    for (int i = 0; i <= index; i = index < moves[i].end ? i + 1 : moves[i].end)
        if (index < moves[i].end)
            buffer_printf(out, "%s%s", move_text(&moves[i].move.move).text, i < index ? " " : "");
}

static void begin_fact(Buffer *out, size_t start) {
    if (out->length > start)
        buffer_add_text(out, tr("; "));
}

void line_text_add_facts(Buffer *out, const RootedLines *rooted, int index) {
    const LineMove *item = &rooted->lines->moves[index];
    const BookMove *move = &item->move;
    size_t start = out->length;
    Move images[SYMMETRY_COUNT];
    int image_count = move_mirror_images(&item->before, &move->move, images);
    for (int i = 0; i < image_count; i++)
        buffer_printf(out, "%s%s", i ? " " : tr("same as "), move_text(&images[i]).text);
    if (item->faced > 0) {
        begin_fact(out, start);
        buffer_printf(out, item->faced == 1 ? tr("faced in %d game") : tr("faced in %d games"),
                      item->faced);
    }
    if (move->games > 0) {
        begin_fact(out, start);
        buffer_printf(out, move->games == 1 ? tr("%d game") : tr("%d games"), move->games);
    }
    if (book_move_share(move) >= 0)
        buffer_printf(out, tr(", +%d =%d -%d, %.0f%%"), move->wins, move->draws, move->losses,
                      100 * book_move_share(move));
    if (move->depth > 0) {
        begin_fact(out, start);
        buffer_add_text(out, tr("engine "));
        SearchLine line = {.score = move->score,
                           .win_chance = score_win_chance(move->score, &item->before)};
        wording_add_score(out, &line);
    }
}

const char *game_text_result(Result result) {
    static const char *const RESULTS[] = {[RESULT_NONE] = N_("result unknown"),
                                          [RESULT_WHITE_WINS] = N_("White won"),
                                          [RESULT_BLACK_WINS] = N_("Black won"),
                                          [RESULT_DRAW] = N_("drawn")};
    return tr(RESULTS[result]);
}

static void add_detail(Buffer *out, const Buffer *detail, const char *after) {
    text_add_printable(out, detail->length ? detail->data : "?");
    buffer_add_text(out, after);
}

void game_text_add(Buffer *out, const BookGame *game) {
    const char *comma = tr(", ");
    const Buffer *details = game->details;
    size_t start = out->length;
    if (details[DETAIL_SOURCE].length) {
        add_detail(out, &details[DETAIL_SOURCE], ":");
        buffer_printf(out, "%d: ", game->source_line);
    }
    if (details[DETAIL_WHITE].length || details[DETAIL_BLACK].length) {
        add_detail(out, &details[DETAIL_WHITE], tr(" - "));
        add_detail(out, &details[DETAIL_BLACK], comma);
    }
    for (int i = DETAIL_EVENT; i <= DETAIL_DATE; i++)
        if (details[i].length)
            add_detail(out, &details[i], comma);
    if (out->length == start) { // it has only its moves to be known by
        Buffer moves = {0};
        book_game_add_moves_text(game, &moves);
        buffer_printf(out, "%s%s", text_excerpt(buffer_text(&moves)).text, comma);
        buffer_destroy(&moves);
    }
    buffer_add_text(out, game_text_result(game->result));
}

static void add_figures(Buffer *row, const BookMove *move) {
    buffer_printf(row, " %7d %6d %6d %6d", move->games, move->wins, move->draws, move->losses);
    if (book_move_share(move) >= 0)
        buffer_printf(row, " %5.0f%%", 100 * book_move_share(move));
    else
        buffer_printf(row, " %6s", "-");
    if (move->depth > 0)
        buffer_printf(row, " %+6d %5d", move->score, move->depth);
    else
        buffer_printf(row, " %6s %5s", "-", "-");
}

void move_table_print(FILE *stream, const BookEntry *entry) {
    if (entry->count == 0)
        return;
    int width = (int)strlen("move");
    for (int i = 0; i < entry->count; i++)
        width = int_max(width, (int)strlen(move_text(&entry->moves[i].move).text));
    fprintf(stream,
            tr("%s  move%*s mark   games    won  drawn   lost points  score depth  note%s\n"),
            cli_style(stream, STYLE_BOLD), width - (int)strlen("move"), "",
            cli_style(stream, STYLE_PLAIN));
    Buffer row = {0};
    for (int i = 0; i < entry->count; i++) {
        const BookMove *move = &entry->moves[i];
        buffer_clear(&row);
        buffer_printf(&row, "%c %-*s %-4s", move->ground == GROUND_NONE ? ' ' : '*', width,
                      move_text(&move->move).text, mark_text(move->mark));
        add_figures(&row, move);
        if (move->note) {
            buffer_add_text(&row, "  ");
            text_add_printable(&row, move->note);
        }
        fprintf(stream, "%s\n", buffer_text(&row));
    }
    buffer_destroy(&row);
    if (entry->moves[0].ground != GROUND_NONE)
        fprintf(stream, tr("%s* may be played without a search%s\n"), cli_style(stream, STYLE_DIM),
                cli_style(stream, STYLE_PLAIN));
}

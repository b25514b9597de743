#include "jiuqi/book/move_table.h"

#include "base/numbers.h"
#include "base/text.h"
#include "book/rating.h"
#include "jiuqi/cli/output.h"

#include <string.h>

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

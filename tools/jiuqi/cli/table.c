#include "jiuqi/cli/table.h"

#include "base/language.h"
#include "base/numbers.h"
#include "base/text.h"

#include <string.h>

enum { MAX_TABLE_COLUMNS = 128, COLUMN_GAP = 2 };

void table_print(FILE *out, Buffer *rows) {
    int widths[MAX_TABLE_COLUMNS] = {0};
    for (int printing = false; printing <= true; printing++) {
        int column = 0;
        for (char *cell = rows->data; cell && *cell;) {
            char *end = cell + strcspn(cell, "\t\n"), separator = *end;
            *end = '\0';
            widths[column] = int_max(widths[column], text_width(cell));
            int padding = widths[column] - text_width(cell);
            if (printing && column)
                fprintf(out, "%*s%s", COLUMN_GAP + padding, "", cell);
            else if (printing)
                fprintf(out, "%*s%s%*s", COLUMN_GAP, "", cell, padding, "");
            if (printing && separator != '\t')
                fputc('\n', out);
            *end = separator;
            column = separator == '\t' ? int_min(column + 1, MAX_TABLE_COLUMNS - 1) : 0;
            cell = separator ? end + 1 : end;
        }
    }
    buffer_destroy(rows);
}

void table_add_estimate(Buffer *rows, ScoreEstimate estimate) {
    buffer_printf(rows, "\t%.1f%%\t", 100 * estimate.score);
    buffer_printf(rows, tr("%.1f to %.1f"), 100 * estimate.low, 100 * estimate.high);
}

void table_add_tally(Buffer *rows, const ResultTally *tally, Colour side) {
    buffer_printf(rows, "\t%lld\t%lld\t%lld\t%lld", (long long)tally->games,
                  (long long)tally_wins(tally, side), (long long)tally->by_result[RESULT_DRAW],
                  (long long)tally_wins(tally, colour_other(side)));
    if (tally_known(tally))
        table_add_estimate(rows, tally_score(tally, side));
    else
        buffer_add_text(rows, "\t-\t-");
}

void csv_begin(FILE *out, const char *headings) {
    fprintf(out, BYTE_ORDER_MARK "%s" CSV_ROW_END, headings);
}

// Spreadsheets look past spaces, and take the full-width signs too.
static bool looks_like_formula(const char *text) {
    uint32_t first;
    do
        first = text_next_character(&text);
    while (first && (text_is_space(first) || text_is_invisible(first)));
    first = text_fold_character(first);
    return first == '=' || first == '+' || first == '-' || first == '@';
}

void csv_text(FILE *out, const char *text) {
    Buffer line = {0};
    text_add_printable(&line, text);
    const char *rest = buffer_text(&line);
    const char *quote = strpbrk(rest, "\",;") ? "\"" : "";
    fprintf(out, "%s%s", quote, looks_like_formula(rest) ? "'" : "");
    for (; *rest; rest++) {
        if (*rest == '"')
            fputc('"', out);
        fputc(*rest, out);
    }
    fputs(quote, out);
    buffer_destroy(&line);
}

void csv_estimate(FILE *out, ScoreEstimate estimate) {
    fprintf(out, ",%.4f,%.4f,%.4f", estimate.score, estimate.low, estimate.high);
}

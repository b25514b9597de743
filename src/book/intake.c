#include "book/intake.h"

#include "base/text.h"
#include "rules/legality.h"

typedef struct {
    BookWriter *writer;
    int plies[2];
} Annotator;

static int plies_for(const IntakeFilter *filter, const Record *record, Colour colour) {
    if (filter->colour == colour_other(colour))
        return 0;
    bool named = !filter->player ||
                 text_equal_any_case(record_tag(record, colour_name(colour)), filter->player);
    return named ? filter->plies : 0;
}

bool intake_wants(const IntakeFilter *filter, const Record *record) {
    return record->main.count > 0 &&
           (plies_for(filter, record, WHITE) > 0 || plies_for(filter, record, BLACK) > 0);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_VARIATION_DEPTH
static bool annotate_line(const Annotator *annotator, const RecordLine *line, Position position,
                          int ply, bool is_variation, Error *error) {
    for (int i = 0; i < line->count; i++, ply++) {
        if (ply >= annotator->plies[WHITE] && ply >= annotator->plies[BLACK])
            break;
        const RecordMove *written = &line->moves[i];
        BookMove move = {.move = written->move,
                         .mark = written->mark,
                         .note = written->note,
                         .in_variation = is_variation};
        if (ply < annotator->plies[position.side] &&
            !book_writer_annotate(annotator->writer, &position, &move, error))
            return false;
        for (int v = 0; v < written->variation_count; v++)
            if (!annotate_line(annotator, &written->variations[v], position, ply, true, error))
                return false;
        if (!position_play(&position, &written->move, error))
            return false;
    }
    return true;
}

bool intake_add(BookWriter *writer, const IntakeFilter *filter, const Record *record,
                Error *error) {
    Annotator annotator = {writer,
                           {plies_for(filter, record, WHITE), plies_for(filter, record, BLACK)}};
    Opening opening;
    if (!opening_from_record(&opening, record, annotator.plies, error))
        return false;
    bool ok = book_writer_add_game(writer, &opening, error) &&
              annotate_line(&annotator, &record->main, record->start, 0, false, error);
    opening_destroy(&opening);
    return ok;
}

#include "book/build/import.h"

#include "base/numbers.h"
#include "base/text.h"
#include "book/build/digest.h"
#include "rules/legality.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    BookWriter *writer;
    const ImportFilter *filter;
    int plies[2];
    const char *source;
    int source_line;
} Annotator;

// How many first plies of the record count for this colour; 0 if the filter leaves it out.
static int plies_for(const ImportFilter *filter, const Record *record, Colour colour) {
    if (filter->colour == colour_other(colour))
        return 0;
    bool named = !filter->player ||
                 text_equal_any_case(record_tag(record, colour_name(colour)), filter->player);
    return named ? filter->plies : 0;
}

bool import_wants(const ImportFilter *filter, const Record *record) {
    return record->main.count > 0 &&
           (plies_for(filter, record, WHITE) > 0 || plies_for(filter, record, BLACK) > 0);
}

// Adds a move's mark, note and part in a variation or the repertoire, with where they were written.
static bool annotate_move(const Annotator *annotator, const Position *position,
                          const RecordMove *written, int ply, bool is_variation, Error *error) {
    BookMove move = {.move = written->move,
                     .mark = written->mark,
                     .notes.by_view[SYMMETRY_IDENTITY] = written->note,
                     .in_variation = is_variation};
    bool taken = ply < annotator->plies[position->side];
    if (!annotator->filter->repertoire && !taken)
        return true;
    if (annotator->filter->repertoire && taken) {
        move.repertoire = is_variation ? REPERTOIRE_VARIATION : REPERTOIRE_MAIN;
    } else if (!taken) { // the other side's move leads on to ours, but is not to be played
        move.in_variation = true;
        if (move.mark == MARK_GOOD || move.mark == MARK_BRILLIANT)
            move.mark = MARK_NONE;
    }
    Buffer origin = {0};
    if (move.mark != MARK_NONE || written->note || annotator->filter->repertoire)
        buffer_printf(&origin, tr("%s:%d: ply %d, '%s'"),
                      *annotator->source ? annotator->source : "-", annotator->source_line, ply + 1,
                      move_text(&move.move).text);
    move.origin = origin.data;
    bool ok = buffer_check(&origin, error) &&
              book_writer_annotate(annotator->writer, position, &move, error);
    buffer_destroy(&origin);
    return ok;
}

// Does so for a line and its variations, as far as the filter takes plies.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_VARIATION_DEPTH
static bool annotate_line(const Annotator *annotator, const RecordLine *line, Position position,
                          int ply, bool is_variation, Error *error) {
    for (int i = 0; i < line->count; i++, ply++) {
        if (ply >= annotator->plies[WHITE] && ply >= annotator->plies[BLACK])
            break;
        const RecordMove *written = &line->moves[i];
        if (!annotate_move(annotator, &position, written, ply, is_variation, error))
            return false;
        for (int v = 0; v < written->variation_count; v++)
            if (!annotate_line(annotator, &written->variations[v], position, ply, true, error))
                return false;
        if (!position_play(&position, &written->move, error))
            return false;
    }
    return true;
}

// A path as text that is safe to show and the same on every system. Standard input has none.
static void add_source(Buffer *source, const char *path) {
    if (strcmp(path, "-") != 0)
        text_add_printable(source, path + source_private_length(path));
    for (size_t i = 0; i < source->length; i++)
        if (source->data[i] == '\\')
            source->data[i] = '/';
}

bool import_add(BookWriter *writer, const ImportFilter *filter, const Record *record,
                const char *path, Error *error) {
    Buffer source = {0};
    add_source(&source, path);
    Annotator annotator = {writer,
                           filter,
                           {plies_for(filter, record, WHITE), plies_for(filter, record, BLACK)},
                           buffer_text(&source),
                           record->line_number};
    BookGame game;
    bool ok = buffer_check(&source, error) &&
              book_game_from_record(&game, record, annotator.source, annotator.plies, error);
    if (ok) {
        ok = (digest_set(&game) || error_out_of_memory(error)) &&
             book_writer_add_game(writer, &game, error) &&
             annotate_line(&annotator, &record->main, record->start, 0, false, error);
        book_game_destroy(&game);
    }
    buffer_destroy(&source);
    return ok;
}

// The annotated moves that lie beyond the limit on plies.
typedef struct {
    bool wanted[2]; // by colour
    int limit;
    int count;
    const RecordMove *first;
    int first_ply, last_ply;
} LateAnnotations;

static void note_late(LateAnnotations *late, const RecordMove *move, int ply) {
    if (late->count++ == 0) {
        late->first = move;
        late->first_ply = ply;
    }
    late->last_ply = int_max(late->last_ply, ply);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_VARIATION_DEPTH
static void find_late(LateAnnotations *late, const Record *record, const RecordLine *line,
                      int ply) {
    for (int i = 0; i < line->count; i++, ply++) {
        const RecordMove *move = &line->moves[i];
        bool annotated = move->mark != MARK_NONE || move->note || line != &record->main;
        if (annotated && ply >= late->limit && late->wanted[record_mover(record, ply)])
            note_late(late, move, ply);
        for (int v = 0; v < move->variation_count; v++)
            find_late(late, record, &move->variations[v], ply);
    }
}

static const char *annotation_name(const RecordMove *move) {
    if (move->mark != MARK_NONE)
        return tr("mark");
    return move->note ? tr("note") : tr("variation");
}

bool import_takes_annotations(const ImportFilter *filter, const Record *record, const char *path,
                              Error *warning) {
    LateAnnotations late = {
        .wanted = {plies_for(filter, record, WHITE) > 0, plies_for(filter, record, BLACK) > 0},
        .limit = filter->plies};
    find_late(&late, record, &record->main, 0);
    if (late.count == 0)
        return true;
    char others[64] = "";
    if (late.count > 1)
        (void)snprintf(others, sizeof others, tr(", with %d more"), late.count - 1);
    return error_set(warning,
                     "%s:%d: ply %d, '%s%s': the %s lies beyond --ply %d and is left out%s; "
                     "--ply %d would take %s",
                     path, record->line_number, late.first_ply + 1,
                     move_text(&late.first->move).text, mark_text(late.first->mark),
                     annotation_name(late.first), filter->plies, others, late.last_ply + 1,
                     late.count > 1 ? tr("them all") : tr("it"));
}

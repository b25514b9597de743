#include "jiuqi/book/change_report.h"

#include "base/text.h"
#include "jiuqi/book/book_text.h"
#include "jiuqi/cli/output.h"
#include "rules/fen.h"

#include <string.h>

enum { MOST_LISTED = 20 }; // of each kind; the rest are only counted

// Where the move was written, or else the move and its position.
static void add_origin(Buffer *out, const Position *position, const BookMove *move) {
    if (move->origin)
        text_add_printable(out, move->origin);
    else
        buffer_printf(out, "'%s' @ %s", move_text(&move->move).text, fen_text(position).text);
}

static bool check_not_strict(const ChangeReport *report, Error *error) {
    return !report->strict ||
           error_set(error, "nothing was written, because of --strict and the warning above");
}

static bool warn_of_mark(const Position *position, const BookMove *earlier, const BookMove *later,
                         void *context, Error *error) {
    Buffer text = {0};
    add_origin(&text, position, later);
    buffer_printf(&text, tr(": the mark %s conflicts with the %s "), mark_text(later->mark),
                  mark_text(earlier->mark));
    if (earlier->origin)
        buffer_printf(&text, tr("from %s"), earlier->origin);
    else
        buffer_add_text(&text, tr("from a book or export that does not say where it was written"));
    cli_warn("%s; the more cautious stands (after a correction, use book build --sync)",
             buffer_text(&text));
    buffer_destroy(&text);
    return check_not_strict(context, error);
}

static bool warn_of_result(const BookGame *earlier, const BookGame *later, void *context,
                           Error *error) {
    Buffer standing = {0}, other = {0};
    game_text_add(&standing, earlier);
    game_text_add(&other, later);
    cli_warn("%s; but the same game has another result, which stands: %s (after a correction, use "
             "book build --sync)",
             buffer_text(&other), buffer_text(&standing));
    buffer_destroy(&standing);
    buffer_destroy(&other);
    return check_not_strict(context, error);
}

static ChangeKind kind_of(bool before, bool after) {
    if (before && after)
        return CHANGE_ALTERED;
    return after ? CHANGE_ADDED : CHANGE_REMOVED;
}

// Counts a change, and begins its line if it is to be listed.
static Buffer *begin_line(ChangeReport *report, ChangeSubject subject, ChangeKind kind) {
    if (++report->counts[subject][kind] > MOST_LISTED)
        return NULL;
    buffer_printf(&report->lists[subject], "  %c ", "+~-"[kind]);
    return &report->lists[subject];
}

static void report_game(const BookGame *before, const BookGame *after, void *context) {
    ChangeReport *report = context;
    if (!after)
        sync_guard_note_loss(&report->guard, buffer_text(&before->details[DETAIL_SOURCE]), true);
    else if (before)
        sync_guard_note_game(&report->guard, before, after);
    Buffer *line = begin_line(report, SUBJECT_GAMES, kind_of(before, after));
    if (!line)
        return;
    game_text_add(line, after ? after : before);
    if (before && after && before->result != after->result)
        buffer_printf(line, tr(" (was: %s)"), game_text_result(before->result));
    buffer_add_char(line, '\n');
}

// Lists a mark or note if it has changed.
static void report_text(ChangeReport *report, ChangeSubject subject, const Position *position,
                        const BookMove *move, const char *before, const char *after) {
    Buffer *line =
        strcmp(before, after) != 0 ? begin_line(report, subject, kind_of(*before, *after)) : NULL;
    if (!line)
        return;
    add_origin(line, position, move);
    buffer_printf(line, ": %s%s%s\n", text_excerpt(before).text, *before && *after ? " -> " : "",
                  text_excerpt(after).text);
}

static bool loses_anything(const BookMove *before, const BookMove *after) {
    return (before->mark != MARK_NONE && after->mark == MARK_NONE) ||
           (notes_any(&before->notes) && !notes_any(&after->notes)) ||
           ((before->in_variation || before->repertoire) && !after->in_variation &&
            !after->repertoire);
}

// Reports what differs. Notes are compared as written, since one that only gains its view has not
// changed.
static void report_move(const Position *position, const BookMove *before, const BookMove *after,
                        void *context) {
    ChangeReport *report = context;
    const BookMove *written = after->origin || !before->origin ? after : before;
    report_text(report, SUBJECT_MARKS, position, written, mark_text(before->mark),
                mark_text(after->mark));
    Buffer earlier = {0}, later = {0};
    notes_add_plain(&earlier, &before->notes);
    notes_add_plain(&later, &after->notes);
    report_text(report, SUBJECT_NOTES, position, written, buffer_text(&earlier),
                buffer_text(&later));
    buffer_destroy(&earlier);
    buffer_destroy(&later);
    if (loses_anything(before, after))
        sync_guard_note_loss(&report->guard, before->origin, false);
    sync_guard_note_move(&report->guard, before, after);
    if (before->in_variation != after->in_variation || before->repertoire != after->repertoire)
        report->counts[SUBJECT_LINES][kind_of(before->in_variation || before->repertoire,
                                              after->in_variation || after->repertoire)]++;
}

static bool approve(void *context, Error *error) {
    const ChangeReport *report = context;
    return sync_guard_check(&report->guard, error);
}

ChangeListener change_report_listener(ChangeReport *report) {
    return (ChangeListener){warn_of_mark, warn_of_result, report_game,
                            report_move,  approve,        report};
}

void change_report_print(const ChangeReport *report) {
    const char *const subjects[] = {tr("Games"), tr("Marks"), tr("Notes"),
                                    tr("Moves of variations and the repertoire")};
    bool changed = false;
    for (int subject = 0; subject < SUBJECT_COUNT; subject++) {
        const int64_t *counts = report->counts[subject];
        long long added = counts[CHANGE_ADDED], altered = counts[CHANGE_ALTERED],
                  removed = counts[CHANGE_REMOVED];
        if (added + altered + removed == 0)
            continue;
        changed = true;
        printf(tr("%s: %lld added, %lld changed, %lld removed\n%s"), subjects[subject], added,
               altered, removed, buffer_text(&report->lists[subject]));
        if (subject != SUBJECT_LINES &&
            (added > MOST_LISTED || altered > MOST_LISTED || removed > MOST_LISTED))
            printf(tr("  (the first %d of each kind)\n"), MOST_LISTED);
    }
    if (!changed)
        puts(tr("No game, mark, note or line has changed."));
}

void change_report_destroy(ChangeReport *report) {
    sync_guard_destroy(&report->guard);
    for (int subject = 0; subject < SUBJECT_COUNT; subject++)
        buffer_destroy(&report->lists[subject]);
}

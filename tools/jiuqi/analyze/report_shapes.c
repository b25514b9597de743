// Patterns, their race, and shapes as text.
#include "base/numbers.h"
#include "base/text.h"
#include "jiuqi/analyze/analyzer.h"
#include "os/terminal.h"

enum { LABEL_COLUMNS = 18 };

// A label and then items, wrapped. It prints nothing without items.
typedef struct {
    const char *label;
    int column;
    Buffer item;
} ShapeRow;

// Prints `item`, after the label or a comma, and empties it.
static void row_flush_item(ShapeRow *row) {
    int width = text_width(buffer_text(&row->item));
    if (!row->column) {
        printf("    %s%*s", row->label, int_max(1, LABEL_COLUMNS - 4 - text_width(row->label)), "");
        row->column = LABEL_COLUMNS;
    } else if (row->column + width + 3 >= terminal_columns(stdout)) {
        printf(",\n%*s", LABEL_COLUMNS, "");
        row->column = LABEL_COLUMNS;
    } else {
        row->column += printf(", ");
    }
    fputs(buffer_text(&row->item), stdout);
    row->column += width;
    buffer_clear(&row->item);
}

// Returns whether there was an item.
static bool row_end(ShapeRow *row) {
    if (row->column)
        putchar('\n');
    buffer_destroy(&row->item);
    return row->column > 0;
}

static void add_points(Buffer *out, const Bitboard *set, const char *joint) {
    Point points[POINT_LIMIT];
    for (int i = 0, count = points_in_text_order(set, points); i < count; i++)
        buffer_printf(out, "%s%s", i ? joint : "", point_text(points[i]).text);
}

static void add_needs(Buffer *out, const Bitboard *needs) {
    buffer_add_text(out, tr(" needs "));
    add_points(out, needs, " ");
}

static void add_pattern(Buffer *out, int id, const PatternStatus *status) {
    buffer_printf(out, "#%d %s", id, move_text(&status->move).text);
    if (status->state == PATTERN_COMPLETE) {
        buffer_add_text(out, tr(" with "));
        add_points(out, &status->stones, " ");
    } else if (bitboard_any(status->needs)) {
        add_needs(out, &status->needs);
    }
    if (status->awaits_opponent)
        buffer_printf(out, " [%s]", point_text(status->jumped).text);
}

// Prints a side's patterns in this state, the nearest to complete first, and returns how many there
// are.
static int print_pattern_row(const Analysis *analysis, Colour side, PatternState state,
                             bool *awaits_opponent) {
    const PatternSet *patterns = race_patterns(analysis->race);
    ShapeRow row = {state == PATTERN_COMPLETE ? tr("complete") : tr("alive"), 0, {0}};
    int count = 0;
    for (int missing = 0; missing <= MAX_REGION_POINTS; missing++) {
        for (int i = 0; i < patterns->count; i++) {
            PatternStatus status = pattern_status(&patterns->items[i], &analysis->position, side);
            if (status.state != state || bitboard_count(status.needs) != missing)
                continue;
            add_pattern(&row.item, pattern_id(patterns, i), &status);
            row_flush_item(&row);
            *awaits_opponent |= status.awaits_opponent;
            count++;
        }
    }
    row_end(&row);
    return count;
}

static const char *race_result(const Analysis *analysis) {
    int for_black = analysis->verdict.value * (analysis->position.side == BLACK ? 1 : -1);
    if (for_black == RACE_WORTH_BLACK)
        return tr("only Black gets a pattern");
    if (for_black == -RACE_WORTH_WHITE)
        return tr("only White gets a pattern");
    return for_black ? tr("both sides get a pattern") : tr("neither side gets a pattern");
}

static void print_race(const Analysis *analysis) {
    const RaceVerdict *verdict = &analysis->verdict;
    const char *side = wording_side(analysis->position.side);
    report_heading(tr("Race"));
    printf(tr("  With best play %s (value %d for %s).\n"), race_result(analysis), verdict->value,
           side);
    if (verdict->advice == RACE_FREE) {
        printf(tr("  Free: %s loses nothing here by placing elsewhere.\n"), side);
        return;
    }
    printf(verdict->advice == RACE_FINISH
               ? tr("  Finish: %s completes a pattern on any of")
               : tr("  Urgent: %s loses ground unless it places on one of"),
           side);
    for (int i = 0; i < verdict->placement_count; i++)
        printf("%s%s", i ? " " : "\n    ", point_text(verdict->placements[i]).text);
    putchar('\n');
}

static bool any_pattern_stands(const Analysis *analysis) {
    const PatternSet *patterns = race_patterns(analysis->race);
    for (Colour side = WHITE; side <= BLACK; side++)
        for (int i = 0; i < patterns->count; i++)
            if (pattern_status(&patterns->items[i], &analysis->position, side).state !=
                PATTERN_DEAD)
                return true;
    return false;
}

void report_print_patterns(const Analysis *analysis) {
    bool layout = analysis->position.phase == PHASE_LAYOUT, awaits_opponent = false;
    if (!layout && !any_pattern_stands(analysis))
        return;
    report_heading(tr("Patterns: a square on a centre point with the first battle move"));
    for (Colour side = WHITE; side <= BLACK; side++) {
        printf("  %s\n", wording_side(side));
        int dead = race_patterns(analysis->race)->count;
        dead -= print_pattern_row(analysis, side, PATTERN_COMPLETE, &awaits_opponent);
        dead -= print_pattern_row(analysis, side, PATTERN_ALIVE, &awaits_opponent);
        ShapeRow row = {tr("dead"), 0, {0}};
        buffer_printf(&row.item, tr("%d of %d"), dead, race_patterns(analysis->race)->count);
        row_flush_item(&row);
        row_end(&row);
    }
    if (awaits_opponent)
        puts(tr("  [ ] is a point that the other side must take, to be jumped."));
    if (layout)
        print_race(analysis);
}

// A square is named by two opposite corners, and the others by their gates.
static void add_shape(Buffer *out, const Shape *shape) {
    if (shape->kind == SHAPE_SQUARE) {
        Point corner = bitboard_first(shape->stones | shape->needs);
        buffer_printf(out, "%s:%s", point_text(corner).text,
                      point_text(corner + point_at(1, 1)).text);
    } else {
        add_points(out, &shape->gates, "-");
    }
    if (bitboard_any(shape->needs))
        add_needs(out, &shape->needs);
}

static bool print_shape_rows(const ShapeList *shapes, Colour side) {
    static const char *const NAMES[] = {N_("squares"), N_("single gates"), N_("double gates"),
                                        N_("dalians")};
    bool any = false;
    for (ShapeKind kind = SHAPE_SQUARE; kind <= SHAPE_DALIAN; kind++) {
        ShapeRow row = {tr(NAMES[kind]), 0, {0}};
        for (const Shape *shape = shapes->items; shape < shapes->items + shapes->count; shape++) {
            if (shape->side == side && shape->kind == kind) {
                add_shape(&row.item, shape);
                row_flush_item(&row);
            }
        }
        any |= row_end(&row);
    }
    return any;
}

void report_print_shapes(const Analysis *analysis) {
    report_heading(tr("Shapes, made or one stone short"));
    for (Colour side = WHITE; side <= BLACK; side++) {
        printf("  %s\n", wording_side(side));
        if (!analysis->shapes.count || !print_shape_rows(&analysis->shapes, side))
            puts(tr("    none"));
    }
}

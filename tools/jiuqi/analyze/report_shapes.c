// Patterns, their race, and shapes as text.
#include "base/numbers.h"
#include "base/text.h"
#include "jiuqi/analyze/inquiry.h"
#include "os/terminal.h"

enum { LABEL_COLUMNS = 18 };

// A label and then items, wrapped. It prints nothing without items.
typedef struct {
    const char *label;
    int column;
    Buffer item;
} ShapeRow;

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

static void add_needs(Buffer *out, const Inquiry *inquiry, const Bitboard *needs) {
    buffer_add_text(out, SAY(" needs ", " 缺 "));
    add_points(out, needs, " ");
}

static void add_pattern(Buffer *out, const Inquiry *inquiry, const PatternStatus *status) {
    buffer_add_text(out, move_text(&status->move).text);
    if (status->state == PATTERN_COMPLETE) {
        buffer_add_text(out, SAY(" with ", " 用 "));
        add_points(out, &status->stones, " ");
    } else if (bitboard_any(status->needs)) {
        add_needs(out, inquiry, &status->needs);
    }
    if (status->awaits_opponent)
        buffer_printf(out, " [%s]", point_text(status->jumped).text);
}

// Those nearest to complete come first.
static int print_pattern_row(const Inquiry *inquiry, const Analysis *analysis, Colour side,
                             PatternState state, bool *awaits_opponent) {
    const PatternSet *patterns = race_patterns(analysis->race);
    ShapeRow row = {
        state == PATTERN_COMPLETE ? SAY("complete", "已成") : SAY("alive", "可成"), 0, {0}};
    int count = 0;
    for (int lacking = 0; lacking <= MAX_REGION_POINTS; lacking++) {
        for (int i = 0; i < patterns->count; i++) {
            PatternStatus status = pattern_status(&patterns->items[i], &analysis->position, side);
            if (status.state != state || bitboard_count(status.needs) != lacking)
                continue;
            add_pattern(&row.item, inquiry, &status);
            row_flush_item(&row);
            *awaits_opponent |= status.awaits_opponent;
            count++;
        }
    }
    row_end(&row);
    return count;
}

static const char *race_result(const Inquiry *inquiry, const Analysis *analysis) {
    int for_black = analysis->verdict.value * (analysis->position.side == BLACK ? 1 : -1);
    if (for_black == RACE_WORTH_BLACK)
        return SAY("only Black gets a pattern", "只有黑方能成型");
    if (for_black == -RACE_WORTH_WHITE)
        return SAY("only White gets a pattern", "只有白方能成型");
    return for_black ? SAY("both sides get a pattern", "双方都能成型")
                     : SAY("neither side gets a pattern", "双方都不能成型");
}

static void print_race(const Inquiry *inquiry, const Analysis *analysis) {
    const RaceVerdict *verdict = &analysis->verdict;
    const char *side = wording_side(inquiry->language, analysis->position.side);
    report_heading(SAY("Race", "棋型争夺"));
    printf(SAY("  With best play %s (value %d for %s).\n",
               "  双方都不出错时，%s（分值 %d，按%s计）。\n"),
           race_result(inquiry, analysis), verdict->value, side);
    if (verdict->advice == RACE_FREE) {
        printf(SAY("  Free: %s loses nothing here by placing elsewhere.\n",
                   "  不急：%s可以先下别处。\n"),
               side);
        return;
    }
    printf(
        verdict->advice == RACE_FINISH
            ? SAY("  Finish: %s completes a pattern on any of", "  成型：%s一手即可成型，可下在：")
            : SAY("  Urgent: %s loses ground unless it places on one of",
                  "  紧急：%s必须马上抢占其中一点："),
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

void report_print_patterns(const Inquiry *inquiry, const Analysis *analysis) {
    bool layout = analysis->position.phase == PHASE_LAYOUT, awaits_opponent = false;
    if (!layout && !any_pattern_stands(analysis))
        return;
    report_heading(SAY("Patterns: a square on a centre point with the first battle move",
                       "棋型：走子第一步就能在中心点成方"));
    for (Colour side = WHITE; side <= BLACK; side++) {
        printf("  %s\n", wording_side(inquiry->language, side));
        int dead = race_patterns(analysis->race)->count;
        dead -= print_pattern_row(inquiry, analysis, side, PATTERN_COMPLETE, &awaits_opponent);
        dead -= print_pattern_row(inquiry, analysis, side, PATTERN_ALIVE, &awaits_opponent);
        ShapeRow row = {SAY("dead", "已破"), 0, {0}};
        buffer_printf(&row.item, SAY("%d of %d", "%d 个（共 %d 个）"), dead,
                      race_patterns(analysis->race)->count);
        row_flush_item(&row);
        row_end(&row);
    }
    if (awaits_opponent)
        puts(SAY("  [ ] is a point that the other side must take, to be jumped.",
                 "  [ ] 内的点须由对方占据，才有子可跳。"));
    if (layout)
        print_race(inquiry, analysis);
}

// A square goes by two opposite corners, and the others by their gates.
static void add_shape(Buffer *out, const Inquiry *inquiry, const Shape *shape) {
    if (shape->kind == SHAPE_SQUARE) {
        Point corner = bitboard_first(shape->stones | shape->needs);
        buffer_printf(out, "%s:%s", point_text(corner).text,
                      point_text(corner + point_at(1, 1)).text);
    } else {
        add_points(out, &shape->gates, "-");
    }
    if (bitboard_any(shape->needs))
        add_needs(out, inquiry, &shape->needs);
}

static bool print_shape_rows(const Inquiry *inquiry, const ShapeList *shapes, Colour side) {
    static const char *const ENGLISH[] = {"squares", "single gates", "double gates", "dalians"};
    static const char *const CHINESE[] = {"成方", "单棋门", "双棋门", "褡裢"};
    bool any = false;
    for (ShapeKind kind = SHAPE_SQUARE; kind <= SHAPE_DALIAN; kind++) {
        ShapeRow row = {SAY(ENGLISH, CHINESE)[kind], 0, {0}};
        for (const Shape *shape = shapes->items; shape < shapes->items + shapes->count; shape++) {
            if (shape->side == side && shape->kind == kind) {
                add_shape(&row.item, inquiry, shape);
                row_flush_item(&row);
            }
        }
        any |= row_end(&row);
    }
    return any;
}

void report_print_shapes(const Inquiry *inquiry, const Analysis *analysis) {
    report_heading(SAY("Shapes, made or one stone short", "棋门与褡裢：已成的和只差一子的"));
    for (Colour side = WHITE; side <= BLACK; side++) {
        printf("  %s\n", wording_side(inquiry->language, side));
        if (!analysis->shapes.count || !print_shape_rows(inquiry, &analysis->shapes, side))
            puts(SAY("    none", "    无"));
    }
}

#include "notation/typed_move.h"

#include "base/ascii.h"
#include "base/text.h"
#include "notation/move_entry.h"

#include <string.h>

static const char DIGITS[] = "0123456789";
static const char *const JUMPED_WORDS[] = {"tc", "跳吃", NULL};
static const char *const REMOVAL_WORDS[] = {"fc",   "成方吃子", "成方吃", "成方",
                                            "方吃", "提子",     NULL};

typedef enum { PART_PATH, PART_JUMPED, PART_REMOVALS } TypedPart;

static bool take(const char **cursor, const char *word) {
    bool found = text_starts_any_case(*cursor, word);
    if (found)
        *cursor += strlen(word);
    return found;
}

static bool take_any(const char **cursor, const char *const *words) {
    while (*words && !take(cursor, *words))
        words++;
    return *words != NULL;
}

static void skip(const char **cursor, const char *characters) {
    *cursor += strspn(*cursor, characters);
}

// A point as the `stage` format has it: "B(H,8)", "O(H,8)" for a landing, or just "(H,8)". Its rows
// count from 1, whatever notation is in force. NO_POINT, with nothing taken, for other text.
static Point scan_stage_point(Symmetry view, int size, const char **cursor) {
    const char *end = *cursor;
    if (!take(&end, "(") && !take(&end, "w(") && !take(&end, "b(") && !take(&end, "o("))
        return NO_POINT;
    char plain[4] = {0};
    skip(&end, " ");
    if (!ascii_isalpha(*end))
        return NO_POINT;
    plain[0] = *end++;
    skip(&end, " ,");
    for (int i = 1; i <= 2 && ascii_isdigit(*end); i++)
        plain[i] = *end++;
    skip(&end, " ");
    const char *rest = plain;
    Point point = notation_scan_point((Notation){NOTATION_STANDARD, view}, size, &rest);
    const char *comma = strchr(*cursor, ',');
    if (point == NO_POINT || *rest || !comma || comma > end || !take(&end, ")"))
        return NO_POINT;
    *cursor = end;
    return point;
}

// "B9:", "黑9:", "25," or "25.". Without its colon, B9 is a point.
static void scan_label(TypedMove *typed, const char **cursor) {
    skip(cursor, " ");
    const char *end = *cursor;
    Colour side = NO_COLOUR;
    if (take(&end, "w") || take(&end, "白"))
        side = WHITE;
    else if (take(&end, "b") || take(&end, "黑"))
        side = BLACK;
    if (side != NO_COLOUR && *end == '(') {
        *cursor = end;
        *typed = (TypedMove){.style = NOTATION_ABA, .labelled = true, .side = side};
        return;
    }
    // On a board that is labelled 1 to E, a comma after the index must not shift every row.
    bool own_rows = typed->style == NOTATION_HEX;
    bool numbered = strspn(end, DIGITS) > 0;
    skip(&end, DIGITS);
    skip(&end, " ");
    if (side != NO_COLOUR && take(&end, ":"))
        *typed = (TypedMove){.style = NOTATION_ABA, .labelled = true, .side = side};
    else if (side == NO_COLOUR && numbered && take(&end, ","))
        *typed = (TypedMove){
            .style = own_rows ? NOTATION_HEX : NOTATION_AMDO, .labelled = true, .side = NO_COLOUR};
    else if (side != NO_COLOUR || !numbered || !(take(&end, ".") || take(&end, ":")))
        return;
    *cursor = end;
}

// Takes what opens the list of jumped stones or of removals.
static bool scan_heading(const TypedMove *typed, const char **cursor, TypedPart *part) {
    bool hex = notation_is_hex(typed->style); // where FC is a point
    if (take(cursor, "/") || (hex ? take(cursor, ",") : take_any(cursor, REMOVAL_WORDS)))
        *part = PART_REMOVALS;
    else if (!hex && take_any(cursor, JUMPED_WORDS))
        *part = PART_JUMPED;
    else
        return false;
    return true;
}

static bool add_point(TypedMove *typed, TypedPart part, Point point) {
    if (point == NO_POINT)
        return false;
    if (part == PART_PATH)
        return move_add_point(&typed->path, point);
    *(part == PART_JUMPED ? &typed->jumped : &typed->removals) |= bitboard_of(point);
    return true;
}

static bool scan_parts(TypedMove *typed, Symmetry view, int size, const char *cursor,
                       TypedPart part) {
    bool unfinished = false; // "c6xe6x" was sent too early, and must not pass for c6xe6
    while (*cursor) {
        if (scan_heading(typed, &cursor, &part))
            continue;
        bool crossed = part == PART_PATH && take(&cursor, "x");
        bool dashed = !crossed && (take(&cursor, "-") || take(&cursor, ">"));
        Point staged = crossed || dashed ? NO_POINT : scan_stage_point(view, size, &cursor);
        if (crossed || dashed) {
            typed->crossed |= crossed;
            typed->dashed |= dashed && part == PART_PATH;
            unfinished = true;
        } else if (staged == NO_POINT && strchr(" ,;.:()", *cursor)) {
            cursor++;
        } else {
            Notation notation = {typed->style, view};
            if (!add_point(typed, part,
                           staged != NO_POINT ? staged
                                              : notation_scan_point(notation, size, &cursor)))
                return false;
            unfinished = false;
        }
    }
    return !unfinished;
}

static bool scan(TypedMove *typed, Notation notation, int size, const char *text, TypedPart part) {
    *typed = (TypedMove){.style = notation.style, .side = NO_COLOUR};
    if (strlen(text) > MAX_ENTRY_BYTES)
        return false;
    Buffer folded = {0};
    text_add_folded(&folded, text);
    const char *cursor = buffer_text(&folded);
    if (part == PART_PATH)
        scan_label(typed, &cursor);
    bool ok = !folded.failed && scan_parts(typed, notation.view, size, cursor, part);
    buffer_destroy(&folded);
    return ok;
}

bool typed_move_scan(TypedMove *typed, Notation notation, int size, const char *text) {
    return scan(typed, notation, size, text, PART_PATH) && typed->path.path_length > 0;
}

bool typed_points_scan(Bitboard *points, Notation notation, int size, const char *text) {
    TypedMove typed;
    bool ok = scan(&typed, notation, size, text, PART_REMOVALS) && !bitboard_any(typed.jumped);
    *points = typed.removals;
    return ok && bitboard_any(*points);
}

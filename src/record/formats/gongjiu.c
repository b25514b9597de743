// The record of the program GongJiu, a kindred form of `amdo` that is only read: `0.h8;` is a
// placement, and `40.gC-gB,g2;` a battle move with its removals. Rows run from 1 to E.
#include "record/formats/formats.h"

#include "base/ascii.h"
#include "base/text.h"
#include "record/parse/commentary.h"
#include "rules/legality.h"

// Reads "40.", if a point or a misprinted one follows. NO_INDEX if not.
static int scan_index(const char **cursor) {
    const char *next = *cursor;
    int index = scan_number(&next);
    if (index < 0 || !scan_word(&next, "."))
        return NO_INDEX;
    const char *body = skip_any(next, " ");
    size_t length = strcspn(body, " ,-;");
    if (!ascii_isalpha(*body) || length > strlen("a14") ||
        (length > strlen("aE") && !ascii_isdigit(body[1])))
        return NO_INDEX;
    *cursor = body;
    return index;
}

static bool ends_layout(const char *line) {
    line = skip_any(line, "- ");
    return scan_one_of(&line, "布局结束|佈局結束") && !*skip_any(line, "- ");
}

bool gongjiu_recognise(const char *line) {
    return scan_index(&line) == 0 &&
           move_scan_point(&line, NOTATION_HEX, &(ScannedMove){0}, NULL) &&
           (!*line || scan_word(&line, ";"));
}

bool gongjiu_goes_on(const char *line) {
    return scan_index(&line) != NO_INDEX || ends_layout(line);
}

static bool is_legal(const Builder *builder, const ScannedMove *scanned, MoveKind kind) {
    Move move = {.kind = kind};
    for (int i = 0; i < scanned->path.count; i++)
        move_add_point(&move, scanned->path.points[i]);
    for (int i = 0; i < scanned->removed.count; i++)
        move_add_removal(&move, scanned->removed.points[i]);
    move = input_turn_move(builder->input, builder->position.rules.size, &move);
    return move_is_legal(&builder->position, &move);
}

// No jumped stone is listed, so a flyer's single jump is written just like a flight over that
// stone.
static void settle_hop(Builder *builder, ScannedMove *scanned, const char *text) {
    const uint8_t *path = scanned->path.points;
    if (builder->target->cut_short || scanned->path.count != 2 || !point_is_hop(path[0], path[1]) ||
        !is_legal(builder, scanned, MOVE_JUMP))
        return;
    point_list_add(&scanned->jumped, point_between(path[0], path[1]), NO_COLOUR, NULL);
    if (is_legal(builder, scanned, MOVE_SLIDE))
        input_warn(builder->input, input_line_number(builder->input),
                   "'%s' may be a jump or a flight; it is read as a jump", text);
}

static void add_move(Builder *builder, int index, const char *body, const char *text) {
    ScannedMove scanned;
    if (!builder_scan(builder, &body, NOTATION_HEX, &scanned, text))
        return;
    scanned.index = index > 0 ? index : NO_INDEX;
    settle_hop(builder, &scanned, text);
    builder_add(builder, &scanned, MARK_NONE, text);
}

// White's first stone, which no later placement can repeat.
static bool opens_game(const RecordInput *input, const char *body) {
    ScannedMove first;
    return move_scan_point(&body, NOTATION_HEX, &first, NULL) &&
           first.path.colours == 1U << WHITE && input_is_centre(input, first.path.points[0]);
}

// Returns false where the next game starts.
static bool read_line(Builder *builder, const char *start, int *moves) {
    RecordInput *input = builder->input;
    if (ends_layout(start))
        input_take(input, start, NULL);
    int index;
    for (const char *body = start; (index = scan_index(&body)) != NO_INDEX; body = start) {
        if (index == 0 && *moves > 0 && opens_game(input, body)) {
            input_put_back(input, start);
            return false;
        }
        ++*moves;
        const char *end = body + strcspn(body, ";");
        input_take(input, start, end);
        commentary_between_moves(input, builder->target, false);
        add_move(builder, index, body, text_excerpt_of(start, (size_t)(end - start)).text);
        start = skip_any(end, "; ");
    }
    return true;
}

void gongjiu_read(RecordInput *input, Record *record) {
    const char *line = input_next_line(input);
    Builder builder;
    builder_begin(&builder, input, record, &input->rules);
    for (int moves = 0; line && read_line(&builder, line, &moves);)
        line = builder_next_line(&builder);
    builder_finish(&builder);
}

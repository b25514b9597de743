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
    return scan_index(&line) == 0 && amdo_scan_point(&line, ROWS_FROM_1, &(WrittenPoints){0}) &&
           (!*line || scan_word(&line, ";"));
}

bool gongjiu_goes_on(const char *line) {
    return scan_index(&line) != NO_INDEX || ends_layout(line);
}

static bool is_legal(const Builder *builder, const WrittenMove *written, MoveKind kind) {
    Move move = {.kind = kind};
    for (int i = 0; i < written->path.count; i++)
        move_add_point(&move, written->path.points[i]);
    for (int i = 0; i < written->removed.count; i++)
        move_add_removal(&move, written->removed.points[i]);
    move = input_turn_move(builder->input, builder->position.rules.size, &move);
    return move_is_legal(&builder->position, &move);
}

// No jumped stone is listed, so a flyer's single jump is written just like a flight over that
// stone.
static void settle_hop(Builder *builder, WrittenMove *written, const char *text) {
    const uint8_t *path = written->path.points;
    if (builder->target->cut_short || written->path.count != 2 || !point_is_hop(path[0], path[1]) ||
        !is_legal(builder, written, MOVE_JUMP))
        return;
    written_add(&written->jumped, point_between(path[0], path[1]), NO_COLOUR, NULL);
    if (is_legal(builder, written, MOVE_SLIDE))
        input_warn(builder->input, input_line_number(builder->input),
                   "'%s' may be a jump or a flight; it is read as a jump", text);
}

static void add_move(Builder *builder, int index, const char *body, const char *text) {
    WrittenMove written;
    written_init(&written);
    written.index = index > 0 ? index : NO_INDEX;
    Error cause;
    if (!amdo_scan_body(&body, ROWS_FROM_1, &written, &cause)) {
        builder_refuse(builder, input_line_number(builder->input), text, cause.message);
        return;
    }
    // Removals are in the mover's case, which says nothing of them.
    memset(written.removed.colours, NO_COLOUR, (size_t)written.removed.count);
    settle_hop(builder, &written, text);
    builder_add(builder, &written, MARK_NONE, text);
}

// White's first stone, which no later placement can repeat.
static bool opens_game(const RecordInput *input, const char *body) {
    WrittenPoints points = {0};
    return amdo_scan_point(&body, ROWS_FROM_1, &points) && points.colours[0] == WHITE &&
           input_is_centre(input, points.points[0]);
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

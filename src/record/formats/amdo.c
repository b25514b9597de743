// The `amdo` format: `0,g6,H7,…;` lists the placements, and `25,N5-L5,m5,k6;` is a battle move.
#include "record/formats/formats.h"

#include "base/ascii.h"
#include "base/text.h"
#include "record/parse/commentary.h"

typedef struct {
    Builder builder;
    bool started; // moves have come
    bool ended;
    bool in_list; // of placements, which may be wrapped anywhere
    char carried; // the letter of a point that a line end cut in two
} AmdoGame;

bool amdo_scan_point(const char **cursor, HexRows rows, WrittenPoints *list) {
    const char *start = skip_any(*cursor, " ");
    const char *end = start;
    Point point = hex_point_scan(&end, rows);
    if (point == NO_POINT || ascii_isalnum(*end) ||
        !written_add(list, point, ascii_islower(*start) ? WHITE : BLACK, NULL))
        return false;
    *cursor = end;
    return true;
}

static bool refuse_point(const char *cursor, HexRows rows, Error *error) {
    cursor = skip_any(cursor, " ");
    return error_set(error, "'%s' is not a point: a letter a-n, then a hex digit %s",
                     text_excerpt_of(cursor, strcspn(cursor, " ,-;")).text,
                     rows == ROWS_FROM_0 ? "0-D" : "1-E");
}

// Reads "25,". NO_INDEX if that is not next.
static int scan_index(const char **cursor) {
    const char *next = *cursor;
    int index = scan_number(&next);
    if (index < 0 || !scan_word(&next, ","))
        return NO_INDEX;
    *cursor = next;
    return index;
}

static bool at_statement_end(const char *cursor) {
    cursor = skip_any(cursor, " ,\"");
    return !*cursor || *cursor == ';';
}

bool amdo_scan_body(const char **cursor, HexRows rows, WrittenMove *written, Error *error) {
    do {
        if (!amdo_scan_point(cursor, rows, &written->path))
            return refuse_point(*cursor, rows, error);
    } while (scan_word(cursor, "->") || scan_word(cursor, "-"));
    while (!at_statement_end(*cursor) && scan_word(cursor, ","))
        if (!amdo_scan_point(cursor, rows, &written->removed))
            return refuse_point(*cursor, rows, error);
    return at_statement_end(*cursor) || error_set(error, "a move ends with a semicolon");
}

bool amdo_recognise(const char *line) {
    line = skip_any(line, "\"");
    if (amdo_is_header(line))
        return true;
    WrittenPoints points = {0};
    int index = scan_index(&line);
    if (index == 0 && !*line)
        return true;
    if (index == NO_INDEX || !amdo_scan_point(&line, ROWS_FROM_0, &points))
        return false;
    return index == 0 ? at_statement_end(line) || scan_word(&line, ",") : scan_word(&line, "-");
}

static void add_placement(AmdoGame *game, const char *text) {
    WrittenMove written;
    written_init(&written);
    const char *cursor = text;
    Error cause;
    if (amdo_scan_point(&cursor, ROWS_FROM_0, &written.path) && !*cursor) {
        builder_add(&game->builder, &written, MARK_NONE, text);
    } else {
        refuse_point(text, ROWS_FROM_0, &cause);
        builder_refuse(&game->builder, input_line_number(game->builder.input), text, cause.message);
    }
}

// Reads placements up to the end of the list or of the line, and returns what follows.
static const char *read_placements(AmdoGame *game, const char *cursor) {
    while (*(cursor = skip_any(cursor, " ,\"")) && *cursor != ';') {
        size_t length = strcspn(cursor, " ,;\"");
        Excerpt word = text_excerpt_of(cursor, length);
        cursor += length;
        if (game->carried && length == 1) {
            add_placement(game, (char[]){game->carried, word.text[0], '\0'});
            game->carried = '\0';
        } else if (!game->carried && length == 1 && !*cursor) {
            game->carried = word.text[0];
        } else {
            add_placement(game, game->carried ? (char[]){game->carried, '\0'} : word.text);
            game->carried = '\0';
        }
    }
    game->in_list = !*cursor;
    return cursor;
}

static void close_list(AmdoGame *game) {
    if (game->carried)
        add_placement(game, (char[]){game->carried, '\0'});
    game->carried = '\0';
    game->in_list = false;
}

static const char *read_move(AmdoGame *game, const char *start) {
    size_t length = strcspn(start, ";");
    Excerpt text = text_excerpt_of(start, length);
    const char *cursor = start;
    WrittenMove written;
    written_init(&written);
    written.one_list = true;
    written.index = scan_index(&cursor);
    Error cause;
    if (amdo_scan_body(&cursor, ROWS_FROM_0, &written, &cause))
        builder_add(&game->builder, &written, MARK_NONE, text.text);
    else
        builder_refuse(&game->builder, input_line_number(game->builder.input), text.text,
                       cause.message);
    return start + length;
}

// Reads one statement, or the part of the placements that is on this line. Returns what follows, or
// NULL at commentary.
static const char *read_statement(AmdoGame *game, const char *start) {
    RecordInput *input = game->builder.input;
    const char *body = start;
    int index = game->carried ? NO_INDEX : scan_index(&body);
    bool clears = scan_word(&body, "clrall");
    bool next_game = amdo_is_header(start) || (index == 0 && game->started && !clears);
    bool goes_on = game->in_list && index == NO_INDEX && !clears && !next_game;
    if (!goes_on)
        close_list(game);
    game->ended = clears || next_game;
    if (next_game)
        return start;
    const char *point = body;
    if (!goes_on && !clears &&
        (index == NO_INDEX || (index > 0 && !builder_expects(&game->builder, index) &&
                               !amdo_scan_point(&point, ROWS_FROM_0, &(WrittenPoints){0}))))
        return NULL;
    input_take(input, start, start);
    if (!clears) // a result may stand on either side of it
        commentary_between_moves(input, game->builder.target, false);
    game->started |= !clears;
    const char *end = clears                  ? skip_any(body, " ;,\"")
                      : goes_on || index == 0 ? read_placements(game, body)
                                              : read_move(game, start);
    input_take(input, start, end);
    return end;
}

// Begins the game, and returns what is left of its first line.
static const char *begin(AmdoGame *game, RecordInput *input, Record *record) {
    const char *line = skip_any(input_next_line(input), "\"");
    Rules rules = input->rules;
    Error cause;
    bool has_header = amdo_is_header(line);
    bool known_size = !has_header || amdo_header_rules(line, &rules, &cause);
    builder_begin(&game->builder, input, record, &rules);
    if (!known_size) {
        input_skip(input, record->line_number, cause.message);
        record->cut_short = true;
    }
    if (!has_header)
        return line;
    const char *raw_end = amdo_read_header(input, input_raw_at(input, line), record);
    const char *end = line + 1;
    while (*end && ((*end & 0xC0) == 0x80 || input_raw_at(input, end) < raw_end))
        end++;
    input_take(input, line, end);
    return end;
}

void amdo_read(RecordInput *input, Record *record) {
    AmdoGame game = {0};
    for (const char *cursor = begin(&game, input, record); cursor;
         cursor = builder_next_line(&game.builder)) {
        while (cursor && !game.ended && *(cursor = skip_any(cursor, " ,\"")))
            if (*cursor == ';') {
                close_list(&game);
                cursor++;
            } else {
                cursor = read_statement(&game, cursor);
            }
        if (game.ended && cursor && *cursor)
            input_put_back(input, cursor);
        if (game.ended)
            break;
    }
    close_list(&game);
    builder_finish(&game.builder);
}

static void write_point(Buffer *out, const char *before, Point point, Colour colour) {
    buffer_printf(out, "%s%s", before, hex_point_text(point, colour, ROWS_FROM_0).text);
}

void amdo_write_move(Buffer *out, const Move *move, Colour mover) {
    Colour enemy = colour_other(mover);
    for (int i = 0; i < move->path_length; i++)
        write_point(out, i ? "-" : "", move->path[i], mover);
    for (int hop = 0; hop < move_hop_count(move); hop++)
        write_point(out, ",", move_jumped(move, hop), enemy);
    // A flight that listed the stone it flew over first could be taken for a jump.
    int first = move->kind == MOVE_SLIDE && move->removals[0] == move_jumped(move, 0);
    for (int i = 0; i < move->removal_count; i++)
        write_point(out, ",", move->removals[(first + i) % move->removal_count], enemy);
}

static void write_statement(Buffer *out, int index, const Move *move, Colour mover) {
    buffer_printf(out, "%d,", index);
    amdo_write_move(out, move, mover);
    buffer_add_text(out, ";\n");
}

void amdo_write(Buffer *out, const Record *record) {
    const RecordMove *moves = record->main.moves;
    amdo_write_header(out, record);
    int ply = 0;
    for (; ply < record->main.count && ply < layout_plies(record); ply++)
        write_point(out, ply ? "," : "0,", move_to(&moves[ply].move), mover_at(record, ply));
    buffer_add_text(out, ";\n");
    int index = 1;
    if (ply == layout_plies(record)) {
        write_statement(out, index++, &moves[1].move, BLACK);
        write_statement(out, index++, &moves[0].move, WHITE);
    }
    for (; ply < record->main.count; ply++)
        write_statement(out, index++, &moves[ply].move, mover_at(record, ply));
    buffer_printf(out, "%d,clrall;\n", index);
}

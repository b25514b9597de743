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

// Reads "25,". NO_INDEX if that is not next.
static int scan_index(const char **cursor) {
    const char *next = *cursor;
    int index = scan_number(&next);
    if (index < 0 || !scan_word(&next, ","))
        return NO_INDEX;
    *cursor = next;
    return index;
}

static bool scan_point(const char **cursor) {
    return move_scan_point(cursor, NOTATION_AMDO, &(ScannedMove){0}, NULL);
}

bool amdo_recognise(const char *line) {
    line = skip_any(line, "\"");
    if (amdo_is_header(line))
        return true;
    int index = scan_index(&line);
    if (index == 0 && !*line)
        return true;
    if (index == NO_INDEX || !scan_point(&line))
        return false;
    const char *rest = skip_any(line, " ,\"");
    return index == 0 ? !*rest || *rest == ';' || scan_word(&line, ",") : scan_word(&line, "-");
}

void amdo_add_placement(Builder *builder, int index, const char *word) {
    ScannedMove scanned;
    const char *end = word;
    if (move_scan_point(&end, NOTATION_AMDO, &scanned, NULL) && !*end) {
        scanned.index = index;
        builder_add(builder, &scanned, MARK_NONE, word);
        return;
    }
    Error cause;
    move_refuse_point(word, NOTATION_AMDO, &cause);
    builder_refuse(builder, input_line_number(builder->input), word, cause.message);
}

// Reads placements up to the end of the list or of the line, and returns what follows.
static const char *read_placements(AmdoGame *game, const char *cursor) {
    while (*(cursor = skip_any(cursor, " ,\"")) && *cursor != ';') {
        size_t length = strcspn(cursor, " ,;\"");
        Excerpt word = text_excerpt_of(cursor, length);
        cursor += length;
        if (game->carried && length == 1) {
            amdo_add_placement(&game->builder, NO_INDEX,
                               (char[]){game->carried, word.text[0], '\0'});
            game->carried = '\0';
        } else if (!game->carried && length == 1 && !*cursor) {
            game->carried = word.text[0];
        } else {
            amdo_add_placement(&game->builder, NO_INDEX,
                               game->carried ? (char[]){game->carried, '\0'} : word.text);
            game->carried = '\0';
        }
    }
    game->in_list = !*cursor;
    return cursor;
}

// Ends the placements. A letter that still waits for its digit is a misprint.
static void close_list(AmdoGame *game) {
    if (game->carried)
        amdo_add_placement(&game->builder, NO_INDEX, (char[]){game->carried, '\0'});
    game->carried = '\0';
    game->in_list = false;
}

static const char *read_move(AmdoGame *game, const char *start) {
    size_t length = strcspn(start, ";");
    Excerpt text = text_excerpt_of(start, length);
    const char *cursor = start;
    int index = scan_index(&cursor);
    ScannedMove scanned;
    if (builder_scan(&game->builder, &cursor, NOTATION_AMDO, &scanned, text.text)) {
        scanned.index = index;
        builder_add(&game->builder, &scanned, MARK_NONE, text.text);
    }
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
        (index == NO_INDEX ||
         (index > 0 && !builder_expects(&game->builder, index) && !scan_point(&point))))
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

static void write_statement(Buffer *out, int index, const Move *move, Colour mover) {
    buffer_printf(out, "%d,", index);
    notation_write_move(out, NOTATION_AMDO, move, mover);
    buffer_add_text(out, ";\n");
}

void amdo_write(Buffer *out, const Record *record) {
    const RecordMove *moves = record->main.moves;
    amdo_write_header(out, record);
    int ply = 0;
    for (; ply < record->main.count && ply < layout_plies(record); ply++) {
        buffer_add_text(out, ply ? "," : "0,");
        notation_write_move(out, NOTATION_AMDO, &moves[ply].move, record_mover(record, ply));
    }
    buffer_add_text(out, ";\n");
    int index = 1;
    if (ply == layout_plies(record)) {
        write_statement(out, index++, &moves[1].move, BLACK);
        write_statement(out, index++, &moves[0].move, WHITE);
    }
    for (; ply < record->main.count; ply++)
        write_statement(out, index++, &moves[ply].move, record_mover(record, ply));
    buffer_printf(out, "%d,clrall;\n", index);
}

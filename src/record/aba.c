// The `aba` format: numbered moves as the Aba association prints them, among lines of commentary.
#include "record/formats.h"

#include "base/text.h"

#include <ctype.h>

enum { RESULT_BYTES = 48 }; // the longest result, with its punctuation

static const char PUNCTUATION[] = " ,;.\"";

typedef struct {
    Builder builder;
    bool started;
    bool ended;
    bool after_move; // no commentary has come since the last move
    // "W10: some words" is commentary if the real W10 follows, and a misprint if not.
    int doubtful_line;
    int doubtful_index;
    Excerpt doubtful_text;
} AbaGame;

static bool looks_like_point(const char *text) {
    return isalpha((unsigned char)text[0]) && isdigit((unsigned char)text[1]);
}

bool aba_recognise(const char *line) {
    AbaLabel label;
    line = skip_any(line, PUNCTUATION);
    if (!aba_scan_label(&line, &label) || !looks_like_point(line))
        return false;
    // Without a colon, "b9 c6" would be two moves of the `moves` format.
    return label.colon || (label.colour == WHITE && label.index == 1);
}

// The next label with a colon, or the end of the line.
static const char *find_label(const char *cursor) {
    for (; *cursor; cursor++) {
        const char *next = cursor;
        AbaLabel label;
        if (*cursor != ' ' && aba_scan_label(&next, &label) && label.colon)
            break;
    }
    return cursor;
}

static bool starts_game(const char *text) {
    AbaLabel label;
    return aba_scan_label(&text, &label) && label.colour == WHITE && label.index == 1 &&
           looks_like_point(text);
}

// Reads text that is only a result, in brackets or not: "黑胜。".
static bool scan_result(const char *text, Result *result) {
    text = skip_any(text, " ,;.\"([");
    size_t length = strcspn(text, " ,;.!\")]");
    Result found;
    if (*skip_any(text + length, " ,;.!\")]") ||
        !result_parse(text_excerpt_of(text, length).text, &found) || found == RESULT_NONE ||
        isalpha((unsigned char)*text)) // "White" alone is more likely a heading
        return false;
    *result = found;
    return true;
}

// The next game may follow on the same line.
static bool take_result(AbaGame *game, const char *text) {
    // Further down, "Result: ..." may be part of the next game's title.
    if (game->after_move && (scan_word(&text, "结果") || scan_word(&text, "result")))
        scan_word(&text, ":");
    const char *end = text;
    while (*end && end - text < RESULT_BYTES && !starts_game(end))
        end++;
    game->ended =
        end - text < RESULT_BYTES && scan_result(text_excerpt_of(text, (size_t)(end - text)).text,
                                                 &game->builder.record->result);
    if (game->ended && *end)
        reading_put_back(game->builder.reading, end);
    return game->ended;
}

static void settle_doubt(AbaGame *game, int next_index) {
    if (game->doubtful_line && next_index != game->doubtful_index)
        builder_refuse(&game->builder, game->doubtful_line, game->doubtful_text.text,
                       "a move starts with a point from A1 to N14");
    game->doubtful_line = 0;
}

// After a move there may be another, or a remark, but nothing that looks like more of this one.
static bool check_move_end(const char *cursor, Error *error) {
    const char *next = skip_any(cursor, PUNCTUATION);
    const char *after_label = next;
    AbaLabel label;
    if (aba_scan_label(&after_label, &label))
        return true;
    bool attached = next == cursor && isalnum((unsigned char)*next);
    if (!attached && !looks_like_point(next) && !(*next && strchr("->/", *next)))
        return true;
    return error_set(error, "unexpected '%s' after the move", text_excerpt(next).text);
}

static Mark scan_mark(const char **cursor) {
    const char *start = skip_any(*cursor, " ");
    size_t length = strspn(start, "!?");
    Mark mark = MARK_NONE;
    if (length > 0 && mark_parse(text_excerpt_of(start, length).text, &mark))
        *cursor = start + length;
    return mark;
}

// Reads the labelled text at `start` and returns what follows it.
static const char *read_entry(AbaGame *game, const char *start, AbaLabel label, const char *body) {
    Builder *builder = &game->builder;
    int line = reading_line_number(builder->reading);
    bool due = builder_expects(builder, label.index);
    const char *cursor = start;
    WrittenMove written;
    Error cause;
    bool readable = aba_scan_move(&cursor, &written, &cause);
    Mark mark = readable ? scan_mark(&cursor) : MARK_NONE;
    readable = readable && check_move_end(cursor, &cause);
    if (!readable)
        cursor = find_label(body);
    Excerpt text = text_excerpt_of(start, (size_t)(cursor - start));

    if (!looks_like_point(body)) {
        if (due && !game->doubtful_line) {
            game->doubtful_line = line;
            game->doubtful_index = label.index;
            game->doubtful_text = text;
        }
        return due ? cursor : "";
    }
    // Commentary may quote a move that is not due, and go on to talk about it.
    const char *rest = skip_any(cursor, PUNCTUATION);
    bool talks = !readable || (*rest && find_label(rest) != rest);
    if (!due && game->started && (talks || !label.colon) && !builder->record->cut_short &&
        label.index <= builder_last_index(builder))
        return "";

    settle_doubt(game, label.index);
    if (readable)
        builder_add(builder, &written, mark, text.text);
    else
        builder_refuse(builder, line, text.text, cause.message);
    game->started = game->after_move = true;
    return cursor;
}

// Passes over a remark that follows a move: to its closing bracket, or else to the move that is
// due.
static const char *skip_remark(const AbaGame *game, const char *cursor) {
    bool bracket = *cursor == '(' || *cursor == '[';
    const char *close = bracket ? find_nearby(cursor, *cursor == '(' ? ')' : ']') : NULL;
    if (close)
        return close + 1;
    while (*(cursor = find_label(cursor + 1))) {
        const char *body = cursor;
        AbaLabel label;
        if (starts_game(cursor) ||
            (aba_scan_label(&body, &label) && builder_expects(&game->builder, label.index)))
            break;
    }
    return cursor;
}

static void read_line(AbaGame *game, const char *cursor) {
    for (bool first = true; *(cursor = skip_any(cursor, PUNCTUATION)); first = false) {
        const char *body = cursor;
        AbaLabel label;
        if (aba_scan_label(&body, &label)) {
            game->ended = game->started && starts_game(cursor);
            if (game->ended) {
                reading_put_back(game->builder.reading, cursor);
                return;
            }
            cursor = read_entry(game, cursor, label, body);
        } else if (take_result(game, cursor)) {
            return;
        } else if (first) {
            game->after_move = false;
            return;
        } else {
            cursor = skip_remark(game, cursor);
        }
    }
}

bool aba_read(Reading *reading, Record *record) {
    AbaGame game = {0};
    builder_begin(&game.builder, reading, record, &reading->rules);
    for (const char *line; !game.ended && (line = reading_next_line(reading));) {
        if (game.started && detect_other_format(line, FORMAT_ABA)) {
            reading_put_back(reading, line);
            break;
        }
        read_line(&game, line);
    }
    settle_doubt(&game, NO_INDEX);
    return builder_finish(&game.builder);
}

static void write_entry(Buffer *out, const Move *move, Colour mover, int index) {
    buffer_printf(out, "%c%d%s", colour_letter(mover), index,
                  move->kind == MOVE_PLACE ? ": " : "：");
    aba_write_move(out, move, mover);
    buffer_add_char(out, '\n');
}

void aba_write(Buffer *out, const Record *record) {
    static const char *const RESULTS[] = {[RESULT_NONE] = "",
                                          [RESULT_WHITE_WINS] = "白胜\n",
                                          [RESULT_BLACK_WINS] = "黑胜\n",
                                          [RESULT_DRAW] = "和棋\n"};
    const RecordMove *moves = record->main.moves;
    int index = 1;
    for (int ply = 0; ply < record->main.count; ply++) {
        write_entry(out, &moves[ply].move, mover_at(record, ply), index++);
        if (ply + 1 == layout_plies(record)) {
            write_entry(out, &moves[1].move, BLACK, 1);
            write_entry(out, &moves[0].move, WHITE, 2);
            index = 3;
        }
    }
    buffer_printf(out, "%s\n", RESULTS[record->result]);
}

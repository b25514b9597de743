// The `moves` format: one game a line, in the project's own move text.
#include "record/formats.h"

#include <ctype.h>

enum { WORDS_TO_JUDGE = 40 };

static const char SEPARATORS[] = " ,;\"'";

static bool is_joint(char character) {
    return character == '-' || character == '/' || character == 'x' || character == 'X';
}

// Whether spaces between these stand inside a move: "h7 - g7 / f9 !".
static bool bridges(char before, const char *after) {
    if (*after == '!' || *after == '?')
        return true;
    if (is_joint(before))
        return point_scan(&after) != NO_POINT;
    if (!is_joint(*after))
        return false;
    after = skip_any(after + 1, " ");
    return point_scan(&after) != NO_POINT;
}

bool moves_next_word(const char **cursor, MoveWord *word) {
    const char *next = word->start = skip_any(*cursor, SEPARATORS);
    size_t length = 0;
    while (*next && *next != '#') {
        if (*next == ' ' && bridges(next[-1], skip_any(next, " ")))
            next = skip_any(next, " ");
        if (!isalnum((unsigned char)*next) && strchr(SEPARATORS, *next))
            break;
        if (length + 1 < sizeof word->text) // one that is cut to fit is still too long for a move
            word->text[length++] = *next;
        next++;
    }
    word->text[length] = '\0';
    *cursor = next;
    return length > 0;
}

bool moves_parse_word(const MoveWord *word, Move *move, Mark *mark, Error *error) {
    char text[sizeof word->text];
    size_t length = strcspn(word->text, "!?");
    memcpy(text, word->text, length);
    text[length] = '\0';
    return move_parse(move, text, error) && (mark_parse(word->text + length, mark) ||
                                             error_set(error, "a mark is one of ! !! ? ?? !? ?!"));
}

int moves_recognise(const char *line, int enough) {
    int words = 0;
    int moves = 0;
    bool starts_well = false;
    for (MoveWord word; words < WORDS_TO_JUDGE && moves_next_word(&line, &word);) {
        Move move;
        Mark mark;
        moves += moves_parse_word(&word, &move, &mark, NULL);
        starts_well |= ++words == 2 && moves == 2;
        if (starts_well && moves >= enough)
            break;
    }
    return starts_well || 2 * moves > words ? moves : 0;
}

// A result may close the line.
static bool take_result(const MoveWord *word, const char *rest, Record *record) {
    MoveWord next;
    return !moves_next_word(&rest, &next) && result_parse(word->text, &record->result);
}

bool moves_read(Reading *reading, Record *record) {
    const char *cursor = reading_next_line(reading);
    Builder builder;
    builder_begin(&builder, reading, record, &reading->rules);
    for (MoveWord word; moves_next_word(&cursor, &word);) {
        Move move;
        Mark mark = MARK_NONE;
        Error cause;
        if (moves_parse_word(&word, &move, &mark, record->cut_short ? NULL : &cause))
            builder_add_move(&builder, &move, mark, word.text);
        else if (!take_result(&word, cursor, record) && !record->cut_short)
            builder_refuse(&builder, record->line_number, word.text, cause.message);
    }
    return builder_finish(&builder);
}

void moves_write(Buffer *out, const Record *record) {
    for (int ply = 0; ply < record->main.count; ply++) {
        buffer_add_text(out, move_text(&record->main.moves[ply].move).text);
        buffer_add_char(out, ply + 1 < record->main.count ? ' ' : '\n');
    }
}

#include "notation/move_word.h"

#include "base/ascii.h"
#include "notation/text_scan.h"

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

bool move_word_next(const char **cursor, const char *stops, MoveWord *word) {
    const char *next = *cursor;
    while (is_one_of(*next, SEPARATORS) && !strchr(stops, *next))
        next++;
    word->start = next;
    size_t length = 0;
    while (*next) {
        if (*next == ' ' && point_scan(&(const char *){word->start}) != NO_POINT &&
            bridges(next[-1], skip_any(next, " ")))
            next = skip_any(next, " ");
        if (!ascii_isalnum(*next) && (strchr(SEPARATORS, *next) || strchr(stops, *next)))
            break;
        if (length + 1 < sizeof word->text) // one that is cut to fit is still too long for a move
            word->text[length++] = *next;
        next++;
    }
    word->text[length] = '\0';
    *cursor = next;
    return length > 0;
}

bool move_word_parse(const MoveWord *word, Move *move, Mark *mark, Error *error) {
    char text[sizeof word->text];
    size_t length = strcspn(word->text, "!?");
    memcpy(text, word->text, length);
    text[length] = '\0';
    return move_parse(move, text, error) && (mark_parse(word->text + length, mark) ||
                                             error_set(error, "a mark is one of ! !! ? ?? !? ?!"));
}

bool move_word_is_move(const MoveWord *word, Move *move) {
    Move unwanted;
    Mark mark;
    return move_word_parse(word, move ? move : &unwanted, &mark, NULL);
}

#include "record/annotation.h"

#include "eval/score.h"

#include <stdlib.h>
#include <string.h>

void annotation_write(Buffer *scores, Annotation annotation) {
    if (scores->length)
        buffer_add_char(scores, ' ');
    if (annotation.searched)
        buffer_printf(scores, "%d%s", annotation.score, annotation.explores ? "?" : "");
    else
        buffer_add_char(scores, '.');
}

bool annotation_scan(const char **cursor, Annotation *annotation) {
    static const char SPACES[] = " \t\n";
    const char *word = *cursor + strspn(*cursor, SPACES), *end = word + 1;
    *annotation = (Annotation){0};
    if (*word != '.') {
        char *digits_end;
        long score = strtol(word, &digits_end, 10);
        if (digits_end == word || score < -SCORE_WIN || score > SCORE_WIN)
            return false;
        *annotation = (Annotation){true, *digits_end == '?', (int)score};
        end = digits_end + annotation->explores;
    }
    *cursor = end;
    return !*end || strchr(SPACES, *end);
}

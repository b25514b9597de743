#include "match/engine_output.h"

#include "eval/score.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char SPACES[] = " \t";

static const char *next_word(const char *text) {
    text += strcspn(text, SPACES);
    return text + strspn(text, SPACES);
}

const char *output_after(const char *line, const char *words) {
    line += strspn(line, SPACES);
    size_t length = strlen(words);
    if (strncmp(line, words, length) != 0 || (line[length] && !strchr(SPACES, line[length])))
        return NULL;
    return next_word(line + length);
}

static int64_t number_within(const char *text, int64_t lowest, int64_t highest) {
    int64_t number = strtoll(text, NULL, 10);
    if (number < lowest)
        return lowest;
    return number > highest ? highest : number;
}

DeclaredOption output_option(const char *text) {
    DeclaredOption option = {.highest = INT32_MAX};
    const char *type = strstr(text, " type "), *value;
    int name_length = (int)(type ? (size_t)(type - text) : strlen(text));
    snprintf(option.name, sizeof option.name, "%.*s", name_length, text);
    for (text += name_length; *text; text = next_word(text)) {
        if ((value = output_after(text, "min")))
            option.lowest = number_within(value, 0, INT64_MAX);
        else if ((value = output_after(text, "max")))
            option.highest = number_within(value, 0, INT64_MAX);
    }
    if (option.highest < option.lowest)
        option.highest = option.lowest;
    return option;
}

static void set_score(Thinking *thinking, int score) {
    thinking->has_score = true;
    thinking->score = score;
}

void output_progress(const char *text, Thinking *thinking) {
    Thinking latest = *thinking;
    const char *value;
    for (; *text && !output_after(text, "pv") && !output_after(text, "string");
         text = next_word(text)) {
        if ((value = output_after(text, "multipv")) && number_within(value, 1, 2) > 1)
            return;
        if ((value = output_after(text, "depth")))
            latest.depth = (int)number_within(value, 0, INT16_MAX);
        else if ((value = output_after(text, "cp")))
            set_score(&latest, (int)number_within(value, -SCORE_WIN, SCORE_WIN));
        else if ((value = output_after(text, "mate")))
            set_score(&latest, number_within(value, 0, 1) ? SCORE_WIN : -SCORE_WIN);
    }
    *thinking = latest;
}

#include "match/engine_output.h"

#include "eval/score.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char SPACES[] = " \t";

const char *output_next_word(const char *text) {
    text += strcspn(text, SPACES);
    return text + strspn(text, SPACES);
}

const char *output_after(const char *line, const char *words) {
    line += strspn(line, SPACES);
    size_t length = strlen(words);
    if (strncmp(line, words, length) != 0 || (line[length] && !strchr(SPACES, line[length])))
        return NULL;
    return output_next_word(line + length);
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
    for (text += name_length; *text; text = output_next_word(text)) {
        if ((value = output_after(text, "min")))
            option.lowest = number_within(value, 0, INT64_MAX);
        else if ((value = output_after(text, "max")))
            option.highest = number_within(value, 0, INT64_MAX);
    }
    if (option.highest < option.lowest)
        option.highest = option.lowest;
    return option;
}

// A bound is no score. It says only that the last score is out of date, if that lies beyond it.
static void note_score(EngineInfo *info, int score, bool at_least, bool at_most) {
    if (!at_least && !at_most) {
        info->has_score = true;
        info->score = score;
    } else if (at_least ? info->score < score : info->score > score) {
        info->has_score = false;
    }
}

void output_info(const char *text, EngineInfo *info) {
    int depth = info->depth, score = 0;
    bool scored = false, at_least = false, at_most = false;
    const char *value;
    for (; *text && !output_after(text, "pv") && !output_after(text, "string");
         text = output_next_word(text)) {
        if ((value = output_after(text, "multipv")) && number_within(value, 1, 2) > 1)
            return;
        if ((value = output_after(text, "depth")))
            depth = (int)number_within(value, 0, INT16_MAX);
        else if ((value = output_after(text, "cp")))
            score = (int)number_within(value, -SCORE_WIN, SCORE_WIN);
        else if ((value = output_after(text, "mate")))
            score = number_within(value, 0, 1) ? SCORE_WIN : -SCORE_WIN;
        scored |= output_after(text, "cp") || output_after(text, "mate");
        at_least |= output_after(text, "lowerbound") != NULL;
        at_most |= output_after(text, "upperbound") != NULL;
    }
    info->depth = depth;
    if (scored)
        note_score(info, score, at_least, at_most);
}

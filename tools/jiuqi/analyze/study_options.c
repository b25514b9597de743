// The command line of `jiuqi analyze`.
#include "base/file.h"
#include "base/numbers.h"
#include "base/parse.h"
#include "base/text.h"
#include "jiuqi/analyze/study.h"
#include "jiuqi/cli/output.h"

#include <string.h>

enum { POSITION_MOVETIME_MS = 1000, REVIEW_MOVETIME_MS = 100, USUAL_LINES = 3 };

// "A-B", "A-", "-B" or "A".
static bool parse_plies(const char *text, Study *study) {
    char first[32];
    if (!*text || snprintf(first, sizeof first, "%s", text) >= (int)sizeof first)
        return false;
    char *last = strchr(first, '-');
    if (last)
        *last++ = '\0';
    else
        last = first;
    bool ok = (!*first || parse_int(first, 0, INT_MAX, &study->first_ply)) &&
              (!*last || parse_int(last, 1, INT_MAX, &study->last_ply));
    study->first_ply = int_max(1, study->first_ply);
    return ok && study->first_ply <= study->last_ply;
}

static bool is_record(const Study *study, const char *path) {
    return path && study->record_path && file_same(path, study->record_path);
}

static const char *conflict(const Study *study) {
    if (study->record_path && study->setup.fen)
        return "give a record or --fen, not both";
    if (!study->record_path && (study->game || study->battle))
        return "--game and --battle need a record";
    if (is_record(study, study->output_path) || is_record(study, study->svg_path))
        return "the output would replace the record, of which it may hold only a part";
    if (!study->review)
        return study->output_path ? "--output is for a review" : NULL;
    if (study->ply >= 0)
        return "--ply is for one position, and --plies and --review for a game";
    if (study->record_path && study->setup.moves)
        return "with a record, --moves needs --ply to say where they are played";
    return study->record_path || study->setup.moves ? NULL : "a review needs a record or --moves";
}

int study_parse(Study *study, int argc, char **argv) {
    *study = (Study){.ply = -1, .first_ply = 1, .last_ply = INT_MAX};
    SearchLimits *limits = &study->limits;
    int movetime_ms = 0, lines = USUAL_LINES, language = (int)language_from_environment();
    int64_t nodes = 0;
    const char *plies = NULL;
    const Option options[] = {
        OPTIONS_SETUP(&study->setup),
        OPTION_PLY(&study->ply),
        OPTION_TEXT("--plies", "A-B", &plies, "review only these plies, counted from 1"),
        OPTION_FLAG("--review", &study->review, "review the game that --moves gives"),
        OPTION_INT("--game", "N", &study->game, 1, INT_MAX, "take this game of the record"),
        OPTION_FLAG("--battle", &study->battle, "take the battle after an irregular layout"),
        OPTION_MOVETIME(&movetime_ms),
        OPTION_DEPTH(&limits->depth),
        OPTION_NODES(&nodes),
        OPTION_MULTIPV(&lines),
        OPTION_FLAG("--heat", &study->heat, "score every placement, for a heat map"),
        OPTION_TEXT("--svg", "FILE", &study->svg_path, "draw a diagram, with the heat map"),
        OPTION_TEXT("-o, --output", "FILE", &study->output_path, "write the review here"),
        OPTION_JSON(&study->json),
        OPTION_CHOICE("--lang", "CODE", &language, LANGUAGE_NAMES,
                      "the language (default: by LANG)"),
        OPTIONS_ENGINE(&study->engine_setup),
        {0}};
    const Usage usage = {
        .command = "analyze",
        .synopsis = "[RECORD]",
        .about = "Shows the best moves, book, patterns and shapes of a position. Given a record\n"
                 "without --ply, it reviews the games and prints them as annotated YAML.",
        .options = options,
        .max_operands = 1,
        .examples = "jiuqi analyze --moves \"g7 h8 g8 h7 f7\" --svg layout.svg\n"
                    "jiuqi analyze game.yaml --ply 196 --movetime 5000\n"
                    "jiuqi analyze game.yaml --plies 197-240 -o reviewed.yaml"};
    study->record_path = cli_parse(&usage, argc, argv) ? argv[0] : NULL;
    if (plies && !parse_plies(plies, study))
        return cli_usage_error(&usage, "--plies takes a range such as 197-240, not '%s'",
                               text_excerpt(plies).text);
    study->review |= plies || (study->record_path && study->ply < 0);
    if (conflict(study))
        return cli_usage_error(&usage, "%s", conflict(study));
    if (!movetime_ms && !nodes && !limits->depth)
        movetime_ms = study->review ? REVIEW_MOVETIME_MS : POSITION_MOVETIME_MS;
    limits->movetime_ms = movetime_ms;
    limits->nodes = (uint64_t)nodes;
    limits->multipv = lines;
    if (study->output_path && strcmp(study->output_path, "-") == 0)
        study->output_path = NULL;
    study->language = (Language)language;
    return EXIT_DONE;
}

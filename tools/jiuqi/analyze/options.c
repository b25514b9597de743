// The command line of `jiuqi analyze`.
#include "base/numbers.h"
#include "base/parse.h"
#include "base/text.h"
#include "jiuqi/analyze/analyzer.h"
#include "jiuqi/cli/output.h"

#include <string.h>

enum { POSITION_MOVETIME_MS = 1000, REVIEW_MOVETIME_MS = 100, USUAL_LINES = 3 };

// "A-B", "A-", "-B" or "A".
static bool parse_plies(const char *text, AnalyzeOptions *options) {
    char first[32];
    if (!*text || snprintf(first, sizeof first, "%s", text) >= (int)sizeof first)
        return false;
    char *last = strchr(first, '-');
    if (last)
        *last++ = '\0';
    else
        last = first;
    bool ok = (!*first || parse_int(first, 0, INT_MAX, &options->first_ply)) &&
              (!*last || parse_int(last, 1, INT_MAX, &options->last_ply));
    options->first_ply = int_max(1, options->first_ply);
    return ok && options->first_ply <= options->last_ply;
}

static bool parse_letters(const char *text, AnalyzeOptions *options) {
    while (*(text += strspn(text, " ,"))) {
        Point point = point_scan(&text);
        if (point == NO_POINT || options->letter_count == MAX_LETTERS)
            return false;
        options->lettered[options->letter_count++] = point;
    }
    return true;
}

// What is wrong with the options together, or NULL.
static const char *conflict(const AnalyzeOptions *options) {
    if (options->record_path && options->setup.fen)
        return tr("give a record or --fen, not both");
    if (!options->record_path && (options->game || options->battle))
        return tr("--game and --battle need a record");
    if (options->clean && !options->reporting.picture.path)
        return tr("--clean and --letters need --svg");
    if (!options->review && options->reporting.csv)
        return tr("--csv is for a review");
    if (!options->review)
        return options->reporting.output.path ? tr("--output is for a review") : NULL;
    if (options->ply >= 0)
        return tr("--ply is for one position, and --plies and --review for a game");
    if (options->record_path && options->setup.moves)
        return tr("with a record, --moves needs --ply to say where they are played");
    return options->record_path || options->setup.moves ? NULL
                                                        : tr("a review needs a record or --moves");
}

int analyze_options_parse(AnalyzeOptions *options, int argc, char **argv) {
    *options = (AnalyzeOptions){.ply = -1, .first_ply = 1, .last_ply = INT_MAX};
    SearchLimits *limits = &options->limits;
    int movetime_ms = 0, lines = USUAL_LINES;
    int64_t nodes = 0;
    const char *plies = NULL, *letters = "";
    const Option list[] = {
        OPTIONS_SETUP(&options->setup),
        OPTION_FROM_ENCODING(&options->setup.encoding),
        OPTION_PLY(&options->ply),
        OPTION_TEXT("--plies", "A-B", &plies, "review only these plies, counted from 1"),
        OPTION_FLAG("--review", &options->review, "review the game that --moves gives"),
        OPTION_INT("--game", "N", &options->game, 1, INT_MAX, "take this game of the record"),
        OPTION_FLAG("--battle", &options->battle, "take the battle after an irregular layout"),
        OPTION_MOVETIME(&movetime_ms),
        OPTION_DEPTH(&limits->depth),
        OPTION_NODES(&nodes),
        OPTION_MULTIPV(&lines),
        OPTION_FLAG("--heat", &options->heat, "score every placement, for a heat map"),
        OPTIONS_REPORTING(&options->reporting, N_("draw a diagram, and a review's chart")),
        OPTION_FLAG("--clean", &options->clean, "draw only the board and its stones"),
        OPTION_TEXT("--letters", "POINTS", &letters, "the same, with these points as A, B, C..."),
        OPTIONS_ENGINE(&options->engine_setup),
        {0}};
    const Usage usage = {
        .command = "analyze",
        .synopsis = "[RECORD]",
        .about =
            N_("Shows the best moves, book, patterns and shapes of a position. Given a record\n"
               "without --ply, it reviews the games and prints them as annotated YAML."),
        .options = list,
        .max_operands = 1,
        .examples = "jiuqi analyze --moves \"g7 h8 g8 h7 f7\" --svg layout.svg\n"
                    "jiuqi analyze game.yaml --ply 196 --movetime 5000\n"
                    "jiuqi analyze game.yaml --plies 197-240 -o reviewed.yaml"};
    options->record_path = cli_parse(&usage, argc, argv) ? argv[0] : NULL;
    if (plies && !parse_plies(plies, options))
        return cli_usage_error(&usage, "--plies takes a range such as 197-240, not '%s'",
                               text_excerpt(plies).text);
    if (!parse_letters(letters, options))
        return cli_usage_error(&usage, "--letters takes up to 26 points, such as \"g8 f6\"");
    options->clean |= options->letter_count > 0;
    options->review |= plies || (options->record_path && options->ply < 0);
    if (conflict(options))
        return cli_usage_error(&usage, "%s", conflict(options));
    if (!movetime_ms && !nodes && !limits->depth)
        movetime_ms = options->review ? REVIEW_MOVETIME_MS : POSITION_MOVETIME_MS;
    limits->movetime_ms = movetime_ms;
    limits->nodes = (uint64_t)nodes;
    limits->multipv = lines;
    options->inputs[0] = options->record_path;
    options->inputs[1] = options->setup.rules;
    Error error;
    return reporting_check_usage(&options->reporting, options->inputs, COUNT_OF(options->inputs),
                                 &error)
               ? EXIT_DONE
               : cli_usage_error(&usage, "%s", error.message);
}

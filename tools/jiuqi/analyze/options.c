// The command line of `jiuqi analyze`.
#include "base/numbers.h"
#include "base/parse.h"
#include "base/text.h"
#include "jiuqi/analyze/analyzer.h"
#include "jiuqi/cli/output.h"

#include <string.h>

enum { POSITION_MOVETIME_MS = 1000, REVIEW_MOVETIME_MS = 100, USUAL_LINES = 3 };

// "A-B", "A-", "-B" or "A".
static bool parse_plies(const char *text, Inquiry *inquiry) {
    char first[32];
    if (!*text || snprintf(first, sizeof first, "%s", text) >= (int)sizeof first)
        return false;
    char *last = strchr(first, '-');
    if (last)
        *last++ = '\0';
    else
        last = first;
    bool ok = (!*first || parse_int(first, 0, INT_MAX, &inquiry->first_ply)) &&
              (!*last || parse_int(last, 1, INT_MAX, &inquiry->last_ply));
    inquiry->first_ply = int_max(1, inquiry->first_ply);
    return ok && inquiry->first_ply <= inquiry->last_ply;
}

static bool parse_letters(const char *text, Inquiry *inquiry) {
    while (*(text += strspn(text, " ,"))) {
        Point point = point_scan(&text);
        if (point == NO_POINT || inquiry->letter_count == MAX_LETTERS)
            return false;
        inquiry->lettered[inquiry->letter_count++] = point;
    }
    return true;
}

static const char *conflict(const Inquiry *inquiry) {
    if (inquiry->record_path && inquiry->setup.fen)
        return tr("give a record or --fen, not both");
    if (!inquiry->record_path && (inquiry->game || inquiry->battle))
        return tr("--game and --battle need a record");
    if (inquiry->clean && !inquiry->reporting.picture.path)
        return tr("--clean and --letters need --svg");
    if (!inquiry->review && inquiry->reporting.csv)
        return tr("--csv is for a review");
    if (!inquiry->review)
        return inquiry->reporting.output.path ? tr("--output is for a review") : NULL;
    if (inquiry->ply >= 0)
        return tr("--ply is for one position, and --plies and --review for a game");
    if (inquiry->record_path && inquiry->setup.moves)
        return tr("with a record, --moves needs --ply to say where they are played");
    return inquiry->record_path || inquiry->setup.moves ? NULL
                                                        : tr("a review needs a record or --moves");
}

int inquiry_parse(Inquiry *inquiry, int argc, char **argv) {
    *inquiry = (Inquiry){.ply = -1, .first_ply = 1, .last_ply = INT_MAX};
    SearchLimits *limits = &inquiry->limits;
    int movetime_ms = 0, lines = USUAL_LINES;
    int64_t nodes = 0;
    const char *plies = NULL, *letters = "";
    const Option options[] = {
        OPTIONS_SETUP(&inquiry->setup),
        OPTION_FROM_ENCODING(&inquiry->setup.encoding),
        OPTION_PLY(&inquiry->ply),
        OPTION_TEXT("--plies", "A-B", &plies, "review only these plies, counted from 1"),
        OPTION_FLAG("--review", &inquiry->review, "review the game that --moves gives"),
        OPTION_INT("--game", "N", &inquiry->game, 1, INT_MAX, "take this game of the record"),
        OPTION_FLAG("--battle", &inquiry->battle, "take the battle after an irregular layout"),
        OPTION_MOVETIME(&movetime_ms),
        OPTION_DEPTH(&limits->depth),
        OPTION_NODES(&nodes),
        OPTION_MULTIPV(&lines),
        OPTION_FLAG("--heat", &inquiry->heat, "score every placement, for a heat map"),
        OPTIONS_REPORTING(&inquiry->reporting, N_("draw a diagram, and a review's chart")),
        OPTION_FLAG("--clean", &inquiry->clean, "draw only the board and its stones"),
        OPTION_TEXT("--letters", "POINTS", &letters, "the same, with these points as A, B, C..."),
        OPTIONS_ENGINE(&inquiry->engine_setup),
        {0}};
    const Usage usage = {
        .command = "analyze",
        .synopsis = "[RECORD]",
        .about =
            N_("Shows the best moves, book, patterns and shapes of a position. Given a record\n"
               "without --ply, it reviews the games and prints them as annotated YAML."),
        .options = options,
        .max_operands = 1,
        .examples = "jiuqi analyze --moves \"g7 h8 g8 h7 f7\" --svg layout.svg\n"
                    "jiuqi analyze game.yaml --ply 196 --movetime 5000\n"
                    "jiuqi analyze game.yaml --plies 197-240 -o reviewed.yaml"};
    inquiry->record_path = cli_parse(&usage, argc, argv) ? argv[0] : NULL;
    if (plies && !parse_plies(plies, inquiry))
        return cli_usage_error(&usage, "--plies takes a range such as 197-240, not '%s'",
                               text_excerpt(plies).text);
    if (!parse_letters(letters, inquiry))
        return cli_usage_error(&usage, "--letters takes up to 26 points, such as \"g8 f6\"");
    inquiry->clean |= inquiry->letter_count > 0;
    inquiry->review |= plies || (inquiry->record_path && inquiry->ply < 0);
    if (conflict(inquiry))
        return cli_usage_error(&usage, "%s", conflict(inquiry));
    if (!movetime_ms && !nodes && !limits->depth)
        movetime_ms = inquiry->review ? REVIEW_MOVETIME_MS : POSITION_MOVETIME_MS;
    limits->movetime_ms = movetime_ms;
    limits->nodes = (uint64_t)nodes;
    limits->multipv = lines;
    inquiry->inputs[0] = inquiry->record_path;
    inquiry->inputs[1] = inquiry->setup.rules;
    Error error;
    return reporting_check_usage(&inquiry->reporting, inquiry->inputs, COUNT_OF(inquiry->inputs),
                                 &error)
               ? EXIT_DONE
               : cli_usage_error(&usage, "%s", error.message);
}

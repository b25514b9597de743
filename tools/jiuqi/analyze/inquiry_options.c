// The command line of `jiuqi analyze`.
#include "base/file.h"
#include "base/numbers.h"
#include "base/parse.h"
#include "base/text.h"
#include "jiuqi/analyze/inquiry.h"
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

static bool check_outputs(Inquiry *inquiry, Error *error) {
    inquiry->inputs[0] = inquiry->record_path;
    inquiry->inputs[1] = inquiry->setup.rules;
    Destination *output = &inquiry->output, *diagram = &inquiry->diagram;
    output->inputs = diagram->inputs = inquiry->inputs;
    output->input_count = diagram->input_count = COUNT_OF(inquiry->inputs);
    diagram->kind = KIND_DIAGRAM;
    if (output->path && diagram->path &&
        (strcmp(output->path, diagram->path) == 0 ||
         (file_size(output->path) >= 0 && file_same(output->path, diagram->path))))
        return error_set(error, "--output and --svg need a file each");
    return destination_check_usage(output, error) && destination_check_usage(diagram, error);
}

static const char *conflict(const Inquiry *inquiry) {
    if (inquiry->record_path && inquiry->setup.fen)
        return "give a record or --fen, not both";
    if (!inquiry->record_path && (inquiry->game || inquiry->battle))
        return "--game and --battle need a record";
    if (!inquiry->review)
        return inquiry->output.path ? "--output is for a review" : NULL;
    if (inquiry->ply >= 0)
        return "--ply is for one position, and --plies and --review for a game";
    if (inquiry->record_path && inquiry->setup.moves)
        return "with a record, --moves needs --ply to say where they are played";
    return inquiry->record_path || inquiry->setup.moves ? NULL
                                                        : "a review needs a record or --moves";
}

int inquiry_parse(Inquiry *inquiry, int argc, char **argv) {
    *inquiry = (Inquiry){.ply = -1, .first_ply = 1, .last_ply = INT_MAX};
    SearchLimits *limits = &inquiry->limits;
    int movetime_ms = 0, lines = USUAL_LINES;
    int64_t nodes = 0;
    const char *plies = NULL;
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
        OPTION_TEXT("--svg", "FILE", &inquiry->diagram.path, "draw a diagram, with the heat map"),
        OPTION_TEXT("-o, --output", "FILE", &inquiry->output.path, "write the review here"),
        OPTION_JSON(&inquiry->json),
        OPTIONS_ENGINE(&inquiry->engine_setup),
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
    inquiry->record_path = cli_parse(&usage, argc, argv) ? argv[0] : NULL;
    if (plies && !parse_plies(plies, inquiry))
        return cli_usage_error(&usage, "--plies takes a range such as 197-240, not '%s'",
                               text_excerpt(plies).text);
    inquiry->review |= plies || (inquiry->record_path && inquiry->ply < 0);
    if (conflict(inquiry))
        return cli_usage_error(&usage, "%s", conflict(inquiry));
    if (!movetime_ms && !nodes && !limits->depth)
        movetime_ms = inquiry->review ? REVIEW_MOVETIME_MS : POSITION_MOVETIME_MS;
    limits->movetime_ms = movetime_ms;
    limits->nodes = (uint64_t)nodes;
    limits->multipv = lines;
    if (destination_is_stdout(inquiry->output.path))
        inquiry->output.path = NULL;
    Error error;
    return check_outputs(inquiry, &error) ? EXIT_DONE
                                          : cli_usage_error(&usage, "%s", error.message);
}

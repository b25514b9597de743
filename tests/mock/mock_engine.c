// A UGI engine that plays at random and misbehaves on request, to test the match runner.
#include "base/file_write.h"
#include "base/parse.h"
#include "jiuqi/cli/options.h"
#include "match/engine_output.h"
#include "os/clock.h"
#include "rules/fen.h"
#include "rules/game.h"
#include "rules/movegen.h"
#include "rules/rules_file.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

typedef enum { BEHAVE, EXIT, DIE, HANG, CHATTER, FLOOD, ILLEGAL, NONSENSE, PASS, EMPTY } Fault;
static const char *const FAULT_NAMES[] = {"none",    "exit",  "die",     "hang",
                                          "chatter", "flood", "illegal", "nonsense",
                                          "pass",    "empty", NULL};

typedef struct {
    int fault;
    const char *trigger;
    int patience; // the fault strikes when the trigger comes for this time
    int tries;
    int delay_ms;
    int white_score, white_bound;
    bool seeded;
    const char *log;
    Rules rules;
    uint64_t seed;
    Random random;
    Game game;
} Mock;

static void misbehave(Fault fault) {
    static const char *const MOVES[] = {
        [ILLEGAL] = "a1-a1", [NONSENSE] = "\033[2J\xff", [PASS] = "0000", [EMPTY] = ""};
    if (fault == EXIT)
        _Exit(3);
    if (fault == DIE)
        raise(SIGKILL);
    if (fault >= ILLEGAL) {
        printf("bestmove %s\n", MOVES[fault]);
        return;
    }
    while (fault != HANG && !ferror(stdout))
        fputs(fault == CHATTER ? "info string thinking\n" : "no end to this line ", stdout);
    clock_sleep_ms(60000);
}

static void introduce(const Mock *mock) {
    puts("id name Mock 久棋\noption name Rules type string default competition");
    puts("option name Move Overhead type spin default 0 min 0 max 9");
    if (mock->seeded)
        puts("option name Seed type spin default 10 min 10 max 99999");
    puts("ugiok");
}

static void set_option(Mock *mock, const char *text) {
    const char *value;
    bool fine = output_after(text, "Move Overhead") != NULL;
    if ((value = output_after(text, "Rules value")))
        fine = rules_load(&mock->rules, value, NULL);
    else if ((value = output_after(text, "Seed value")))
        fine = parse_uint64(value, &mock->seed);
    if (!fine)
        printf("info string error: bad option %s\n", text);
}

static void set_position(Mock *mock, char *text) {
    char *moves = strstr(text, " moves ");
    if (moves)
        *moves = '\0';
    Position start;
    position_init(&start, &mock->rules);
    const char *fen = output_after(text, "position fen");
    bool fine = !fen || fen_parse(&start, &mock->rules, fen, NULL);
    game_destroy(&mock->game);
    game_init(&mock->game, &start);
    if (!fine || (moves && !game_play_text(&mock->game, moves + strlen(" moves "), NULL)))
        _Exit(4);
}

// The more tries, the more it captures.
static void go(Mock *mock) {
    const Position *position = &mock->game.position;
    Move best = move_random(position, &mock->random);
    for (int i = 1; i < mock->tries; i++) {
        Move move = move_random(position, &mock->random);
        if (move_hop_count(&move) + move.removal_count > move_hop_count(&best) + best.removal_count)
            best = move;
    }
    if (mock->delay_ms)
        clock_sleep_ms(mock->delay_ms);
    int score = position->side == WHITE ? mock->white_score : -mock->white_score;
    printf("info depth 3 seldepth 9 score cp %d pv %s\r\n", score, move_text(&best).text);
    if (mock->white_bound)
        printf(position->side == WHITE ? "info score cp %d upperbound\n"
                                       : "info score cp -%d lowerbound\n",
               mock->white_bound);
    printf("info depth 4 multipv 2 score cp 0\nbestmove %s ponder a1\r\n", move_text(&best).text);
}

static void obey(Mock *mock, char *line) {
    const char *rest;
    if (output_after(line, mock->trigger) && --mock->patience == 0 && mock->fault != BEHAVE)
        misbehave((Fault)mock->fault);
    else if (output_after(line, "ugi"))
        introduce(mock);
    else if (output_after(line, "isready"))
        puts("readyok");
    else if ((rest = output_after(line, "setoption name")))
        set_option(mock, rest);
    else if (output_after(line, "uginewgame"))
        mock->random = (Random){mock->seed};
    else if (output_after(line, "position"))
        set_position(mock, line);
    else if (output_after(line, "go"))
        go(mock);
}

int main(int argc, char **argv) {
    Mock mock = {.trigger = "go", .patience = 1, .rules = rules_default()};
    const Option options[] = {
        OPTION_CHOICE("--fault", "KIND", &mock.fault, FAULT_NAMES, "how to misbehave"),
        OPTION_TEXT("--on", "COMMAND", &mock.trigger, "the command to do so on (go)"),
        OPTION_INT("--at", "N", &mock.patience, 1, INT_MAX, "which one of them (the first)"),
        OPTION_INT("--tries", "N", &mock.tries, 1, 1000, "play the greediest of N random moves"),
        OPTION_INT("--delay", "MS", &mock.delay_ms, 0, INT_MAX, "wait before each move"),
        OPTION_INT("--score", "N", &mock.white_score, -9999, 9999, "claim this lead for White"),
        OPTION_INT("--bound", "N", &mock.white_bound, 1, 9999, "then claim at most this lead"),
        OPTION_FLAG("--seeded", &mock.seeded, "list the option Seed"),
        OPTION_TEXT("--log", "FILE", &mock.log, "add all input to this file"),
        {0},
    };
    cli_parse(&(Usage){.command = "mock", .about = "A test engine.", .options = options}, argc,
              argv);
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stdin) > 0) {
        if (mock.log)
            file_append(mock.log, line, strlen(line), NULL);
        line[strcspn(line, "\n")] = '\0';
        obey(&mock, line);
        fflush(stdout);
    }
    free(line);
    game_destroy(&mock.game);
    return 0;
}

#include "match/referee.h"

#include "base/random.h"
#include "record/annotation.h"
#include "rules/fen.h"
#include "rules/legality.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const Refereeing *refereeing;
    MatchPlayer *const *players;
    Game *game;
    Ruling *ruling;
    Buffer request; // the `position` line, which grows with the game
    int told_plies; // how many moves it holds
    double clocks_ms[2];
    int moves_made[2];
    Colour leader;       // by the engines' latest scores
    int agreed_plies[2]; // by each engine, since that began
} Referee;

static const PlayerLimits *limits_of(const Referee *referee, Colour colour) {
    return &referee->players[colour]->setup->limits;
}

static void begin_request(Referee *referee) {
    const Position *start = game_position_at(referee->game, 0);
    if (position_is_start(start))
        buffer_add_text(&referee->request, "position startpos");
    else
        buffer_printf(&referee->request, "position fen %s", fen_text(start).text);
}

static void add_new_moves(Referee *referee) {
    for (; referee->told_plies < referee->game->ply_count; referee->told_plies++)
        buffer_printf(&referee->request, "%s %s", referee->told_plies ? "" : " moves",
                      move_text(&referee->game->plies[referee->told_plies].move).text);
}

static void add_go(Referee *referee, Colour mover) {
    const PlayerLimits *limits = limits_of(referee, mover);
    Buffer *request = &referee->request;
    buffer_add_text(request, "\ngo");
    if (limits->clock_ms > 0) {
        // Engines tend to read a time of 0 as no clock at all.
        buffer_printf(
            request, " p1time %.0f p2time %.0f p1inc %.0f p2inc %.0f",
            fmax(floor(referee->clocks_ms[WHITE]), 1), fmax(floor(referee->clocks_ms[BLACK]), 1),
            limits_of(referee, WHITE)->increment_ms, limits_of(referee, BLACK)->increment_ms);
        if (limits->moves_to_go)
            buffer_printf(request, " movestogo %d",
                          limits->moves_to_go - referee->moves_made[mover] % limits->moves_to_go);
    }
    if (limits->movetime_ms)
        buffer_printf(request, " movetime %d", limits->movetime_ms);
    if (limits->depth)
        buffer_printf(request, " depth %d", limits->depth);
    if (limits->nodes)
        buffer_printf(request, " nodes %" PRId64, limits->nodes);
    buffer_add_char(request, '\n');
}

// A Fischer clock, which may also be topped up after so many moves.
static Forfeit think_on_clock(Referee *referee, Colour mover, Reply *reply) {
    const PlayerLimits *limits = limits_of(referee, mover);
    double *clock_ms = &referee->clocks_ms[mover];
    double allowed_ms = *clock_ms + referee->refereeing->time_margin_ms;
    Error *cause = &referee->ruling->cause;
    Forfeit forfeit =
        player_think(referee->players[mover], &referee->request, allowed_ms, reply, cause);
    if (forfeit == FORFEIT_CRASH)
        return forfeit;
    if (forfeit || reply->elapsed_ms > allowed_ms) {
        error_set(cause, "it did not move in the %.0f ms that it had left", *clock_ms);
        return FORFEIT_TIME;
    }
    *clock_ms = fmax(*clock_ms - reply->elapsed_ms, 0) + limits->increment_ms;
    if (limits->moves_to_go && ++referee->moves_made[mover] % limits->moves_to_go == 0)
        *clock_ms += limits->clock_ms;
    return FORFEIT_NONE;
}

static Forfeit think(Referee *referee, Colour mover, Reply *reply) {
    MatchPlayer *player = referee->players[mover];
    if (player->setup->limits.clock_ms > 0)
        return think_on_clock(referee, mover, reply);
    double allowed_ms = player->setup->limits.movetime_ms + player->setup->timeout_ms;
    return player_think(player, &referee->request, allowed_ms, reply, &referee->ruling->cause);
}

static Forfeit check_move(const Position *position, const char *answer, Move *move, Error *cause) {
    Position after = *position;
    bool legal = move_parse_word(move, answer, strcspn(answer, " \t"), cause) &&
                 position_play(&after, move, cause);
    return legal ? FORFEIT_NONE : FORFEIT_ILLEGAL;
}

// Two-sided adjudication: counts the plies for which both engines have seen the same side win.
static void note_score(Referee *referee, Colour mover, int score) {
    Colour leader = score > 0 ? mover : colour_other(mover);
    if (!referee->refereeing->decisive_score || abs(score) < referee->refereeing->decisive_score)
        leader = NO_COLOUR;
    if (leader != referee->leader)
        referee->agreed_plies[WHITE] = referee->agreed_plies[BLACK] = 0;
    referee->leader = leader;
    referee->agreed_plies[mover]++;
}

static void conclude(Ruling *ruling, Result result, Finish finish) {
    ruling->result = result;
    ruling->finish = finish;
}

static void lose_by_forfeit(Referee *referee, Colour loser, Forfeit forfeit) {
    process_destroy(&referee->players[loser]->process);
    referee->ruling->forfeit = forfeit;
    conclude(referee->ruling, result_won_by(colour_other(loser)), FINISH_FORFEIT);
}

static bool is_over(Referee *referee) {
    if (referee->ruling->forfeit)
        return true;
    Outcome outcome = game_outcome(referee->game);
    int white = referee->agreed_plies[WHITE], black = referee->agreed_plies[BLACK];
    if (outcome.result != RESULT_NONE)
        conclude(referee->ruling, outcome.result, (Finish)outcome.ending);
    else if (referee->leader != NO_COLOUR && white && black &&
             white + black >= referee->refereeing->decisive_plies)
        conclude(referee->ruling, result_won_by(referee->leader), FINISH_ADJUDICATED);
    else if (referee->game->ply_count == MAX_GAME_PLIES)
        conclude(referee->ruling, RESULT_DRAW, FINISH_LENGTH);
    return referee->ruling->result != RESULT_NONE;
}

static bool play_turn(Referee *referee, Error *error) {
    const Position *position = &referee->game->position;
    Colour mover = position->side;
    add_new_moves(referee);
    size_t position_length = referee->request.length;
    add_go(referee, mover);
    if (!buffer_check(&referee->request, error))
        return false;
    Reply reply;
    Move move;
    Forfeit forfeit = think(referee, mover, &reply);
    buffer_truncate(&referee->request, position_length);
    if (!forfeit)
        forfeit = check_move(position, reply.move, &move, &referee->ruling->cause);
    if (forfeit) {
        lose_by_forfeit(referee, mover, forfeit);
        return true;
    }
    move_stats_add(&referee->ruling->move_stats[mover][position_period(position)],
                   &(MoveStats){1, reply.info.depth, reply.elapsed_ms, reply.elapsed_ms});
    note_score(referee, mover, reply.info.score);
    annotation_write(&referee->ruling->scores,
                     (Annotation){.searched = reply.info.has_score, .score = reply.info.score});
    return game_play(referee->game, &move, error);
}

bool referee_play(const Refereeing *refereeing, MatchPlayer *const players[2], uint64_t seed,
                  Game *game, Ruling *ruling, Error *error) {
    *ruling = (Ruling){0};
    Referee referee = {refereeing, players, game, ruling, .leader = NO_COLOUR};
    Random seeds = {seed};
    for (Colour colour = WHITE; colour <= BLACK && !ruling->forfeit; colour++) {
        referee.clocks_ms[colour] = limits_of(&referee, colour)->clock_ms;
        Forfeit forfeit = player_new_game(players[colour], random_next(&seeds), &ruling->cause);
        if (forfeit)
            lose_by_forfeit(&referee, colour, forfeit);
    }
    begin_request(&referee);
    for (int ply = 0; ply < game->ply_count; ply++)
        annotation_write(&ruling->scores, (Annotation){.searched = false});
    bool ok = true;
    while (ok && !is_over(&referee) && !player_abandoned(players[WHITE]))
        ok = play_turn(&referee, error);
    // A wait that was cut short is not the engine's fault.
    if (player_abandoned(players[WHITE]))
        ruling->result = RESULT_NONE;
    buffer_destroy(&referee.request);
    return ok && buffer_check(&ruling->scores, error);
}

void move_stats_add(MoveStats *sum, const MoveStats *part) {
    sum->moves += part->moves;
    sum->depth_sum += part->depth_sum;
    sum->total_ms += part->total_ms;
    sum->longest_ms = fmax(sum->longest_ms, part->longest_ms);
}

const char *finish_name(Finish finish) {
    static const char *const NAMES[] = {N_("adjudicated"), N_("length"), N_("forfeit")};
    return finish < FINISH_ADJUDICATED ? ending_name((Ending)finish)
                                       : NAMES[finish - FINISH_ADJUDICATED];
}

const char *period_name(Period period) {
    static const char *const NAMES[PERIOD_COUNT] = {N_("layout"), N_("battle"), N_("flying")};
    return NAMES[period];
}

#include "match/player.h"

#include "base/file.h"
#include "base/text.h"
#include "os/clock.h"
#include "os/interrupt.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    POLL_MS = 100,  // how often a wait checks whether it is still wanted
    QUIT_MS = 1000, // how long an engine may take to exit
};

const char *player_option_value(const PlayerSetup *setup, const char *name) {
    for (int i = setup->option_count - 1; i >= 0; i--)
        if (text_equal_any_case(setup->options[i].name, name))
            return strcmp(setup->options[i].value, "<empty>") == 0 ? "" : setup->options[i].value;
    return "";
}

void player_destroy(MatchPlayer *player) {
    if (player->process.id) {
        double deadline = clock_now_ms() + QUIT_MS;
        int status;
        process_write_line(&player->process, "quit", deadline);
        process_close_input(&player->process);
        process_wait(&player->process, &status, deadline);
    }
    process_destroy(&player->process);
}

bool player_abandoned(const MatchPlayer *player) {
    return atomic_load(player->abandon) || interrupt_requested();
}

// Ends an engine that has failed to give the `awaited` answer.
static Forfeit forfeit_for(MatchPlayer *player, ProcessResult result, const char *awaited,
                           Error *error) {
    int status;
    if (result == PROCESS_TIMEOUT)
        error_set(error, "no %s came in time", awaited);
    else if (result == PROCESS_OVERFLOW)
        error_set(error, "it sent a line of more than %d bytes", MAX_PROCESS_LINE_BYTES);
    else if (!process_wait(&player->process, &status, clock_now_ms() + QUIT_MS))
        error_set(error, "it closed its pipe before %s", awaited);
    else if (status > PROCESS_SIGNAL_BASE)
        error_set(error, "signal %d ended it before %s", status - PROCESS_SIGNAL_BASE, awaited);
    else
        error_set(error, "it exited with status %d before %s", status, awaited);
    process_destroy(&player->process);
    return result == PROCESS_TIMEOUT ? FORFEIT_HANG : FORFEIT_CRASH;
}

// Notes which of our options the engine lists, and whether it takes a seed.
static void note_option(MatchPlayer *player, const char *declaration) {
    const PlayerSetup *setup = player->setup;
    DeclaredOption option = output_option(declaration);
    bool fixed = false;
    for (int i = 0; i < setup->option_count; i++)
        if (text_equal_any_case(setup->options[i].name, option.name))
            player->introduction.declares[i] = fixed = true;
    if (!fixed && text_equal_any_case(option.name, "Seed")) {
        player->takes_seed = true;
        player->lowest_seed = option.lowest;
        player->highest_seed = option.highest;
    }
}

static void note_line(MatchPlayer *player, const char *line, Reply *reply) {
    const char *rest;
    if ((rest = output_after(line, "info string error:")))
        error_set(&player->last_error, "%s", rest);
    else if ((rest = output_after(line, "info")))
        output_info(rest, &reply->info);
    else if ((rest = output_after(line, "option name")))
        note_option(player, rest);
    else if ((rest = output_after(line, "id name")))
        snprintf(player->introduction.name, sizeof player->introduction.name, "%s",
                 text_excerpt(rest).text);
}

// Sends the request and reads up to the line that starts with `awaited`. The rest of that line
// becomes the reply's `move`.
static Forfeit ask(MatchPlayer *player, const Buffer *request, const char *awaited,
                   double allowed_ms, Reply *reply, Error *error) {
    *reply = (Reply){0};
    player->last_error.message[0] = '\0';
    double began = clock_now_ms(), deadline = began + allowed_ms;
    ProcessResult result =
        process_write(&player->process, request->data, request->length, deadline);
    while (result == PROCESS_OK) {
        const char *line;
        result =
            process_read_line(&player->process, &line, fmin(deadline, clock_now_ms() + POLL_MS));
        reply->elapsed_ms = clock_now_ms() - began;
        if (result == PROCESS_OK && (reply->move = output_after(line, awaited)))
            return FORFEIT_NONE;
        if (result == PROCESS_OK)
            note_line(player, line, reply);
        // Also after a line, or an engine that never stops talking would never run out of time.
        if (result == PROCESS_OK || result == PROCESS_TIMEOUT)
            result = reply->elapsed_ms >= allowed_ms || player_abandoned(player) ? PROCESS_TIMEOUT
                                                                                 : PROCESS_OK;
    }
    return forfeit_for(player, result, awaited, error);
}

// The same for anything but a move. It destroys the request.
static Forfeit command(MatchPlayer *player, Buffer *request, const char *awaited, Error *error) {
    Reply reply;
    Forfeit forfeit = ask(player, request, awaited, player->setup->timeout_ms, &reply, error);
    buffer_destroy(request);
    return forfeit;
}

static Forfeit set_options(MatchPlayer *player, Error *error) {
    Buffer request = {0};
    for (int i = 0; i < player->setup->option_count; i++) {
        const PlayerOption *option = &player->setup->options[i];
        if (player->introduction.declares[i] || !option->if_declared)
            buffer_printf(&request, "setoption name %s value %s\n", option->name, option->value);
    }
    buffer_add_text(&request, "isready\n");
    Forfeit forfeit = command(player, &request, "readyok", error);
    if (forfeit || !player->last_error.message[0])
        return forfeit;
    // To play on would measure something other than what was asked for.
    error_set(error, "it refused an option: %s", player->last_error.message);
    process_destroy(&player->process);
    return FORFEIT_CRASH;
}

static bool launch(MatchPlayer *player, Error *error) {
    if (player->setup->command)
        return process_start_command(&player->process, player->setup->command, error);
    Buffer path = {0};
    bool started = file_executable(&path, error);
    const char *const arguments[] = {path.data, "ugi", NULL};
    started =
        started && process_start(&player->process, &(ProcessSetup){.arguments = arguments}, error);
    buffer_destroy(&path);
    return started;
}

Forfeit player_start(MatchPlayer *player, Error *error) {
    if (player->process.id)
        return FORFEIT_NONE;
    if (!launch(player, error))
        return FORFEIT_CRASH;
    Buffer request = {0};
    buffer_add_text(&request, "ugi\n");
    Forfeit forfeit = command(player, &request, "ugiok", error);
    return forfeit ? forfeit : set_options(player, error);
}

Forfeit player_new_game(MatchPlayer *player, uint64_t seed, Error *error) {
    Forfeit forfeit = player_start(player, error);
    if (forfeit)
        return forfeit;
    Buffer request = {0};
    if (player->takes_seed) {
        uint64_t choices = (uint64_t)(player->highest_seed - player->lowest_seed) + 1;
        buffer_printf(&request, "setoption name Seed value %" PRId64 "\n",
                      player->lowest_seed + (int64_t)(seed % choices));
    }
    buffer_add_text(&request, "uginewgame\nisready\n");
    return command(player, &request, "readyok", error);
}

Forfeit player_think(MatchPlayer *player, const Buffer *request, double allowed_ms, Reply *reply,
                     Error *error) {
    return ask(player, request, "bestmove", allowed_ms, reply, error);
}

const char *forfeit_name(Forfeit forfeit) {
    static const char *const NAMES[FORFEIT_COUNT] = {"none", N_("crash"), N_("hang"), N_("time"),
                                                     N_("illegal")};
    return NAMES[forfeit];
}

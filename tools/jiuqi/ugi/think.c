// Carries out a `go` in the background, and prints its `info` lines and its answer.
#include "jiuqi/ugi/ugi.h"

#include "base/buffer.h"
#include "engine/level.h"
#include "rules/perft.h"

#include <inttypes.h>
#include <math.h>

static void print_line(Ugi *ugi, const SearchReport *report, int index) {
    const SearchLine *line = &report->lines[index];
    Buffer text = {0};
    buffer_printf(&text, "info depth %d", line->depth);
    if (ugi->go.limits.multipv > 1)
        buffer_printf(&text, " multipv %d", index + 1);
    if (score_is_decided(line->score))
        buffer_printf(&text, " score mate %d", score_moves_to_end(line->score));
    else
        buffer_printf(&text, " score cp %d", line->score);
    buffer_printf(&text, " nodes %" PRIu64 " nps %.0f time %.0f hashfull %d pv", report->nodes,
                  (double)report->nodes * 1000 / fmax(report->elapsed_ms, 0.001),
                  report->elapsed_ms, report->hash_permille);
    for (int i = 0; i < line->length; i++)
        buffer_printf(&text, " %s", move_text(&line->moves[i]).text);
    ugi_print(ugi, "%s", buffer_text(&text));
    buffer_destroy(&text);
}

static void print_report(const SearchReport *report, void *context) {
    Ugi *ugi = context;
    ugi->nodes_printed = report->nodes;
    for (int i = 0; i < report->line_count; i++)
        print_line(ugi, report, i);
}

// The protocol forbids a `bestmove` during `go infinite` or pondering, even if the search is over.
static bool is_held(Ugi *ugi) {
    return !atomic_load(&ugi->job.signals.stop) &&
           (ugi->go.infinite || atomic_load(&ugi->job.signals.pondering));
}

static Decision decide(Ugi *ugi) {
    const GoCommand *go = &ugi->go;
    SearchRequest request = {&go->game, go->limits, &ugi->job.signals, print_report, ugi};
    if (go->infinite || go->limits.multipv > 1)
        return decision_from_report(engine_analyze(ugi->engine, &request));
    // A lower level searches several lines, but reports only the one that it plays.
    if (ugi->level < LEVEL_FULL)
        request.listener = NULL;
    // The draw follows from the seed and the game, so a search can be reproduced.
    Random random =
        random_stream(ugi->seed, (uint64_t)go->game.ply_count << 32 | go->game.position.hash.key);
    return level_choose(ugi->engine, &request, ugi->level, &random);
}

static void search(Ugi *ugi) {
    ugi->nodes_printed = UINT64_MAX;
    Decision decision = decide(ugi);
    if (*decision.book_reason)
        ugi_print(ugi, "info string book %s", decision.book_reason);
    if (decision.report.nodes != ugi->nodes_printed)
        print_report(&decision.report, ugi);

    monitor_lock(&ugi->released);
    while (is_held(ugi))
        monitor_wait(&ugi->released);
    monitor_unlock(&ugi->released);

    if (ugi->ponder && decision.expected_reply.kind != MOVE_NONE)
        ugi_print(ugi, "bestmove %s ponder %s", move_text(&decision.move).text,
                  move_text(&decision.expected_reply).text);
    else
        ugi_print(ugi, "bestmove %s", move_text(&decision.move).text);
}

static bool perft_should_stop(void *context) {
    Ugi *ugi = context;
    return atomic_load(&ugi->job.signals.stop);
}

static void count(Ugi *ugi) {
    PerftObserver observer = {.should_stop = perft_should_stop, .context = ugi};
    uint64_t total;
    if (perft_count(&ugi->go.game.position, ugi->go.perft_depth, &observer, &total))
        ugi_print(ugi, "nodes %" PRIu64, total);
    else
        ugi_print(ugi, "info string perft was stopped");
}

bool ugi_think(Job *job, void *context, Error *error) {
    (void)job, (void)error;
    Ugi *ugi = context;
    if (ugi->go.perft_depth >= 0)
        count(ugi);
    else
        search(ugi);
    return true;
}

static void set_signal(Ugi *ugi, atomic_bool *signal, bool value) {
    monitor_lock(&ugi->released);
    atomic_store(signal, value);
    monitor_wake_all(&ugi->released);
    monitor_unlock(&ugi->released);
}

void ugi_ponderhit(Ugi *ugi) {
    set_signal(ugi, &ugi->job.signals.pondering, false);
}

void ugi_stop_job(Ugi *ugi) {
    set_signal(ugi, &ugi->job.signals.stop, true);
    job_finish(&ugi->job, NULL);
}

void ugi_finish_job(Ugi *ugi) {
    const SearchLimits *limits = &ugi->go.limits;
    bool bounded = limits->depth || limits->nodes || limits->movetime_ms > 0 ||
                   limits->clock.running || ugi->go.perft_depth >= 0;
    if (bounded && !is_held(ugi))
        job_finish(&ugi->job, NULL);
    ugi_stop_job(ugi);
}

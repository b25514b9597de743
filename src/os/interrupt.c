#include "os/interrupt.h"

#include "os/clock.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

enum { PATIENCE_MS = 3000 };

// The library's only mutable global, since a signal handler can reach nothing else. 0 is never.
static atomic_llong requested_at_ms;

static void on_signal(int number) {
    long long now = (long long)clock_now_ms() + 1;
    long long first = 0;
    if (!atomic_compare_exchange_strong(&requested_at_ms, &first, now) &&
        now - first > PATIENCE_MS) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

void interrupt_catch(void) {
    struct sigaction action = {.sa_handler = on_signal}; // no SA_RESTART: a blocked read returns
    sigemptyset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) // respect nohup
        sigaction(SIGHUP, &action, NULL);
}

bool interrupt_requested(void) {
    return atomic_load_explicit(&requested_at_ms, memory_order_relaxed) != 0;
}

void interrupt_clear(void) {
    atomic_store(&requested_at_ms, 0);
}

void interrupt_ignore_write_signals(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

#include "os/interrupt.h"

#include "os/clock.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

enum { PATIENCE_MS = 3000 };

// Global, since a signal handler can reach nothing else. 0 is never.
static atomic_llong requested_at_ms;

bool interrupt_requested(void) {
    return atomic_load_explicit(&requested_at_ms, memory_order_relaxed) != 0;
}

void interrupt_clear(void) {
    atomic_store(&requested_at_ms, 0);
}

// Returns whether an earlier request has gone unheeded for too long.
static bool request(void) {
    long long now = (long long)clock_now_ms() + 1;
    long long first = 0;
    return !atomic_compare_exchange_strong(&requested_at_ms, &first, now) &&
           now - first > PATIENCE_MS;
}

#ifdef _WIN32

#include <windows.h>

// Runs on a thread of its own. FALSE lets Windows end the process.
static BOOL WINAPI on_event(DWORD event) {
    if (request())
        return FALSE;
    // After any other event the process ends when this returns, so the command gets time to save.
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(INFINITE);
    return TRUE;
}

void interrupt_catch(void) {
    SetConsoleCtrlHandler(on_event, TRUE);
}

void interrupt_ignore_write_signals(void) {}

#else

static void on_signal(int number) {
    if (request()) {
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

void interrupt_ignore_write_signals(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

#endif

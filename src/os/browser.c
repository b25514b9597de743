#include "os/browser.h"

#include <uv.h>

#ifdef _WIN32

#include <shellapi.h>

bool browser_open(const char *url) {
    enum { LAST_FAILURE = 32 };
    return (INT_PTR)ShellExecuteA(NULL, "open", url, NULL, NULL, SW_SHOWNORMAL) > LAST_FAILURE;
}

#else

bool browser_open(const char *url) {
#ifdef __APPLE__
    char *arguments[] = {"open", (char *)url, NULL};
#else
    char *arguments[] = {"xdg-open", (char *)url, NULL};
#endif
    // Detached, so that the browser outlives Ctrl-C.
    uv_process_options_t options = {
        .file = arguments[0], .args = arguments, .flags = UV_PROCESS_DETACHED};
    uv_loop_t loop;
    uv_process_t opener;
    if (uv_loop_init(&loop) < 0)
        return false;
    bool started = uv_spawn(&loop, &opener, &options) == 0;
    uv_close((uv_handle_t *)&opener, NULL);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    return started;
}

#endif

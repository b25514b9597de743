// What the system says of itself, of the user and of this program. All text is UTF-8.
#pragma once

#include <stdbool.h>

#ifdef _WIN32
#define SYSTEM_IS_WINDOWS true
#define PATH_SEPARATORS "/\\"
#else
#define SYSTEM_IS_WINDOWS false
#define PATH_SEPARATORS "/"
#endif

// Empty when the system has no answer.
typedef struct {
    char text[4096];
} SystemText;

// An environment variable.
SystemText system_variable(const char *name);
// The user's language, such as "zh_CN.UTF-8" or "zh-CN".
SystemText system_language(void);
// Where programs keep what they save by themselves: ~/.local/state, or AppData\Local.
SystemText system_state_folder(void);
SystemText system_temporary_folder(void);

// The running program, and the file that holds this code: the program or the shared library.
SystemText system_program_path(void);
SystemText system_module_path(void);

// What a value of errno means, in English whatever the locale.
const char *system_errno_text(int number);
// The same for the system's own codes, which on Windows are not errno's.
const char *system_failure_text(int code);
// For the rest of src/os: whether a call to libuv succeeded. If not, sets errno.
bool system_check_uv(long long result);

// Makes main()'s arguments UTF-8. On Windows it also expands * and ?, as the shell there does not.
void system_arguments(int *argc, char ***argv);

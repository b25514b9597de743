#include "os/system.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#ifndef _WIN32
#include <dlfcn.h>
#endif
#ifdef __GLIBC__
#include <link.h>
#endif

SystemText system_variable(const char *name) {
    SystemText value;
    if (uv_os_getenv(name, value.text, &(size_t){sizeof value.text}) != 0)
        value.text[0] = '\0';
    return value;
}

SystemText system_temporary_folder(void) {
    SystemText folder;
    if (uv_os_tmpdir(folder.text, &(size_t){sizeof folder.text}) != 0 || !folder.text[0])
        strcpy(folder.text, "/tmp");
    return folder;
}

SystemText system_program_path(void) {
    SystemText path;
    if (uv_exepath(path.text, &(size_t){sizeof path.text}) != 0)
        path.text[0] = '\0';
    return path;
}

const char *system_errno_text(int number) {
#if defined(__GLIBC__) && __GLIBC_MINOR__ >= 32
    const char *text = strerrordesc_np(number);
    return text ? text : "Unknown error";
#else
    return SYSTEM_IS_WINDOWS && number == EBUSY ? "Another program has it open" : strerror(number);
#endif
}

const char *system_failure_text(int code) {
    return SYSTEM_IS_WINDOWS ? uv_strerror(uv_translate_sys_error(code)) : system_errno_text(code);
}

// Only on Windows does libuv have numbers of its own.
static int errno_of(int failure) {
#ifdef _WIN32
    static const int SAME[][2] = {
        {UV_EACCES, EACCES}, {UV_EBUSY, EBUSY},   {UV_EEXIST, EEXIST},
        {UV_EINVAL, EINVAL}, {UV_EISDIR, EISDIR}, {UV_EMFILE, EMFILE},
        {UV_ENOENT, ENOENT}, {UV_ENOMEM, ENOMEM}, {UV_ENAMETOOLONG, ENAMETOOLONG},
        {UV_ENOSPC, ENOSPC}, {UV_EPERM, EPERM},   {UV_ENOTDIR, ENOTDIR},
        {UV_EROFS, EROFS},
    };
    for (size_t i = 0; i < sizeof SAME / sizeof *SAME; i++)
        if (SAME[i][0] == failure)
            return SAME[i][1];
    return EIO;
#else
    return -failure;
#endif
}

bool system_check_uv(long long result) {
    if (result < 0)
        errno = errno_of((int)result);
    return result >= 0;
}

static SystemText language_from_variables(void) {
    static const char *const NAMES[] = {"LC_ALL", "LC_MESSAGES", "LANG", NULL};
    SystemText language = {""};
    for (const char *const *name = NAMES; *name && !language.text[0]; name++)
        language = system_variable(*name);
    return language;
}

// Its address tells which file this code was loaded from.
static const char LANDMARK = 0;

#ifdef _WIN32

static int to_utf8(const wchar_t *wide, char *text, int size) {
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
}

static SystemText text_of(const wchar_t *wide) {
    SystemText narrow;
    if (!to_utf8(wide, narrow.text, sizeof narrow.text))
        narrow.text[0] = '\0';
    return narrow;
}

SystemText system_language(void) {
    SystemText chosen = language_from_variables();
    wchar_t name[LOCALE_NAME_MAX_LENGTH] = L"";
    LCIDToLocaleName(GetUserDefaultUILanguage(), name, LOCALE_NAME_MAX_LENGTH, 0);
    return chosen.text[0] ? chosen : text_of(name);
}

SystemText system_state_folder(void) {
    SystemText chosen = system_variable("XDG_STATE_HOME");
    return chosen.text[0] ? chosen : system_variable("LOCALAPPDATA");
}

SystemText system_module_path(void) {
    HMODULE module;
    wchar_t path[sizeof(SystemText)] = L"";
    DWORD how =
        GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    if (GetModuleHandleExA(how, &LANDMARK, &module))
        GetModuleFileNameW(module, path, sizeof path / sizeof *path);
    return text_of(path);
}

// The C runtime's own splitter, which no header declares.
int __wgetmainargs(int *count, wchar_t ***words, wchar_t ***environment, int expand, int *mode);

// The new arguments last as long as the process.
void system_arguments(int *argc, char ***argv) {
    int count;
    wchar_t **wide, **environment;
    if (__wgetmainargs(&count, &wide, &environment, true, &(int){0}) != 0)
        return;
    char **words = calloc((size_t)count + 1, sizeof *words);
    for (int i = 0; words && i < count; i++) {
        int size = to_utf8(wide[i], NULL, 0);
        words[i] = malloc((size_t)size);
        if (!words[i] || !to_utf8(wide[i], words[i], size))
            return;
    }
    if (words) {
        *argc = count;
        *argv = words;
    }
}

#else

SystemText system_language(void) {
    return language_from_variables();
}

SystemText system_state_folder(void) {
    SystemText folder = system_variable("XDG_STATE_HOME"), home = system_variable("HOME");
    if (!folder.text[0] && home.text[0])
        snprintf(folder.text, sizeof folder.text, "%.4000s/.local/state", home.text);
    return folder;
}

SystemText system_module_path(void) {
#ifdef __EMSCRIPTEN__
    return system_program_path();
#endif
    Dl_info found = {0};
#ifdef __GLIBC__
    // For the program itself glibc gives argv[0], which need not be a path.
    struct link_map *module;
    if (dladdr1(&LANDMARK, &found, (void **)&module, RTLD_DL_LINKMAP) && !module->l_name[0])
        return system_program_path();
#endif
    char *resolved = dladdr(&LANDMARK, &found) ? realpath(found.dli_fname, NULL) : NULL;
    if (!resolved)
        return system_program_path();
    SystemText path;
    snprintf(path.text, sizeof path.text, "%s", resolved);
    free(resolved);
    return path;
}

void system_arguments(int *argc, char ***argv) {
    (void)argc, (void)argv;
}

#endif

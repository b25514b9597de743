// Stands in for libuv, which has no port to WebAssembly: the calls that src/os makes, on
// Emscripten's POSIX. Only the web build has this folder on its include path.
#pragma once

#include <dirent.h>
#include <emscripten.h>
#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { UV_EBUSY = -EBUSY, UV_ENOMEM = -ENOMEM, UV_EPERM = -EPERM };
enum {
    UV_FS_O_APPEND = O_APPEND,
    UV_FS_O_CREAT = O_CREAT,
    UV_FS_O_EXCL = O_EXCL,
    UV_FS_O_NOFOLLOW = O_NOFOLLOW,
    UV_FS_O_RDONLY = O_RDONLY,
    UV_FS_O_RDWR = O_RDWR,
    UV_FS_O_TRUNC = O_TRUNC,
    UV_FS_O_WRONLY = O_WRONLY
};

#define uv_translate_sys_error(number) (-(number))
#define uv_strerror(failure) strerror(-(failure))

// ---- The machine

#define uv_available_parallelism() 1
#define uv_os_getpid getpid
#define uv_sleep(ms) usleep(1000 * (ms))
// Not from the worker's start, since ids are drawn from the clock and must differ between visits.
#define uv_hrtime()                                                                                \
    ((uint64_t)(1e6 * EM_ASM_DOUBLE(return performance.timeOrigin + performance.now())))
// What a phone can spare for a tab. Transposition tables are fitted to it.
#define uv_get_total_memory() (256 << 20)
#define uv_get_constrained_memory() 0

static inline int uv_os_getenv(const char *name, char *text, const size_t *size) {
    const char *value = getenv(name);
    return value && strlcpy(text, value, *size) < *size ? 0 : -ENOENT;
}

#define uv_os_tmpdir(text, size) uv_os_getenv("TMPDIR", text, size)
#define uv_exepath(text, size) uv_os_getenv("_", text, size)

// ---- Files

typedef struct stat uv_stat_t;

typedef struct {
    const char *name;
} uv_dirent_t;

typedef struct {
    uv_stat_t statbuf;
    char *ptr;               // realpath's answer
    struct dirent **entries; // scandir's
    int count, next;
} uv_fs_t;

static inline uv_fs_t *uv_begin(uv_fs_t *request) {
    *request = (uv_fs_t){0};
    return request;
}

static inline int uv_result(int result) {
    return result < 0 ? -errno : result;
}

static inline void uv_fs_req_cleanup(uv_fs_t *request) {
    for (int i = 0; i < request->count; i++)
        free(request->entries[i]);
    free(request->entries);
    free(request->ptr);
}

#define UV_FS(request, call) (uv_begin(request), uv_result(call))
#define uv_fs_access(loop, request, path, mode, done) UV_FS(request, access(path, mode))
#define uv_fs_fchmod(loop, request, file, mode, done) UV_FS(request, fchmod(file, (mode_t)(mode)))
#define uv_fs_fstat(loop, request, file, done) UV_FS(request, fstat(file, &(request)->statbuf))
#define uv_fs_ftruncate(loop, request, file, size, done) UV_FS(request, ftruncate(file, size))
#define uv_fs_mkdir(loop, request, path, mode, done) UV_FS(request, mkdir(path, mode))
#define uv_fs_open(loop, request, path, flags, mode, done) UV_FS(request, open(path, flags, mode))
#define uv_fs_rename(loop, request, from, to, done) UV_FS(request, rename(from, to))
#define uv_fs_stat(loop, request, path, done) UV_FS(request, stat(path, &(request)->statbuf))
#define uv_fs_unlink(loop, request, path, done) UV_FS(request, unlink(path))
// The files are in memory. tools/site/files.js makes them last.
#define uv_fs_fsync(loop, request, file, done) UV_FS(request, ((void)(file), 0))
#define uv_fs_realpath(loop, request, path, done)                                                  \
    UV_FS(request, ((request)->ptr = realpath(path, NULL)) ? 0 : -1)
#define uv_fs_scandir(loop, request, path, flags, done)                                            \
    UV_FS(request, (request)->count = scandir(path, &(request)->entries, NULL, NULL))

static inline int uv_fs_scandir_next(uv_fs_t *request, uv_dirent_t *entry) {
    if (request->next >= request->count)
        return -ENOENT;
    entry->name = request->entries[request->next++]->d_name;
    return 0;
}

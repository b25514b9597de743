#include "os/disk.h"

#include "os/clock.h"
#include "os/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

#ifndef _WIN32
#include <sys/file.h>
#endif

// Calls uv_fs_NAME and waits for it, which needs no event loop. Gives its result.
#define CALL(request, name, ...) finish(request, uv_fs_##name(NULL, request, __VA_ARGS__, NULL))

// On Windows a virus scanner, or a removal under way, holds a file for a moment.
enum { BUSY_TRIES = 20, BUSY_PAUSE_MS = 10 };
// How many old versions of one file may be open at once on Windows.
enum { MAX_FILES_ASIDE = 16 };

static int finish(uv_fs_t *request, int result) {
    uv_fs_req_cleanup(request);
    system_check_uv(result);
    return result;
}

static bool is_busy(int result) {
    return SYSTEM_IS_WINDOWS && (result == UV_EPERM || result == UV_EBUSY);
}

static bool worth_another_try(int result, int *tries) {
    if (!is_busy(result) || ++*tries > BUSY_TRIES)
        return false;
    clock_sleep_ms(BUSY_PAUSE_MS);
    return true;
}

#ifdef _WIN32

static bool lock(FILE *file, bool wait) {
    // A locked byte can be neither read nor written, so this one lies beyond any file's end.
    OVERLAPPED place = {.OffsetHigh = 1 << 30};
    DWORD how = LOCKFILE_EXCLUSIVE_LOCK | (wait ? 0 : LOCKFILE_FAIL_IMMEDIATELY);
    if (LockFileEx(uv_get_osfhandle(fileno(file)), how, 0, 1, 0, &place))
        return true;
    errno = GetLastError() == ERROR_LOCK_VIOLATION ? EWOULDBLOCK : ENOLCK;
    return false;
}

static bool names_device(const char *path) {
    return _stricmp(path, "NUL") == 0 || _stricmp(path, "CON") == 0 ||
           strncmp(path, "\\\\.\\", 4) == 0;
}

// Such as the desktop.ini and Thumbs.db that Explorer leaves.
static bool is_marked_hidden(const char *folder, const char *name) {
    SystemText path;
    wchar_t wide[sizeof path.text];
    snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    if (!MultiByteToWideChar(CP_UTF8, 0, path.text, -1, wide, sizeof path.text))
        return false;
    DWORD attributes = GetFileAttributesW(wide);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_HIDDEN);
}

// One spelling for a path, even on a drive that cannot resolve it: absolute, and in lower case.
static SystemText plain_name(const char *path) {
    SystemText name;
    wchar_t given[sizeof name.text] = {0}, full[sizeof name.text] = {0};
    MultiByteToWideChar(CP_UTF8, 0, path, -1, given, sizeof name.text - 1);
    GetFullPathNameW(given, sizeof name.text, full, NULL);
    if (!*full || !WideCharToMultiByte(CP_UTF8, 0, CharLowerW(full), -1, name.text,
                                       sizeof name.text, NULL, NULL))
        snprintf(name.text, sizeof name.text, "%s", path);
    return name;
}

#else

static bool lock(FILE *file, bool wait) {
    return flock(fileno(file), LOCK_EX | (wait ? 0 : LOCK_NB)) == 0;
}

static bool names_device(const char *path) {
    (void)path;
    return false;
}

static bool is_marked_hidden(const char *folder, const char *name) {
    (void)folder, (void)name;
    return false;
}

static SystemText plain_name(const char *path) {
    SystemText name;
    snprintf(name.text, sizeof name.text, "%s", path);
    return name;
}

#endif

static DiskEntry entry_of(const uv_stat_t *status) {
    uint64_t kind = status->st_mode & S_IFMT;
    return (DiskEntry){.kind = kind == S_IFREG   ? DISK_FILE
                               : kind == S_IFDIR ? DISK_FOLDER
                                                 : DISK_DEVICE,
                       .size = (int64_t)status->st_size,
                       .modified = status->st_mtim.tv_sec,
                       .permissions = (int)(status->st_mode & 0777),
                       .volume = status->st_dev,
                       .number = status->st_ino};
}

// WebDAV and sshfs drives give every file the same ID.
static bool has_number(const uv_stat_t *status) {
    return status->st_ino != 0 && status->st_ino != UINT64_MAX;
}

// On such a drive a file is known by a hash (FNV-1a) of its full name.
static bool number_by_name(const char *path, uint64_t *number) {
    char *resolved = disk_resolve(path);
    if (!resolved)
        return false;
    SystemText name = plain_name(resolved);
    free(resolved);
    *number = 0xcbf29ce484222325;
    for (const char *byte = name.text; *byte; byte++)
        *number = (*number ^ (uint8_t)*byte) * 0x100000001b3;
    return true;
}

bool disk_look(const char *path, DiskEntry *entry) {
    *entry = (DiskEntry){.kind = DISK_DEVICE};
    if (names_device(path))
        return true;
    uv_fs_t request;
    if (CALL(&request, stat, path) < 0)
        return false;
    *entry = entry_of(&request.statbuf);
    return has_number(&request.statbuf) || number_by_name(path, &entry->number);
}

bool disk_same(const DiskEntry *a, const DiskEntry *b) {
    return a->volume == b->volume && a->number == b->number;
}

bool disk_can_write(const char *path) {
    uv_fs_t request;
    return names_device(path) || CALL(&request, access, path, W_OK) == 0;
}

char *disk_resolve(const char *path) {
    uv_fs_t request;
    char *resolved = strdup(uv_fs_realpath(NULL, &request, path, NULL) == 0 ? request.ptr : path);
    uv_fs_req_cleanup(&request);
    return resolved;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

char **disk_list(const char *folder, int *count) {
    uv_fs_t request;
    int result = uv_fs_scandir(NULL, &request, folder, 0, NULL);
    char **names = result < 0 ? NULL : (char **)calloc((size_t)result + 1, sizeof(char *));
    bool whole = names != NULL;
    *count = 0;
    for (uv_dirent_t entry; whole && uv_fs_scandir_next(&request, &entry) == 0;)
        if (entry.name[0] != '.' && !is_marked_hidden(folder, entry.name))
            whole = (names[(*count)++] = strdup(entry.name)) != NULL;
    uv_fs_req_cleanup(&request);
    if (whole) {
        qsort((void *)names, (size_t)*count, sizeof(char *), compare_names);
        return names;
    }
    while (*count)
        free(names[--*count]);
    free((void *)names);
    system_check_uv(result < 0 ? result : UV_ENOMEM);
    return NULL;
}

bool disk_make_folder(const char *path) {
    uv_fs_t request;
    return CALL(&request, mkdir, path, 0777) == 0;
}

bool disk_remove(const char *path) {
    uv_fs_t request;
    return CALL(&request, unlink, path) == 0;
}

// Windows will not rename over an open file, but lets the open file itself be renamed out of the
// way. Its readers keep it, and the first replacement after they are done removes it.
static SystemText name_aside(const char *from, int number) {
    SystemText name;
    snprintf(name.text, sizeof name.text, "%s.old%d", from, number);
    return name;
}

static int replace_open_file(const char *from, const char *to) {
    uv_fs_t request;
    SystemText aside;
    int result = UV_EBUSY;
    for (int number = 0; number < MAX_FILES_ASIDE && is_busy(result); number++) {
        aside = name_aside(from, number);
        result = CALL(&request, rename, to, aside.text);
    }
    if (result < 0)
        return result;
    result = CALL(&request, rename, from, to);
    if (result < 0)
        CALL(&request, rename, aside.text, to);
    return result;
}

bool disk_replace(const char *from, const char *to) {
    uv_fs_t request;
    int result, tries = 0;
    do
        result = CALL(&request, rename, from, to);
    while (worth_another_try(result, &tries));
    if (is_busy(result))
        result = replace_open_file(from, to);
    for (int number = 0; SYSTEM_IS_WINDOWS && result == 0 && number < MAX_FILES_ASIDE; number++)
        disk_remove(name_aside(from, number).text);
    return system_check_uv(result);
}

static FILE *open_stream(const char *path, int flags, int permissions, const char *mode) {
    uv_fs_t request;
    int descriptor, tries = 0;
    do
        descriptor = CALL(&request, open, path, flags, permissions);
    while (worth_another_try(descriptor, &tries));
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, mode);
    if (descriptor >= 0 && !stream)
        close(descriptor);
    return stream;
}

FILE *disk_open(const char *path, DiskAccess access) {
    // Windows locks only a file that may be read or overwritten.
    enum { LOCKABLE = SYSTEM_IS_WINDOWS ? UV_FS_O_RDWR : UV_FS_O_WRONLY };
    static const struct {
        int flags;
        const char *mode;
    } WAYS[] = {[DISK_READ] = {UV_FS_O_RDONLY, "rb"},
                [DISK_CHANGE] = {UV_FS_O_RDWR, "r+b"},
                [DISK_OVERWRITE] = {UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_TRUNC, "wb"},
                [DISK_APPEND] = {LOCKABLE | UV_FS_O_CREAT | UV_FS_O_APPEND, "ab"}};
    DiskEntry entry;
    // On Windows, reading a folder would fail without saying why.
    if (SYSTEM_IS_WINDOWS && disk_look(path, &entry) && entry.kind == DISK_FOLDER) {
        errno = EISDIR;
        return NULL;
    }
    return open_stream(path, WAYS[access].flags, 0666, WAYS[access].mode);
}

FILE *disk_open_scratch(const char *folder) {
    SystemText path;
    FILE *stream;
    do {
        snprintf(path.text, sizeof path.text, "%s/jiuqi-%d-%llx", folder, (int)uv_os_getpid(),
                 (unsigned long long)uv_hrtime());
        stream = open_stream(path.text, UV_FS_O_RDWR | UV_FS_O_CREAT | UV_FS_O_EXCL, 0600, "w+b");
    } while (!stream && errno == EEXIST);
    if (stream)
        disk_remove(path.text);
    return stream;
}

// Between our opening and locking, the last holder may have renamed or removed the file.
static bool still_has_name(FILE *file, const char *path) {
    uv_fs_t request;
    DiskEntry named;
    if (CALL(&request, fstat, fileno(file)) < 0 || !disk_look(path, &named))
        return false;
    return !has_number(&request.statbuf) || request.statbuf.st_ino == named.number;
}

FILE *disk_claim(const char *path) {
    FILE *file = open_stream(path, UV_FS_O_RDWR | UV_FS_O_CREAT | UV_FS_O_NOFOLLOW, 0666, "r+b");
    if (!file)
        return NULL;
    int failure = !lock(file, false) ? errno : still_has_name(file, path) ? 0 : EWOULDBLOCK;
    if (!failure)
        return file;
    fclose(file);
    errno = failure;
    return NULL;
}

void disk_await_lock(FILE *file) {
    lock(file, true);
}

bool disk_resize(FILE *file, int64_t size) {
    uv_fs_t request;
    return CALL(&request, ftruncate, fileno(file), size) == 0;
}

void disk_set_permissions(FILE *file, int permissions) {
    uv_fs_t request;
    if (!SYSTEM_IS_WINDOWS) // where a new file takes its folder's
        CALL(&request, fchmod, fileno(file), permissions);
}

bool disk_sync(FILE *file) {
    uv_fs_t request;
    return CALL(&request, fsync, fileno(file)) == 0;
}

void disk_sync_folder(const char *path) {
    FILE *folder = disk_open(path, DISK_READ);
    if (folder) {
        disk_sync(folder);
        fclose(folder);
    }
}

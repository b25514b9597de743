// The file system, beneath base/file.h and base/file_write.h. Paths are UTF-8 and streams are
// binary. A failure gives false or NULL, and sets errno.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef enum { DISK_FILE, DISK_FOLDER, DISK_DEVICE } DiskKind; // a pipe counts as a device

typedef struct {
    DiskKind kind;
    int64_t size;
    int64_t modified; // in seconds since 1970
    int permissions;
    uint64_t volume, number;
} DiskEntry;

// Follows links.
bool disk_look(const char *path, DiskEntry *entry);
bool disk_same(const DiskEntry *a, const DiskEntry *b);
bool disk_can_write(const char *path);
// The one name that all names of a file lead to, or else a copy of `path`. To free().
char *disk_resolve(const char *path);

// The names in a folder that are not hidden, in the order of their bytes. Free each, and the list.
char **disk_list(const char *folder, int *count);
bool disk_make_folder(const char *path);
bool disk_remove(const char *path);
// Renames `from` over `to`, even while `to` is being read.
bool disk_replace(const char *from, const char *to);

typedef enum { DISK_READ, DISK_CHANGE, DISK_OVERWRITE, DISK_APPEND } DiskAccess;
FILE *disk_open(const char *path, DiskAccess access);
// A new file in that folder to write and read back, gone when it is closed.
FILE *disk_open_scratch(const char *folder);
// Opens or makes a file to write and read, and locks it until it is closed. Fails with EWOULDBLOCK
// if another holds it, or has just renamed or removed it.
FILE *disk_claim(const char *path);
// Waits for that same lock, where the file system has locks.
void disk_await_lock(FILE *file);

bool disk_resize(FILE *file, int64_t size);
void disk_set_permissions(FILE *file, int permissions);
// These return once a file's contents, or a folder's names, would outlast a power cut.
bool disk_sync(FILE *file);
void disk_sync_folder(const char *path);

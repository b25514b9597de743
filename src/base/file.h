// Files and folders. Every error message starts with the path.
#pragma once

#include "base/buffer.h"

#include <stdint.h>
#include <stdio.h>

enum { MAX_FOLDER_DEPTH = 64 };

// "PATH: cannot ACTION: CAUSE", with the cause from errno. Returns false.
bool file_error(Error *error, const char *path, const char *action);

// Flushes a stream. False, with the cause in errno, if this or any earlier write to it failed.
bool file_flush(FILE *stream);

// The part of a path after its last separator.
const char *file_base_name(const char *path);
// ".yaml", or the empty end of a name that has none.
const char *file_ending(const char *path);

bool file_exists(const char *path);
bool file_is_folder(const char *path);
// In seconds since 1970; -1 if there is no such file.
int64_t file_modified(const char *path);
// In bytes; -1 for anything but a regular file.
int64_t file_size(const char *path);
// Whether two paths lead to one existing file.
bool file_same(const char *a, const char *b);
// The same, or whether they would once it is made.
bool file_same_place(const char *a, const char *b);
// A file that is not there counts as removed.
bool file_remove(const char *path, Error *error);
// Makes the folder and those above it, where they are missing.
bool file_make_folders(const char *path, Error *error);

// Refuses what cannot be read twice, or may never end: "-", a pipe or a device. A missing file
// passes.
bool file_check_ordinary(const char *path, Error *error);
// For reading, as bytes. On failure errno holds the cause too.
FILE *file_open(const char *path, Error *error);
// Reads up to `count` bytes from the start of an ordinary file, and gives their number or -1.
int file_peek(const char *path, char *bytes, size_t count);
// Adds the whole of a file ("-" is standard input) to `out`, or refuses one over `max_bytes`.
bool file_read(const char *path, size_t max_bytes, Buffer *out, Error *error);

// Calls `visit` on `path` or, for a folder, on each regular file under it in order of name. Hidden
// files and folders, and links that lead back up, are passed over. Stops when `visit` fails.
typedef bool (*FileVisitor)(const char *path, void *context, Error *error);
bool file_walk(const char *path, FileVisitor visit, void *context, Error *error);
// The same for the files directly in a folder. A folder that is not there has none.
bool file_list(const char *folder, FileVisitor visit, void *context, Error *error);

// The bytes in all the files that file_walk() finds under these paths, for showing progress.
int64_t file_total_size(char *const *paths, int count);

// Adds the folder, without a final slash, of what jiuqi saves by itself. It may not exist yet.
void file_add_state_folder(Buffer *out);
// Adds the path of the running program.
bool file_executable(Buffer *out, Error *error);
// Adds the folder, without a final slash, of the program or shared library that holds this code.
bool file_module_folder(Buffer *out, Error *error);

// A nameless file to write and read back, gone when it is closed.
FILE *file_open_scratch(Error *error);

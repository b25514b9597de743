// A file of quick layouts. There are millions, so it is binary: docs/training.md has the format.
#pragma once

#include "base/buffer.h"
#include "train/quick_layout.h"

// Whether the file begins as one of these does.
bool layout_file_is(const char *path);

// Adds a game's bytes.
void layout_file_format(Buffer *bytes, const QuickLayout layouts[QUICK_LAYOUTS_PER_GAME]);

// Counts the games in the file, and cuts off one that was left unfinished. It begins the file if
// need be, and refuses one that anything but this run wrote.
bool layout_file_resume(const char *path, const char *run, int board_size, int64_t *games,
                        Error *error);

// Hands each layout to `visit`, having checked that its placements are legal.
typedef bool LayoutVisitor(const QuickLayout *layout, void *context, Error *error);
bool layout_file_read(const char *path, LayoutVisitor *visit, void *context, Error *error);

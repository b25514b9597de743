// A file of self-play games that grows a whole game at a time, so that a run can be resumed.
#pragma once

#include "record/record.h"

// Appends a game, under a one-line description of the run that played it.
bool selfplay_file_add(const char *path, const char *run, Record *record, Error *error);

// Counts the games in the file, which need not exist, and cuts off one that was left unfinished.
// Refuses a file that anything but this run wrote.
bool selfplay_file_resume(const char *path, const char *run, int64_t *games, Error *error);

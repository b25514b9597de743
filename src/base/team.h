// Fork and join: one job on several threads at once.
#pragma once

enum { MAX_TEAM = 64 };

// Calls `job` with each index below `count`, and returns when all have. The caller's thread takes
// index 0, and any for which the system refuses a thread.
void team_run(int count, void (*job)(void *context, int index), void *context);

// Tells the user what a write finds: conflicting marks, and what a sync changes.
#pragma once

#include "app/wording.h"
#include "book/build/changes.h"
#include "jiuqi/book/sync_guard.h"

typedef enum { SUBJECT_GAMES, SUBJECT_MARKS, SUBJECT_NOTES, SUBJECT_LINES } ChangeSubject;
typedef enum { CHANGE_ADDED, CHANGE_ALTERED, CHANGE_REMOVED } ChangeKind;
enum { SUBJECT_COUNT = 4, CHANGE_KINDS = 3 };

// Set the first, and leave the rest zeroed.
typedef struct {
    bool strict; // a conflict stops the write
    SyncGuard guard;
    int64_t counts[SUBJECT_COUNT][CHANGE_KINDS];
    Buffer lists[SUBJECT_COUNT]; // the first changes of each kind, a line each
} ChangeReport;

// It warns of conflicts at once, and gathers the rest in `report`.
ChangeListener change_report_listener(ChangeReport *report);
// To standard output.
void change_report_print(const ChangeReport *report);
void change_report_destroy(ChangeReport *report);

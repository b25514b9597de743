// How `rollout`, `stats` and `find` show their results.
#pragma once

#include "jiuqi/cli/reporting.h"
#include "research/find.h"

// For a Rollout.
extern const ReportForms ROLLOUT_REPORTER;
// For sorted Stats.
extern const ReportForms STATS_REPORTER;

typedef struct {
    GameFinder *finder; // after its run
    int limit;          // on the games listed
    bool failed;        // to read them back
    Error failure;
} FindReport;
// For a FindReport.
extern const ReportForms FIND_REPORTER;

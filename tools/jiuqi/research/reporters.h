// How `rollout` and `stats` show their results.
#pragma once

#include "jiuqi/cli/reporting.h"

// For a Rollout.
extern const ReportForms ROLLOUT_REPORTER;
// For sorted Stats.
extern const ReportForms STATS_REPORTER;

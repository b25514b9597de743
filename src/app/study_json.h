// The state of study mode as JSON.
#pragma once

#include "app/study_mode.h"

// A caller that holds the `games` of `known_version` gets null for them, until they change.
json_t *study_mode_json(StudyMode *mode, const char *known_version);

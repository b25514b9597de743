// A session's settings, to JSON and back.
#pragma once

#include "session/session.h"

#include <jansson.h>

json_t *settings_json(const SessionSettings *settings);

// Reads "settings", of which any part may be left out. On failure they may be half changed.
bool field_settings(const json_t *object, SessionSettings *settings, Error *error);
// A time on a clock. A person typed it, so a refusal calls it `label`, and not by its key.
bool field_time(const json_t *object, const char *key, const char *label, double *ms, Error *error);

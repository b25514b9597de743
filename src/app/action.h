// What is posted to a mode: a JSON object whose "action" names what to do.
#pragma once

#include "app/wording.h"

#include <jansson.h>

enum { MAX_ACTION_BYTES = 512 << 10, MAX_ACTION_KEYS = 6 };

typedef struct {
    const char *name;
    json_t *fields;
} ActionRequest;

typedef struct {
    const char *name;
    bool (*run)(void *mode, const ActionRequest *request, Error *error);
    const char *keys[MAX_ACTION_KEYS + 1]; // all that it takes
} Action;

// Runs the action that `body` names, from a list that ends with {0}.
bool action_run(const Action *actions, void *mode, const Buffer *body, Error *error);

// Each leaves `value` alone if the key is missing, and fails with a message that names the key.
// Lists of names end with NULL.
bool field_text(const json_t *object, const char *key, const char **value, Error *error);
bool field_flag(const json_t *object, const char *key, bool *value, Error *error);
bool field_number(const json_t *object, const char *key, double highest, double *value,
                  Error *error);
bool field_int(const json_t *object, const char *key, int lowest, int highest, int *value,
               Error *error);
bool field_choice(const json_t *object, const char *key, const char *const *names, int *index,
                  Error *error);
bool field_side(const json_t *object, const char *key, Colour *side, Error *error);
// An object with no other keys than these.
bool field_object(const json_t *object, const char *key, const char *const *keys, json_t **value,
                  Error *error);

bool field_require(const json_t *object, const char *key, Error *error);

#include "app/action.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

static bool is_listed(const char *const *keys, const char *key) {
    while (*keys && strcmp(*keys, key) != 0)
        keys++;
    return *keys != NULL;
}

static bool check_keys(json_t *object, const char *const *keys, Error *error) {
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        if (!is_listed(keys, json_object_iter_key(at)))
            return error_set(error, "unknown key '%s'",
                             text_excerpt(json_object_iter_key(at)).text);
    return true;
}

static const Action *find_action(const Action *actions, const json_t *fields, Error *error) {
    const char *name = "";
    if (!field_require(fields, "action", error) || !field_text(fields, "action", &name, error))
        return NULL;
    for (const Action *action = actions; action->name; action++)
        if (strcmp(action->name, name) == 0)
            return action;
    error_set(error, "unknown action '%s'", text_excerpt(name).text);
    return NULL;
}

bool action_run(const Action *actions, void *mode, const Buffer *body, Error *error) {
    if (body->length > MAX_ACTION_BYTES)
        return error_set(error, "an action may hold at most %d KB", MAX_ACTION_BYTES >> 10);
    json_error_t problem;
    json_t *fields = json_loadb(buffer_text(body), body->length, JSON_REJECT_DUPLICATES, &problem);
    if (!fields)
        return error_set(error, "bad JSON at byte %d: %s", problem.position, problem.text);
    const Action *action = find_action(actions, fields, error);
    json_object_del(fields, "action");
    bool ok = action && check_keys(fields, action->keys, error) &&
              action->run(mode, &(ActionRequest){action->name, fields}, error);
    json_decref(fields);
    return ok;
}

bool field_require(const json_t *object, const char *key, Error *error) {
    return json_object_get(object, key) || error_set(error, "'%s' is missing", key);
}

bool field_text(const json_t *object, const char *key, const char **value, Error *error) {
    const json_t *field = json_object_get(object, key);
    if (field && !json_is_string(field))
        return error_set(error, "'%s' must be a string", key);
    if (field)
        *value = json_string_value(field);
    return true;
}

bool field_flag(const json_t *object, const char *key, bool *value, Error *error) {
    const json_t *field = json_object_get(object, key);
    if (field && !json_is_boolean(field))
        return error_set(error, "'%s' must be true or false", key);
    if (field)
        *value = json_is_true(field);
    return true;
}

// Not a number, which fails every comparison, for any other kind of value.
static double number_of(const json_t *field) {
    return json_is_number(field) ? json_number_value(field) : NAN;
}

bool field_number(const json_t *object, const char *key, double highest, double *value,
                  Error *error) {
    const json_t *field = json_object_get(object, key);
    double number = number_of(field);
    if (number >= 0 && number <= highest)
        *value = number;
    else if (field)
        return error_set(error, "'%s' must be a number from 0 to %.0f", key, highest);
    return true;
}

bool field_int(const json_t *object, const char *key, int lowest, int highest, int *value,
               Error *error) {
    const json_t *field = json_object_get(object, key);
    double number = number_of(field);
    if (number >= lowest && number <= highest && number == floor(number))
        *value = (int)number;
    else if (field)
        return error_set(error, "'%s' must be a whole number from %d to %d", key, lowest, highest);
    return true;
}

bool field_choice(const json_t *object, const char *key, const char *const *names, int *index,
                  Error *error) {
    const json_t *field = json_object_get(object, key);
    int found = json_is_string(field) ? text_find_name(names, json_string_value(field)) : -1;
    if (found >= 0)
        *index = found;
    if (found >= 0 || !field)
        return true;
    Buffer list = {0};
    text_add_names(&list, names);
    error_set(error, "'%s' must be %s", key, buffer_text(&list));
    buffer_destroy(&list);
    return false;
}

bool field_side(const json_t *object, const char *key, Colour *side, Error *error) {
    const char *const names[] = {colour_name(WHITE), colour_name(BLACK), NULL};
    int index = (int)*side;
    bool ok = field_choice(object, key, names, &index, error);
    *side = (Colour)index;
    return ok;
}

bool field_object(const json_t *object, const char *key, const char *const *keys, json_t **value,
                  Error *error) {
    json_t *field = json_object_get(object, key);
    if (!field)
        return true;
    if (!json_is_object(field))
        return error_set(error, "'%s' must be an object", key);
    *value = field;
    return check_keys(field, keys, error) || error_prefix(error, "in '%s': ", key);
}

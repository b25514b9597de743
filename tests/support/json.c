#include "support/json.h"

#include "support/check.h"
#include "support/files.h"
#include "support/records.h"

json_t *run_json(Run run) {
    static json_t *kept; // so that none counts as a leak
    cr_assert_eq(run.status, 0, "%s", run.err);
    json_t *object = json_loads(run.out, JSON_DISABLE_EOF_CHECK, NULL);
    cr_assert_not_null(object, "%s", run.out);
    kept = kept ? kept : json_array();
    json_array_append_new(kept, object);
    return object;
}

const char *json_mismatch(const json_t *object, const char *expected) {
    json_t *wanted = run_json((Run){.out = replaced(expected, "'", "\"")}), *value;
    const char *key;
    json_object_foreach(wanted, key, value) {
        const json_t *found = json_object_get(object, key);
        if (!json_equal(found, value))
            return test_format("%s is %s", key,
                               found ? (char *)test_keep(json_dumps(found, JSON_ENCODE_ANY))
                                     : "missing");
    }
    return NULL;
}

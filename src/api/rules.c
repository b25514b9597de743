// Rule sets as handles. Their keys cross the interface only as YAML, so that more can be added.
#include "api/handles.h"

#include <stdlib.h>

jiuqi_rules *api_rules_new(const Rules *rules, jiuqi_error **error) {
    jiuqi_rules *handle = api_allocate(sizeof *handle, error);
    if (!handle)
        return NULL;
    handle->rules = *rules;
    handle->name = rules_name(rules);
    YamlWriter *writer = yaml_writer_begin(&handle->yaml);
    rules_write_every_key(rules, writer);
    Error cause;
    if (yaml_writer_finish(writer, &cause))
        return handle;
    jiuqi_rules_free(handle);
    return api_fail_null(error, &cause);
}

jiuqi_rules *jiuqi_rules_load(const char *name_or_path, jiuqi_error **error) {
    Rules rules;
    Error cause;
    bool ok = rules_load(&rules, api_path(name_or_path), &cause) || api_fail(error, &cause);
    return ok ? api_rules_new(&rules, error) : NULL;
}

jiuqi_rules *jiuqi_rules_parse(const char *yaml, jiuqi_error **error) {
    Rules rules;
    Error cause;
    bool ok = rules_parse_yaml(&rules, "rules", yaml, &cause) || api_fail(error, &cause);
    return ok ? api_rules_new(&rules, error) : NULL;
}

void jiuqi_rules_free(jiuqi_rules *rules) {
    if (rules)
        buffer_destroy(&rules->yaml);
    free(rules);
}

const char *jiuqi_rules_name(const jiuqi_rules *rules) {
    return rules->name.text;
}

const char *jiuqi_rules_yaml(const jiuqi_rules *rules) {
    return buffer_text(&rules->yaml);
}

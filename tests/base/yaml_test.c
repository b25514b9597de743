// Strict YAML: what is refused, and what is mended.
#include "base/yaml_reader.h"

#include "base/buffer.h"
#include "base/numbers.h"
#include "support/check.h"
#include "support/files.h"
#include "support/records.h"

static void show(Buffer *out, const YamlNode *node) {
    buffer_printf(out, "%s%s%s%s", node->key ? node->key : "", node->key ? "=" : "", node->text,
                  node->kind == NODE_SCALAR ? "" : "(");
    for (const YamlNode *child = node->first; child; child = child->next) {
        show(out, child);
        buffer_add_text(out, child->next ? "," : "");
    }
    buffer_add_text(out, node->kind == NODE_SCALAR ? "" : ")");
}

// The tree as "(key=value,key=(item,item))", or the error.
static const char *tree_of(const char *text) {
    Error error;
    Buffer out = {0};
    YamlNode *root = yaml_load_text("f", text, &error);
    if (root)
        show(&out, root);
    else
        buffer_add_text(&out, error.message);
    yaml_node_free(root);
    return test_keep(out.data);
}

Test(yaml, reads_valid_yaml_as_it_is) {
    const char *cases[][2] = {
        {"%YAML 1.2\n---\na: ~\nb: 'null'\n...\n---\n", "(a=,b=null)"},
        {"a: |\n  b：c\n    d:e\n\n  \tf\ng: h", "(a=b：c\n  d:e\n\n\tf\n,g=h)"},
        {"a: see\n  http://x\nb:\n  plain\n  c:d", "(a=see http://x,b=plain c:d)"},
        {"- a: 1\n  b:\n  - - 2\n    - 3\n-   c: 4\n    d: 5", "((a=1,b=((2,3))),(c=4,d=5))"},
        {"a: \"x\n  y: z\"\nb: {c: 1,\n  d: 2}", "(a=x y: z,b=(c=1,d=2))"},
        {"\"a\": 1\n\"b\":\n  c: |\n    d:e", "(a=1,b=(c=d:e\n))"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        cr_expect_str_eq(tree_of(cases[i][0]), cases[i][1]);
}

Test(yaml, mends_slips_of_typing) {
    const char *texts[] = {"a：1\nb：\n　－　c", "a:1\nb:\n\t- c", " a: 1\nb: [c]",
                           "a: 1\n  b: [c]", "```yaml\na : 1　\nb: [c]\n```"};
    for (int i = 0; i < COUNT_OF(texts); i++)
        cr_expect_str_eq(tree_of(texts[i]), "(a=1,b=(c))", "%s gave %s", texts[i],
                         tree_of(texts[i]));
}

Test(yaml, refuses_with_the_line) {
    const char *cases[][2] = {
        {"a: 1\nb: 2\nA: 3", "f:3: duplicate key 'A' (first on line 1)"},
        {"a: &x 1\nb: *x", "f:2: YAML aliases"},
        {"a: 1\n[b]: 2", "f:2: a key must be"},
        {"a: 1\nb: \"\\0\"", "f:2: text may not hold a zero byte"},
        {"a: 1\nb: \x01", "f:2: not valid YAML"},
        {"a: 1\n---\nb: 2", "f:3: a second YAML document"},
        {"# nothing", "f:1: the file holds nothing"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        ASSERT_CONTAINS(tree_of(cases[i][0]), cases[i][1]);
}

Test(yaml, refuses_excess) {
    ASSERT_CONTAINS(tree_of(replaced(test_format("%*s", 9999, ""), " ", "[")), "levels deep");
    const char *line = test_format("a: %*s\n", MAX_YAML_BYTES / 3, "x");
    line = replaced(line, "a:", "a: x");
    ASSERT_CONTAINS(tree_of(test_format("%s%s%s", line, line, line)), "larger than the limit");
    Buffer list = {0};
    for (int i = 0; i < MAX_YAML_NODES; i++)
        buffer_add_text(&list, i ? ",1" : "[1");
    buffer_add_char(&list, ']');
    ASSERT_CONTAINS(tree_of(list.data), "items in one document");
    buffer_destroy(&list);
}

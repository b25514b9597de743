// The check of the code's layout finds each kind of fault, in small trees made for it.
#include "support/check.h"
#include "support/files.h"
#include "support/run.h"

static Run check_layers(void) {
    return run_program(ARGUMENTS(JIUQI_SOURCE "/tools/layers.py", "."), NULL, "");
}

static void write_sound_tree(void) {
    temp_write("src/os/low.h", "#include <unistd.h>\ntypedef struct {\n    int a;\n} Low;\n");
    temp_write("src/os/low.c", "void low(void) {\n    // not high()\n}\n");
    temp_write("src/base/high.h", "#include \"os/low.h\"\n");
    temp_write("src/base/high.c", "void high(void) {\n    low();\n    other();\n}\n");
}

Test(layers, pass_a_sound_tree) {
    write_sound_tree();
    Run run = check_layers();
    cr_assert_eq(run.status, 0, "%s%s", run.out, run.err);
}

Test(layers, name_each_kind_of_fault) {
    write_sound_tree();
    temp_write("src/os/up.c", "#include \"base/high.h\"\n");
    temp_write("src/stray/a.c", "\n");
    temp_write("tools/a.c", "#include <unistd.h>\nvoid f(void) {\n    fopen(a, b);\n}\n");
    temp_write("src/base/other.c", "void other(void) {\n    high();\n}\n");
    temp_write("tests/a.c", "typedef enum { A } Low;\n");
    Run run = check_layers();
    cr_assert_eq(run.status, 1);
    ASSERT_CONTAINS(run.out, "src/os/up.c: includes src/base/high.h");
    ASSERT_CONTAINS(run.out, "src/stray/a.c: is in no layer");
    ASSERT_CONTAINS(run.out, "tools/a.c: includes <unistd.h>");
    ASSERT_CONTAINS(run.out, "tools/a.c: calls fopen()");
    ASSERT_CONTAINS(run.out, "src/base/high.c -> src/base/other.c");
    ASSERT_CONTAINS(run.out, "the type Low is defined in src/os/low.h and tests/a.c");
}

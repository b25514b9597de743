// In a build for tools/tune.py, JIUQI_NAME in the environment sets the tuned number NAME.
#ifdef JIUQI_TUNE
#include "base/parse.h"
#include "os/system.h"

#define TUNED(name, value, step)                                                                   \
    extern int name;                                                                               \
    __attribute__((constructor)) static void read_##name(void) {                                   \
        parse_int(system_variable("JIUQI_" #name).text, 1, 1000000, &(name));                      \
    }                                                                                              \
    int name = (value)
#endif

#include "search/tuning.h"

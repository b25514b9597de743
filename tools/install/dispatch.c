// The start of a packaged jiuqi, which holds all its code twice: see tools/cmake/Dispatch.cmake.
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

int main_portable(int argc, char **argv);
int main_avx2(int argc, char **argv);

static bool processor_has_avx2(void) {
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
#else
    return false;
#endif
}

static bool portable_is_forced(void) {
    const char *value = getenv("JIUQI_PORTABLE");
    return value && *value && strcmp(value, "0") != 0;
}

int main(int argc, char **argv) {
    return processor_has_avx2() && !portable_is_forced() ? main_avx2(argc, argv)
                                                         : main_portable(argc, argv);
}

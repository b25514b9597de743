// The way into a released program or library, which holds all its code three times: see
// tools/cmake/Dispatch.cmake.
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

__attribute__((used)) static bool use_avx2, use_avx512;

static bool processor_has_avx2(void) {
#ifdef __x86_64__
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
#else
    return false;
#endif
}

// As on Ice Lake, Zen 4 and later. Earlier processors slow their clocks for AVX-512.
static bool processor_has_avx512(void) {
#ifdef __x86_64__
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vnni") &&
           __builtin_cpu_supports("avx512vpopcntdq");
#else
    return false;
#endif
}

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && *value && strcmp(value, "0") != 0;
}

__attribute__((constructor)) static void choose(void) {
    use_avx2 = processor_has_avx2() && !is_set("JIUQI_PORTABLE");
    use_avx512 = use_avx2 && processor_has_avx512() && !is_set("JIUQI_NO_AVX512");
}

#ifdef ENTRY_POINTS

#ifdef _WIN32
#define EXPORTED dllexport
#else
#define EXPORTED visibility("default")
#endif

// A bare jump leaves the arguments where they are, so it serves a function of any type.
#define ENTRY_POINT(name)                                                                          \
    __attribute__((naked, EXPORTED)) void name(void) {                                             \
        __asm__("cmpb $0, use_avx512(%rip)\n jne avx512_" #name "\n"                               \
                "cmpb $0, use_avx2(%rip)\n jne avx2_" #name "\n jmp portable_" #name);             \
    }

#include ENTRY_POINTS

#endif
#if !defined(ENTRY_POINTS) || defined(WITH_MAIN)

int portable_main(int argc, char **argv);
int avx2_main(int argc, char **argv);
int avx512_main(int argc, char **argv);

int main(int argc, char **argv) {
    if (use_avx512)
        return avx512_main(argc, argv);
    return use_avx2 ? avx2_main(argc, argv) : portable_main(argc, argv);
}

#endif

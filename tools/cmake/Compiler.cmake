# Warnings, tuning and sanitizers, for every target.
include(CheckCCompilerFlag)

add_compile_definitions(_GNU_SOURCE _FILE_OFFSET_BITS=64)
# -Wno-psabi: vectors are passed by value only inside this program, so their ABI does not matter.
add_compile_options(-Wall -Wextra -Wconversion -Wno-psabi)

if(WIN32)
    # GCC cannot align the stack for AVX here. The small model keeps it from reaching names through
    # pointers that the linker merges, which would mix the two copies of Dispatch.cmake.
    add_compile_options("$<$<COMPILE_LANGUAGE:C>:-Wa,-muse-unaligned-vector-move;-mcmodel=small>")
    add_compile_options(-Wno-float-conversion) # MinGW's own isnan() and isfinite() would warn
    # The main thread searches too, so it gets the stack that src/os/thread.c gives the others.
    add_link_options(-static LINKER:--stack,8388608)
endif()

if(EMSCRIPTEN)
    set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
    add_compile_options(-msimd128 -mnontrapping-fptoint -msign-ext -mbulk-memory)
    add_compile_definitions(_Thread_local=) # there is one thread, and the linker would want atomics
endif()

if(JIUQI_WERROR)
    add_compile_options(-Werror)
endif()

if(JIUQI_NATIVE)
    check_c_compiler_flag(-march=native HAVE_MARCH_NATIVE)
    if(HAVE_MARCH_NATIVE)
        add_compile_options(-march=native)
    endif()
endif()

if(JIUQI_SANITIZE)
    add_compile_options(-fsanitize=${JIUQI_SANITIZE} -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${JIUQI_SANITIZE})
    # The inserted checks hide from GCC that a value is in range.
    add_compile_options(-Wno-conversion -Wno-sign-conversion)
    # They also show it a path on which a format is NULL.
    add_compile_options($<$<C_COMPILER_ID:GNU>:-Wno-format-overflow>)
endif()

if(JIUQI_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize-recover=all)
    add_link_options(-fsanitize=fuzzer-no-link)
endif()

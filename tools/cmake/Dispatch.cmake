# A program and a shared library for every x86-64 processor. All the code is compiled again for AVX2
# and AVX-512. Each copy becomes an archive in which every name has a prefix, so they cannot mix, and
# tools/install/dispatch.c leads from main() and from each function of jiuqi.h into one of them.
if(JIUQI_NATIVE OR APPLE OR NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64)$")
    message(FATAL_ERROR "JIUQI_DISPATCH needs x86-64, GNU binutils and -DJIUQI_NATIVE=OFF")
endif()

add_library(jiuqi_portable STATIC $<TARGET_OBJECTS:jiuqi_library> $<TARGET_OBJECTS:jiuqi_commands>
                                  tools/jiuqi/main.c)
add_library(jiuqi_avx2 STATIC ${library_sources} ${command_sources} tools/jiuqi/main.c)
add_library(jiuqi_avx512 STATIC ${library_sources} ${command_sources} tools/jiuqi/main.c)
# dispatch.c must ask the processor for each of these. FMA is left out as it changes rounding.
set(avx2_options -mavx2 -mbmi -mbmi2 -mpopcnt)
target_compile_options(jiuqi_avx2 PRIVATE ${avx2_options})
target_compile_options(jiuqi_avx512 PRIVATE ${avx2_options} -ffp-contract=off
    -mavx512f -mavx512bw -mavx512vl -mavx512vnni -mavx512vpopcntdq)

set(prefixer "${CMAKE_CURRENT_LIST_DIR}/prefix_names.sh")
foreach(copy portable avx2 avx512)
    target_include_directories(jiuqi_${copy} PRIVATE
        $<TARGET_PROPERTY:jiuqi_commands,INCLUDE_DIRECTORIES>)
    target_compile_definitions(jiuqi_${copy} PRIVATE
        $<TARGET_PROPERTY:jiuqi_library,COMPILE_DEFINITIONS>)
    add_custom_command(TARGET jiuqi_${copy} POST_BUILD VERBATIM
        COMMAND bash "${prefixer}" "${CMAKE_NM}" "${CMAKE_OBJCOPY}" $<TARGET_FILE:jiuqi_${copy}> ${copy}
        BYPRODUCTS ${copy}_entry_points.h)
endforeach()

add_executable(jiuqi tools/install/dispatch.c)
target_link_libraries(jiuqi PRIVATE jiuqi_portable jiuqi_avx2 jiuqi_avx512 jiuqi_files ${program_needs})

function(jiuqi_dispatch_entry_points library)
    set(entry_points "${PROJECT_BINARY_DIR}/portable_entry_points.h")
    target_sources(${library} PRIVATE tools/install/dispatch.c "${entry_points}")
    target_compile_definitions(${library} PRIVATE ENTRY_POINTS="${entry_points}")
    target_link_libraries(${library} PRIVATE jiuqi_portable jiuqi_avx2 jiuqi_avx512)
endfunction()

add_library(jiuqi_shared SHARED)
jiuqi_dispatch_entry_points(jiuqi_shared)

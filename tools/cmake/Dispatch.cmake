# One program for every x86-64 processor. All the code is compiled a second time for AVX2 and joined
# into one object that shows only its main(), so no name clashes with the portable copy. Embedded
# files are left out of it, so the two copies share them. tools/install/dispatch.c chooses.
if(JIUQI_NATIVE OR NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64)$")
    message(FATAL_ERROR "JIUQI_DISPATCH needs x86-64 and -DJIUQI_NATIVE=OFF")
endif()

# dispatch.c must ask the processor for each of these. FMA is left out as it changes rounding.
set(avx2_options -mavx2 -mbmi -mbmi2 -mpopcnt)

add_executable(jiuqi_avx2 ${library_sources} ${command_sources} tools/jiuqi/main.c)
set_target_properties(jiuqi_avx2 PROPERTIES SUFFIX .o)
target_include_directories(jiuqi_avx2 PRIVATE $<TARGET_PROPERTY:jiuqi_commands,INCLUDE_DIRECTORIES>)
target_compile_definitions(jiuqi_avx2 PRIVATE $<TARGET_PROPERTY:jiuqi_commands,COMPILE_DEFINITIONS>
                                              main=main_avx2)
target_compile_options(jiuqi_avx2 PRIVATE ${avx2_options})
# Link-time optimisation, if it is on, has to end here: objcopy needs machine code.
target_link_options(jiuqi_avx2 PRIVATE -r -nostdlib $<$<C_COMPILER_ID:GNU>:-flinker-output=nolto-rel>)
add_custom_command(TARGET jiuqi_avx2 POST_BUILD VERBATIM
    COMMAND "${CMAKE_OBJCOPY}" --keep-global-symbol=main_avx2 $<TARGET_FILE:jiuqi_avx2>)

target_compile_definitions(jiuqi PRIVATE main=main_portable)
add_library(jiuqi_dispatch OBJECT tools/install/dispatch.c)
target_link_libraries(jiuqi PRIVATE jiuqi_dispatch)
target_link_options(jiuqi PRIVATE $<TARGET_FILE:jiuqi_avx2>)
set_target_properties(jiuqi PROPERTIES LINK_DEPENDS $<TARGET_FILE:jiuqi_avx2>)
add_dependencies(jiuqi jiuqi_avx2)

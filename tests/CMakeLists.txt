# One Criterion program holds the tests. Run some with: jiuqi_tests --filter 'SUITE/*'
pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.c)
list(FILTER test_sources EXCLUDE REGEX "^(fuzz|mock|windows|api/example)/|node_modules/")
add_executable(jiuqi_tests ${test_sources})
target_include_directories(jiuqi_tests PRIVATE .)
target_link_libraries(jiuqi_tests PRIVATE jiuqi_commands PkgConfig::CRITERION)
string(COMPARE NOTEQUAL "${JIUQI_SANITIZE}" "" sanitized)
target_compile_definitions(jiuqi_tests PRIVATE
    JIUQI_BINARY="$<TARGET_FILE:jiuqi>"
    JIUQI_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures"
    JIUQI_SANITIZED=${sanitized}
    JIUQI_SOURCE="${PROJECT_SOURCE_DIR}")
add_dependencies(jiuqi_tests jiuqi default_book manual)

# An engine that misbehaves on request, for the tests of matches.
add_executable(mock_engine mock/mock_engine.c)
target_link_libraries(mock_engine PRIVATE jiuqi_commands)
target_compile_definitions(jiuqi_tests PRIVATE JIUQI_MOCK="$<TARGET_FILE:mock_engine>")
add_dependencies(jiuqi_tests mock_engine)

# Other builds link these. Compiling them here shows them to the warnings and to clang-tidy.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.c)
add_library(compiled_only OBJECT ${fuzz_sources} ../tools/install/dispatch.c ../tools/site/backend.c
                                 ../tools/install/wheel/without_libedit.c)
target_link_libraries(compiled_only PRIVATE jiuqi_commands)

# Without these options a leak or undefined behaviour is printed, but the test passes.
set(sanitizer_options ASAN_OPTIONS=abort_on_error=1 UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1)
add_test(NAME criterion COMMAND jiuqi_tests)
set_tests_properties(criterion PROPERTIES TIMEOUT 1200 ENVIRONMENT "${sanitizer_options};LC_ALL=C"
                                          FAIL_REGULAR_EXPRESSION "Tested: 0 ")

cmake_minimum_required(VERSION 3.18)
project(jiuqi VERSION 1.2.0 DESCRIPTION "An engine for Tibetan Jiu Qi" LANGUAGES C)

option(JIUQI_NATIVE "Tune the code to this machine's processor" ON)
option(JIUQI_DISPATCH "Hold portable, AVX2 and AVX-512 code, and choose at run time" OFF)
option(JIUQI_FUZZ "Build the fuzzers (needs Clang)" OFF)
option(JIUQI_TESTS "Build the tests (needs Criterion)" OFF)
option(JIUQI_WERROR "Treat warnings as errors" OFF)
set(JIUQI_SANITIZE "" CACHE STRING "A list for -fsanitize, such as address,undefined")
set(JIUQI_STATIC_LIBRARIES "" CACHE PATH "What tools/dependencies.sh has built, for a release")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, RelWithDebInfo or Debug" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(tools/cmake/Compiler.cmake)
include(tools/cmake/Embed.cmake)
include(tools/cmake/Dependencies.cmake)

# The files that are built in.
add_library(jiuqi_files STATIC)
target_include_directories(jiuqi_files PRIVATE src)
jiuqi_embed(jiuqi_files embedded_rule_sets rules *.yaml)
jiuqi_embed(jiuqi_files embedded_patterns book patterns.yaml)
jiuqi_embed(jiuqi_files embedded_weights src/eval default.weights)
jiuqi_embed(jiuqi_files embedded_page tools/web *.html *.js *.svg */*.js */*.css)
include(tools/cmake/Catalogue.cmake)

# All of src, compiled once for the program, the shared library and the tests.
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
if(EMSCRIPTEN) # a page has no use for jiuqi.h, processes, the keyboard or sockets
    list(FILTER library_sources EXCLUDE REGEX "/src/(api/.*|os/(browser|child|keyboard|loopback)\\.c)$")
endif()
add_library(jiuqi_library STATIC ${library_sources})
target_include_directories(jiuqi_library PUBLIC src)
target_compile_definitions(jiuqi_library PUBLIC JIUQI_VERSION="${PROJECT_VERSION}"
                                         PRIVATE JIUQI_BUILDING)
target_link_libraries(jiuqi_library PUBLIC jiuqi_files ${library_needs})
# Lets the trainer's sums run on vector instructions.
file(GLOB training_sources src/train/*model.c)
set_source_files_properties(${training_sources} src/train/optimizer.c src/train/factorized.c
    PROPERTIES COMPILE_OPTIONS
    "-fno-math-errno;-fassociative-math;-fno-signed-zeros;-fno-trapping-math")

if(EMSCRIPTEN)
    include(tools/cmake/Site.cmake)
    return()
endif()

# The commands, apart from main() so that tests can link them.
file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS tools/jiuqi/*.c)
list(FILTER command_sources EXCLUDE REGEX "/main\\.c$")
add_library(jiuqi_commands STATIC ${command_sources})
target_include_directories(jiuqi_commands PUBLIC tools)
target_link_libraries(jiuqi_commands PUBLIC jiuqi_library ${program_needs})

# The program, and the shared library, which shows only what src/api/jiuqi.h declares.
if(JIUQI_DISPATCH)
    include(tools/cmake/Dispatch.cmake)
else()
    add_executable(jiuqi tools/jiuqi/main.c)
    target_link_libraries(jiuqi PRIVATE jiuqi_commands)
    add_library(jiuqi_shared SHARED $<TARGET_OBJECTS:jiuqi_library>)
endif()
set_target_properties(jiuqi_shared PROPERTIES OUTPUT_NAME jiuqi LINKER_LANGUAGE C)
target_link_libraries(jiuqi_shared PRIVATE jiuqi_files ${shared_needs})
if(NOT WIN32 AND NOT APPLE)
    # It keeps only the functions that its exports reach, and so none that print or start programs.
    target_compile_options(jiuqi_library PRIVATE -ffunction-sections -fdata-sections)
    set(only_exports LINKER:--gc-sections
        "LINKER:--version-script=${PROJECT_SOURCE_DIR}/tools/install/exports.map")
    target_link_options(jiuqi_shared PRIVATE ${only_exports})
endif()

include(tools/cmake/Book.cmake)
include(tools/cmake/Library.cmake OPTIONAL)
include(tools/cmake/Wheel.cmake)
if(WIN32)
    include(tools/cmake/InstallWindows.cmake)
else()
    include(tools/cmake/Install.cmake)
endif()

if(JIUQI_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(JIUQI_FUZZ)
    add_subdirectory(tests/fuzz)
endif()

# Finds the libraries, and sets what each part links:
#   library_needs   src, within the program and the tests
#   shared_needs    src, as the shared library
#   program_needs   the commands, and src beneath them
#   wheel_needs     the same, as the shared library of a wheel
# JIUQI_STATIC_LIBRARIES names what tools/dependencies.sh has built. A release puts those into the
# shared libraries, and on Windows into the program too, so that they need nothing installed. The
# program for Linux takes only libuv from there, since the system's may be too old.
function(static_libraries variable)
    list(TRANSFORM ARGN REPLACE ".+" "${JIUQI_STATIC_LIBRARIES}/lib/lib\\0.a")
    set(${variable} ${ARGN} PARENT_SCOPE)
endfunction()

if(EMSCRIPTEN)
    include_directories("${JIUQI_STATIC_LIBRARIES}/include" src/os/wasm)
    static_libraries(library_needs lmdb yaml jansson iconv)
    return()
endif()

find_package(Threads REQUIRED)
set(system_needs Threads::Threads m ${CMAKE_DL_LIBS})

if(JIUQI_STATIC_LIBRARIES)
    include_directories(SYSTEM "${JIUQI_STATIC_LIBRARIES}/include")
    file(STRINGS "${JIUQI_STATIC_LIBRARIES}/include/uv/version.h" uv_minor REGEX "define UV_VERSION_MINOR")
    string(REGEX MATCH "[0-9]+" uv_minor "${uv_minor}")
    if(uv_minor LESS 49)
        message(FATAL_ERROR "A release needs libuv 1.49 or later, not 1.${uv_minor}")
    endif()
endif()

if(WIN32)
    if(NOT JIUQI_STATIC_LIBRARIES)
        message(FATAL_ERROR "Build for Windows with tools/release.sh windows")
    endif()
    add_compile_definitions(YAML_DECLARE_STATIC)
    static_libraries(library_needs lmdb yaml jansson uv iconv)
    list(APPEND library_needs ${system_needs} dbghelp iphlpapi ntdll ole32 psapi userenv ws2_32)
    static_libraries(program_needs microhttpd)
else()
    find_package(Iconv REQUIRED)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET lmdb yaml-0.1 jansson)
    if(JIUQI_STATIC_LIBRARIES)
        static_libraries(libuv uv)
        list(APPEND libuv rt)
    else()
        pkg_check_modules(LIBUV REQUIRED IMPORTED_TARGET libuv>=1.44)
        set(libuv PkgConfig::LIBUV)
    endif()
    pkg_check_modules(INTERFACES REQUIRED IMPORTED_TARGET libedit libmicrohttpd>=0.9.73)
    set(library_needs PkgConfig::LIBRARIES ${libuv} Iconv::Iconv ${system_needs})
    set(program_needs PkgConfig::INTERFACES)
endif()
list(APPEND program_needs ${library_needs})

set(shared_needs ${library_needs})
set(wheel_needs ${program_needs})
if(JIUQI_STATIC_LIBRARIES AND NOT WIN32)
    static_libraries(shared_needs lmdb yaml jansson)
    list(APPEND shared_needs ${libuv} Iconv::Iconv ${system_needs})
    static_libraries(wheel_needs microhttpd)
    list(APPEND wheel_needs ${shared_needs})
endif()

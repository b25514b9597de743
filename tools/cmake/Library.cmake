# Installs libjiuqi with its header, jiuqi.pc and a CMake package. The folders are fixed, since the
# library finds its book at ../share/jiuqi from itself, and all of it works wherever it is moved.
include(CMakePackageConfigHelpers)

# jiuqi.h only ever grows, so the SOVERSION stays.
set_target_properties(jiuqi_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1
                                              EXPORT_NAME jiuqi)
install(TARGETS jiuqi_shared EXPORT jiuqi_package LIBRARY DESTINATION lib ARCHIVE DESTINATION lib
        RUNTIME DESTINATION bin INCLUDES DESTINATION include)
install(FILES src/api/jiuqi.h DESTINATION include)

install(EXPORT jiuqi_package NAMESPACE jiuqi:: FILE jiuqiConfig.cmake DESTINATION lib/cmake/jiuqi)
write_basic_package_version_file(jiuqiConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/jiuqiConfigVersion.cmake" DESTINATION lib/cmake/jiuqi)

file(CONFIGURE OUTPUT jiuqi.pc @ONLY CONTENT [[
prefix=${pcfiledir}/../..
libdir=${prefix}/lib
includedir=${prefix}/include

Name: jiuqi
Description: @PROJECT_DESCRIPTION@
Version: @PROJECT_VERSION@
Libs: -L${libdir} -ljiuqi
Cflags: -I${includedir}
]])
install(FILES "${PROJECT_BINARY_DIR}/jiuqi.pc" DESTINATION lib/pkgconfig)

# tests/api/check.sh builds the example against an installed tree. This shows it to clang-tidy.
if(JIUQI_TESTS)
    add_library(library_example OBJECT tests/api/example/example.c)
    target_include_directories(library_example PRIVATE src/api)
endif()

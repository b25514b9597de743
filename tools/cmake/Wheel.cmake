# The target wheel_files, which fills the folder wheel/ with what the Python package holds besides
# Python. So that the code and the weights are there only once, that libjiuqi holds the commands too,
# and the program beside it only calls it.
set(wheel_folder "${PROJECT_BINARY_DIR}/wheel")

add_library(wheel_library SHARED EXCLUDE_FROM_ALL tools/install/wheel/entry.c)
target_include_directories(wheel_library PRIVATE src tools)
target_compile_definitions(wheel_library PRIVATE JIUQI_BUILDING)
if(JIUQI_DISPATCH)
    jiuqi_dispatch_entry_points(wheel_library)
    target_compile_definitions(wheel_library PRIVATE WITH_MAIN)
else()
    target_sources(wheel_library PRIVATE tools/jiuqi/main.c $<TARGET_OBJECTS:jiuqi_commands>
                                         $<TARGET_OBJECTS:jiuqi_library>)
endif()
target_link_libraries(wheel_library PRIVATE jiuqi_files ${wheel_needs})
if(JIUQI_STATIC_LIBRARIES AND NOT WIN32)
    target_sources(wheel_library PRIVATE tools/install/wheel/without_libedit.c)
endif()

add_executable(wheel_program EXCLUDE_FROM_ALL tools/install/wheel/program.c)
target_include_directories(wheel_program PRIVATE src tools)
target_link_libraries(wheel_program PRIVATE wheel_library)
set_target_properties(wheel_library wheel_program PROPERTIES
    OUTPUT_NAME jiuqi
    LIBRARY_OUTPUT_DIRECTORY "${wheel_folder}"
    RUNTIME_OUTPUT_DIRECTORY "${wheel_folder}"
    ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/wheel_imports")
set_target_properties(wheel_program PROPERTIES BUILD_WITH_INSTALL_RPATH ON)
if(APPLE)
    set_target_properties(wheel_program PROPERTIES INSTALL_RPATH @loader_path)
elseif(NOT WIN32)
    set_target_properties(wheel_program PROPERTIES INSTALL_RPATH $ORIGIN)
    # The older kind of path prevails over LD_LIBRARY_PATH, which may lead to another libjiuqi.
    target_link_options(wheel_program PRIVATE LINKER:--disable-new-dtags)
    target_link_options(wheel_library PRIVATE ${only_exports})
endif()

add_custom_target(wheel_files VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${default_book}" "${wheel_folder}")
add_dependencies(wheel_files wheel_program default_book)

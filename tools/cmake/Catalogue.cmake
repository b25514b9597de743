# Compiles every zh.po into the table that tr() reads. The strings of a .po file are C strings
# already, so a build needs none of gettext's tools.
file(GLOB_RECURSE catalogues CONFIGURE_DEPENDS src/*zh.po tools/jiuqi/*zh.po)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${catalogues})

set(rows "")
foreach(catalogue IN LISTS catalogues)
    file(READ "${catalogue}" text)
    string(APPEND rows "\n${text}")
endforeach()
string(REGEX REPLACE "\n#[^\n]*" "" rows "${rows}")
string(REPLACE "\nmsgid" "}, {" rows "${rows}")
string(REPLACE "\nmsgstr" "," rows "${rows}")
string(REGEX REPLACE "<(PRI[a-z0-9]+)>" "\" \\1 \"" rows "${rows}")

configure_file("${CMAKE_CURRENT_LIST_DIR}/catalogue.c.in" embedded/catalogue.c @ONLY)
set(catalogue_source "${CMAKE_CURRENT_BINARY_DIR}/embedded/catalogue.c")
set_source_files_properties("${catalogue_source}" PROPERTIES COMPILE_OPTIONS -Wno-trigraphs)
target_sources(jiuqi_files PRIVATE "${catalogue_source}")

# jiuqi_embed(TARGET SYMBOL FOLDER GLOB...) puts the files under FOLDER that match a GLOB into
# TARGET, as `const EmbeddedFile SYMBOL[]` (see src/base/embedded.h). The assembler reads the files
# itself, so megabytes cost no time.
function(jiuqi_embed target symbol folder)
    get_filename_component(folder "${folder}" ABSOLUTE)
    list(TRANSFORM ARGN PREPEND "${folder}/" OUTPUT_VARIABLE globs)
    file(GLOB paths CONFIGURE_DEPENDS LIST_DIRECTORIES false ${globs})

    set(contents "")
    set(rows "")
    set(index 0)
    foreach(path IN LISTS paths)
        file(RELATIVE_PATH name "${folder}" "${path}")
        set(label "${symbol}_${index}")
        string(APPEND contents "EMBED(${label}, \"${path}\");\n")
        string(APPEND rows "    {\"${name}\", ${label}, ${label}_end},\n")
        math(EXPR index "${index} + 1")
    endforeach()

    set(source "${CMAKE_CURRENT_BINARY_DIR}/embedded/${symbol}.c")
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embedded.c.in" "${source}" @ONLY)
    # Link-time optimisation does not see symbols that assembly defines.
    set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${paths}"
                                                       COMPILE_OPTIONS -fno-lto)
    target_sources(${target} PRIVATE "${source}")
endfunction()

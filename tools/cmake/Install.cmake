# What `cmake --install` and CPack lay out. The folders are fixed rather than GNUInstallDirs', since
# the program finds its book at ../share/jiuqi from itself, wherever the tree is moved.
set(manual "${PROJECT_BINARY_DIR}/jiuqi.1.gz")
add_custom_command(
    OUTPUT "${manual}"
    COMMAND bash "${PROJECT_SOURCE_DIR}/tools/install/manual.sh" ${CMAKE_CROSSCOMPILING_EMULATOR}
            $<TARGET_FILE:jiuqi> > jiuqi.1
    COMMAND gzip -9nf jiuqi.1
    DEPENDS jiuqi tools/install/manual.sh tools/install/jiuqi.1.in
    COMMENT "Writing the man page"
    VERBATIM)
add_custom_target(manual ALL DEPENDS "${manual}")

install(TARGETS jiuqi DESTINATION bin)
install(FILES "${default_book}" DESTINATION share/jiuqi)
install(DIRECTORY rules DESTINATION share/jiuqi)
install(FILES "${manual}" DESTINATION share/man/man1)
install(FILES tools/install/jiuqi.bash DESTINATION share/bash-completion/completions RENAME jiuqi)
install(FILES LICENSE DESTINATION share/doc/jiuqi RENAME copyright)
install(FILES README.md DESTINATION share/doc/jiuqi OPTIONAL)
if(JIUQI_STATIC_LIBRARIES)
    install(DIRECTORY "${JIUQI_STATIC_LIBRARIES}/licences" DESTINATION share/doc/jiuqi)
endif()
install(DIRECTORY docs DESTINATION share/doc/jiuqi)

# Code tuned to this machine would crash on others, so such a build offers no packages.
if(NOT JIUQI_NATIVE)
    set(CPACK_GENERATOR DEB TGZ)
    set(CPACK_PACKAGE_CONTACT "The jiuqi authors")
    set(CPACK_PACKAGE_DESCRIPTION
        "Plays in a terminal, in a browser or over the UGI protocol, analyses layouts\nand games, and builds opening books from game records.")
    set(CPACK_STRIP_FILES ON)
    string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_SYSTEM_NAME)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION games)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    include(CPack)
endif()

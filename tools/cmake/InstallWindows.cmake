# The zip for Windows: one folder that works wherever it is unpacked.
set(zip COMPONENT zip)
install(TARGETS jiuqi jiuqi_shared RUNTIME DESTINATION . ${zip} ARCHIVE DESTINATION lib ${zip})
install(FILES "${default_book}" tools/install/start-jiuqi.bat README.md DESTINATION . ${zip})
install(FILES src/api/jiuqi.h DESTINATION include ${zip})
install(DIRECTORY rules docs "${JIUQI_STATIC_LIBRARIES}/licences" DESTINATION . ${zip})
# As .txt, which a double click opens.
install(FILES docs/quickstart-zh.md DESTINATION . RENAME guide-zh.txt ${zip})
install(FILES LICENSE DESTINATION licences RENAME jiuqi.txt ${zip})

set(CPACK_GENERATOR ZIP)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR}" jiuqi zip /)
set(CPACK_SYSTEM_NAME windows-x86_64)
set(CPACK_STRIP_FILES ON)
include(CPack)

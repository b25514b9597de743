# The back end of the static site, as backend.wasm and its loader backend.js. tools/site/assemble.py
# joins them with the page.
file(GLOB cli_sources CONFIGURE_DEPENDS tools/jiuqi/cli/*.c)
add_library(jiuqi_bench STATIC tools/jiuqi/bench.c ${cli_sources})
target_include_directories(jiuqi_bench PUBLIC tools)
target_link_libraries(jiuqi_bench PUBLIC jiuqi_library)

add_executable(backend tools/site/backend.c)
target_link_libraries(backend PRIVATE jiuqi_bench)
target_link_options(backend PRIVATE --no-entry
    -sENVIRONMENT=worker -sMODULARIZE -sEXPORT_NAME=createBackend -sDYNAMIC_EXECUTION=0
    -sASYNCIFY # for the coroutines of src/os/coroutine.c
    -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=32MB -sTOTAL_STACK=8MB
    -sFORCE_FILESYSTEM -sEXPORTED_RUNTIME_METHODS=FS,ENV,UTF8ToString,allocateUTF8
    -sEXPORTED_FUNCTIONS=_malloc,_free,_backend_start,_backend_handle,_backend_work,_backend_bench,_backend_outcome)
# Debian's Emscripten runs modules of Node from this folder.
set_target_properties(backend PROPERTIES RULE_LAUNCH_LINK "env NODE_PATH=/usr/share/nodejs")

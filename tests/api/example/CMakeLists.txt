cmake_minimum_required(VERSION 3.18)
project(example LANGUAGES C)

find_package(jiuqi 1 REQUIRED)
add_executable(example example.c)
target_link_libraries(example PRIVATE jiuqi::jiuqi)

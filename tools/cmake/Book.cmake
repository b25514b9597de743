# The default book, which the program just built makes from everything in book/. The program looks
# for it beside itself, and in ../share/jiuqi.
file(GLOB_RECURSE book_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/book/*")
set(default_book "${PROJECT_BINARY_DIR}/default.book")

# Rewritten only when the list changes, so that removing a source also rebuilds the book.
file(CONFIGURE OUTPUT book_sources.txt CONTENT "${book_sources}")

# `book build` adds to a book that exists, so it starts from none.
add_custom_command(
    OUTPUT "${default_book}"
    COMMAND "${CMAKE_COMMAND}" -E rm -f new.book
    COMMAND jiuqi book build --strict -o new.book "${PROJECT_SOURCE_DIR}/book"
    COMMAND "${CMAKE_COMMAND}" -E rename new.book "${default_book}"
    DEPENDS jiuqi ${book_sources} "${PROJECT_BINARY_DIR}/book_sources.txt"
    COMMENT "Building the default book"
    VERBATIM)
add_custom_target(default_book ALL DEPENDS "${default_book}")

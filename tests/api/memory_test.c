// A call that runs out of memory says so, and never gives part of an answer.
#include "api/jiuqi.h"

#include "book/books.h"

#include <stdlib.h>
#include <sys/resource.h>

// Takes all the memory there is, as a chain of blocks.
static void **take_memory(void) {
    void **chain = NULL;
    for (size_t size = 1 << 16; size >= sizeof(void *); size -= size > 1024 ? size / 2 : 8) {
        for (void **block; (block = (void **)malloc(size)); chain = block)
            *block = (void *)chain;
    }
    return chain;
}

static void give_back(void **chain) {
    for (void **next; chain; chain = next) {
        next = (void **)*chain;
        free((void *)chain);
    }
}

// The sanitizers have an allocator of their own, which ends the program instead.
Test(api, a_probe_without_memory_fails, .disabled = JIUQI_SANITIZED) {
    BUILD(test_format("moves: [{move: g7, note: %0*d}]", 20000, 0), "a.book");
    jiuqi_book *book = jiuqi_book_open(temp_path("a.book"), NULL);
    jiuqi_board *board = jiuqi_board_new(NULL, NULL, NULL);
    const char *whole = test_format("%s", jiuqi_book_probe(book, board, NULL));
    struct rlimit usual;
    cr_assert_eq(getrlimit(RLIMIT_DATA, &usual), 0);
    int failures = 0, answers = 0;
    for (size_t spare = 64; spare < 1 << 20; spare *= 2) {
        void *volatile kept = malloc(spare);
        setrlimit(RLIMIT_DATA, &(struct rlimit){1, usual.rlim_max});
        void **taken = take_memory();
        free(kept);
        jiuqi_error *error = NULL;
        const char *text = jiuqi_book_probe(book, board, &error);
        give_back(taken);
        setrlimit(RLIMIT_DATA, &usual);
        if (text)
            cr_assert(strcmp(text, whole) == 0, "%.80s", text);
        else
            cr_assert_eq(jiuqi_error_code(error), JIUQI_ERROR_MEMORY);
        failures += !text;
        answers += text != NULL;
        jiuqi_error_free(error);
    }
    cr_assert(failures > 0 && answers > 0, "%d failures, %d answers", failures, answers);
    jiuqi_board_free(board);
    jiuqi_book_free(book);
}

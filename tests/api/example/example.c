// Asks the engine for the first moves of a game, and shows how a failure is reported.
//     cc example.c $(pkg-config --cflags --libs jiuqi)
#include <jiuqi.h>
#include <stdio.h>

int main(void) {
    jiuqi_error *error = NULL;
    jiuqi_board *board = jiuqi_board_new(NULL, NULL, &error);
    jiuqi_engine *engine = board ? jiuqi_engine_new(&error) : NULL;
    jiuqi_search *search = engine ? jiuqi_search_new(&error) : NULL;
    bool ok = search && jiuqi_search_set(search, "nodes", 1000, &error);
    while (ok && jiuqi_board_plies(board) < 20) {
        const char *move = jiuqi_engine_play(engine, board, search, &error);
        ok = move && jiuqi_board_push(board, move, &error);
    }
    if (ok)
        printf("jiuqi %s: %s\n", jiuqi_version(), jiuqi_board_fen(board, -1));
    else
        fprintf(stderr, "%s\n", jiuqi_error_message(error));
    jiuqi_error_free(error);
    jiuqi_search_free(search);
    jiuqi_engine_free(engine);
    jiuqi_board_free(board);
    return ok ? 0 : 1;
}

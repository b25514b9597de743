// The record of the program GongJiu, whose rows run from 1 to E.
#include "notation/notation.h"
#include "support/check.h"
#include "support/files.h"
#include "support/games.h"
#include "support/records.h"

Test(record_gongjiu, reads_placements_results_and_several_games) {
    cr_assert_str_eq(read_summary("甲 vs 乙\r\n0.g7;\r\n0.H8;\r\n0.nE;\r\n0.Bb;\r\n黑胜\r\n\r\n"
                                  "乙 vs 甲\r\n0.h8; 0.G7;\r\n0.c9;\r\n0,g6,H7;"),
                     "g7 h8 n14 b11 (black) | h8 g7 c9 | g7 h8");
}

Test(record_gongjiu, a_misprint_cuts_the_game_short) {
    const char *misprints[][2] = {
        {"0.a0;", "'a0' is not a point: a letter a-n, then a hex digit 1-E"},
        {"0.a10;", "'a10' is not a point"},
        {"0.A1;", "it is written as black's move"}};
    for (int i = 0; i < 3; i++) {
        const char *summary = read_summary(test_format("0.g7;\n0.H8;\n%s\n0.B1;", misprints[i][0]));
        ASSERT_CONTAINS(summary, "g7 h8 ! f:3: ply 3");
        ASSERT_CONTAINS(summary, misprints[i][1]);
    }
}

static const char *written(const Game *game) {
    Buffer text = {0};
    int layout = game->position.rules.size * game->position.rules.size;
    buffer_add_text(&text, "A vs B\n");
    for (int ply = 0; ply < game->ply_count; ply++) {
        buffer_printf(&text, "%s%d.", ply == layout ? "-----布局结束-----\n" : "",
                      ply < layout ? 0 : ply - layout + 1);
        notation_add_move(&text, (Notation){.style = NOTATION_HEX}, game_position_at(game, ply),
                          &game->plies[ply].move);
        buffer_add_text(&text, ";\n");
    }
    return test_keep(text.data);
}

Test(record_gongjiu, reads_whole_games_or_says_where_a_flight_is_in_doubt) {
    int whole = 0;
    for (uint64_t seed = 0; seed < 12; seed++) {
        Game game = test_random_game(NULL, seed);
        ReadBack read = read_back(written(&game));
        cr_assert_eq(read.count, 1);
        const RecordLine *line = &read.games[0].main;
        int same = 0;
        while (same < line->count && move_equal(&line->moves[same].move, &game.plies[same].move))
            same++;
        whole += same == game.ply_count;
        if (same < game.ply_count) // the title and the end of the layout take a line each
            ASSERT_CONTAINS(read.warnings, test_format("f:%d: '%d.", same + 3, same - 195));
        read_back_destroy(&read);
        game_destroy(&game);
    }
    cr_assert_geq(whole, 6);
}

Test(record_gongjiu, the_hex_notation_lists_removals_in_the_case_of_the_mover) {
    Rules rules = rules_default();
    Position position;
    position_init(&position, &rules);
    Move move;
    cr_assert(move_parse(&move, "g12xg10/g2/m2", NULL));
    Buffer text = {0};
    notation_add_move(&text, (Notation){.style = NOTATION_HEX}, &position, &move);
    cr_assert_str_eq(text.data, "gC-gA,g2,m2");
    buffer_destroy(&text);
}

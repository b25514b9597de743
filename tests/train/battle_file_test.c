// Many battles from each layout, and their compact file.
#include "rules/fen.h"
#include "support/check.h"
#include "support/files.h"
#include "support/games.h"
#include "support/run.h"
#include "train/battle_file.h"

#include <string.h>

#define QUICK "--battles", "4", "--rules", "small", "--nodes", "30", "--layout-nodes", "8"

typedef struct {
    int blocks, battles, plies, exploring;
    const char *first_fen, *first_moves;
    Annotation last;
} BattlesSeen;

static bool see(const ScoredGame *battle, bool first_in_block, void *context, Error *error) {
    (void)error;
    BattlesSeen *seen = context;
    const Game *game = &battle->game;
    if (!seen->battles++) {
        seen->first_fen = test_format("%s", fen_text(game_position_at(game, 0)).text);
        seen->first_moves = test_moves_text(game, game->ply_count);
    }
    seen->blocks += first_in_block;
    seen->plies += game->ply_count;
    for (int ply = 0; ply < game->ply_count; ply++) {
        seen->last = battle->annotations[ply];
        seen->exploring += seen->last.explores;
    }
    return true;
}

static BattlesSeen read_whole(const char *path) {
    BattlesSeen seen = {0};
    Error error;
    cr_assert(battle_file_read(path, see, &seen, &error), "%s", error.message);
    return seen;
}

Test(battle_file, keeps_chains_flights_removals_and_scores) {
    Game whole = test_random_game(NULL, 3);
    ScoredGame battle = {0};
    scored_game_restart(&battle, game_position_at(&whole, 196));
    for (int ply = 196; ply < whole.ply_count; ply++)
        cr_assert(scored_game_play(&battle, &whole.plies[ply].move,
                                   (Annotation){true, ply % 2, -ply}, NULL));
    Buffer block = {0};
    cr_assert(battle_block_begin(&block, "a test", &whole.position.rules, NULL));
    battle_block_add(&block, &battle);
    cr_assert(battle_block_finish(&block, NULL));
    BattlesSeen seen = read_whole(temp_write_bytes("one", block.data, block.length));
    cr_assert_str_eq(seen.first_fen, fen_text(game_position_at(&whole, 196)).text);
    cr_assert_str_eq(seen.first_moves, test_moves_text(&battle.game, battle.game.ply_count));
    cr_assert_eq(seen.exploring, battle.game.ply_count / 2);
    cr_assert(seen.last.searched && seen.last.score == 1 - whole.ply_count);
    buffer_destroy(&block);
    scored_game_destroy(&battle);
    game_destroy(&whole);
}

Test(battle_file, format_1_still_opens) {
    BattlesSeen seen = read_whole(JIUQI_FIXTURES "/battles/format-1.battles");
    cr_assert(seen.blocks == 2 && seen.battles == 4);
    cr_assert_eq(seen.plies, 24);
}

Test(battle_file, is_the_same_whatever_the_threads_and_resumes_from_any_cut) {
    cr_assert_eq(JIUQI("selfplay", "-o", "whole", "--games", "3", "--threads", "1", QUICK).status,
                 0);
    size_t length;
    const char *whole = test_read(temp_path("whole"), &length);
    BattlesSeen all = read_whole(temp_path("whole"));
    cr_assert(all.blocks == 3 && all.battles == 12);
    cr_assert_lt(length, 3 * 400 + 8 * (size_t)all.plies);
    int battles = 0;
    for (size_t cut = 1; cut < length; cut += 5) {
        BattlesSeen seen = read_whole(temp_write_bytes("cut", whole, cut));
        ASSERT_QUIETLY(seen.battles >= battles && seen.battles == 4 * seen.blocks, "byte %zu", cut);
        battles = seen.battles;
    }
    cr_assert_eq(battles, 8);
    for (size_t cut = 3; cut < length; cut += length / 4) {
        temp_write_bytes("cut", whole, cut);
        cr_assert_eq(JIUQI("selfplay", "-o", "cut", "--games", "3", "--threads", "2", QUICK).status,
                     0);
        cr_assert_eq(run_shell("cmp cut whole").status, 0);
    }
}

Test(battle_file, a_damaged_byte_is_an_error_and_costs_no_later_block) {
    cr_assert_eq(JIUQI("selfplay", "-o", "whole", "--games", "2", "--battle-plies", "3", "--finish",
                       "0", QUICK)
                     .status,
                 0);
    size_t length;
    char *bytes = (char *)test_read(temp_path("whole"), &length);
    for (size_t at = 0; at < length; at++) {
        bytes[at] ^= 0x10;
        Error error;
        BattlesSeen seen = {0};
        ASSERT_QUIETLY(
            !battle_file_read(temp_write_bytes("bad", bytes, length), see, &seen, &error) &&
                strstr(error.message, "bad: byte "),
            "byte %zu", at);
        bytes[at] ^= 0x10;
    }
}

Test(battle_file, is_not_mixed_with_another_run_or_given_a_record_s_name) {
    cr_assert_eq(JIUQI("selfplay", "-o", "a.battles", "--games", "1", QUICK).status, 0);
    ASSERT_CONTAINS(JIUQI("selfplay", "-o", "a.battles", "--seed", "2", QUICK).err,
                    "name a new file");
    temp_write("notes", "my notes\n");
    cr_assert_eq(JIUQI("selfplay", "-o", "notes", QUICK).status, 1);
    cr_assert_str_eq(test_read(temp_path("notes"), NULL), "my notes\n");
    cr_assert_eq(JIUQI("selfplay", "-o", "a.yaml", QUICK).status, 2);
    cr_assert_eq(JIUQI("selfplay", "-o", "a.pgn").status, 2);
}

// Moves as operators type them.
#include "app/wording.h"
#include "base/numbers.h"
#include "notation/move_entry.h"
#include "support/check.h"
#include "support/files.h"
#include "support/games.h"

// Out of the way, and enough that nobody flies.
#define WHITE_RESERVE " a14 b14 c14 d14 e14 f14 g14 h14 i14 j14 k14 l14 m14 n14 n13"
#define BLACK_RESERVE " a12 b12 c12 d12 e12 f12 g12 h12 i12 j12 k12 l12 m12 n12 n11"

static const Notation STANDARD = {0}, AMDO = {.style = NOTATION_AMDO},
                      HEX = {.style = NOTATION_HEX};

// Black's c6 can jump d6, e5 and f4, and closes a square on g4.
static Position chain_position(void) {
    return test_battle(NULL, "d6 e5 f4 l1" WHITE_RESERVE, "c6 g3 h3 h4" BLACK_RESERVE, BLACK);
}

static void assert_reads(const Position *position, Notation notation, const char *typed,
                         const char *meant) {
    MoveEntry entry = move_entry_read(position, notation, typed);
    ASSERT_QUIETLY(entry.status == ENTRY_COMPLETE && !strcmp(move_text(&entry.move).text, meant),
                   "'%s' gave status %d and %s, not %s", typed, entry.status,
                   move_text(&entry.move).text, meant);
}

Test(move_entry, takes_every_spelling_of_a_chain) {
    static const char *const SPELLINGS[] = {
        "c6xe6xe4xg4/l1",
        "C6XE6XE4XG4/L1",
        "c6 g4 / l1",
        "c6g4/l1",
        "c6xe4xg4/l1",
        "ｃ６×ｇ４／ｌ１",
        "c6,e6,e4,g4 fc l1",
        "B9：C6→E6→E4→G4 TC-D6，E5，F4 FC-L1",
        "b9: c6->e6->e4->g4 FC-L1",
        "C6-G4 TC-F4,D6,E5 FC:L1",
        "9,C5-E5-E3-G3,d5,e4,f3,l0;",
        "209. c6-g4/l1",
        "B(C,6)-O(E,6)-O(E,4)-O(G,4),TC:W(D,6),W(E,5),W(F,4),FC:W(L,1);",
        "b（c， 6）-(g,4)/l1",
        "(c6)-(g4)/l1",
        "黑9：C6→G4 成方吃 L1"};
    Position position = chain_position();
    for (int i = 0; i < COUNT_OF(SPELLINGS); i++)
        assert_reads(&position, STANDARD, SPELLINGS[i], "c6xe6xe4xg4/l1");
    assert_reads(&position, AMDO, "c5-g3,l0", "c6xe6xe4xg4/l1");
    assert_reads(&position, HEX, "9.C6-E6-E4-G4,L1;", "c6xe6xe4xg4/l1");
    assert_reads(&position, HEX, "9,C6-E6-E4-G4,d6,e5,f4,l1;", "c6xe6xe4xg4/l1");
    assert_reads(&position, HEX, "aC-aD", "a12-a13");
    assert_reads(&position, AMDO, "B(C,6)-O(E,6)", "c6xe6");
    cr_assert_eq(move_entry_read(&position, STANDARD, "W(C,6)-O(E,6)").status, ENTRY_WRONG_SIDE);
    assert_reads(&position, STANDARD, "c6-e6", "c6xe6");
}

Test(move_entry, reads_back_whole_games_in_every_notation_and_view) {
    Game game = test_random_game(NULL, 5);
    Buffer text = {0};
    for (int index = 0; index < game.ply_count; index++) {
        const Ply *ply = &game.plies[index];
        for (int style = NOTATION_STANDARD; style <= NOTATION_AMDO; style++) {
            for (int view = 0; view < SYMMETRY_COUNT; view++) {
                Notation notation = {(NotationStyle)style, (Symmetry)view};
                buffer_clear(&text);
                notation_add_move(&text, notation, &ply->before, &ply->move);
                assert_reads(&ply->before, notation, text.data, move_text(&ply->move).text);
            }
        }
    }
    cr_assert_gt(game.ply_count, 220);
    buffer_destroy(&text);
    game_destroy(&game);
}

Test(move_entry, a_mirror_gives_the_other_diagonal) {
    Game game = test_game(NULL, "");
    Notation mirror = {.view = SYMMETRY_MIRROR_LETTERS};
    assert_reads(&game.position, mirror, "h7", "g7");
    cr_assert_eq(move_entry_read(&game.position, mirror, "g7").verdict.fault, FAULT_CENTRE_FIRST);
    assert_reads(&game.position, AMDO, "g6", "g7");
    game_destroy(&game);
}

Test(move_entry, asks_for_removals_still_owed) {
    Position position = chain_position();
    MoveEntry entry = move_entry_read(&position, STANDARD, "c6 g4");
    cr_assert_eq(entry.status, ENTRY_OWES);
    cr_assert_eq(entry.verdict.owed, 1);
    cr_assert_eq(move_entry_add_removals(&position, STANDARD, &entry.move, "d6").verdict.fault,
                 FAULT_NOT_ENEMY_STONE, "d6 has been jumped already");
    cr_assert_eq(move_entry_add_removals(&position, STANDARD, &entry.move, "l1 a14").verdict.fault,
                 FAULT_REMOVAL_COUNT);
    entry = move_entry_add_removals(&position, STANDARD, &entry.move, "FC-Ｌ１");
    cr_assert_eq(entry.status, ENTRY_COMPLETE);
    cr_assert_str_eq(move_text(&entry.move).text, "c6xe6xe4xg4/l1");
}

Test(move_entry, asks_which_chain_unless_they_leave_one_board) {
    Position position = test_battle(NULL, "a1" WHITE_RESERVE, "b1 c2 a2 b3" BLACK_RESERVE, WHITE);
    MoveEntry entry = move_entry_read(&position, STANDARD, "a1 c3");
    cr_assert_eq(entry.status, ENTRY_AMBIGUOUS);
    cr_assert_eq(entry.candidate_count, 2);
    cr_assert_str_eq(move_text(&entry.candidates[0]).text, "a1xc1xc3");
    cr_assert_str_eq(move_text(&entry.candidates[1]).text, "a1xa3xc3");
    assert_reads(&position, STANDARD, "a1 c3 TC a2 b3", "a1xa3xc3");
    assert_reads(&position, STANDARD, "a1 a1", "a1xc1xc3xa3xa1");
    cr_assert_eq(move_entry_read(&position, STANDARD, "a1 c1").status, ENTRY_AMBIGUOUS);
    assert_reads(&position, STANDARD, "a1xc1", "a1xc1");
    assert_reads(&position, STANDARD, "W3: A1→C1", "a1xc1");
}

Test(move_entry, tells_a_flight_from_a_jump) {
    Position position = test_battle(NULL, "a1 a9 c9 e9", "b1" BLACK_RESERVE, WHITE);
    assert_reads(&position, STANDARD, "a1-c1", "a1-c1");
    cr_assert(move_entry_read(&position, STANDARD, "a1-c1").jump_also_fits);
    cr_assert_eq(move_entry_read(&position, STANDARD, "a1 c1").candidate_count, 2);
    assert_reads(&position, STANDARD, "W8: A1→C1", "a1-c1");
    assert_reads(&position, STANDARD, "W8: A1→C1 TC-B1", "a1xc1");
    assert_reads(&position, STANDARD, "8,a0-c0;", "a1-c1");
    assert_reads(&position, STANDARD, "8,a0-c0,B0;", "a1xc1");
    // Now c1 closes a square, and b1 can be either jumped or removed.
    position = test_battle(NULL, "a1 d1 c2 d2", "b1" BLACK_RESERVE, WHITE);
    assert_reads(&position, AMDO, "a0-c0,B0", "a1-c1/b1");
    assert_reads(&position, AMDO, "a0-c0,B0,NA", "a1xc1/n11");
}

Test(move_entry, never_stretches_a_banned_single_jump) {
    Position position = test_battle(NULL, "a1" WHITE_RESERVE, "b1 c2 a2 b3", WHITE);
    cr_assert_eq(move_entry_read(&position, STANDARD, "a1xc1").verdict.fault, FAULT_SINGLE_JUMP);
}

Test(move_entry, says_what_is_wrong_in_both_languages) {
    static const char *const CASES[][3] = {
        {"c5-c4", "c5 has no black stone to move", "c5 上没有可走的黑子"},
        {"g3-h3", "h3 is not empty", "h3 上已经有子"},
        {"c6-f9", "No step or jump leads to f9", "不能飞子"},
        {"c6-c4", "c5 has no white stone to jump", "c5 上没有白子可跳吃"},
        {"c6xf9", "No chain", "没有可行的跳吃路线"},
        {"c6xe6 TC-E5", "jumps just the stones listed", "与路线不符"},
        {"c6-c5/l1", "closes no square", "没有成方"},
        {"c6-g4/h3", "h3 has no white stone to remove", "h3 上没有白子可吃"},
        {"c5", "Black must move a stone", "布子已经结束"},
        {"W9: C6→C5", "Black is to move", "现在轮到黑方"},
        {"W2: G7", "come off by themselves", "自动提走"},
        {"c6xe6x", "not a move", "不是一步棋"},
        {"c6-c15", "not a move", "不是一步棋"},
        {"", "not a move", "不是一步棋"}};
    Position position = chain_position();
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        MoveEntry entry = move_entry_read(&position, STANDARD, CASES[i][0]);
        for (int language = LANGUAGE_ENGLISH; language <= LANGUAGE_CHINESE; language++) {
            Buffer words = {0};
            language_set((Language)language);
            wording_add_entry(&words, STANDARD, &position, &entry);
            ASSERT_CONTAINS((const char *)test_keep(words.data), CASES[i][1 + language]);
        }
    }
}

Test(move_entry, gives_up_on_astronomically_many_chains) {
    Position position = test_battle(NULL, "a1", "", WHITE);
    for (int row = 0; row < 13; row++)
        for (int column = 1 - row % 2; column < 13; column += 2)
            position_set_point(&position, point_at(column, row), BLACK);
    position.rules.fly_at = position.rules.lose_below = 0;
    MoveEntry entry = move_entry_read(&position, STANDARD, "a1 m13");
    cr_assert_eq(entry.status, ENTRY_AMBIGUOUS);
    cr_assert(entry.more_candidates);
    cr_assert_eq(move_hop_count(&entry.candidates[0]), 12);
    cr_assert_eq(move_entry_read(&position, STANDARD, "a1 m13 a13 m1").status, ENTRY_TOO_VAGUE);
    cr_assert_eq(move_entry_read(&position, STANDARD, "a1xn14").status, ENTRY_NO_CHAIN);
}

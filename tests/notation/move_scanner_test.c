// The scanner that records and typed moves share, and the writing of each notation.
#include "base/numbers.h"
#include "base/text.h"
#include "notation/move_entry.h"
#include "notation/move_scanner.h"
#include "support/check.h"
#include "support/files.h"
#include "support/games.h"

// The move that a record's text stands for, or else the message.
static const char *recorded(const Position *position, NotationStyle style, const char *text) {
    Buffer folded = {0};
    text_add_folded(&folded, text);
    const char *cursor = test_keep(folded.data);
    ScannedMove scanned;
    Move move;
    Error error;
    bool ok = move_scan(&cursor, style, &scanned, &error) &&
              scanned_move_resolve(&scanned, position, &move, &error);
    return test_format("%s", ok ? move_text(&move).text : error.message);
}

static const char *typed(const Position *position, NotationStyle style, const char *text) {
    MoveEntry entry = move_entry_read(position, (Notation){.style = style}, text);
    return test_format("%s", entry.status == ENTRY_COMPLETE ? move_text(&entry.move).text : "none");
}

static const char CHAIN[] = "c6xe6xe4/l11";

// Black can play CHAIN, which closes a square on e4.
static Position chain_position(void) {
    return test_battle(NULL, "d6 e5 l11 a14 b14 c14 d14", "c6 e3 f3 f4", BLACK);
}

Test(move_scanner, reads_what_each_notation_writes) {
    const char *expected[] = {CHAIN, "C6→E6→E4 TC-D6，E5 FC-L11", "C5-E5-E3,d5,e4,lA",
                              "C6-E6-E4,LB", "B(C,6)-O(E,6)-O(E,4),TC:W(D,6),W(E,5),FC:W(L,11)"};
    Position position = chain_position();
    Move move = test_move(CHAIN);
    for (NotationStyle style = NOTATION_STANDARD; style <= NOTATION_STAGE; style++) {
        Buffer text = {0};
        notation_write_move(&text, style, &move, BLACK);
        cr_assert_str_eq(test_keep(text.data), expected[style]);
        if (style != NOTATION_STANDARD)
            cr_assert_str_eq(recorded(&position, style, text.data), CHAIN);
        cr_assert_str_eq(typed(&position, style % NOTATION_STAGE, text.data), CHAIN);
    }
}

Test(move_scanner, what_a_record_may_spell_can_be_typed) {
    static const struct {
        NotationStyle style;
        const char *text;
    } CASES[] = {{NOTATION_ABA, "6C-6E-4E FC-11L"},
                 {NOTATION_ABA, "c6,e6,e4,fc:l11,tc e5，d6"},
                 {NOTATION_AMDO, "C5——E5→E3,d5,e4,lA;"},
                 {NOTATION_STAGE, "B(C,06)→O(E, 6)——O(E,4),TC:,FC:W(L,11);"}};
    Position position = chain_position();
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        cr_assert_str_eq(recorded(&position, CASES[i].style, CASES[i].text), CHAIN);
        cr_assert_str_eq(typed(&position, CASES[i].style % NOTATION_STAGE, CASES[i].text), CHAIN);
    }
    const char *labels[] = {"黑方9：", "第九手 黑:", "9. B:", "Black 9:", "黑："};
    for (int i = 0; i < COUNT_OF(labels); i++)
        cr_assert_str_eq(typed(&position, NOTATION_AMDO, test_format("%s%s", labels[i], CHAIN)),
                         CHAIN);
    cr_assert_str_eq(typed(&position, NOTATION_ABA, test_format("白方9：%s", CHAIN)), "none");
}

Test(move_scanner, words_after_a_recorded_move_are_no_part_of_it) {
    const char *cursor = "C6-E6 提子A1更好";
    ScannedMove scanned;
    cr_assert(move_scan(&cursor, NOTATION_ABA, &scanned, NULL));
    cr_assert_str_eq(cursor, " 提子A1更好");
}

Test(move_scanner, a_typed_list_may_name_every_point) {
    Buffer text = {0};
    FOR_EACH_POINT (point, bitboard_board(MAX_BOARD_SIZE))
        buffer_printf(&text, "%s,", point_text(point).text);
    Bitboard points;
    cr_assert(move_scan_typed_points(test_keep(text.data), (Notation){0}, MAX_BOARD_SIZE, &points));
    cr_assert(bitboard_equal(points, bitboard_board(MAX_BOARD_SIZE)));
}

Test(move_scanner, a_flyer_jumps_only_if_the_jumped_stone_is_listed) {
    // Landing on c1 closes a square, and b1 is both jumpable and removable.
    Rules rules = rules_default();
    rules.single_jump_ban = BAN_NONE;
    Position position = test_battle(&rules, "a1 d1 c2 d2", "b1 n14 n13 n12 n11", WHITE);
    cr_assert_str_eq(recorded(&position, NOTATION_ABA, "A1-C1 FC-B1"), "a1-c1/b1");
    cr_assert_str_eq(recorded(&position, NOTATION_ABA, "A1-C1 TC-B1 FC-N14"), "a1xc1/n14");
    cr_assert_str_eq(recorded(&position, NOTATION_AMDO, "a0-c0,B0"), "a1-c1/b1");
    cr_assert_str_eq(recorded(&position, NOTATION_AMDO, "a0-c0,ND"), "a1-c1/n14");
    cr_assert_str_eq(recorded(&position, NOTATION_AMDO, "a0-c0,B0,ND"), "a1xc1/n14");
}

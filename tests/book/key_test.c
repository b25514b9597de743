// One entry for all the images and move orders of a position, and for no other position.
#include "base/random.h"
#include "book/books.h"
#include "book/store/key.h"
#include "rules/legality.h"
#include "rules/movegen.h"

#include <stdlib.h>

static const char *image_text(const Game *game, Symmetry symmetry) {
    const char *text = "";
    for (int i = 0; i < game->ply_count; i++) {
        Move image = symmetry_move(symmetry, MAX_BOARD_SIZE, &game->plies[i].move);
        text = test_format("%s %s", text, move_text(&image).text);
    }
    return text;
}

Test(book_keys, images_and_transpositions_share_an_entry) {
    Game game = test_game(NULL, "g7 h8 c3 k5 d9 m2 b12");
    const char *records = "g7 h8 d9 m2 c3 k5 b12\n";
    for (int symmetry = 0; symmetry < LAYOUT_SYMMETRY_COUNT; symmetry++)
        records = test_format("%s%s\n", records, image_text(&game, (Symmetry)symmetry));
    BUILD(records, "a.book");
    const Book *book = open_book("a.book");
    cr_assert_eq(book_info(book)->positions, 7 + 3); // the other order adds three
    const Ply *last = &game.plies[6];
    for (int symmetry = 0; symmetry < SYMMETRY_COUNT; symmetry++) {
        Position image = symmetry_position((Symmetry)symmetry, &last->before);
        Move move = symmetry_move((Symmetry)symmetry, MAX_BOARD_SIZE, &last->move);
        const BookEntry *entry = probe_position(book, &image);
        cr_assert_eq(entry->count, symmetry < LAYOUT_SYMMETRY_COUNT);
        if (entry->count)
            cr_assert_eq(listed(entry, move_text(&move).text)->games, 5);
    }
    game_destroy(&game);
}

Test(book_keys, mirror_moves_of_a_symmetric_position_are_one_move) {
    BUILD("g7 h8 h7\ng7 h8 f8\n", "a.book");
    const BookEntry *entry = probe_after(open_book("a.book"), "g7 h8");
    cr_assert_eq(listed(entry, "h7")->games, 1); // as it was played
    cr_assert_eq(listed(entry, "f8")->games, 1);

    BUILD("g7 h8 g8\nh8 g7 h7\n", "a.book");
    const Book *book = open_book("a.book");
    cr_assert_eq(probe_after(book, "")->count, 1);
    cr_assert_eq(probe_after(book, "")->moves[0].games, 4);
    entry = probe_after(book, "h8 g7");
    cr_assert_eq(entry->count, 2);
    cr_assert_eq(entry->moves[0].games, 3);
    ASSERT_CONTAINS("g8 h7", move_text(&entry->moves[0].move).text);
}

Test(book_keys, battle_moves_map_back_under_all_eight_symmetries) {
    Rules rules = test_rules(8);
    Game game = test_random_game(&rules, 3);
    BUILD(test_moves_text(&game, game.ply_count), "a.book", "--rules", "small", "--ply", "20000");
    const Book *book = open_book("a.book");
    int removals = 0;
    for (const Ply *ply = &game.plies[64]; ply < game.plies + game.ply_count; ply++) {
        removals += ply->move.removal_count;
        for (int symmetry = 0; symmetry < SYMMETRY_COUNT; symmetry++) {
            Position image = symmetry_position((Symmetry)symmetry, &ply->before);
            Move move = symmetry_move((Symmetry)symmetry, rules.size, &ply->move);
            ASSERT_QUIETLY(entry_find(probe_position(book, &image), &move, position_mirrors(&image),
                                      rules.size),
                           "%s is missing", move_text(&move).text);
        }
    }
    cr_assert_gt(removals, 0);

    // Other rules of the same size get the layout, but not the battle.
    Position layout = game.plies[10].before, battle = game.plies[66].before;
    layout.rules.single_jump_ban = battle.rules.single_jump_ban = BAN_BOTH;
    cr_assert_eq(probe_position(book, &layout)->count, 1);
    cr_assert_eq(probe_position(book, &battle)->count, 0);
    game_destroy(&game);
}

enum { COLLISION_PLIES = 8, CANDIDATES = 250000 };

// Also gives its moves as text, if `moves` is not NULL.
static BookKey random_key(uint64_t seed, const char **moves) {
    Rules rules = rules_default();
    Position position;
    position_init(&position, &rules);
    Random random = random_stream(1, seed);
    for (int ply = 0; ply < COLLISION_PLIES;) {
        Point point = ply < 2 ? point_centre(rules.size, ply) : random_below(&random, POINT_LIMIT);
        if (!bitboard_has(position_empty(&position), point))
            continue;
        position_add_stone(&position, position.side, point);
        position_pass_turn(&position);
        if (moves)
            *moves = test_format("%s %s", ply ? *moves : "", point_text(point).text);
        ply++;
    }
    return book_key(&position);
}

Test(book_keys, positions_with_one_zobrist_key_stay_apart) {
    enum { SLOTS = 1 << 20 };
    struct {
        uint32_t zobrist, seed;
    } *seen = test_keep(calloc(SLOTS, sizeof *seen));
    const char *first = NULL, *second = NULL;
    for (uint32_t seed = 1; seed < CANDIDATES && !first; seed++) {
        BookKey key = random_key(seed, NULL);
        uint32_t zobrist = (uint32_t)bytes_load_fixed(key.bytes, ZOBRIST_BYTES);
        uint32_t rival = seen[zobrist % SLOTS].seed;
        if (rival && seen[zobrist % SLOTS].zobrist == zobrist &&
            memcmp(random_key(rival, NULL).bytes, key.bytes, KEY_BYTES) != 0) {
            random_key(rival, &first);
            random_key(seed, &second);
        }
        seen[zobrist % SLOTS].zobrist = zobrist;
        seen[zobrist % SLOTS].seed = seed;
    }
    cr_assert_not_null(first, "no collision was found");

    BUILD(test_format("%s g8\n", first), "a.book");
    cr_assert_eq(probe_after(open_book("a.book"), second)->count, 0);
    BUILD(test_format("%s f6\n", second), "a.book");
    const Book *book = open_book("a.book");
    cr_assert(probe_after(book, first)->count == 1 && listed(probe_after(book, first), "g8"));
    cr_assert(probe_after(book, second)->count == 1 && listed(probe_after(book, second), "f6"));
}

Test(book_keys, a_cached_key_is_the_least_image_whatever_came_before) {
    KeyCache cache = {0};
    Random random = {7};
    Rules rules = rules_default();
    for (rules.size = 6; rules.size <= MAX_BOARD_SIZE; rules.size += 8) {
        Position position;
        position_init(&position, &rules);
        for (int ply = 0; ply < rules.size * rules.size + 10; ply++) {
            uint8_t least[KEY_BYTES], bytes[KEY_BYTES];
            memset(least, 0xff, KEY_BYTES);
            for (int symmetry = 0; symmetry < symmetry_count(position.phase); symmetry++) {
                Position image = symmetry_position((Symmetry)symmetry, &position);
                bytes_store_fixed(bytes, ZOBRIST_BYTES, image.hash.key);
                position_pack(&image, bytes + ZOBRIST_BYTES);
                if (memcmp(bytes, least, KEY_BYTES) < 0)
                    memcpy(least, bytes, KEY_BYTES);
            }
            cr_assert_arr_eq(book_key_cached(&cache, &position).bytes, least, KEY_BYTES);
            Move move = move_random(&position, &random);
            cr_assert(position_play(&position, &move, NULL));
        }
    }
}

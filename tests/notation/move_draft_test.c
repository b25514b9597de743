// Moves put together click by click.
#include "notation/move_draft.h"
#include "support/check.h"
#include "support/games.h"

#include <stdlib.h>

static ClickKind kind_of_leg(const Move *move, int leg) {
    Point from = move->path[leg - 1], to = move->path[leg];
    int span = abs(point_row(from) - point_row(to)) + abs(point_column(from) - point_column(to));
    if (move->kind == MOVE_JUMP)
        return CLICK_JUMP;
    return span == 1 ? CLICK_STEP : CLICK_FLY;
}

static bool click_through(MoveDraft *draft, const Move *move) {
    bool ok = move_draft_click(draft, (Click){CLICK_ANY, move_from(move)});
    for (int leg = 1; leg < move->path_length; leg++)
        ok = ok && move_draft_click(draft, (Click){kind_of_leg(move, leg), move->path[leg]});
    if (draft->position.turn.stage == STAGE_CHAIN)
        ok = ok && move_draft_click(draft, (Click){CLICK_STOP, move_to(move)});
    for (int i = 0; i < move->removal_count; i++)
        ok = ok && !move_draft_is_complete(draft) &&
             move_draft_click(draft, (Click){CLICK_REMOVE, move->removals[i]});
    return ok && move_draft_is_complete(draft);
}

Test(move_draft, every_move_of_random_games_can_be_clicked) {
    int flights = 0, removals = 0;
    for (int size = MIN_BOARD_SIZE; size <= MAX_BOARD_SIZE; size += 2) {
        Rules rules = test_rules(size);
        Game game = test_random_game(&rules, (uint64_t)size);
        for (const Ply *ply = game.plies; ply < game.plies + game.ply_count; ply++) {
            MoveDraft draft;
            move_draft_init(&draft, &ply->before);
            ASSERT_QUIETLY(click_through(&draft, &ply->move) && move_equal(&draft.move, &ply->move),
                           "%s", move_text(&ply->move).text);
            flights += ply->move.kind == MOVE_SLIDE && kind_of_leg(&ply->move, 1) == CLICK_FLY;
            if (!ply->move.removal_count)
                continue;
            Move partial = ply->move;
            partial.removal_count--;
            move_draft_init_partial(&draft, &ply->before, &partial);
            ASSERT_QUIETLY(move_equal(&draft.move, &partial) && draft.position.turn.owed == 1, "%s",
                           move_text(&partial).text);
            removals++;
        }
        game_destroy(&game);
    }
    cr_assert_gt(flights, 0);
    cr_assert_gt(removals, 0);
}

Test(move_draft, any_offered_clicks_make_a_legal_move) {
    Random random = random_stream(1, 0);
    Rules rules = test_rules(8);
    rules.single_jump_ban = BAN_BOTH;
    Game game = test_random_game(&rules, 2);
    for (int round = 0; round < 20 * game.ply_count; round++) {
        const Position *position = game_position_at(&game, round % game.ply_count);
        MoveDraft draft;
        move_draft_init(&draft, position);
        while (!move_draft_is_complete(&draft)) {
            ClickList list;
            move_draft_list_clicks(&draft, &list);
            ASSERT_QUIETLY(list.count > 0, "a dead end after %s", move_text(&draft.move).text);
            Click click = list.items[random_below(&random, list.count)];
            ASSERT_QUIETLY(move_draft_click(&draft, click), "an offered click was refused");
        }
        ASSERT_QUIETLY(move_is_legal(position, &draft.move), "%s", move_text(&draft.move).text);
    }
    game_destroy(&game);
}

Test(move_draft, a_refused_click_changes_nothing_and_has_a_reason) {
    Rules rules = test_rules(8);
    rules.fly_at = 0;
    Position position = test_battle(&rules, "a1 c1 e1 g1", "a2 c8 e8 g8", WHITE);
    MoveDraft draft;
    move_draft_init(&draft, &position);
    cr_assert(move_draft_click(&draft, (Click){CLICK_SELECT, test_point("c1")}));
    const struct {
        const char *point;
        MoveFault fault;
    } cases[] = {{"c3", FAULT_NOTHING_TO_JUMP}, {"d5", FAULT_CANNOT_FLY}, {"a2", FAULT_OCCUPIED}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Point point = test_point(cases[i].point);
        cr_assert_not(move_draft_click(&draft, (Click){CLICK_ANY, point}));
        Move attempt = move_draft_attempt(&draft, point);
        cr_assert_eq(move_judge(&position, &attempt, NULL).fault, cases[i].fault);
        cr_assert_eq(draft.selected, test_point("c1"));
    }
}

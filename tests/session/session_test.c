// A session's turns, clocks, undo and background work.
#include "os/clock.h"
#include "session/sessions.h"
#include "support/check.h"
#include "support/games.h"

static const double HOUR_MS = 3600e3;

static int plies(const Sitting *sitting) {
    return session_game(sitting->session)->ply_count;
}

static SessionSettings against_engine(void) {
    SessionSettings settings = two_people();
    settings.players[BLACK].engine = true;
    return settings;
}

Test(session, only_the_movers_clock_runs_and_a_pause_halts_it) {
    SessionSettings settings = two_people();
    settings.base_ms = HOUR_MS;
    Sitting sitting = sitting_start(&settings, NULL, "g7");
    clock_sleep_ms(20);
    session_pause(sitting.session, true);
    double black_ms = session_clock_ms(sitting.session, BLACK);
    cr_assert_leq(black_ms, HOUR_MS - 20);
    cr_assert_eq(session_clock_ms(sitting.session, WHITE), HOUR_MS);
    clock_sleep_ms(5);
    cr_assert_eq(session_clock_ms(sitting.session, BLACK), black_ms);
    sitting_end(&sitting);
}

Test(session, undo_and_redo_bring_back_the_clocks_but_keep_a_correction) {
    SessionSettings settings = two_people();
    settings.base_ms = settings.increment_ms = HOUR_MS;
    Sitting sitting = sitting_start(&settings, NULL, "");
    Session *session = sitting.session;
    sitting_play(&sitting, "g7");
    double white_ms = session_clock_ms(session, WHITE);
    cr_assert_gt(white_ms, HOUR_MS);
    sitting_play(&sitting, "h8");
    session_pause(session, true);
    cr_assert_eq(session_undo(session, 99), 2);
    cr_assert_eq(session_clock_ms(session, WHITE), HOUR_MS);
    cr_assert_eq(session_clock_ms(session, BLACK), HOUR_MS);
    cr_assert_eq(session_undo(session, 1), 0);
    cr_assert_eq(session_redo(session, 1), 1);
    cr_assert_eq(session_clock_ms(session, WHITE), white_ms);

    session_set_clock(session, BLACK, 5000);
    session_undo(session, 1);
    cr_assert_float_eq(session_clock_ms(session, BLACK), 5000, 1e-3);
    sitting_play(&sitting, "h8");
    cr_assert_eq(session_status(session).redo_steps, 0);
    sitting_end(&sitting);
}

Test(session, the_engine_pays_for_relaying_and_a_person_does_not) {
    SessionSettings settings = against_engine();
    settings.base_ms = 10 * HOUR_MS;
    settings.relay_ms = HOUR_MS;
    Sitting sitting = sitting_start(&settings, NULL, "");
    sitting_play(&sitting, "g7");
    sitting_await(&sitting);
    cr_assert_leq(session_clock_ms(sitting.session, BLACK), 9 * HOUR_MS);
    cr_assert_gt(session_clock_ms(sitting.session, WHITE), 9 * HOUR_MS);
    sitting_end(&sitting);
}

Test(session, undo_returns_to_the_persons_turn_past_blacks_two_moves) {
    Game game = test_random_game(NULL, 1);
    SessionSettings settings = against_engine();
    Sitting sitting = sitting_start(&settings, NULL, test_moves_text(&game, 194));
    sitting_play(&sitting, move_text(&game.plies[194].move).text);
    cr_assert_eq(sitting_await(&sitting).move.kind, MOVE_PLACE);
    cr_assert_neq(sitting_await(&sitting).move.kind, MOVE_PLACE);
    cr_assert_eq(session_undo(sitting.session, 0), 3);
    cr_assert(!session_status(sitting.session).paused);
    cr_assert_eq(session_redo(sitting.session, 0), 3);
    cr_assert_eq(plies(&sitting), 197);
    sitting_end(&sitting);
    game_destroy(&game);
}

Test(session, a_misrelayed_engine_move_can_be_replaced) {
    SessionSettings settings = against_engine();
    Sitting sitting = sitting_start(&settings, NULL, "g7 h8 f6");
    Move corner = test_move("a1");
    cr_assert(!session_play(sitting.session, &corner, NULL), "the engine is to move");
    sitting_await(&sitting);
    session_undo(sitting.session, 1);
    cr_assert(session_status(sitting.session).paused);
    cr_assert_eq(session_update(sitting.session).kind, EVENT_NONE);
    sitting_play(&sitting, "a1");
    cr_assert(!session_status(sitting.session).paused);
    cr_assert_eq(position_colour_at(&session_game(sitting.session)->position, 0), BLACK);
    sitting_end(&sitting);
}

Test(session, an_endless_search_yields_to_stop_and_to_undo) {
    SessionSettings settings = against_engine();
    settings.nodes = 0;
    settings.movetime_ms = HOUR_MS;
    Sitting sitting = sitting_start(&settings, NULL, "g7 h8 f6");
    session_move_now(sitting.session);
    cr_assert_eq(session_update(sitting.session).kind, EVENT_ENGINE_MOVED);

    cr_assert(session_hint(sitting.session, NULL));
    session_move_now(sitting.session);
    SessionEvent hint = session_update(sitting.session);
    cr_assert_eq(hint.kind, EVENT_HINT);
    cr_assert_eq(plies(&sitting), 4);

    sitting_play(&sitting, move_text(&hint.move).text);
    cr_assert_eq(session_update(sitting.session).kind, EVENT_NONE);
    cr_assert_eq(session_undo(sitting.session, 0), 1);
    cr_assert_eq(session_update(sitting.session).kind, EVENT_NONE);
    cr_assert_eq(plies(&sitting), 4);
    sitting_end(&sitting);
}

Test(session, pondering_never_moves_early_whether_it_guesses_right_or_wrong) {
    SessionSettings settings = against_engine();
    settings.ponder = true;
    settings.nodes = 0;
    settings.depth = 3;
    Sitting sitting = sitting_start(&settings, NULL, "g7 h8 f6");
    for (int turn = 0; turn < 4; turn++) {
        SessionEvent event = sitting_await(&sitting);
        cr_assert_geq(event.line.length, 2);
        for (int i = 0; i < 10; i++) {
            cr_assert_eq(session_update(sitting.session).kind, EVENT_NONE);
            clock_sleep_ms(1);
        }
        cr_assert(session_status(sitting.session).pondering);
        Bitboard others = position_empty(&session_game(sitting.session)->position) &
                          ~bitboard_of(move_to(&event.line.moves[1]));
        Move reply = turn % 2 ? event.line.moves[1] : move_placement(bitboard_first(others));
        sitting_play(&sitting, move_text(&reply).text);
    }
    cr_assert_eq(plies(&sitting), 11);
    sitting_end(&sitting);
}

Test(session, a_ruling_outlasts_undo_and_can_reopen_a_draw) {
    SessionSettings settings = two_people();
    Sitting sitting = sitting_start(
        &settings, "wwww10/14/14/14/14/14/14/14/14/14/14/14/14/bbbb10 w battle 99", "a14-a13");
    cr_assert_eq(session_status(sitting.session).outcome.ending, ENDING_QUIET);
    Rules rules = test_rules(8);
    cr_assert(!session_set_rules(sitting.session, &rules, NULL));
    rules = rules_default();
    rules.quiet_draw = 0;
    cr_assert(session_set_rules(sitting.session, &rules, NULL));
    sitting_play(&sitting, "a1-a2");
    session_undo(sitting.session, 1);
    cr_assert(session_status(sitting.session).accepts_move);
    sitting_end(&sitting);
}

Test(session, a_set_up_and_a_resignation_can_be_undone) {
    SessionSettings settings = against_engine();
    Sitting sitting = sitting_start(&settings, NULL, "g7 h8");
    Position position = session_game(sitting.session)->position;
    position_set_point(&position, test_point("a1"), BLACK);
    cr_assert(!session_set_up(sitting.session, &position, NULL), "Black has a stone too many");
    position = test_battle(NULL, "a1 b1 c1 d1", "a5 b5 c5 d5", BLACK);
    cr_assert(session_set_up(sitting.session, &position, NULL));
    cr_assert(session_status(sitting.session).paused);
    cr_assert(session_declare(sitting.session, RESULT_BLACK_WINS, NULL));
    cr_assert_eq(session_status(sitting.session).outcome.result, RESULT_BLACK_WINS);
    cr_assert_eq(session_undo(sitting.session, 0), 1);
    cr_assert(position_same(&session_game(sitting.session)->position, &position));
    cr_assert_eq(session_undo(sitting.session, 0), 1);
    cr_assert_eq(plies(&sitting), 2);
    sitting_end(&sitting);
}

// A session's turns, clocks, undo and background work.
#include "os/clock.h"
#include "session/sessions.h"
#include "support/check.h"
#include "support/games.h"

static const double HOUR_MS = 3600e3;

static int plies(const TestSession *test) {
    return session_game(test->session)->ply_count;
}

static SessionSettings against_engine(void) {
    SessionSettings settings = two_people();
    settings.players[BLACK].engine = true;
    return settings;
}

Test(session, only_the_movers_clock_runs_and_a_pause_halts_it) {
    SessionSettings settings = two_people();
    settings.base_ms = HOUR_MS;
    TestSession test = test_session_start(&settings, NULL, "g7");
    clock_sleep_ms(20);
    session_pause(test.session, true);
    double black_ms = session_clock_ms(test.session, BLACK);
    cr_assert_leq(black_ms, HOUR_MS - 20);
    cr_assert_eq(session_clock_ms(test.session, WHITE), HOUR_MS);
    clock_sleep_ms(5);
    cr_assert_eq(session_clock_ms(test.session, BLACK), black_ms);
    test_session_end(&test);
}

Test(session, undo_and_redo_bring_back_the_clocks_but_keep_a_correction) {
    SessionSettings settings = two_people();
    settings.base_ms = settings.increment_ms = HOUR_MS;
    TestSession test = test_session_start(&settings, NULL, "");
    Session *session = test.session;
    test_session_play(&test, "g7");
    double white_ms = session_clock_ms(session, WHITE);
    cr_assert_gt(white_ms, HOUR_MS);
    test_session_play(&test, "h8");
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
    test_session_play(&test, "h8");
    cr_assert_eq(session_status(session).redo_steps, 0);
    test_session_end(&test);
}

Test(session, the_engine_pays_for_relaying_and_a_person_does_not) {
    SessionSettings settings = against_engine();
    settings.base_ms = 10 * HOUR_MS;
    settings.relay_ms = HOUR_MS;
    TestSession test = test_session_start(&settings, NULL, "");
    test_session_play(&test, "g7");
    test_session_await(&test);
    cr_assert_leq(session_clock_ms(test.session, BLACK), 9 * HOUR_MS);
    cr_assert_gt(session_clock_ms(test.session, WHITE), 9 * HOUR_MS);
    test_session_end(&test);
}

Test(session, undo_returns_to_the_persons_turn_past_blacks_two_moves) {
    Game game = test_random_game(NULL, 1);
    SessionSettings settings = against_engine();
    TestSession test = test_session_start(&settings, NULL, test_moves_text(&game, 194));
    test_session_play(&test, move_text(&game.plies[194].move).text);
    cr_assert_eq(test_session_await(&test).move.kind, MOVE_PLACE);
    cr_assert_neq(test_session_await(&test).move.kind, MOVE_PLACE);
    cr_assert_eq(session_undo(test.session, 0), 3);
    cr_assert(!session_status(test.session).paused);
    cr_assert_eq(session_redo(test.session, 0), 3);
    cr_assert_eq(plies(&test), 197);
    test_session_end(&test);
    game_destroy(&game);
}

Test(session, a_misrelayed_engine_move_can_be_replaced) {
    SessionSettings settings = against_engine();
    TestSession test = test_session_start(&settings, NULL, "g7 h8 f6");
    Move corner = test_move("a1");
    cr_assert(!session_play(test.session, &corner, NULL), "the engine is to move");
    test_session_await(&test);
    session_undo(test.session, 1);
    cr_assert(session_status(test.session).paused);
    cr_assert_eq(session_update(test.session).kind, EVENT_NONE);
    test_session_play(&test, "a1");
    cr_assert(!session_status(test.session).paused);
    cr_assert_eq(position_colour_at(&session_game(test.session)->position, 0), BLACK);
    test_session_end(&test);
}

Test(session, an_endless_search_yields_to_stop_and_to_undo) {
    SessionSettings settings = against_engine();
    settings.nodes = 0;
    settings.movetime_ms = HOUR_MS;
    TestSession test = test_session_start(&settings, NULL, "g7 h8 f6");
    session_move_now(test.session);
    cr_assert_eq(session_update(test.session).kind, EVENT_ENGINE_MOVED);

    cr_assert(session_hint(test.session, NULL));
    session_move_now(test.session);
    SessionEvent hint = session_update(test.session);
    cr_assert_eq(hint.kind, EVENT_HINT);
    cr_assert_eq(plies(&test), 4);

    test_session_play(&test, move_text(&hint.move).text);
    cr_assert_eq(session_update(test.session).kind, EVENT_NONE);
    cr_assert_eq(session_undo(test.session, 0), 1);
    cr_assert_eq(session_update(test.session).kind, EVENT_NONE);
    cr_assert_eq(plies(&test), 4);
    test_session_end(&test);
}

Test(session, pondering_never_moves_early_whether_it_guesses_right_or_wrong) {
    SessionSettings settings = against_engine();
    settings.ponder = true;
    settings.nodes = 0;
    settings.depth = 3;
    TestSession test = test_session_start(&settings, NULL, "g7 h8 f6");
    for (int turn = 0; turn < 4; turn++) {
        SessionEvent event = test_session_await(&test);
        cr_assert_geq(event.line.length, 2);
        for (int i = 0; i < 10; i++) {
            cr_assert_eq(session_update(test.session).kind, EVENT_NONE);
            clock_sleep_ms(1);
        }
        cr_assert(session_status(test.session).pondering);
        Bitboard others = position_empty(&session_game(test.session)->position) &
                          ~bitboard_of(move_to(&event.line.moves[1]));
        Move reply = turn % 2 ? event.line.moves[1] : move_placement(bitboard_first(others));
        test_session_play(&test, move_text(&reply).text);
    }
    cr_assert_eq(plies(&test), 11);
    test_session_end(&test);
}

Test(session, a_ruling_outlasts_undo_and_can_reopen_a_draw) {
    SessionSettings settings = two_people();
    TestSession test = test_session_start(
        &settings, "wwww10/14/14/14/14/14/14/14/14/14/14/14/14/bbbb10 w battle 99", "a14-a13");
    cr_assert_eq(session_status(test.session).outcome.ending, ENDING_QUIET);
    Rules rules = test_rules(8);
    cr_assert(!session_set_rules(test.session, &rules, NULL));
    rules = rules_default();
    rules.quiet_draw = 0;
    cr_assert(session_set_rules(test.session, &rules, NULL));
    test_session_play(&test, "a1-a2");
    session_undo(test.session, 1);
    cr_assert(session_status(test.session).accepts_move);
    test_session_end(&test);
}

Test(session, a_set_up_and_a_resignation_can_be_undone) {
    SessionSettings settings = against_engine();
    TestSession test = test_session_start(&settings, NULL, "g7 h8");
    Position position = session_game(test.session)->position;
    position_set_point(&position, test_point("a1"), BLACK);
    cr_assert(!session_set_up(test.session, &position, NULL), "Black has a stone too many");
    position = test_battle(NULL, "a1 b1 c1 d1", "a5 b5 c5 d5", BLACK);
    cr_assert(session_set_up(test.session, &position, NULL));
    cr_assert(session_status(test.session).paused);
    cr_assert(session_declare(test.session, RESULT_BLACK_WINS, NULL));
    cr_assert_eq(session_status(test.session).outcome.result, RESULT_BLACK_WINS);
    cr_assert_eq(session_undo(test.session, 0), 1);
    cr_assert(position_same(&session_game(test.session)->position, &position));
    cr_assert_eq(session_undo(test.session, 0), 1);
    cr_assert_eq(plies(&test), 2);
    test_session_end(&test);
}

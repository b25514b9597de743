// Damaged files, killed writers, full disks, and several processes at once.
#include "base/file.h"
#include "base/numbers.h"
#include "book/books.h"
#include "book/store/book_file.h"
#include "book/store/key.h"
#include "book/store/seal.h"
#include "os/clock.h"

#include <signal.h>

static void assert_refused(const char *name, const char *cause) {
    Error error;
    ASSERT_QUIETLY(!book_open(temp_path(name), &error), "%s was opened", name);
    ASSERT_CONTAINS(error.message, name);
    ASSERT_CONTAINS(error.message, cause);
}

Test(book_safety, every_cut_and_every_changed_byte_is_noticed) {
    BUILD(random_openings(1, 10, 20), "a.book");
    size_t size;
    char *bytes = (char *)test_read(temp_path("a.book"), &size);
    for (size_t at = 0; at < size; at += at + 1000 < size ? 997 : 13) {
        temp_write_bytes("cut.book", bytes, at);
        assert_refused("cut.book", "truncated");
        bytes[at] ^= 4;
        temp_write_bytes("changed.book", bytes, size);
        assert_refused("changed.book", at + 16 < size ? "damaged" : "");
        bytes[at] ^= 4;
    }
    bytes[size - 9] = BOOK_FORMAT + 1;
    temp_write_bytes("newer.book", bytes, size);
    assert_refused("newer.book", "newer jiuqi");
}

Test(book_safety, every_command_refuses_a_foreign_file_and_leaves_it_alone) {
    static const char *const COMMANDS[] = {"info --book",   "probe --book",  "verify --book",
                                           "export --book", "expand --book", "build -o",
                                           "merge -o new"};
    temp_write("in/text", "Not a book.\n");
    succeeded(run_shell("mkdir in/folder && mkfifo in/pipe"));
    for (int i = 0; i < COUNT_OF(COMMANDS); i++) {
        Run run = run_shell(
            test_format("cd in; for f in text folder pipe; do \"$JIUQI\" book %s $f; echo $?; done",
                        COMMANDS[i]));
        cr_assert_str_eq(run.out, "1\n1\n1\n", "%s", COMMANDS[i]);
        cr_assert_eq(count_occurrences(run.err, "not a jiuqi book"), 3, "%s", run.err);
    }
    cr_assert_str_eq(run_shell("ls -A in; cat in/text").out, "folder\npipe\ntext\nNot a book.\n");
}

// Writes a sealed book of one position, as only a faulty writer could.
static const char *verdict_on(const BookKey *key, const BookMove *move) {
    BookDraft draft;
    BookInfo info = {.rules = rules_default(), .least_games = 1};
    Buffer moves = {0};
    book_move_encode(move, &moves);
    cr_assert(draft_begin(&draft, temp_path("a.book"), NULL) &&
              book_write_settings(&draft, &info, &(PatternSet){0}, &(SourceList){0}, NULL) &&
              draft_append(&draft, DATABASE_POSITIONS, bytes_at(key->bytes, KEY_BYTES),
                           bytes_of(&moves), NULL) &&
              draft_publish(&draft, NULL));
    draft_destroy(&draft);
    buffer_destroy(&moves);
    return JIUQI("book", "verify", "--book", "a.book").err;
}

Test(book_safety, verify_finds_what_the_seal_cannot) {
    Game game = test_game(NULL, "");
    BookKey key = book_key(&game.position);
    game_destroy(&game);
    BookMove move = {.move = test_move("g7"), .mark = MARK_GOOD};
    cr_assert_str_eq(verdict_on(&key, &move), "");
    move.games = 1;
    ASSERT_CONTAINS(verdict_on(&key, &move), "counts do not match");
    move.wins = 2;
    ASSERT_CONTAINS(verdict_on(&key, &move), "makes no sense");
    move = (BookMove){.move = test_move("a1"), .mark = MARK_GOOD};
    ASSERT_CONTAINS(verdict_on(&key, &move), "illegal move");
    cr_assert_eq(probe_after(open_book("a.book"), "")->count, 0);
    key.bytes[0] ^= 1;
    ASSERT_CONTAINS(verdict_on(&key, &move), "wrong key");
}

Test(book_safety, a_writer_killed_at_any_moment_leaves_a_whole_book) {
    enum { GAMES = 800, MOMENTS = 6 };
    temp_write("games", random_openings(1, GAMES, 40));
    double start = clock_now_ms();
    BOOK("build", "-o", "large.book", "games"); // past LMDB's first map, and several batches
    double whole_ms = clock_now_ms() - start;
    for (int moment = 0; moment < MOMENTS; moment++) {
        file_remove(temp_path("a.book"), NULL);
        BUILD("g7 h8", "a.book");
        Process *writer = moment % 2 ? TALK_TO_JIUQI("book", "build", "-o", "a.book", "games")
                                     : TALK_TO_JIUQI("book", "merge", "-o", "a.book", "large.book");
        clock_sleep_ms(whole_ms * (moment + 1) / MOMENTS);
        process_signal(writer, SIGKILL);
        talk_finish(writer);
        cr_assert(games_in("a.book") == 1 || games_in("a.book") == 1 + GAMES);
    }
    BOOK("build", "-o", "a.book", "games");
    cr_assert_eq(games_in("a.book"), 1 + GAMES);
    cr_assert_str_eq(run_shell("ls -A | grep 'a\\.book'").out, "a.book\n");
}

Test(book_safety, a_full_disk_leaves_the_earlier_book) {
    BUILD("g7 h8", "a.book");
    temp_write("games", random_openings(1, 100, 40));
    Run run = run_shell("ulimit -f 100; \"$JIUQI\" book build -o a.book games");
    cr_assert_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "a.book: cannot write");
    cr_assert_eq(games_in("a.book"), 1);
    cr_assert_str_eq(run_shell("ls -A | grep 'a\\.book'").out, "a.book\n");
    cr_assert_eq(run_shell("\"$JIUQI\" book export --book a.book > /dev/full").status, 1);
}

Test(book_safety, writers_lose_nothing_of_each_other_and_a_reader_reads_on) {
    enum { WRITERS = 4, GAMES = 100 };
    BUILD("g7 h8 c3!", "a.book");
    const Book *reader = open_book("a.book");
    Process *writers[WRITERS];
    for (int i = 0; i < WRITERS; i++) {
        const char *games =
            temp_write(test_format("%d", i), random_openings((uint64_t)i, GAMES, 40));
        writers[i] = TALK_TO_JIUQI("book", "build", "-o", "a.book", games);
    }
    for (int i = 0; i < WRITERS; i++) {
        succeeded(talk_finish(writers[i]));
        cr_assert_eq(probe_after(reader, "g7 h8")->count, 1);
        cr_assert_gt(games_in("a.book"), (int64_t)GAMES * (i + 1));
    }
    cr_assert_eq(probe_after(open_book("a.book"), "")->moves[0].games, 1 + WRITERS * GAMES);
    BOOK("verify", "--book", "a.book");
}

// These fail if the Zobrist numbers, the checksum, the digest or any record's bytes change.
Test(book_safety, format_1_is_still_read) {
    succeeded(run_shell("cp '" JIUQI_FIXTURES "'/book/* ."));
    BOOK("verify", "--book", "format-1.book");
    const BookEntry *entry = probe_after(open_book("format-1.book"), "g7 h8 g8 h7");
    const BookMove *move = listed(entry, "f6");
    cr_assert(move->games == 1 && move->losses == 1 && move->mark == MARK_GOOD);
    cr_assert(move->depth == 6 && move->search_score == 25 && move->score == -10);
    cr_assert_str_eq(move->note, "角上成方");

    BOOK("build", "-o", "imported.book", "export-1.yaml");
    cr_assert_str_eq(exported("imported.book"), exported("format-1.book"));
    Run run = BOOK("build", "-o", "format-1.book", "game.yaml", "--patterns", "patterns-1.yaml");
    ASSERT_CONTAINS(run.err, "20 patterns, 1 game (0 new, 1 already there)");
}

Test(book_safety, the_next_write_upgrades_format_1_and_its_games_gain_their_source) {
    succeeded(run_shell("cp '" JIUQI_FIXTURES "'/book/* ."));
    cr_assert_eq(book_info(open_book("format-1.book"))->format, 1);
    const char *before = exported("format-1.book");
    ASSERT_CONTAINS(BOOK("games", "--book", "format-1.book").err, "have no source");
    BOOK("build", "-o", "format-1.book");
    cr_assert_eq(book_info(open_book("format-1.book"))->format, BOOK_FORMAT);
    cr_assert_str_eq(exported("format-1.book"), before);
    BOOK("build", "-o", "format-1.book", "game.yaml");
    ASSERT_CONTAINS(BOOK("games", "--book", "format-1.book").out, "game.yaml:");
    cr_assert_eq(games_in("format-1.book"), 1);
}

Test(book_safety, format_2_is_still_read) {
    succeeded(run_shell("cp '" JIUQI_FIXTURES "'/book/* ."));
    BOOK("verify", "--book", "format-2.book");
    const BookMove *move = listed(probe_after(open_book("format-2.book"), "g7 h8"), "f6");
    cr_assert(move->repertoire == REPERTOIRE_MAIN && move->nodes == 5000 &&
              move->mark == MARK_GOOD);
    cr_assert_str_eq(move->origin, "cup.yaml:1: ply 3, 'f6'");
    const char *games = BOOK("games", "--book", "format-2.book", "--json").out;
    ASSERT_CONTAINS(games, "\"white\": \"甲队\"");
    ASSERT_CONTAINS(games, "\"moves\": \"g7 h8 f6 f7 e5 d4\"");
    BOOK("build", "-o", "imported.book", "export-2.yaml");
    cr_assert_str_eq(exported("imported.book"), exported("format-2.book"));
    ASSERT_CONTAINS(exported("format-2.book"), "misprint: 4");
}

Test(book_safety, format_3_is_still_read) {
    succeeded(run_shell("cp '" JIUQI_FIXTURES "'/book/* ."));
    BOOK("verify", "--book", "format-3.book");
    const Book *book = open_book("format-3.book");
    cr_assert_str_eq(listed(probe_after(book, "g7 h8"), "f6")->note, "再占 f7");
    ASSERT_CONTAINS(listed(probe_after(book, "h8 g7"), "i9")->note, "f7 is i8");
    ASSERT_CONTAINS(BOOK("info", "format-3.book").out, "cup.yaml --repertoire --ply 4");
    BOOK("build", "-o", "imported.book", "export-3.yaml");
    cr_assert_str_eq(exported("imported.book"), exported("format-3.book"));
    ASSERT_CONTAINS(BOOK("build", "-o", "format-3.book", "long.moves").err, "(0 new, 1 already");
}

// The moments are told by the draft's growth, so that they do not depend on the machine's speed.
Test(book_safety, a_killed_sync_leaves_the_earlier_book_or_the_new_one) {
    temp_write("games", random_openings(1, 2500, 40));
    BUILD("g7 h8 c3!", "a.book");
    const char *before = exported("a.book");
    static const char *const SIZES[] = {"-1000G", "+1k", "+3000k"};
    for (int i = 0; i < COUNT_OF(SIZES) && games_in("a.book") == 1; i++) {
        run_shell(test_format(
            "rm -f .a.book*; : >log; \"$JIUQI\" book build --sync -o a.book games >log 2>&1 & "
            "until grep -q a.book log || find . -name '.a.book*' -size %s | grep -q .; do :; done; "
            "kill -9 $!; wait",
            SIZES[i]));
        BOOK("verify", "--book", "a.book");
        bool earlier = strcmp(exported("a.book"), before) == 0;
        cr_assert(earlier || games_in("a.book") == 2500);
    }
    BOOK("build", "--sync", "-o", "a.book", "games");
    cr_assert_eq(games_in("a.book"), 2500);
    cr_assert_str_eq(run_shell("ls -A | grep 'a\\.book'").out, "a.book\n");
}

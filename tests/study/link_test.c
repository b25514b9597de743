// Links: what they hold, and what becomes of one on its way.
#include "study/link.h"

#include "support/check.h"
#include "support/files.h"
#include "support/records.h"

static const char GAME[] = "white: '</script>扎西'\nnote: \"Two\\nlines\"\nrules: small\n"
                           "jiuqi-results: '{}'\nscores: . . .\nmoves:\n- d4 e5\n"
                           "- {move: a1?, variations: [[b1], [{move: c1!, note: 好棋}, c2]]}\n";
static const char WAY[] = "d4 e5 2:c1 c2";

static Study *sent, *received;
static Buffer link;
static Error error;

static void release(void) {
    study_destroy(sent);
    study_destroy(received);
    buffer_destroy(&link);
}

static void open_game(void) {
    StudyGames games;
    Buffer text = {.data = (char *)GAME, .length = sizeof GAME - 1};
    cr_assert(study_games_read(&games, "f", &text, (RecordOptions){0}, &error));
    sent = study_create(&games, 0, "f", &error);
    cr_assert(study_go(sent, WAY, 3, &error), "%s", error.message);
    cr_assert(link_write(sent, LINK_GAME, &link, &error));
}

TestSuite(link, .init = open_game, .fini = release);

// The games that a link opens, or else its refusal.
static const char *opened(const char *text) {
    study_destroy(received);
    received = link_read(text, &error);
    return received ? received->games.items[0].text.data : error.message;
}

static const char *opened_content(const char *content) {
    buffer_clear(&link);
    cr_assert(
        link_encode(&(Buffer){.data = (char *)content, .length = strlen(content)}, &link, &error));
    return opened(link.data);
}

static void assert_is_the_game(const char *text) {
    const char *whole = sent->games.items[0].text.data;
    cr_assert_str_eq(opened(text),
                     replaced(replaced(whole, "jiuqi-results: '{}'\n", ""), "scores: . . .\n", ""));
    cr_assert_eq(received->tree.ply, 3);
    cr_assert_str_eq(study_tree_note(&received->tree), "好棋");
}

Test(link, holds_the_game_and_the_place_but_not_the_engines_figures) {
    assert_is_the_game(link.data);
}

Test(link, of_version_1_opens) {
    assert_is_the_game(test_read(JIUQI_FIXTURES "/links/version-1.txt", NULL));
}

Test(link, to_a_position_has_its_last_move_and_nothing_else) {
    buffer_clear(&link);
    cr_assert(link_write(sent, LINK_POSITION, &link, &error));
    cr_assert_str_eq(opened(link.data),
                     "---\nformat: 1\nrules: small\nfen: 8/8/8/4b3/3w4/8/8/8 w layout 0\n"
                     "result: unknown\nmoves:\n- move: c1!\n  note: 好棋\n");
    cr_assert_eq(received->tree.ply, 1);
}

Test(link, survives_mail_and_chat) {
    Buffer text = {0};
    buffer_printf(&text,
                  "\xEF\xBB\xBF看这个 (https://example.org/jiuqi/%.30s\r\n  %.40s\u200B%s)。",
                  link.data, link.data + 30, link.data + 70);
    assert_is_the_game(text.data);
    buffer_destroy(&text);
}

Test(link, cut_anywhere_says_so) {
    for (size_t length = link.length - 1; length > 0; length--) {
        buffer_truncate(&link, length);
        ASSERT_QUIETLY(strstr(opened(link.data), "cut short"), "%s", link.data);
    }
    ASSERT_CONTAINS(opened("#jiuqi-1.MyAz…"), "cut short");
}

Test(link, with_any_character_changed_is_refused) {
    for (size_t i = 0; i < link.length; i++) {
        char right = link.data[i];
        link.data[i] = right == 'x' ? 'y' : 'x';
        // Without its last dot, the checksum looks like more content.
        const char *cause = i + sizeof "12345678" == link.length ? "cut short" : "damaged";
        ASSERT_QUIETLY(strstr(opened(link.data), cause), "%s", link.data);
        link.data[i] = right;
    }
}

Test(link, of_a_later_version_asks_for_an_upgrade) {
    ASSERT_CONTAINS(opened("#jiuqi-2.anything"), "newer release");
}

Test(link, with_a_place_that_its_game_lacks_is_refused) {
    const char *const contents[] = {"3\ng7 h8\n",       "1 1:1\ng7 h8\n", "1 3:0\ng7 h8\n",
                                    "1 0:0\ng7 h8\n",   "-1\ng7 h8\n",    "1 1\ng7 h8\n",
                                    "1 2:0 1:0\ng7 h8", "g7 h8",          ""};
    for (size_t i = 0; i < sizeof contents / sizeof *contents; i++)
        ASSERT_CONTAINS(opened_content(contents[i]), "damaged");
    ASSERT_CONTAINS(opened_content("2\ng7 h8\n"), "g7 h8");
}

Test(link, may_be_as_long_as_the_limit_and_no_longer) {
    enum { FRAME = sizeof "#jiuqi-1..12345678" - 1 };
    Buffer content = {0};
    buffer_printf(&content, "0\nmoves: g7\nnote: ");
    while (content.length < (MAX_LINK_LENGTH - FRAME) * 3 / 4)
        buffer_add_char(&content, 'x');
    ASSERT_CONTAINS(opened_content(content.data), "xxxx");
    cr_assert_eq(link.length, MAX_LINK_LENGTH);
    buffer_add_char(&content, 'x');
    buffer_clear(&link);
    cr_assert_not(link_encode(&content, &link, &error));
    ASSERT_CONTAINS(error.message, "too long for a link");
    ASSERT_CONTAINS(opened(link.data), "at most 64000 characters");
    buffer_destroy(&content);
}

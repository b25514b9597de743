#include "e2e/ugi_talk.h"

#include "rules/fen.h"
#include "support/check.h"
#include "support/files.h"

#include <stdlib.h>

Process *gui_start(void) {
    Process *engine = talk_start(ARGUMENTS(JIUQI_BINARY), NULL);
    talk_send(engine, "ugi");
    talk_expect(engine, "ugiok");
    return engine;
}

const char *gui_say(Process *engine, const char *commands) {
    talk_send(engine, "%s\nisready", commands);
    const char *output = talk_until(engine, "readyok");
    return test_format("%.*s", (int)(strlen(output) - strlen("readyok\n")), output);
}

void gui_tell(Process *engine, const char *commands) {
    const char *output = gui_say(engine, commands);
    ASSERT_QUIETLY(!*output, "'%.200s' printed: %s", commands, output);
}

const char *gui_query(Process *engine, const char *question) {
    talk_send(engine, "query %s", question);
    const char *line = talk_line(engine);
    ASSERT_QUIETLY(strncmp(line, "response ", strlen("response ")) == 0, "%s", line);
    return line + strlen("response ");
}

const char *gui_go(Process *engine, const char *limits) {
    talk_send(engine, "go %s", limits);
    return talk_until(engine, "bestmove");
}

static void assert_playable(const Position *position, const char *moves) {
    Game game;
    game_init(&game, position);
    Error error = {.message = "no move"};
    bool legal = game_play_text(&game, moves, &error) && game.ply_count;
    game_destroy(&game);
    ASSERT_QUIETLY(legal, "'%s' in %s: %s", moves, fen_text(position).text, error.message);
}

const char *gui_search(Process *engine, const Position *position, const char *limits) {
    gui_tell(engine, test_format("position fen %s", fen_text(position).text));
    const char *output = gui_go(engine, limits);
    assert_playable(position, word_after(output, "bestmove"));
    for (const char *pv = output; (pv = strstr(pv, " pv "));) {
        pv += strlen(" pv ");
        assert_playable(position, test_format("%.*s", (int)strcspn(pv, "\n"), pv));
    }
    return output;
}

const char *word_after(const char *output, const char *key) {
    const char *spaced = test_format("%s ", key), *word = "";
    for (const char *next = output; (next = strstr(next, spaced));)
        word = next += strlen(spaced);
    ASSERT_QUIETLY(*word, "no '%s' in: %s", key, output);
    return test_format("%.*s", (int)strcspn(word, " \n"), word);
}

long long number_after(const char *output, const char *key) {
    const char *word = word_after(output, key);
    char *end;
    long long number = strtoll(word, &end, 10);
    ASSERT_QUIETLY(end != word && !*end, "'%s' is followed by '%s'", key, word);
    return number;
}

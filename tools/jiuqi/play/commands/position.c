// Commands for after a referee's ruling: another position, or other rules.
#include "base/text.h"
#include "jiuqi/play/commands/commands.h"
#include "notation/move_scanner.h"
#include "rules/fen.h"
#include "rules/rules_file.h"

#include <string.h>

typedef enum { EDIT_EMPTY, EDIT_CLEAR, EDIT_TURN, EDIT_LAYOUT, EDIT_BATTLE, EDIT_COUNT } Edit;
static const char *const EDIT_NAMES[] = {"empty", "clear", "turn", "layout", "battle", "空",
                                         "清空",  "轮到",  "布子", "走子",   NULL};

static bool put_stones(const Play *play, Position *position, const char *word, Colour colour) {
    int size = position->rules.size;
    Bitboard points;
    if (!move_scan_typed_points(word, play_notation(play), size, &points) ||
        bitboard_any(points & ~bitboard_board(size)))
        return false;
    FOR_EACH_POINT (point, points)
        position_set_point(position, point, colour);
    return true;
}

// "white a1 b1 empty c3 turn black"
static bool edit_position(const Play *play, Arguments arguments, Position *position) {
    bool putting = false;
    Colour stone = NO_COLOUR;
    for (const char *const *word = arguments.words; *word; word++) {
        int index = text_find_name(EDIT_NAMES, *word);
        int edit = index < 0 ? -1 : index % EDIT_COUNT;
        if (edit == EDIT_EMPTY || side_named(*word) != NO_COLOUR) {
            putting = true;
            stone = side_named(*word);
        } else if (edit == EDIT_CLEAR) {
            FOR_EACH_POINT (point, bitboard_board(position->rules.size))
                position_set_point(position, point, NO_COLOUR);
        } else if (edit == EDIT_TURN && word[1] && side_named(word[1]) != NO_COLOUR) {
            position_set_turn(position, side_named(*++word), position->phase);
        } else if (edit == EDIT_LAYOUT || edit == EDIT_BATTLE) {
            position_set_turn(position, position->side,
                              edit == EDIT_LAYOUT ? PHASE_LAYOUT : PHASE_BATTLE);
            position->quiet = 0;
        } else if (!putting || !put_stones(play, position, *word, stone)) {
            return false;
        }
    }
    return true;
}

static bool parse_fen_words(Arguments arguments, Position *position, Error *error) {
    Buffer fen = {0};
    for (int i = 0; i < arguments.count; i++)
        buffer_printf(&fen, "%s%s", i ? " " : "", arguments.words[i]);
    Rules rules = position->rules;
    bool ok = fen_parse(position, &rules, buffer_text(&fen), error);
    buffer_destroy(&fen);
    return ok;
}

bool cmd_setup(Play *play, Arguments arguments) {
    Position position = *play_position(play);
    bool is_fen = arguments.count && strchr(arguments.words[0], '/');
    if (!arguments.count || (!is_fen && !edit_position(play, arguments, &position)))
        return false;
    Error error;
    if ((!is_fen || parse_fen_words(arguments, &position, &error)) &&
        session_set_up(play->session, &position, &error))
        show_game(play);
    else
        complain(play, "Nothing was changed: %s", error.message);
    return true;
}

static bool change_rules(Rules *rules, Arguments words, const char *encoding, Error *error) {
    Buffer list = {0};
    bool ok = true;
    for (int i = 0; i < words.count; i++)
        buffer_printf(&list, "%s%s", i ? "," : "", words.words[i]);
    if (rules_names_stdin(buffer_text(&list)))
        ok = error_set(error, "standard input carries the game, and cannot give rules too");
    ok = ok && buffer_check(&list, error) && rules_amend(rules, list.data, encoding, error);
    buffer_destroy(&list);
    return ok;
}

bool cmd_rules(Play *play, Arguments arguments) {
    Rules rules = play_position(play)->rules;
    Result before = session_status(play->session).outcome.result;
    Error error;
    if (arguments.count && !(change_rules(&rules, arguments, play->setup->encoding, &error) &&
                             session_set_rules(play->session, &rules, &error))) {
        complain(play, "The rules are unchanged: %s", error.message);
        return true;
    }
    if (session_status(play->session).outcome.result != before)
        show_game(play);
    say(play, "Rules: %s", rules_name(&rules).text);
    say(play, "  %s", rules_listing(&rules).text);
    return true;
}

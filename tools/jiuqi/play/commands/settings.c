// Commands that change the clocks, the players and how the game is shown.
#include "base/text.h"
#include "jiuqi/play/clock_text.h"
#include "jiuqi/play/commands/commands.h"
#include "notation/move_scanner.h"

const char *const ENGINE_SIDE_NAMES[] = {"white", "black", "both", "none", NULL};
enum { ENGINE_BOTH = 2 };

void set_engine_side(SessionSettings *settings, int side_index) {
    for (int side = WHITE; side <= BLACK; side++)
        settings->players[side].engine = side_index == side || side_index == ENGINE_BOTH;
}

Colour side_named(const char *word) {
    Colour side = move_scan_side(&word);
    return *word ? NO_COLOUR : side;
}

// The index of the first argument among the names. Otherwise lists them and gives -1.
static int choose(Play *play, Arguments arguments, const char *const *names) {
    int index = arguments.count ? text_find_name(names, arguments.words[0]) : -1;
    if (index < 0) {
        Buffer list = {0};
        for (const char *const *name = names; *name; name++)
            buffer_printf(&list, name == names ? "%s" : tr(", %s"), *name);
        complain(play, "Choose from: %s.", buffer_text(&list));
        buffer_destroy(&list);
    }
    return index;
}

bool cmd_clock(Play *play, Arguments arguments) {
    double wanted_ms[2] = {-1, -1};
    for (int i = 0; i < arguments.count; i += 2) {
        Colour side = side_named(arguments.words[i]);
        if (side == NO_COLOUR || i + 1 == arguments.count ||
            !clock_text_parse(arguments.words[i + 1], &wanted_ms[side]))
            return false;
    }
    for (Colour side = WHITE; side <= BLACK; side++)
        if (wanted_ms[side] >= 0)
            session_set_clock(play->session, side, wanted_ms[side]);
    const SessionSettings *settings = session_settings(play->session);
    if (settings->base_ms > 0)
        say(play, "White %s, Black %s; increment %g s, relay %g s a move.",
            clock_text(session_clock_ms(play->session, WHITE)).text,
            clock_text(session_clock_ms(play->session, BLACK)).text, settings->increment_ms / 1000,
            settings->relay_ms / 1000);
    else
        say(play, "There are no clocks. To start them: clock white 15:00");
    return true;
}

bool cmd_relay(Play *play, Arguments arguments) {
    SessionSettings settings = *session_settings(play->session);
    if (!arguments.count || !clock_text_parse(arguments.words[0], &settings.relay_ms))
        return false;
    session_configure(play->session, &settings);
    return cmd_clock(play, (Arguments){0});
}

bool cmd_level(Play *play, Arguments arguments) {
    SessionSettings settings = *session_settings(play->session);
    int level = 0;
    if (!arguments.count || !level_parse(arguments.words[0], &level))
        return false;
    settings.players[WHITE].level = settings.players[BLACK].level = level;
    session_configure(play->session, &settings);
    say(play, "Level %d: %s.", level, wording_level(level));
    return true;
}

bool cmd_engine(Play *play, Arguments arguments) {
    Colour side = arguments.count ? side_named(arguments.words[0]) : NO_COLOUR;
    int index = side != NO_COLOUR ? (int)side : choose(play, arguments, ENGINE_SIDE_NAMES);
    if (index >= 0) {
        SessionSettings settings = *session_settings(play->session);
        set_engine_side(&settings, index);
        session_configure(play->session, &settings);
        show_game(play);
    }
    return true;
}

bool cmd_ponder(Play *play, Arguments arguments) {
    static const char *const NAMES[] = {"off", "on", NULL};
    int index = choose(play, arguments, NAMES);
    if (index >= 0) {
        SessionSettings settings = *session_settings(play->session);
        settings.ponder = index;
        session_configure(play->session, &settings);
        say(play, "%s", index ? tr("Pondering is on.") : tr("Pondering is off."));
    }
    return true;
}

static void use_notation(Play *play, Notation notation) {
    SessionSettings settings = *session_settings(play->session);
    settings.notation = notation;
    session_configure(play->session, &settings);
    show_game(play);
}

bool cmd_notation(Play *play, Arguments arguments) {
    int index = choose(play, arguments, NOTATION_STYLE_NAMES);
    if (index >= 0)
        use_notation(play, (Notation){(NotationStyle)index, play_notation(play).view});
    return true;
}

bool cmd_view(Play *play, Arguments arguments) {
    int index = choose(play, arguments, NOTATION_VIEW_NAMES);
    if (index >= 0)
        use_notation(play, (Notation){play_notation(play).style, (Symmetry)index});
    return true;
}

bool cmd_lang(Play *play, Arguments arguments) {
    int index = choose(play, arguments, LANGUAGE_NAMES);
    if (index >= 0) {
        language_set((Language)index);
        show_game(play);
    }
    return true;
}

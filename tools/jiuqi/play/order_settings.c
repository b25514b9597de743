// Commands that change the clocks, the players and how the game is shown.
#include "base/text.h"
#include "jiuqi/play/clock_text.h"
#include "jiuqi/play/order.h"

const char *const ENGINE_SIDE_NAMES[] = {"white", "black", "both", "none", NULL};
enum { SEAT_BOTH = 2 };

void seat_engine(SessionSettings *settings, int side_index) {
    for (int side = WHITE; side <= BLACK; side++)
        settings->players[side].engine = side_index == side || side_index == SEAT_BOTH;
}

Colour side_named(const char *word) {
    static const char *const NAMES[] = {"white", "black", "w",    "b", "白",
                                        "黑",    "白方",  "黑方", NULL};
    int index = text_find_name(NAMES, word);
    return index < 0 ? NO_COLOUR : (Colour)(index % 2);
}

// The index of the first argument among the names. Otherwise lists them and gives -1.
static int choose(PlayTable *table, OrderWords arguments, const char *const *names) {
    int index = arguments.count ? text_find_name(names, arguments.words[0]) : -1;
    if (index < 0) {
        Buffer list = {0};
        for (const char *const *name = names; *name; name++)
            buffer_printf(&list, name == names ? "%s" : tr(", %s"), *name);
        complain(table, "Choose from: %s.", buffer_text(&list));
        buffer_destroy(&list);
    }
    return index;
}

bool order_clock(PlayTable *table, OrderWords arguments) {
    double wanted_ms[2] = {-1, -1};
    for (int i = 0; i < arguments.count; i += 2) {
        Colour side = side_named(arguments.words[i]);
        if (side == NO_COLOUR || i + 1 == arguments.count ||
            !clock_text_parse(arguments.words[i + 1], &wanted_ms[side]))
            return false;
    }
    for (Colour side = WHITE; side <= BLACK; side++)
        if (wanted_ms[side] >= 0)
            session_set_clock(table->session, side, wanted_ms[side]);
    const SessionSettings *settings = session_settings(table->session);
    if (settings->base_ms > 0)
        say(table, "White %s, Black %s; increment %g s, relay %g s a move.",
            clock_text(session_clock_ms(table->session, WHITE)).text,
            clock_text(session_clock_ms(table->session, BLACK)).text, settings->increment_ms / 1000,
            settings->relay_ms / 1000);
    else
        say(table, "There are no clocks. To start them: clock white 15:00");
    return true;
}

bool order_relay(PlayTable *table, OrderWords arguments) {
    SessionSettings settings = *session_settings(table->session);
    if (!arguments.count || !clock_text_parse(arguments.words[0], &settings.relay_ms))
        return false;
    session_configure(table->session, &settings);
    return order_clock(table, (OrderWords){0});
}

bool order_level(PlayTable *table, OrderWords arguments) {
    SessionSettings settings = *session_settings(table->session);
    int level = 0;
    if (!arguments.count || !level_parse(arguments.words[0], &level))
        return false;
    settings.players[WHITE].level = settings.players[BLACK].level = level;
    session_configure(table->session, &settings);
    say(table, "Level %d: %s.", level, wording_level(level));
    return true;
}

bool order_engine(PlayTable *table, OrderWords arguments) {
    Colour side = arguments.count ? side_named(arguments.words[0]) : NO_COLOUR;
    int index = side != NO_COLOUR ? (int)side : choose(table, arguments, ENGINE_SIDE_NAMES);
    if (index >= 0) {
        SessionSettings settings = *session_settings(table->session);
        seat_engine(&settings, index);
        session_configure(table->session, &settings);
        show_game(table);
    }
    return true;
}

bool order_ponder(PlayTable *table, OrderWords arguments) {
    static const char *const NAMES[] = {"off", "on", NULL};
    int index = choose(table, arguments, NAMES);
    if (index >= 0) {
        SessionSettings settings = *session_settings(table->session);
        settings.ponder = index;
        session_configure(table->session, &settings);
        say(table, "%s", index ? tr("Pondering is on.") : tr("Pondering is off."));
    }
    return true;
}

static void use_notation(PlayTable *table, Notation notation) {
    SessionSettings settings = *session_settings(table->session);
    settings.notation = notation;
    session_configure(table->session, &settings);
    show_game(table);
}

bool order_notation(PlayTable *table, OrderWords arguments) {
    int index = choose(table, arguments, NOTATION_STYLE_NAMES);
    if (index >= 0)
        use_notation(table, (Notation){(NotationStyle)index, table_notation(table).view});
    return true;
}

bool order_view(PlayTable *table, OrderWords arguments) {
    int index = choose(table, arguments, NOTATION_VIEW_NAMES);
    if (index >= 0)
        use_notation(table, (Notation){table_notation(table).style, (Symmetry)index});
    return true;
}

bool order_lang(PlayTable *table, OrderWords arguments) {
    int index = choose(table, arguments, LANGUAGE_NAMES);
    if (index >= 0) {
        language_set((Language)index);
        show_game(table);
    }
    return true;
}

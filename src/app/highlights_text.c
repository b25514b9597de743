#include "app/highlights_text.h"

#include "app/wording.h"
#include "base/language.h"

static void add_pair(Buffer *out, Notation notation, int size, Colour side, Point from, Point to) {
    buffer_printf(out, "%s-%s", notation_point(notation, size, from, side).text,
                  notation_point(notation, size, to, side).text);
}

void highlights_add_lines(Buffer *out, Notation notation, const Position *before,
                          const Move *move) {
    FilledLines lines;
    filled_lines_find(&lines, before, before->side, move);
    for (int i = 0; i < lines.count; i++) {
        buffer_add_text(out, i ? " " : "");
        add_pair(out, notation, before->rules.size, before->side, lines.ends[i][0],
                 lines.ends[i][1]);
    }
}

void highlights_add_dalians(Buffer *out, Notation notation, const Position *position) {
    DalianLead lead;
    dalian_lead_find(&lead, position);
    Buffer list = {0};
    for (int i = 0; i < lead.count; i++) {
        buffer_add_text(&list, i ? ", " : "");
        add_pair(&list, notation, position->rules.size, lead.side, lead.items[i].stone,
                 lead.items[i].gate);
    }
    const char *side = wording_side(lead.side), *shuttles = buffer_text(&list);
    if (lead.state == LEAD_FOR_REFEREE)
        buffer_printf(out, tr("%s has two dalians (%s): a referee may stop the game."), side,
                      shuttles);
    else if (lead.state == LEAD_THREATENS)
        buffer_printf(out, tr("%s wins by dalians (%s) unless this move stops it."), side,
                      shuttles);
    else if (lead.state == LEAD_WINS)
        buffer_printf(out, tr("The dalians that counted: %s"), shuttles);
    buffer_destroy(&list);
}

// Takes in a move, asking for whatever it still lacks.
#include "base/parse.h"
#include "base/text.h"
#include "jiuqi/play/table.h"

static void list_candidates(PlayTable *table) {
    const MoveEntry *entry = &table->entry;
    Buffer text = {0};
    for (int i = 0; i < entry->candidate_count; i++) {
        buffer_clear(&text);
        add_move_text(&text, table, table_position(table), &entry->candidates[i]);
        int hops = move_hop_count(&entry->candidates[i]);
        if (hops)
            say(table, "  %d) %s   jumps %d", i + 1, buffer_text(&text), hops);
        else
            say(table, "  %d) %s   a flight", i + 1, buffer_text(&text));
    }
    say(table, "%s",
        entry->more_candidates
            ? tr("Type its number. If it is not listed, type the move with more landing points.")
            : tr("Type its number, or cancel."));
    buffer_destroy(&text);
}

static void say_entry(PlayTable *table, const MoveEntry *entry, const char *line) {
    Buffer text = {0};
    if (entry->status == ENTRY_UNREADABLE)
        buffer_printf(&text, tr("'%s' is no move or command that fits here. Type help for both."),
                      text_excerpt(line).text);
    else
        wording_add_entry(&text, table_notation(table), table_position(table), entry);
    wording_add_row_hint(&text, table_notation(table), table_position(table)->rules.size, entry);
    if (entry->status == ENTRY_OWES || entry->status == ENTRY_AMBIGUOUS)
        say_styled(table, STYLE_YELLOW, "%s", buffer_text(&text));
    else if (entry->status == ENTRY_CENTRE_LIFT)
        say(table, "%s", buffer_text(&text));
    else if (entry->status == ENTRY_UNREADABLE)
        complain(table, "%s", buffer_text(&text));
    else
        complain(table, "Not played. %s", buffer_text(&text));
    buffer_destroy(&text);
}

static void play(PlayTable *table, const MoveEntry *entry) {
    Error error;
    if (!session_play(table->session, &entry->move, &error)) {
        complain(table, "Not played: %s", error.message);
        return;
    }
    announce_entered_move(table);
    if (entry->jump_also_fits)
        say_styled(table, STYLE_YELLOW,
                   "Taken as a flight. If it was a jump, undo and join the points with x.");
}

static bool same_path(Move a, Move b) {
    a.removal_count = b.removal_count = 0;
    return move_equal(&a, &b);
}

static MoveEntry read_answer(const PlayTable *table, const char *line) {
    const MoveEntry *asked = &table->entry;
    const Position *position = table_position(table);
    MoveEntry fresh = move_entry_read(position, table_notation(table), line);
    if (!table->asking)
        return fresh;
    if (asked->status == ENTRY_OWES) {
        bool retyped = fresh.status == ENTRY_COMPLETE && same_path(fresh.move, asked->move);
        MoveEntry entry =
            retyped ? fresh
                    : move_entry_add_removals(position, table_notation(table), &asked->move, line);
        entry.jump_also_fits = asked->jump_also_fits;
        return entry;
    }
    Buffer folded = {0};
    text_add_folded(&folded, line);
    int number = 0;
    bool chosen = parse_int(buffer_text(&folded), 1, asked->candidate_count, &number);
    buffer_destroy(&folded);
    return chosen ? move_entry_of_move(position, &asked->candidates[number - 1]) : fresh;
}

void take_move(PlayTable *table, const char *line) {
    MoveEntry entry = read_answer(table, line);
    SessionStatus status = session_status(table->session);
    bool is_move = entry.status != ENTRY_UNREADABLE && entry.status != ENTRY_CENTRE_LIFT;
    if (is_move && !status.accepts_move) {
        complain(table, "%s",
                 status.thinking
                     ? tr("Not played: the engine is thinking. You can stop, undo or pause.")
                     : tr("The game is over. You can undo, save, start a new one or quit."));
        return;
    }
    if (entry.status == ENTRY_COMPLETE) {
        table->asking = false;
        play(table, &entry);
        return;
    }
    if (entry.status == ENTRY_OWES || entry.status == ENTRY_AMBIGUOUS) {
        table->asking = true;
        table->entry = entry;
    } else {
        say_entry(table, &entry, line);
    }
    // A bad answer leaves the question open.
    if (table->asking)
        say_entry(table, &table->entry, line);
    if (table->asking && table->entry.status == ENTRY_AMBIGUOUS)
        list_candidates(table);
}

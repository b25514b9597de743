// Takes in a move, asking for whatever it still lacks.
#include "base/parse.h"
#include "base/text.h"
#include "jiuqi/play/play.h"

static void list_candidates(Play *play) {
    const MoveEntry *entry = &play->entry;
    Buffer text = {0};
    for (int i = 0; i < entry->candidate_count; i++) {
        buffer_clear(&text);
        notation_add_move(&text, play_notation(play), play_position(play), &entry->candidates[i]);
        int hops = move_hop_count(&entry->candidates[i]);
        if (hops)
            say(play, "  %d) %s   jumps %d", i + 1, buffer_text(&text), hops);
        else
            say(play, "  %d) %s   a flight", i + 1, buffer_text(&text));
    }
    say(play, "%s",
        entry->more_candidates
            ? tr("Type its number. If it is not listed, type the move with more landing points.")
            : tr("Type its number, or cancel."));
    buffer_destroy(&text);
}

static void say_entry(Play *play, const MoveEntry *entry, const char *line) {
    Buffer text = {0};
    if (entry->status == ENTRY_UNREADABLE)
        buffer_printf(&text, tr("'%s' is no move or command that fits here. Type help for both."),
                      text_excerpt(line).text);
    else
        wording_add_entry(&text, play_notation(play), play_position(play), entry);
    wording_add_row_hint(&text, play_notation(play), play_position(play)->rules.size, entry);
    if (entry->status == ENTRY_OWES || entry->status == ENTRY_AMBIGUOUS)
        say_styled(play, STYLE_YELLOW, "%s", buffer_text(&text));
    else if (entry->status == ENTRY_CENTRE_LIFT)
        say(play, "%s", buffer_text(&text));
    else if (entry->status == ENTRY_UNREADABLE)
        complain(play, "%s", buffer_text(&text));
    else
        complain(play, "Not played. %s", buffer_text(&text));
    buffer_destroy(&text);
}

static void play_entry(Play *play, const MoveEntry *entry) {
    Error error;
    if (!session_play(play->session, &entry->move, &error)) {
        complain(play, "Not played: %s", error.message);
        return;
    }
    announce_entered_move(play);
    if (entry->jump_also_fits)
        say_styled(play, STYLE_YELLOW,
                   "Taken as a flight. If it was a jump, undo and join the points with x.");
}

static bool same_path(Move a, Move b) {
    a.removal_count = b.removal_count = 0;
    return move_equal(&a, &b);
}

// Reads the line as the answer to an open question, or else as a new move.
static MoveEntry read_answer(const Play *play, const char *line) {
    const MoveEntry *asked = &play->entry;
    const Position *position = play_position(play);
    MoveEntry fresh = move_entry_read(position, play_notation(play), line);
    if (!play->asking)
        return fresh;
    if (asked->status == ENTRY_OWES) {
        bool retyped = fresh.status == ENTRY_COMPLETE && same_path(fresh.move, asked->move);
        MoveEntry entry =
            retyped ? fresh
                    : move_entry_add_removals(position, play_notation(play), &asked->move, line);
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

void take_move(Play *play, const char *line) {
    MoveEntry entry = read_answer(play, line);
    SessionStatus status = session_status(play->session);
    bool is_move = entry.status != ENTRY_UNREADABLE && entry.status != ENTRY_CENTRE_LIFT;
    if (is_move && !status.accepts_move) {
        complain(play, "%s",
                 status.thinking
                     ? tr("Not played: the engine is thinking. You can stop, undo or pause.")
                     : tr("The game is over. You can undo, save, start a new one or quit."));
        return;
    }
    if (entry.status == ENTRY_COMPLETE) {
        play->asking = false;
        play_entry(play, &entry);
        return;
    }
    if (entry.status == ENTRY_OWES || entry.status == ENTRY_AMBIGUOUS) {
        play->asking = true;
        play->entry = entry;
    } else {
        say_entry(play, &entry, line);
    }
    // A bad answer leaves the question open.
    if (play->asking)
        say_entry(play, &play->entry, line);
    if (play->asking && play->entry.status == ENTRY_AMBIGUOUS)
        list_candidates(play);
}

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
            say(table, SAY("  %d) %s   jumps %d", "  %d) %s   跳吃 %d 子"), i + 1,
                buffer_text(&text), hops);
        else
            say(table, SAY("  %d) %s   a flight", "  %d) %s   飞子"), i + 1, buffer_text(&text));
    }
    say(table, "%s",
        entry->more_candidates
            ? SAY("Type its number. If it is not listed, type the move with more landing points.",
                  "请输入编号。若不在其中，请多给几个落点重新输入。")
            : SAY("Type its number, or cancel.", "请输入编号，或输入 cancel 取消。"));
    buffer_destroy(&text);
}

static void say_entry(PlayTable *table, const MoveEntry *entry, const char *line) {
    Buffer text = {0};
    wording_add_entry(&text, table->language, table_notation(table), table_position(table), entry);
    if (entry->status == ENTRY_OWES || entry->status == ENTRY_AMBIGUOUS)
        say_styled(table, STYLE_YELLOW, "%s", buffer_text(&text));
    else if (entry->status == ENTRY_CENTRE_LIFT)
        say(table, "%s", buffer_text(&text));
    else if (entry->status == ENTRY_UNREADABLE)
        complain(table,
                 SAY("'%s' is no move or command that fits here. Type help for both.",
                     "无法识别“%s”。输入 help 可查看着法写法和命令。"),
                 text_excerpt(line).text);
    else
        complain(table, SAY("Not played. %s", "这步不合法：%s"), buffer_text(&text));
    buffer_destroy(&text);
}

static void play(PlayTable *table, const MoveEntry *entry) {
    Error error;
    if (!session_play(table->session, &entry->move, &error)) {
        complain(table, SAY("Not played: %s", "未能走这步：%s"), error.message);
        return;
    }
    announce_entered_move(table);
    if (entry->jump_also_fits)
        say_styled(table, STYLE_YELLOW, "%s",
                   SAY("Taken as a flight. If it was a jump, undo and join the points with x.",
                       "已按飞子处理。如果是跳吃，请 undo 后用 x 连接各点。"));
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
                     ? SAY("Not played: the engine is thinking. You can stop, undo or pause.",
                           "引擎正在思考，这步没有录入。可以用 stop、undo 或 pause。")
                     : SAY("The game is over. You can undo, save, start a new one or quit.",
                           "对局已经结束。可以用 undo、save、new 或 quit。"));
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

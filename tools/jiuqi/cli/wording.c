#include "jiuqi/cli/wording.h"

#include "base/text.h"
#include "engine/level.h"
#include "os/system.h"

#include <stdlib.h>

// Within this file `language` is always at hand.
#define SAY(english, chinese) WORDING(language, english, chinese)

const char *const LANGUAGE_NAMES[] = {"en", "zh", NULL};

Language language_from_environment(void) {
    return text_starts_any_case(system_language().text, "zh") ? LANGUAGE_CHINESE : LANGUAGE_ENGLISH;
}

const char *wording_side(Language language, Colour colour) {
    return colour == WHITE ? SAY("White", "白方") : SAY("Black", "黑方");
}

const char *wording_level(Language language, int level) {
    static const char *const CHINESE[] = {"入门", "初级", "中级", "高级", "专家", "全力"};
    return SAY(LEVEL_NAMES, CHINESE)[level - LEVEL_BEGINNER];
}

static const char *stone_name(Language language, Colour colour) {
    return colour == WHITE ? SAY("white stone", "白子") : SAY("black stone", "黑子");
}

// The faults that concern the move as a whole.
static void add_general_fault(Buffer *out, Language language, Notation notation,
                              const Position *position, const MoveEntry *entry) {
    const char *mover = wording_side(language, position->side);
    int size = position->rules.size, owed = entry->verdict.owed;
    switch (entry->verdict.fault) {
    case FAULT_MUST_PLACE:
        buffer_printf(out,
                      SAY("The layout is not over: %s must place a stone, so give one point.",
                          "布子还没结束，%s只能落子，请只输入一个点。"),
                      mover);
        break;
    case FAULT_MUST_MOVE:
        buffer_printf(out,
                      SAY("The layout is over: %s must move a stone, so give its start and end.",
                          "布子已经结束，%s应当走子，请输入起点和终点。"),
                      mover);
        break;
    case FAULT_CENTRE_FIRST:
        buffer_printf(out,
                      SAY("The first two stones go on the centre points, %s and %s.",
                          "头两子必须下在中心点 %s 和 %s 上。"),
                      notation_point(notation, size, point_centre(size, 0), position->side).text,
                      notation_point(notation, size, point_centre(size, 1), position->side).text);
        break;
    case FAULT_SINGLE_JUMP:
        buffer_printf(out,
                      SAY("A single jump is banned now that a side has %d stones or fewer: a chain "
                          "needs two hops or more.",
                          "已有一方不多于 %d 子（可以飞子），此时禁止单跳，至少要连跳两次。"),
                      position->rules.fly_at);
        break;
    case FAULT_REMOVAL_COUNT:
        if (owed)
            buffer_printf(out,
                          SAY("This move removes %d, not %d.", "这步成方应吃 %d 子，不是 %d 子。"),
                          owed, entry->move.removal_count);
        else
            buffer_add_text(out, SAY("This move closes no square, so it removes nothing.",
                                     "这步没有成方，不能吃子。"));
        break;
    default:
        buffer_add_text(out, SAY("The game is over.", "对局已经结束。"));
    }
}

static void add_fault(Buffer *out, Language language, Notation notation, const Position *position,
                      const MoveEntry *entry) {
    if (entry->verdict.point == NO_POINT || entry->verdict.fault == FAULT_CENTRE_FIRST) {
        add_general_fault(out, language, notation, position, entry);
        return;
    }
    PointText name = notation_point(notation, position->rules.size, entry->verdict.point,
                                    position_colour_at(position, entry->verdict.point));
    const char *point = name.text, *enemy = stone_name(language, colour_other(position->side));
    switch (entry->verdict.fault) {
    case FAULT_OFF_BOARD:
        buffer_printf(out, SAY("%s is off the board.", "%s 在棋盘之外。"), point);
        break;
    case FAULT_OCCUPIED:
        buffer_printf(out, SAY("%s is not empty.", "%s 上已经有子。"), point);
        break;
    case FAULT_NOT_OWN_STONE:
        buffer_printf(out, SAY("%s has no %s to move.", "%s 上没有可走的%s。"), point,
                      stone_name(language, position->side));
        break;
    case FAULT_CANNOT_FLY:
        buffer_printf(out,
                      SAY("No step or jump leads to %s, and %s has too many stones to fly.",
                          "走不到也跳不到 %s，%s子数还多，不能飞子。"),
                      point, wording_side(language, position->side));
        break;
    case FAULT_CROOKED_HOP:
        buffer_printf(out,
                      SAY("The hop to %s is not two points in a straight line.",
                          "跳到 %s 不合规则：跳吃只能沿横线或竖线隔一子跳。"),
                      point);
        break;
    case FAULT_NOTHING_TO_JUMP:
        buffer_printf(out, SAY("%s has no %s to jump.", "%s 上没有%s可跳吃。"), point, enemy);
        break;
    default:
        buffer_printf(out, SAY("%s has no %s to remove.", "%s 上没有%s可吃。"), point, enemy);
    }
}

static const char *plain_sentence(Language language, EntryStatus status) {
    switch (status) {
    case ENTRY_AMBIGUOUS:
        return SAY("More than one move fits. Which was it?", "符合的走法不止一种，是哪一种？");
    case ENTRY_UNREADABLE:
        return SAY("That is not a move.", "这不是一步棋。");
    case ENTRY_NO_ROUTE:
        return SAY("No chain of jumps joins these points.", "这些点之间没有可行的跳吃路线。");
    case ENTRY_WRONG_JUMPED:
        return SAY("No chain along these points jumps just the stones listed.",
                   "所列的跳吃棋子与路线不符。");
    case ENTRY_TOO_VAGUE:
        return SAY("There are too many chains here: give more of the landing points.",
                   "连跳路线太多，请多给几个落点。");
    case ENTRY_CENTRE_LIFT:
        return SAY("The centre stones come off by themselves; there is nothing to enter.",
                   "中心两子已自动提走，不必输入。");
    default:
        return "";
    }
}

void wording_add_entry(Buffer *out, Language language, Notation notation, const Position *position,
                       const MoveEntry *entry) {
    int left = entry->verdict.owed - entry->move.removal_count;
    const char *enemy = stone_name(language, colour_other(position->side));
    if (entry->status == ENTRY_ILLEGAL)
        add_fault(out, language, notation, position, entry);
    else if (entry->status == ENTRY_WRONG_SIDE)
        buffer_printf(
            out,
            SAY("That is the other side's move: %s is to move.", "这是另一方的着法，现在轮到%s。"),
            wording_side(language, position->side));
    else if (entry->status == ENTRY_OWES && language == LANGUAGE_CHINESE)
        buffer_printf(out, "成方，还要吃 %d 个%s。吃哪%s？", left, enemy,
                      left == 1 ? "个" : "几个");
    else if (entry->status == ENTRY_OWES && left == 1)
        buffer_printf(out, "It closes a square. Which %s comes off?", enemy);
    else if (entry->status == ENTRY_OWES)
        buffer_printf(out, "It closes %d squares. Which %d %ss come off?", entry->verdict.owed,
                      left, enemy);
    else
        buffer_add_text(out, plain_sentence(language, entry->status));
}

void wording_add_outcome(Buffer *out, Language language, const Rules *rules, Outcome outcome) {
    Colour winner = outcome.result == RESULT_WHITE_WINS ? WHITE : BLACK;
    const char *won = wording_side(language, winner);
    const char *lost = wording_side(language, colour_other(winner));
    if (outcome.result == RESULT_NONE)
        return;
    if (outcome.ending == ENDING_STONES)
        buffer_printf(out, SAY("%s wins: %s has fewer than %d stones.", "%s胜：%s不足 %d 子。"),
                      won, lost, rules->lose_below);
    else if (outcome.ending == ENDING_BLOCKED)
        buffer_printf(out, SAY("%s wins: %s has no move.", "%s胜：%s无子可动。"), won, lost);
    else if (outcome.ending == ENDING_REPETITION)
        buffer_printf(out,
                      SAY("Draw: the position has come %d times.", "和棋：同一局面出现了 %d 次。"),
                      rules->repetition_draw);
    else if (outcome.ending == ENDING_QUIET)
        buffer_printf(out, SAY("Draw: %d plies without a capture.", "和棋：连续 %d 手没有吃子。"),
                      rules->quiet_draw);
    else if (outcome.result == RESULT_DRAW)
        buffer_add_text(out, SAY("Draw, by agreement or ruling.", "和棋（议和或裁定）。"));
    else
        buffer_printf(out, SAY("%s wins, by resignation or ruling.", "%s胜（对方认输或裁定）。"),
                      won);
}

void wording_add_score(Buffer *out, Language language, const SearchLine *line) {
    int score = line->score;
    if (!score_is_decided(score))
        buffer_printf(out, SAY("%+.2f (%.0f%%)", "%+.2f（胜率 %.0f%%）"), score / 100.0,
                      100 * line->win_chance);
    else if (score > 0)
        buffer_printf(out, SAY("wins in %d", "%d 步内胜"), score_moves_to_end(score));
    else
        buffer_printf(out, SAY("loses in %d", "%d 步内负"), -score_moves_to_end(score));
}

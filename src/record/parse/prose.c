#include "record/parse/prose.h"

#include "base/ascii.h"
#include "base/text.h"
#include "notation/move_scanner.h"
#include "notation/text_scan.h"
#include "record/record.h"

// Lists for scan_one_of(). A word comes before any shorter one that it starts with.
#define NUMERALS "一|二|三|四|五|六|七|八|九|十|百|零|〇|两"
static const char WHITE_WORDS[] = "白方|白棋|白|先手方|先手|white";
static const char BLACK_WORDS[] = "黑方|黑棋|黑|后手方|后手|後手|black";
static const char MANNERS[] = "中盘|中盤|最终|最終|获|獲|取|判|告|投子|完|大|险|先|后|has";
static const char FORFEITS[] = "超时|超時|弃权|棄權|犯规|违例";
static const char WINS[] = "胜利|胜出|胜|勝|赢|贏|wins|won|win";
static const char LOSES[] =
    "认输|認輸|认负|投降|负|負|输|輸|败|resigns|resigned|loses|lost|forfeits";
static const char DRAWS[] = "和棋|和局|平局|平手|战平|战和|议和|言和|判和|作和";
// These turn a win into a prospect: 胜势, 胜率.
static const char PROSPECTS[] = "势|勢|率|算|机|负|負|面|望";
static const char RESULT_LABELS[] = "结果|結果|胜负|胜方|胜者|获胜方|赛果|result|winner";
static const char CIRCUMSTANCES[] =
    "比赛|比賽|对局|對局|本局|最终|最終|双方|雙方|同意|握手|比分|共|手|"
    "步|子|了|执|執|最后|最後|至此|by|on time|in|after|moves|stones|the game|forfeit|"
    "resignation|repetition|agreement|agreed";
static const char HINTS[] =
    "认输|認輸|获胜|獲勝|取胜|告负|判负|队胜|方胜|队负|wins|won|resigns|resigned";
static const char DENIALS[] = "不|未|非|没|则|則|可|应|將|将|难|必|上一|上局|not|may|might|will";
static const char SUPPOSITIONS[] = "如|若|否则|否則|变化|變化|变着|应走|应下|应在|应该|應|可走|"
                                   "可下|可以|可考虑|建议|改走|改下|更好|"
                                   "参考|正着|if|would|could|should|better|instead|variation|or";
static const char SECTIONS[] =
    "布局|布子|佈局|开局|開局|中盘|中盤|中局|行棋|走子|战斗|戰鬥|对弈|残局|"
    "飞子|提子|阶段|階段|layout|opening|battle|endgame|phase|stage";
static const char MOVE_LABELS[] =
    "白|黑|方|棋|第|手|步|子|下|走|落|于|在|到|至|跳|吃|提|" NUMERALS "|white|black|move|stage";

static bool is_letter(char character) {
    return ascii_isalpha(character);
}

static bool is_digit(char character) {
    return ascii_isdigit(character);
}

// Spaces and punctuation, which are all ASCII by now.
static bool is_sign(char character) {
    return (unsigned char)character < 0x80 && !ascii_isalnum(character);
}

// Past an English word, a number, or one other character.
static const char *skip_token(const char *cursor) {
    bool (*same_kind)(char) = is_letter(*cursor) ? is_letter : is_digit;
    if (!same_kind(*cursor))
        text_next_character(&cursor);
    else
        while (same_kind(*cursor))
            cursor++;
    return cursor;
}

// Whether a word of the text is on the list.
static bool mentions(const char *start, const char *end, const char *words) {
    for (const char *cursor = start; cursor < end; cursor = skip_token(cursor))
        if (!is_sign(*cursor) && scan_one_of(&(const char *){cursor}, words))
            return true;
    return false;
}

bool prose_supposes(const char *start, const char *end) {
    return mentions(start, end, SUPPOSITIONS);
}

static bool scan_ordinal(const char **cursor) {
    bool found = scan_number(cursor) >= 0;
    while (scan_one_of(cursor, NUMERALS))
        found = true;
    return found;
}

static bool scan_heading(const char **cursor) {
    const char *next = *cursor;
    bool found = false;
    if (scan_word(&next, "第")) {
        found = scan_ordinal(&next) && scan_one_of(&next, "局|盘|盤|轮|輪|台|场|場|组|組");
    } else if (scan_one_of(&next, "对局|對局|棋谱|棋譜|棋局|game|round|board")) {
        next = skip_any(next, " #");
        found = scan_ordinal(&next);
    }
    if (!found || !(is_sign(*next) || is_letter(*next)))
        return false;
    *cursor = next;
    return true;
}

const char *prose_find_heading(const char *start, const char *end) {
    for (const char *cursor = start; cursor < end; cursor = skip_token(cursor))
        if (!is_sign(*cursor) && scan_heading(&(const char *){cursor}))
            return cursor;
    return NULL;
}

bool prose_is_section(const char *start, const char *end) {
    bool named = false;
    for (const char *cursor = start; cursor < end;) {
        if (is_sign(*cursor) || is_digit(*cursor))
            cursor++;
        else if (scan_one_of(&cursor, SECTIONS))
            named = true;
        else if (!scan_one_of(&cursor, "第|" NUMERALS))
            return false;
    }
    return named;
}

// The length of a point, or of a misprint such as D440, at the start of `text`; or 0.
static size_t point_length(const char *text) {
    size_t digits = strspn(text + is_letter(*text), "0123456789");
    char letter = (char)ascii_tolower(text[is_letter(*text) ? 0 : digits]);
    bool serial = digits > 3 || (digits > 1 && text[is_letter(*text)] == '0');
    if (digits == 0 || serial || letter < 'a' || letter >= 'a' + MAX_BOARD_SIZE)
        return 0;
    return is_letter(*text) || !is_letter(text[digits + 1]) ? digits + 1 : 0;
}

static bool scan_hex_point(const char **cursor) {
    return move_scan_hex_point(cursor, NOTATION_AMDO) != NO_POINT ||
           move_scan_hex_point(cursor, NOTATION_HEX) != NO_POINT;
}

// What only a move looks like: "W3: F6", "W(G,7)", "aA-cA" or "0.aA;".
static bool at_notation(const char *text) {
    const char *next = text;
    MoveLabel label;
    if (move_scan_label(&next, &label) && move_at_point(next))
        return true;
    if (is_letter(text[0]) && text[1] == '(' && is_letter(text[2]) && text[3] == ',')
        return true;
    next = text;
    if (scan_word(&next, "0."))
        return scan_hex_point(&next) && (!*next || *next == ';');
    return scan_hex_point(&next) && *next++ == '-' && scan_hex_point(&next) && is_sign(*next);
}

// Whether the text from `point` to `after` is all that its cell holds.
static bool fills_cell(const char *start, const char *end, const char *point, const char *after) {
    while (point > start && point[-1] == ' ')
        point--;
    after = skip_any(after, " !?");
    return (point == start || is_one_of(point[-1], ",;\"")) &&
           (after >= end || is_one_of(*after, ",;\""));
}

bool prose_has_colour_cell(const char *text) {
    const char *end = text + strlen(text);
    for (const char *cursor = text; *cursor; cursor = skip_token(cursor)) {
        const char *after = cursor;
        if (!is_sign(*cursor) && scan_one_of(&after, "white|black|白|黑") &&
            fills_cell(text, end, cursor, after))
            return true;
    }
    return false;
}

MoveContent prose_moves(const char *start, const char *end) {
    int points = 0;
    bool moves = false;
    bool words = false;
    for (const char *cursor = start; cursor < end;) {
        if (is_sign(*cursor)) {
            cursor++;
            continue;
        }
        moves = moves || at_notation(cursor);
        size_t length = point_length(cursor);
        if (length > 0) {
            const char *next = skip_any(cursor + length, " ,;->/xX!?");
            moves |= (next < end && point_length(next)) ||
                     fills_cell(start, end, cursor, cursor + length);
            points++;
            cursor += length;
        } else if (!scan_one_of(&cursor, MOVE_LABELS)) {
            const char *next = skip_token(cursor);
            words |= !is_digit(*cursor) && next - cursor > 2;
            cursor = next;
        }
    }
    if (!points && !moves)
        return HOLDS_NO_POINT;
    if (!words || moves)
        return words ? HOLDS_MOVES : HOLDS_ONLY_MOVES;
    return points > 2 ? HOLDS_MANY_POINTS : HOLDS_POINT;
}

// What the parts of a text say of the result.
typedef struct {
    unsigned stated;  // 1 << result
    unsigned scored;  // by "1-0" or "draw", which among other words may mean something else
    unsigned implied; // by "黑方超时", which need not have ended the game
    bool labelled;
    bool hinted;
    bool run_on; // a statement shares its clause with words that may change it
    bool words;
} ResultEvidence;

static Result scan_winner(const char **cursor) {
    if (scan_one_of(cursor, WHITE_WORDS))
        return RESULT_WHITE_WINS;
    return scan_one_of(cursor, BLACK_WORDS) ? RESULT_BLACK_WINS : RESULT_NONE;
}

// Reads a side with its verdict, as in "白方中盘胜" or "black resigns", or a word for a draw.
static bool scan_statement(const char **cursor, ResultEvidence *evidence) {
    const char *next = *cursor;
    Result own = scan_winner(&next);
    Result result = RESULT_DRAW;
    if (own != RESULT_NONE) {
        Result other = own == RESULT_WHITE_WINS ? RESULT_BLACK_WINS : RESULT_WHITE_WINS;
        scan_word(&next, ")"); // as in "甲队(白)胜"
        bool forfeits = scan_one_of(&next, FORFEITS);
        const char *after_forfeit = next;
        while (scan_one_of(&next, MANNERS))
            continue;
        result = scan_one_of(&next, WINS) ? own : scan_one_of(&next, LOSES) ? other : RESULT_NONE;
        if (result == RESULT_NONE && forfeits) {
            evidence->implied |= 1U << other;
            *cursor = after_forfeit;
            return true;
        }
    } else if (!scan_one_of(&next, DRAWS)) {
        return false;
    }
    if (result == RESULT_NONE || scan_one_of(&next, PROSPECTS))
        return false;
    evidence->stated |= 1U << result;
    *cursor = next;
    return true;
}

static bool scan_score(const char **cursor, ResultEvidence *evidence) {
    size_t length = is_digit(**cursor) ? strspn(*cursor, "0123456789-:/") : 0;
    Result result = RESULT_DRAW;
    if (length > 0 ? result_parse(text_excerpt_of(*cursor, length).text, &result)
                   : scan_one_of(cursor, "drawn|draw|½-½"))
        evidence->scored |= 1U << result;
    else if (length == 0)
        return false;
    *cursor += length;
    return true;
}

static bool scan_label(const char **cursor, ResultEvidence *evidence) {
    if (!scan_one_of(cursor, RESULT_LABELS))
        return false;
    if (!scan_word(cursor, ":") || !*skip_any(*cursor, " ?*-") ||
        scan_one_of(cursor, "unknown|none|未知|不详"))
        return true;
    evidence->labelled = true;
    const char *next = *cursor;
    Result result = scan_one_of(&next, "和|平") ? RESULT_DRAW : scan_winner(&next);
    if (result != RESULT_NONE && is_sign(*next) && !is_letter(*skip_any(next, " "))) {
        evidence->stated |= 1U << result;
        *cursor = next;
    }
    return true;
}

// A space parts clauses in Chinese, but only words in English.
static bool ends_clause(const char *text, const char *sign) {
    return *sign != ' ' || sign == text || (unsigned char)sign[-1] >= 0x80 ||
           (unsigned char)*skip_any(sign, " ") >= 0x80;
}

// Whether "胜" or "负" stands between names, as in "甲队 胜 乙队".
static bool at_lone_verdict(const char *text, const char *cursor) {
    return cursor > text && cursor[-1] == ' ' && scan_one_of(&cursor, "胜|勝|负|負") &&
           is_sign(*cursor);
}

// Goes through the text clause by clause.
static ResultEvidence gather_evidence(const char *text) {
    ResultEvidence evidence = {0};
    bool after_word = false; // in this clause
    bool after_statement = false;
    for (const char *cursor = text; *cursor;) {
        if (is_sign(*cursor)) {
            if (ends_clause(text, cursor))
                after_word = after_statement = false;
            cursor = skip_any(cursor + 1, " ");
        } else if (scan_heading(&cursor) || scan_label(&cursor, &evidence)) {
            after_word = after_statement = false;
        } else if (scan_statement(&cursor, &evidence)) {
            evidence.run_on |= after_word;
            after_statement = true;
        } else if (scan_score(&cursor, &evidence) || scan_one_of(&cursor, CIRCUMSTANCES)) {
            after_word = false;
        } else {
            const char *next = cursor;
            evidence.hinted |= (scan_one_of(&next, HINTS) && !scan_one_of(&next, PROSPECTS)) ||
                               at_lone_verdict(text, cursor);
            evidence.run_on |= after_statement;
            evidence.words = after_word = true;
            cursor = skip_token(cursor);
        }
    }
    return evidence;
}

StatedResult prose_result(const char *text) {
    const char *end = text + strlen(text);
    const char *alone = skip_any(text, " ,;\"([");
    if (scan_word(&alone, "和") && !*skip_any(alone, " ,;.!\")]"))
        return (StatedResult){RESULT_DRAW, RESULT_DRAW, true, true};
    ResultEvidence evidence = gather_evidence(text);
    unsigned all = evidence.stated | evidence.scored | evidence.implied;
    StatedResult found = {.hinted = all || evidence.labelled || evidence.hinted,
                          .bare = !evidence.words};
    for (Result result = RESULT_WHITE_WINS; result <= RESULT_DRAW; result++)
        if (all == 1U << result)
            found.sole = result;
    bool clear = evidence.stated || (evidence.scored && !evidence.words);
    if (!clear || evidence.run_on ||
        (evidence.words && (prose_supposes(text, end) || mentions(text, end, DENIALS) ||
                            prose_moves(text, end) >= HOLDS_MOVES)))
        return found;
    found.result = found.sole;
    return found;
}

bool prose_is_comment(const char *text, bool in_cell) {
    static const char ERRORS[] = "#n/a|#ref!|#value!|#div/0!|#name?|#num!|#null!|#spill!|#calc!";
    return *text == '#' && !scan_one_of(&(const char *){text}, ERRORS) &&
           !(in_cell && text[1] && text[1] != ' ');
}

static Result score_in(const char *cell, size_t length) {
    Buffer text = {0};
    text_add_folded(&text, text_excerpt_of(cell, length).text);
    Result result = RESULT_NONE;
    const char *score = text.data ? text_trim(text.data) : "";
    if (ascii_isdigit(*score) || text_starts_any_case(score, "½"))
        result_parse(score, &result);
    buffer_destroy(&text);
    return result;
}

Result prose_cell_result(const char *raw) {
    Result found = RESULT_NONE;
    while (*(raw = skip_any(raw, CELL_SEPARATORS " "))) {
        bool quoted = *raw == '"';
        size_t length = strcspn(raw += quoted, quoted ? "\"" : CELL_SEPARATORS);
        Result result = score_in(raw, length);
        if (result != RESULT_NONE && found != RESULT_NONE && result != found)
            return RESULT_NONE;
        found = result != RESULT_NONE ? result : found;
        raw += length + (raw[length] != '\0');
    }
    return found;
}

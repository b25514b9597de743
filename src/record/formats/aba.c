// The `aba` format: numbered moves as the Aba association prints them, among commentary.
//
// Commentary may quote moves, so the work here is to tell which labelled moves were played. The
// text between those is left to commentary.h.
#include "record/formats/formats.h"

#include "base/ascii.h"
#include "base/text.h"
#include "record/parse/commentary.h"
#include "record/parse/prose.h"

enum {
    LINES_AHEAD = 32, // in which the numbering may show what a doubtful move is
    LEAD_BYTES = 120, // of the words before a move, as many as bear on it
};

// A label and what follows it.
typedef struct {
    const char *start;
    const char *end;
    const char *lead; // the words before it, since the last move or the start of the line; or NULL
    MoveLabel label;
    bool has_point;
    bool readable;
    bool words_follow; // words follow, not another move or the end of the line
    ScannedMove scanned;
    Mark mark;
    Error cause;
} AbaEntry;

// The labels that start the lines below the current one.
typedef struct {
    int line; // the current one, when they were found
    int count;
    MoveLabel labels[LINES_AHEAD];
} LabelsAhead;

typedef struct {
    Builder builder;
    int entry_count;
    MoveLabel last;
    int last_line;
    bool ended;
    LabelsAhead ahead;
    // "W10: some words" is commentary if the real W10 follows, and a misprint if not.
    int doubtful_line;
    int doubtful_index;
    Excerpt doubtful_text;
} AbaGame;

bool aba_scan_move(const char **cursor, Colour mover, ScannedMove *move, Mark *mark, Error *error) {
    *mark = MARK_NONE;
    if (!move_scan(cursor, NOTATION_ABA, move, error))
        return false;
    move->path.colours = 1U << mover;
    const char *signs = skip_any(*cursor, " ");
    size_t length = strspn(signs, "!?");
    if (length > 0 && mark_parse(text_excerpt_of(signs, length).text, mark))
        *cursor = signs + length;
    const char *next = skip_any(*cursor, ABA_PUNCTUATION);
    bool goes_on = (next == *cursor && ascii_isalnum(*next)) ||
                   (ascii_isalpha(*next) && move_at_point(next)) || is_one_of(*next, "->/");
    return !goes_on || move_scan_label(&(const char *){next}, &(MoveLabel){0}) ||
           error_set(error, "unexpected '%s' after the move", text_excerpt(next).text);
}

static bool is_first(MoveLabel label) {
    return label.colour == WHITE && label.index == 1;
}

bool aba_opens(const char *text) {
    MoveLabel label;
    return move_scan_label(&text, &label) && is_first(label) && move_at_point(text);
}

// Without a colon, "b9 c6" may as well be two points.
static bool is_sure(MoveLabel label) {
    return label.colon || label.in_words || is_first(label);
}

// The next label from `cursor` on that starts a word, or the end of the line.
static const char *find_label(const char *cursor, bool colon_needed) {
    for (const char *start = cursor; *cursor; cursor++) {
        MoveLabel label;
        bool in_word = cursor > start && ascii_isalnum(cursor[-1]) && ascii_isalnum(*cursor);
        if (*cursor != ' ' && !in_word && move_scan_label(&(const char *){cursor}, &label) &&
            (is_sure(label) || !colon_needed))
            break;
    }
    return cursor;
}

// False if there is no label at `start`.
static bool scan_entry(const char *start, AbaEntry *entry) {
    const char *body = entry->start = start;
    if (!move_scan_label(&body, &entry->label))
        return false;
    entry->lead = NULL;
    entry->has_point = move_at_point(body);
    entry->end = body;
    entry->readable = aba_scan_move(&entry->end, entry->label.colour, &entry->scanned, &entry->mark,
                                    &entry->cause);
    entry->scanned.index = entry->label.index;
    if (!entry->readable)
        entry->end = find_label(body, true);
    const char *rest = skip_any(entry->end, ABA_PUNCTUATION);
    MoveLabel next;
    entry->words_follow = *rest && !move_scan_label(&rest, &next);
    return true;
}

// Whether the words before a move introduce what was played, as "中盘：" does.
static bool introduces(const char *lead, const char *end) {
    const char *last = end - 1;
    while (last > lead && *last == ' ')
        last--;
    return (*last == ':' || prose_is_section(lead, end)) && !prose_supposes(lead, end);
}

const char *aba_find_game(const char *line) {
    const char *start = skip_any(line, ABA_PUNCTUATION);
    AbaEntry entry;
    if (scan_entry(start, &entry) && entry.has_point) {
        bool remark = entry.label.in_words && entry.words_follow; // as in "黑4：A2更好"
        return is_first(entry.label) || (entry.label.colon && !remark) ? start : NULL;
    }
    for (const char *next = start; *next && *line != '#' && next - start < LEAD_BYTES; next++) {
        if (*next == ' ' || (next > start && ascii_isalnum(next[-1])) || !aba_opens(next) ||
            !scan_entry(next, &entry))
            continue;
        bool sure = prose_find_heading(start, next) || introduces(start, next) ||
                    (!entry.words_follow && !prose_supposes(start, next));
        return sure ? next : NULL;
    }
    return NULL;
}

// Stops at the first move that no words follow, which is surely one of the game.
static void find_labels_ahead(RecordInput *input, LabelsAhead *ahead) {
    ahead->line = input_line_number(input);
    ahead->count = 0;
    input_look_ahead(input, LINES_AHEAD);
    for (const char *line; (line = input_peek(input));) {
        AbaEntry entry;
        if (!scan_entry(skip_any(line, ABA_PUNCTUATION), &entry) || !entry.has_point)
            continue;
        ahead->labels[ahead->count++] = entry.label;
        if (!entry.words_follow)
            break;
    }
    input_rewind(input);
}

static bool comes_after(MoveLabel label, MoveLabel earlier) {
    return label.index > earlier.index ||
           (label.index == earlier.index && label.colour != earlier.colour);
}

// Whether the next move of the game may have this label.
static bool is_due(const AbaGame *game, MoveLabel label) {
    if (game->builder.target->cut_short) // nothing is checked now, so only the labels can tell
        return comes_after(label, game->last) && label.index <= game->last.index + 1;
    return builder_expects(&game->builder, label.index) &&
           (label.index != game->last.index || label.colour != game->last.colour);
}

// The first label in the lines below that is not of a move already played; or NULL.
static const MoveLabel *next_label(AbaGame *game) {
    RecordInput *input = game->builder.input;
    LabelsAhead *ahead = &game->ahead;
    if (ahead->line != input_line_number(input))
        find_labels_ahead(input, ahead);
    for (const MoveLabel *label = ahead->labels; label < ahead->labels + ahead->count; label++)
        if (is_due(game, *label) || comes_after(*label, game->last) || is_first(*label))
            return label;
    return NULL;
}

// Whether the game goes on below as if the rest of this line held no move.
static bool goes_on_below(AbaGame *game) {
    const MoveLabel *next = next_label(game);
    return next && is_due(game, *next) && !is_first(*next);
}

typedef enum { ENTRY_QUOTED, ENTRY_PLAYED, ENTRY_OPENS_GAME } EntryRole;

// For a W1 inside a game.
static EntryRole role_of_first_move(AbaGame *game, const AbaEntry *entry) {
    const char *lead = entry->lead;
    if (!lead)
        return entry->words_follow && !commentary_ends_game(game->builder.input) &&
                       goes_on_below(game)
                   ? ENTRY_QUOTED
                   : ENTRY_OPENS_GAME;
    if (prose_supposes(lead, entry->start))
        return ENTRY_QUOTED;
    if (prose_find_heading(lead, entry->start) || commentary_ends_game(game->builder.input))
        return ENTRY_OPENS_GAME;
    bool sure = !entry->words_follow || introduces(lead, entry->start);
    return sure && !goes_on_below(game) ? ENTRY_OPENS_GAME : ENTRY_QUOTED;
}

// For a move that follows words on its line.
static bool played_after_words(AbaGame *game, const AbaEntry *entry) {
    if (goes_on_below(game))
        return false;
    bool introduced = introduces(entry->lead, entry->start);
    if (!is_due(game, entry->label))
        return introduced && !entry->words_follow;
    const MoveLabel *next = next_label(game);
    if (introduced || (next && comes_after(*next, entry->label) && !is_first(*next)))
        return true;
    bool after_move = game->last_line == input_line_number(game->builder.input);
    return after_move && !(entry->words_follow && prose_supposes(entry->lead, entry->start));
}

// For a move that starts its line, or follows another move.
static bool played_at_start(AbaGame *game, const AbaEntry *entry) {
    if (is_due(game, entry->label))
        return !(entry->words_follow && entry->label.in_words && !game->last.in_words &&
                 goes_on_below(game));
    if (entry->readable && !entry->words_follow && entry->label.colon)
        return true; // and is found to be misnumbered
    return comes_after(entry->label, game->last) && !goes_on_below(game);
}

// Whether a labelled move was played, is only quoted by commentary, or starts the next game.
static EntryRole role_of(AbaGame *game, const AbaEntry *entry) {
    if (game->entry_count == 0)
        return ENTRY_PLAYED;
    // Where each colour counts its own moves, the battle has a W1 too.
    bool in_battle = game->builder.by_side && game->entry_count > 2 && game->last.index == 1;
    if (is_first(entry->label) && !in_battle)
        return role_of_first_move(game, entry);
    return (entry->lead ? played_after_words : played_at_start)(game, entry) ? ENTRY_PLAYED
                                                                             : ENTRY_QUOTED;
}

// A label without a point was a misprint, unless the next move has its number.
static void settle_doubt(AbaGame *game, int next_index) {
    if (game->doubtful_line && next_index != game->doubtful_index)
        builder_refuse(&game->builder, game->doubtful_line, game->doubtful_text.text,
                       tr("a move starts with a point from A1 to N14"));
    game->doubtful_line = 0;
}

static Excerpt text_of(const AbaEntry *entry) {
    return text_excerpt_of(entry->start, (size_t)(entry->end - entry->start));
}

static void note_doubt(AbaGame *game, const AbaEntry *entry) {
    if (entry->lead || game->doubtful_line || !is_due(game, entry->label))
        return;
    game->doubtful_line = input_line_number(game->builder.input);
    game->doubtful_index = entry->label.index;
    game->doubtful_text = text_of(entry);
}

// Ends the game, and leaves the entry to be read as the next one's start.
static void end_before(AbaGame *game, const AbaEntry *entry) {
    // In "白胜 第二局 W1: G7", each game has its own part of the words.
    const char *heading = entry->lead ? prose_find_heading(entry->lead, entry->start) : NULL;
    if (heading && game->last_line == input_line_number(game->builder.input))
        input_take(game->builder.input, heading, heading);
    input_put_back(game->builder.input, entry->start);
    game->ended = true;
}

static void play(AbaGame *game, AbaEntry *entry) {
    Builder *builder = &game->builder;
    RecordInput *input = builder->input;
    input_take(input, entry->start, entry->start);
    if (game->entry_count > 0 && !is_due(game, entry->label) && commentary_ends_game(input)) {
        end_before(game, entry); // another game, without its first move
        return;
    }
    input_take(input, entry->start, entry->end);
    settle_doubt(game, entry->label.index);
    commentary_between_moves(input, builder->target, true);
    game->last = entry->label;
    game->last_line = input_line_number(input);
    game->entry_count++;
    if (entry->readable)
        builder_add(builder, &entry->scanned, entry->mark, text_of(entry).text);
    else
        builder_refuse(builder, game->last_line, text_of(entry).text, entry->cause.message);
}

// Past the bracket that closes this one, or NULL.
static const char *skip_brackets(const char *cursor) {
    const char *close = NULL;
    if (is_one_of(*cursor, "(["))
        close = find_nearby(cursor, *cursor == '(' ? ')' : ']');
    return close ? close + 1 : NULL;
}

static void read_line(AbaGame *game, const char *cursor) {
    const char *words = NULL; // where they start, if any have come since the last move
    for (bool in_word = false; !game->ended && *cursor;) {
        AbaEntry entry;
        const char *after_brackets = skip_brackets(cursor);
        if (after_brackets) {
            cursor = after_brackets;
        } else if (in_word || *cursor == ' ' || !scan_entry(cursor, &entry) ||
                   (words && !is_sure(entry.label) && game->last.colon)) {
            if (!words && !is_one_of(*cursor, ABA_PUNCTUATION) && !ascii_isdigit(*cursor))
                words = cursor;
            in_word = ascii_isalnum(cursor[0]) && ascii_isalnum(cursor[1]);
            text_next_character(&cursor);
        } else {
            entry.lead = words && cursor - words > LEAD_BYTES ? cursor - LEAD_BYTES : words;
            EntryRole role = entry.has_point ? role_of(game, &entry) : ENTRY_QUOTED;
            if (!entry.has_point)
                note_doubt(game, &entry);
            else if (role == ENTRY_OPENS_GAME)
                end_before(game, &entry);
            else if (role == ENTRY_PLAYED)
                play(game, &entry);
            words = role != ENTRY_QUOTED ? NULL : words ? words : cursor;
            cursor = entry.end;
        }
    }
}

void aba_read(RecordInput *input, Record *record) {
    AbaGame game = {0};
    builder_begin(&game.builder, input, record, &input->rules);
    for (const char *line = input_next_line(input); line;
         line = game.ended ? NULL : builder_next_line(&game.builder))
        if (*line != '#')
            read_line(&game, line);
    settle_doubt(&game, NO_INDEX);
    builder_finish(&game.builder);
}

static void write_entry(Buffer *out, const Move *move, Colour mover, int index) {
    buffer_printf(out, "%c%d%s", colour_letter(mover), index,
                  move->kind == MOVE_PLACE ? ": " : "：");
    notation_write_move(out, NOTATION_ABA, move, mover);
    buffer_add_char(out, '\n');
}

void aba_write(Buffer *out, const Record *record) {
    static const char *const RESULTS[] = {[RESULT_NONE] = "",
                                          [RESULT_WHITE_WINS] = "白胜\n",
                                          [RESULT_BLACK_WINS] = "黑胜\n",
                                          [RESULT_DRAW] = "和棋\n"};
    const RecordMove *moves = record->main.moves;
    int index = 1;
    for (int ply = 0; ply < record->main.count; ply++) {
        write_entry(out, &moves[ply].move, record_mover(record, ply), index++);
        if (ply + 1 == layout_plies(record)) {
            write_entry(out, &moves[1].move, BLACK, 1);
            write_entry(out, &moves[0].move, WHITE, 2);
            index = 3;
        }
    }
    buffer_printf(out, "%s\n", RESULTS[record->result]);
}

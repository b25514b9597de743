// Reads the `pgn` format: the import format of the PGN standard, with the project's move text.
#include "record/formats/formats.h"

#include "base/numbers.h"
#include "base/parse.h"
#include "base/text.h"
#include "record/formats/pgn.h"
#include "record/parse/line_builder.h"
#include "record/parse/unfinished.h"
#include "rules/rules_file.h"

enum { MAX_COMMENT_BYTES = MAX_YAML_BYTES };

// By the number of their glyph, $0 to $6.
static const Mark GLYPH_MARKS[] = {MARK_NONE,    MARK_GOOD,        MARK_MISTAKE, MARK_BRILLIANT,
                                   MARK_BLUNDER, MARK_INTERESTING, MARK_DUBIOUS};

typedef struct {
    RecordInput *input;
    Record *record;
    const char *cursor; // in the current line; NULL once the game is over
    bool has_tags;
    bool in_moves;
    bool closed;  // by its result
    int depth;    // of the variation that is being read
    Buffer rules; // the values of these tags
    Buffer fen;
    int setting_line; // of the later of them
    int ply_count;    // as its tag says, or -1
    int move_count;
} PgnGame;

static void put_back(PgnGame *game, const char *cursor) {
    if (*cursor)
        input_put_back(game->input, cursor);
    game->cursor = NULL;
}

// Without tags, and perhaps without a result, only its first move shows the next game.
static bool starts_next_game(const PgnGame *game, const char *line) {
    return game->in_moves && !game->has_tags &&
           (pgn_starts_moves(game->input, line) ||
            (game->depth == 0 && game->record->main.count > 1 &&
             pgn_starts_row(game->input, line)));
}

// Moves on to the next text. False at the end of the game.
static bool find_text(PgnGame *game) {
    while (game->cursor && !*(game->cursor = skip_any(game->cursor, " ,\""))) {
        game->cursor = input_next_line_of_game(game->input);
        if (game->cursor && *game->cursor == '%') { // the standard's escape for other programs
            input_leave_out(game->input, input_line_number(game->input));
            input_take(game->input, game->cursor, NULL);
            game->cursor += strlen(game->cursor);
        } else if (game->cursor && starts_next_game(game, game->cursor)) {
            put_back(game, game->cursor);
        }
    }
    return game->cursor;
}

static void take_to(PgnGame *game, const char *end) {
    input_take(game->input, game->cursor, end);
    game->cursor = end;
}

static void add_raw(PgnGame *game, const char *start, const char *end, Buffer *out) {
    const char *raw = input_raw_at(game->input, start);
    buffer_add(out, raw, (size_t)(input_raw_at(game->input, end) - raw));
}

// Whether the file has this sign as ASCII. Text between such signs may hold the full-width ones.
static bool is_plain(PgnGame *game, const char *sign) {
    return *input_raw_at(game->input, sign) == *sign;
}

static const char *key_of_tag(const char *name) {
    for (int i = 0; i < COUNT_OF(PGN_ROSTER); i++)
        if (text_equal_any_case(name, PGN_ROSTER[i].name))
            return PGN_ROSTER[i].key;
    return name;
}

// Takes a tag as a setting, the result or a detail of the game; or warns.
static void set_tag(PgnGame *game, const char *name, char *value) {
    static const char *const OWN[] = {"result", "fen", "rules", "plycount", "setup", NULL};
    enum { TAG_RESULT, TAG_FEN, TAG_RULES, TAG_PLY_COUNT, TAG_SET_UP };
    RecordInput *input = game->input;
    int line = input_line_number(input);
    int own = text_find_name(OWN, name);
    const char *key = key_of_tag(name);
    bool standard = own >= 0 || key != name;
    if (strcmp(key, "date") == 0)
        pgn_convert_date(value, '.', '-');
    Buffer *setting = own == TAG_FEN ? &game->fen : own == TAG_RULES ? &game->rules : NULL;
    Result result;
    int64_t count;
    Error cause;
    if (!*value || (standard && pgn_is_unknown(value)) || own == TAG_SET_UP)
        return;
    if (setting && setting->length == 0) {
        text_add_folded(setting, value);
        game->setting_line = line;
    } else if (own == TAG_RESULT && result_parse(value, &result)) {
        input_state_result(input, game->record, result, line);
    } else if (own == TAG_PLY_COUNT && parse_int64(value, 0, MAX_GAME_PLIES, &count)) {
        game->ply_count = (int)count;
    } else if (own >= 0 || text_find_name(YAML_GAME_KEYS, key) >= 0 ||
               *record_tag(game->record, key)) {
        input_warn(input, line, "the tag %s cannot be '%s' here; it is left out",
                   text_excerpt(name).text, text_excerpt(value).text);
    } else if (!record_set_tag(game->record, key, value, &cause)) {
        input_warn(input, line, "%s; it is left out", cause.message);
    }
}

static bool closes_on_line(const char *tag) {
    for (const char *quote = tag; (quote = strchr(quote, '"')); quote++)
        if (*skip_any(quote + 1, " ") == ']')
            return true;
    return false;
}

// Makes one line of a tag that spans several.
static void join_tag(PgnGame *game) {
    RecordInput *input = game->input;
    if (closes_on_line(game->cursor) || !pgn_tag_closes_below(input))
        return;
    for (const char *added; (added = input_join_line(input, &game->cursor));)
        if (strchr(added, ']'))
            break;
}

// Cute Games does not escape the quotes in a name, so only one before a bracket closes the value.
static bool read_tag(PgnGame *game) {
    if (!pgn_is_tag(game->cursor))
        return false;
    join_tag(game);
    const char *next = game->cursor;
    const char *name;
    size_t name_length = pgn_scan_tag_start(&next, &name);
    if (name_length == 0)
        return false;
    Buffer key = {0};
    Buffer value = {0};
    add_raw(game, name, name + name_length, &key);
    bool plain = is_plain(game, next - 1);
    const char *piece = next;
    const char *end = NULL;
    for (; *next && !end; next++) {
        const char *after = next + 1;
        if (*next == '\\' && is_one_of(*after, "\\\"")) {
            add_raw(game, piece, next, &value);
            piece = is_plain(game, next) && is_plain(game, after) ? ++next : next;
        } else if (*next == '"' && scan_word(&after, "]")) {
            add_raw(game, piece, next, &value);
            piece = next;
            end = !plain || is_plain(game, next) ? after : NULL;
        }
    }
    game->input->failed |=
        !buffer_check(&key, &game->input->error) || !buffer_check(&value, &game->input->error);
    if (!end)
        input_warn(game->input, input_line_number(game->input),
                   "the tag %s has no closing \"]; it is left out",
                   text_excerpt(buffer_text(&key)).text);
    else if (!game->input->failed)
        set_tag(game, key.data, value.data);
    take_to(game, end ? end : next);
    buffer_destroy(&key);
    buffer_destroy(&value);
    return true;
}

// A built-in set's name, or the keys of a rule set on one line.
static bool parse_rules(const char *value, Rules *rules, Error *error) {
    if (!strchr(value, ':'))
        return rules_load_built_in(rules, value, error);
    Buffer text = {0};
    buffer_printf(&text, "{%s}", value);
    bool ok = rules_parse_yaml(rules, "Rules", buffer_text(&text), error);
    buffer_destroy(&text);
    return ok;
}

static bool set_start(PgnGame *game, Error *error) {
    Rules rules = game->input->rules;
    if (game->rules.length > 0 && !parse_rules(game->rules.data, &rules, error))
        return false;
    position_init(&game->record->start, &rules);
    return game->fen.length == 0 || text_equal_any_case(game->fen.data, "startpos") ||
           line_builder_parse_fen(game->input, &rules, game->fen.data, &game->record->start, error);
}

// Reads a {comment}, which may span lines, or one from a semicolon to the end of its line.
static void collect_comment(PgnGame *game, Buffer *text) {
    RecordInput *input = game->input;
    int first_line = input_line_number(input);
    bool braced = *game->cursor == '{';
    bool plain = is_plain(game, game->cursor);
    for (const char *start = game->cursor + 1;; start = game->cursor) {
        const char *end = start + strcspn(start, braced ? "}" : "");
        while (*end && plain && !is_plain(game, end))
            end += 1 + strcspn(end + 1, "}");
        add_raw(game, start, end, text);
        take_to(game, end + (*end != '\0'));
        if (*end || !braced)
            return;
        buffer_add_char(text, '\n');
        if (text->length > MAX_COMMENT_BYTES)
            input->failed = !error_set(
                &input->error, "%s:%d: the comment has no closing } within the limit of %d MB",
                input->name, first_line, MAX_COMMENT_BYTES >> 20);
        game->cursor = input_next_line(input);
        if (!game->cursor || pgn_is_whole_tag(game->cursor) || input->overlong)
            break;
    }
    if (!input->failed)
        input_warn(input, first_line, "the comment has no closing }; the game ends with it");
    if (game->cursor)
        put_back(game, game->cursor);
}

// Comments gather until the next move, since they are all on the last one.
static void add_comment(Buffer *note, const char *comment) {
    buffer_printf(note, "%s%s", note->length && *comment ? "\n" : "", comment);
}

static void add_unescaped(Buffer *out, const char *text) {
    for (const char *escape; (escape = strstr(text, "&#"));) {
        buffer_add(out, text, (size_t)(escape - text));
        const char *end = escape + strlen("&#");
        int character = ascii_isdigit(*end) ? scan_number(&end) : -1;
        bool known = *end == ';' && pgn_may_escape((uint32_t)character);
        text_add_character(out, known ? (uint32_t)character : '&');
        text = known ? end + 1 : escape + 1;
    }
    buffer_add_text(out, text);
}

// With a NULL `note`, where a warning has said that the line stops, it is only passed over.
static void read_comment(PgnGame *game, Buffer *note) {
    Buffer written = {0}, text = {0};
    collect_comment(game, &written);
    add_unescaped(&text, buffer_text(&written));
    if (note && text.data)
        add_comment(note, text_trim(text.data));
    game->input->failed |=
        !buffer_check(&written, &game->input->error) || !buffer_check(&text, &game->input->error);
    buffer_destroy(&written);
    buffer_destroy(&text);
}

static void read_assessment(PgnGame *game, const char *end, Buffer *note) {
    if (note)
        add_comment(note, text_excerpt_of(game->cursor, (size_t)(end - game->cursor)).text);
    take_to(game, end);
}

// Moves the gathered comments to the move, or with NULL to the game.
static void keep_note(PgnGame *game, RecordMove *move, Buffer *note) {
    if (note->length == 0)
        return;
    Buffer all = {0};
    add_comment(&all, move ? "" : record_tag(game->record, "note"));
    add_comment(&all, buffer_text(note));
    Error cause;
    if (!buffer_check(note, &cause) || !buffer_check(&all, &cause) ||
        !(move ? record_move_set_note(move, all.data, &cause)
               : record_set_tag(game->record, "note", all.data, &cause)))
        input_warn(game->input, input_line_number(game->input), "%s; a comment is left out",
                   cause.message);
    buffer_destroy(&all);
    buffer_clear(note);
}

// Reads a numeric annotation glyph such as $1: as a mark if it is one, or else as a note.
static void read_glyph(PgnGame *game, RecordMove *move, Buffer *note) {
    const char *end = game->cursor + 1;
    int number = scan_number(&end);
    if (move && move->mark == MARK_NONE && number >= 0 && number < COUNT_OF(GLYPH_MARKS))
        move->mark = GLYPH_MARKS[number];
    else
        add_comment(note, text_excerpt_of(game->cursor, (size_t)(end - game->cursor)).text);
    take_to(game, end);
}

// One line of play, while it is read. After a bad move its tokens are only passed over.
typedef struct {
    LineBuilder builder;
    bool stopped;
    int skipped_depth; // of variations that are passed over
    int skipped_line;  // where the outermost of them opens
    Buffer note;
} PgnLine;

static void keep_line_note(PgnGame *game, PgnLine *line) {
    RecordMove *move = line_builder_last(&line->builder);
    if (move || line->builder.depth == 0) // else a variation's first move will take it
        keep_note(game, move, &line->note);
}

static void stop(PgnGame *game, PgnLine *line, const char *text, const char *cause) {
    if (line->stopped)
        return;
    keep_line_note(game, line);
    line_builder_stop(&line->builder, input_line_number(game->input), text, cause);
    line->stopped = true;
}

// Leaves a sign that is joined to its move, as in "f6+-", to be read next.
static void part_assessment(MoveWord *word, const char **end) {
    for (size_t length = 1; word->text[length] && word->text[length - 1] == word->start[length - 1];
         length++) {
        const char *sign = word->start + length;
        if (ascii_isalpha(*word->text) && pgn_scan_assessment(&sign)) {
            word->text[length] = '\0';
            *end = word->start + length;
            return;
        }
    }
}

// Reads a move, a bare move number or a result.
static void read_word(PgnGame *game, PgnLine *line) {
    const char *end = game->cursor;
    MoveWord word;
    if (!move_word_next(&end, PGN_SIGNS, &word)) { // a sign out of place, or the * of no result
        word = (MoveWord){.text = {*word.start}};
        end += *end != '\0';
    }
    part_assessment(&word, &end);
    take_to(game, end);
    Result result;
    Error cause;
    // Nearly every word starts with a point, and need not be sought among the words for results.
    bool at_point = ascii_isalpha(word.text[0]) && ascii_isdigit(word.text[1]);
    bool is_result =
        !at_point && strcmp(word.text, "?") != 0 && *word.text && result_parse(word.text, &result);
    if (is_result && line->builder.depth == 0 && line->skipped_depth == 0) {
        input_state_result(game->input, game->record, result, input_line_number(game->input));
        game->closed = true;
    } else if (line->stopped || line->skipped_depth > 0 ||
               !word.text[strspn(word.text, "0123456789.")]) {
        return; // a move's number needs no dot
    } else if (is_result) {
        add_comment(&line->note, word.text);
    } else {
        keep_line_note(game, line);
        if (!line_builder_add(&line->builder, &word, &cause))
            stop(game, line, word.text, cause.message);
    }
}

static void read_line(PgnGame *game, PgnLine *line);

static void read_variation(PgnGame *game, PgnLine *parent) {
    int number = input_line_number(game->input);
    take_to(game, game->cursor + 1);
    PgnLine variation = {0};
    if (parent->stopped || parent->skipped_depth > 0 ||
        !line_builder_begin_variation(&parent->builder, number, &variation.builder)) {
        parent->skipped_line = parent->skipped_depth++ ? parent->skipped_line : number;
        return;
    }
    game->depth++;
    read_line(game, &variation);
    game->depth--;
    line_builder_end_variation(&parent->builder, &variation.builder);
    if (variation.note.length > 0) // it had no move
        add_comment(&parent->note, variation.note.data);
    buffer_destroy(&variation.note);
    if (game->cursor)
        take_to(game, game->cursor + 1);
    else
        input_warn(game->input, number, "the variation has no closing ); the game ends with it");
}

// Reads to the end of the game, or up to the bracket that closes a variation.
static void read_line(PgnGame *game, PgnLine *line) {
    Error cause;
    while (!game->closed && find_text(game)) {
        const char *next = game->cursor;
        bool live = !line->stopped && line->skipped_depth == 0;
        game->in_moves = true;
        if (pgn_is_tag(next)) {
            put_back(game, next);
        } else if (!text_reader_check_length(game->input->source, &cause)) {
            stop(game, line, next, cause.message);
            take_to(game, next + strlen(next));
        } else if (pgn_is_comment(next)) {
            read_comment(game, live ? &line->note : NULL);
        } else if (*next == '(') {
            read_variation(game, line);
        } else if (*next == ')' && line->skipped_depth > 0) {
            line->skipped_depth--;
            take_to(game, next + 1);
        } else if (*next == ')' && line->builder.depth > 0) {
            break;
        } else if (*next == '$' && live) {
            read_glyph(game, line_builder_last(&line->builder), &line->note);
        } else if (pgn_scan_move_number(&next) >= 0) {
            take_to(game, next);
        } else if (pgn_scan_assessment(&next)) {
            read_assessment(game, next, live ? &line->note : NULL);
        } else {
            read_word(game, line);
        }
    }
    keep_line_note(game, line);
}

// A tag that comes again below a blank line is the next game's, and this game has only tags.
static bool at_next_head(const PgnGame *game) {
    const char *next = game->cursor, *name;
    size_t length = game->input->after_gap ? pgn_scan_tag_start(&next, &name) : 0;
    return length > 0 && *record_tag(game->record, key_of_tag(text_excerpt_of(name, length).text));
}

// Comments above and among the tags are on the game.
static void read_head(PgnGame *game, Buffer *note) {
    RecordInput *input = game->input;
    while (find_text(game) && !input->overlong) {
        if (pgn_is_comment(game->cursor) && !(game->has_tags && input->after_gap))
            read_comment(game, note);
        else if (at_next_head(game))
            put_back(game, game->cursor);
        else if (read_tag(game))
            game->has_tags = true;
        else
            break;
    }
}

// So are those after the result, unless they stand apart from it and right above the next game.
static void read_tail(PgnGame *game, Buffer *note) {
    RecordInput *input = game->input;
    while (game->cursor) {
        const char *next = game->cursor = skip_any(game->cursor, " ");
        if (!*next)
            game->cursor = input_next_line(input);
        else if (!pgn_is_comment(next) || input->overlong ||
                 (input->after_gap && pgn_comment_heads_game(input, next, false)) ||
                 (*next == '{' && next[1] == '"')) // JSON, which YAML includes
            put_back(game, next);
        else
            read_comment(game, note);
    }
    keep_note(game, NULL, note);
}

// Skips a game without moves, and warns if PlyCount disagrees with the moves.
static void check_length(PgnGame *game) {
    Record *record = game->record;
    if (record->cut_short)
        return;
    // Among games that are all unreadable, as those of chess are, it is no forfeit of ours.
    bool forfeit = game->closed && record->result != RESULT_NONE && !game->input->withheld_count;
    if (record->main.count == 0 && game->setting_line == 0 && !forfeit) {
        input_skip(game->input, record->line_number, tr("there are no moves"));
        record->cut_short = true;
    } else if (game->ply_count >= 0 && game->ply_count != record->main.count) {
        input_warn(game->input, record->line_number, "PlyCount is %d, but the game has %d plies",
                   game->ply_count, record->main.count);
    }
}

void pgn_read(RecordInput *input, Record *record) {
    PgnGame game = {
        .input = input, .record = record, .cursor = input_next_line(input), .ply_count = -1};
    *record = (Record){.line_number = input_line_number(input)};
    PgnLine main_line = {0};
    read_head(&game, &main_line.note);
    Error cause;
    if (!set_start(&game, &cause)) {
        input_skip(input, game.setting_line, cause.message);
        record->cut_short = true;
    }
    main_line.builder = line_builder_main(input, record, &game.move_count);
    main_line.stopped = record->cut_short;
    read_line(&game, &main_line);
    if (main_line.skipped_depth > 0 && !main_line.stopped)
        line_builder_stop(&main_line.builder, main_line.skipped_line, "(",
                          tr("the variation has no closing )"));
    check_length(&game);
    // A result with nothing below the tags is no forfeit: the rest is missing.
    if (!game.closed)
        record->unfinished = (!game.in_moves && record->result != RESULT_NONE) ||
                             unfinished_check(input, record, game.ply_count);
    bool whole = !input->failed;
    read_tail(&game, &main_line.note);
    input->failed_below = whole && input->failed;
    buffer_destroy(&main_line.note);
    buffer_destroy(&game.rules);
    buffer_destroy(&game.fen);
}

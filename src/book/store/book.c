#include "book/store/book.h"

#include "base/file.h"
#include "book/store/book_file.h"
#include "book/store/seal.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

// From the folder of the program or library: in the build tree, and in an installed one.
static const char *const DEFAULT_PATHS[] = {"/default.book", "/../share/jiuqi/default.book", NULL};

struct Book {
    Buffer path;
    BookFile file;
    BookInfo info;
    Race *race;
};

// ---- Settings ----

static Bytes key_named(const char *name) {
    return bytes_at(name, strlen(name));
}

// Numbers: the format, six rules and the least games; then the two optional rules, if either is on;
// then a 1 if it assumes the default rules.
static void meta_encode(const BookInfo *info, Buffer *out) {
    bytes_put_number(out, BOOK_FORMAT);
    bytes_put_number(out, info->rules.size);
    bytes_put_number(out, info->rules.fly_at);
    bytes_put_number(out, info->rules.lose_below);
    bytes_put_number(out, info->rules.single_jump_ban);
    bytes_put_number(out, info->rules.repetition_draw);
    bytes_put_number(out, info->rules.quiet_draw);
    bytes_put_number(out, info->least_games);
    if (info->rules.line_capture || info->rules.dalians_to_win || info->assumes_default_rules) {
        bytes_put_number(out, info->rules.line_capture);
        bytes_put_number(out, info->rules.dalians_to_win);
    }
    if (info->assumes_default_rules)
        bytes_put_number(out, 1);
}

static bool meta_decode(BookInfo *info, Bytes in) {
    info->format = bytes_get_int(&in, BOOK_FORMAT);
    Rules *rules = &info->rules;
    rules->size = bytes_get_int(&in, MAX_BOARD_SIZE);
    rules->fly_at = bytes_get_int(&in, rules->size);
    rules->lose_below = bytes_get_int(&in, rules->size + 1);
    rules->single_jump_ban = (SingleJumpBan)bytes_get_int(&in, BAN_NONE);
    rules->repetition_draw = bytes_get_int(&in, INT_MAX);
    rules->quiet_draw = bytes_get_int(&in, INT_MAX);
    info->least_games = bytes_get_int(&in, INT_MAX);
    bool has_options = in.size > 0;
    rules->line_capture = has_options ? bytes_get_int(&in, MAX_LINE_CAPTURE) : 0;
    rules->dalians_to_win = has_options ? bytes_get_int(&in, MAX_DALIANS_TO_WIN) : 0;
    info->assumes_default_rules = in.size > 0 && bytes_get_int(&in, 1);
    return bytes_done(&in) && info->format > 0 && rules->size >= MIN_BOARD_SIZE &&
           rules->size % 2 == 0;
}

// For each pattern: its move, and as numbers how many stones it has and their points.
static void patterns_encode(const PatternSet *set, Buffer *out) {
    for (int i = 0; i < set->count; i++) {
        Move move = pattern_move(&set->items[i]);
        bytes_put_move(out, &move);
        bytes_put_number(out, bitboard_count(set->items[i].stones));
        FOR_EACH_POINT (stone, set->items[i].stones)
            bytes_put_number(out, stone);
    }
}

static bool patterns_decode(PatternSet *set, Bytes in) {
    while (in.size > 0) {
        Move move = bytes_get_move(&in);
        if (in.failed)
            return false;
        Pattern pattern = {.from = move_from(&move), .to = move_to(&move)};
        for (int stones = bytes_get_int(&in, MAX_REGION_POINTS); stones > 0; stones--)
            pattern.stones |= bitboard_of(bytes_get_int(&in, NO_POINT - 1));
        if (in.failed || !patterns_add(set, &pattern, NULL))
            return false;
    }
    return true;
}

bool book_write_settings(BookDraft *draft, const BookInfo *info, const PatternSet *patterns,
                         SourceList *sources, Error *error) {
    Buffer value = {0};
    meta_encode(info, &value);
    bool ok = draft_append(draft, DATABASE_META, key_named("meta"), bytes_of(&value), error);
    buffer_clear(&value);
    sources_encode(sources, &value);
    ok = ok && (sources->count == 0 ||
                draft_append(draft, DATABASE_META, key_named("sources"), bytes_of(&value), error));
    buffer_clear(&value);
    patterns_encode(patterns, &value);
    ok = ok &&
         draft_append(draft, DATABASE_PATTERNS, key_named("patterns"), bytes_of(&value), error);
    buffer_destroy(&value);
    return ok;
}

static bool read_settings(Book *book, Error *error) {
    const BookFile *file = &book->file;
    Bytes value;
    if (!book_file_get(file, DATABASE_META, key_named("meta"), &value) ||
        !meta_decode(&book->info, value))
        return book_file_damaged(file, DATABASE_META, error);
    book->info.positions = file->record_counts[DATABASE_POSITIONS];
    book->info.games = file->record_counts[DATABASE_GAMES];
    PatternSet patterns = {0};
    if (!book_file_get(file, DATABASE_PATTERNS, key_named("patterns"), &value) || !value.data ||
        !patterns_decode(&patterns, value))
        return book_file_damaged(file, DATABASE_PATTERNS, error);
    book->race = race_create(&patterns, error);
    return book->race != NULL;
}

bool book_read_sources(const Book *book, SourceList *list, Error *error) {
    Bytes value;
    if (!book_file_get(&book->file, DATABASE_META, key_named("sources"), &value))
        return error_out_of_memory(error);
    return sources_decode(list, &value, error) ||
           (value.failed && book_file_damaged(&book->file, DATABASE_META, error));
}

// ---- Opening ----

static bool find_default_book(Buffer *path, Error *error) {
    size_t start = path->length;
    if (!file_module_folder(path, error))
        return false;
    size_t folder_end = path->length;
    for (const char *const *relative = DEFAULT_PATHS; *relative; relative++) {
        buffer_add_text(path, *relative);
        if (!buffer_check(path, error))
            return false;
        if (file_exists(path->data + start))
            return true;
        buffer_truncate(path, folder_end);
    }
    return error_set_kind(
        error, ERROR_KIND_FILE,
        "the default book, default.book, is not in %s or ../share/jiuqi from there",
        path->data + start);
}

Book *book_open(const char *path, Error *error) {
    Book *book = calloc(1, sizeof *book);
    if (!book) {
        error_out_of_memory(error);
        return NULL;
    }
    if (path)
        buffer_add_text(&book->path, path);
    if ((path || find_default_book(&book->path, error)) && buffer_check(&book->path, error) &&
        book_file_open(&book->file, book_path(book), error) && read_settings(book, error))
        return book;
    book_close(book);
    return NULL;
}

bool book_open_if_there(const char *path, Book **book, Error *error) {
    bool exists = file_exists(path) && file_size(path) != 0;
    *book = exists ? book_open(path, error) : NULL;
    return !exists || *book;
}

void book_close(Book *book) {
    if (!book)
        return;
    book_file_close(&book->file);
    race_destroy(book->race);
    buffer_destroy(&book->path);
    free(book);
}

const char *book_path(const Book *book) {
    return buffer_text(&book->path);
}

const BookInfo *book_info(const Book *book) {
    return &book->info;
}

const Race *book_race(const Book *book) {
    return book->race;
}

// ---- Games ----

bool book_read_game(const Book *book, uint64_t digest, BookGame *game, Error *error) {
    uint8_t key[DIGEST_BYTES];
    bytes_store_fixed(key, DIGEST_BYTES, digest);
    Bytes value;
    return (book_file_get(&book->file, DATABASE_GAMES, bytes_at(key, sizeof key), &value) &&
            book_game_decode(game, &book->info.rules, key, value)) ||
           book_file_damaged(&book->file, DATABASE_GAMES, error);
}

typedef struct {
    const Book *book;
    ReplayExtent extent;
    BookGameVisitor *visit;
    void *context;
    BookGame game;
} GameWalk;

static bool visit_game(Bytes key, Bytes value, void *context, Error *error) {
    GameWalk *walk = context;
    BookGame *game = &walk->game;
    bool ok = key.size == DIGEST_BYTES &&
              book_game_decode(game, &walk->book->info.rules, key.data, value);
    if (ok && walk->extent != REPLAY_NONE)
        ok = book_game_play_to(game, walk->extent == REPLAY_ALL ? MAX_GAME_PLIES
                                                                : book_game_counted_plies(game));
    return ok ? walk->visit(game, walk->context, error)
              : book_file_damaged(&walk->book->file, DATABASE_GAMES, error);
}

bool book_walk_games(const Book *book, ReplayExtent extent, BookGameVisitor *visit, void *context,
                     Error *error) {
    GameWalk walk = {book, extent, visit, context, {0}};
    bool ok = book_file_scan(&book->file, DATABASE_GAMES, visit_game, &walk, error);
    book_game_destroy(&walk.game);
    return ok;
}

// ---- Positions ----

bool book_read_entry(const Book *book, const BookKey *key, BookEntry *entry) {
    entry_clear(entry);
    Bytes value;
    return book_file_get(&book->file, DATABASE_POSITIONS, bytes_at(key->bytes, KEY_BYTES),
                         &value) &&
           (!value.data || entry_decode(entry, value));
}

bool book_open_entries(const Book *book, BookCursor *cursor, Error *error) {
    return book_cursor_open(cursor, &book->file, DATABASE_POSITIONS, error);
}

typedef struct {
    const Book *book;
    EntryVisitor *visit;
    void *context;
    bool only_annotations;
    BookEntry entry;
} PositionWalk;

static bool keeps_without_counts(BookMove *move) {
    move->games = move->wins = move->draws = move->losses = 0;
    return book_move_is_annotated(move);
}

static bool visit_position(Bytes key, Bytes value, void *context, Error *error) {
    PositionWalk *walk = context;
    if (key.size != KEY_BYTES || !entry_decode(&walk->entry, value))
        return book_file_damaged(&walk->book->file, DATABASE_POSITIONS, error);
    if (walk->only_annotations)
        entry_filter(&walk->entry, keeps_without_counts);
    if (walk->entry.count == 0)
        return true;
    Position position;
    if (!position_unpack(&position, &book_info(walk->book)->rules, key.data + ZOBRIST_BYTES))
        return book_file_damaged(&walk->book->file, DATABASE_POSITIONS, error);
    return walk->visit(key.data, &position, &walk->entry, walk->context, error);
}

static bool walk_positions(PositionWalk walk, Error *error) {
    bool ok = book_file_scan(&walk.book->file, DATABASE_POSITIONS, visit_position, &walk, error);
    entry_destroy(&walk.entry);
    return ok;
}

bool book_walk_positions(const Book *book, EntryVisitor *visit, void *context, Error *error) {
    return walk_positions((PositionWalk){book, visit, context, false, {0}}, error);
}

bool book_walk_annotations(const Book *book, EntryVisitor *visit, void *context, Error *error) {
    return walk_positions((PositionWalk){book, visit, context, true, {0}}, error);
}

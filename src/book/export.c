#include "book/export.h"

#include "book/store/sorter.h"
#include "patterns/pattern_file.h"
#include "rules/fen.h"
#include "rules/rules_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A document is read whole, so each is kept well below the reader's limits.
enum { DOCUMENT_BYTES = 256 << 10, DOCUMENT_MOVES = 10000 };
// Positions are sorted by phase, by how far the game has got, and then by their stones.
enum { ORDER_BYTES = 2 + PACKED_POSITION_BYTES };

static const char HEADING[] =
    "# An opening book for jiuqi; `jiuqi book build` makes the book from this file.\n"
    "# Scores are engine-generated, in hundredths of a stone for the side to move.\n";

const char *const REPERTOIRE_NAMES[] = {"none", "variation", "main", NULL};
const char *const NOTE_KEYS[VIEW_COUNT] = {"notes",
                                           "notes-half-turn",
                                           "notes-diagonal",
                                           "notes-anti-diagonal",
                                           "notes-mirror-letters",
                                           "notes-mirror-numbers",
                                           "notes-turn-left",
                                           "notes-turn-right",
                                           "notes-unknown-view"};
const char *const FILTER_COLOURS[] = {"white", "black", "both", NULL};

typedef struct {
    const Book *book;
    bool strip;
    ExportSink *sink;
    void *context;
    Sorter *sorter;
    YamlWriter *yaml; // NULL between documents
    int document_moves;
    size_t document_notes; // in bytes, with other texts
    Buffer text, scratch;
    BookEntry entry;
} Export;

// Each document names its format and rules, so that it can be read alone.
static void begin_document(Export *out) {
    out->yaml = yaml_writer_begin(&out->text);
    out->document_moves = 0;
    out->document_notes = 0;
    yaml_write_mapping(out->yaml, LAYOUT_BLOCK);
    yaml_write_key_int(out->yaml, "book", EXPORT_FORMAT);
    yaml_write_text(out->yaml, "rules");
    rules_write_yaml(&book_info(out->book)->rules, out->yaml);
}

static bool end_document(Export *out, Error *error) {
    yaml_write_end(out->yaml);
    bool ok = yaml_writer_finish(out->yaml, error) && buffer_check(&out->scratch, error) &&
              out->sink(&out->text, out->context, error);
    out->yaml = NULL;
    buffer_clear(&out->text);
    return ok;
}

static bool end_list(Export *out, Error *error) {
    if (!out->yaml)
        return true;
    yaml_write_end(out->yaml);
    return end_document(out, error);
}

// Opens a one-line item of the list under `key`, in a new document if the last one is full.
static bool begin_item(Export *out, const char *key, Error *error) {
    bool full = out->document_moves > DOCUMENT_MOVES || out->document_notes > DOCUMENT_BYTES;
    if (full && !end_list(out, error))
        return false;
    if (!out->yaml) {
        begin_document(out);
        yaml_write_text(out->yaml, key);
        yaml_write_list(out->yaml, LAYOUT_BLOCK);
    }
    yaml_write_mapping(out->yaml, LAYOUT_ONE_LINE);
    return true;
}

static bool write_settings(Export *out, Error *error) {
    buffer_add_text(&out->text, HEADING);
    begin_document(out);
    if (book_info(out->book)->least_games > 1)
        yaml_write_key_int(out->yaml, "min-games", book_info(out->book)->least_games);
    return patterns_write_extra(race_patterns(book_race(out->book)), out->yaml, error) &&
           end_document(out, error);
}

static void write_id(YamlWriter *yaml, uint64_t id) {
    char text[2 * sizeof id + 1];
    (void)snprintf(text, sizeof text, "%016llx", (unsigned long long)id);
    yaml_write_key_text(yaml, "id", text);
}

static bool write_source(Export *out, const Source *source, Error *error) {
    if (!begin_item(out, "sources", error))
        return false;
    const ImportFilter *filter = &source->filter;
    yaml_write_key_text(out->yaml, "name", source->name);
    write_id(out->yaml, source->id);
    yaml_write_key_int(out->yaml, "ply", filter->plies);
    yaml_write_key_text(out->yaml, "colour", FILTER_COLOURS[filter->colour]);
    yaml_write_key_text(out->yaml, "player", filter->player ? filter->player : "");
    yaml_write_key_text(out->yaml, "repertoire",
                        filter->repertoire ? REPERTOIRE_NAMES[REPERTOIRE_MAIN] : "");
    yaml_write_end(out->yaml);
    out->document_moves++;
    out->document_notes += strlen(source->name) + (filter->player ? strlen(filter->player) : 0);
    return true;
}

// Writes the sources, unless all were read with the usual options.
static bool write_sources(Export *out, Error *error) {
    SourceList list = {0};
    bool ok = out->strip || book_read_sources(out->book, &list, error), any_option = false;
    for (int i = 0; i < list.count; i++)
        any_option |= !filter_equal(&list.items[i].filter, &USUAL_FILTER);
    for (int i = 0; ok && any_option && i < list.count; i++)
        ok = write_source(out, &list.items[i], error);
    sources_destroy(&list);
    return ok && end_list(out, error);
}

static bool write_game(BookGame *game, void *context, Error *error) {
    Export *out = context;
    if (!begin_item(out, "games", error))
        return false;
    book_game_redact(game, out->strip);
    write_id(out->yaml, game->digest);
    yaml_write_key_text(out->yaml, "result", result_name(game->result));
    for (int i = 0; i < DETAIL_COUNT; i++) {
        yaml_write_key_text(out->yaml, DETAIL_NAMES[i], buffer_text(&game->details[i]));
        out->document_notes += game->details[i].length;
    }
    if (game->source_line > 0)
        yaml_write_key_int(out->yaml, "line", game->source_line);
    int length = book_game_length(game);
    if (game->cut_short)
        yaml_write_key_int(out->yaml, "misprint", length + 1);
    if (game->plies[WHITE] < length)
        yaml_write_key_int(out->yaml, "white-plies", game->plies[WHITE]);
    if (game->plies[BLACK] < length)
        yaml_write_key_int(out->yaml, "black-plies", game->plies[BLACK]);
    if (!position_is_start(book_game_start(game)))
        yaml_write_key_text(out->yaml, "fen", fen_text(book_game_start(game)).text);
    buffer_clear(&out->scratch);
    book_game_add_moves_text(game, &out->scratch);
    yaml_write_key_text(out->yaml, "moves", buffer_text(&out->scratch));
    yaml_write_end(out->yaml);
    out->document_moves += length + 1;
    return buffer_check(&out->scratch, error);
}

// Whether placements, from g7 and h8 on, lead to the position.
static bool is_reached_by_placing(const Position *position) {
    int size = position->rules.size, stones = position->count[WHITE] + position->count[BLACK];
    return position->phase == PHASE_LAYOUT &&
           (stones < 1 || position_colour_at(position, point_centre(size, 0)) == WHITE) &&
           (stones < 2 || position_colour_at(position, point_centre(size, 1)) == BLACK);
}

// The book keeps no move orders, so after the centre each side's stones come by letter and number.
static void write_position(Export *out, const Position *position) {
    if (!is_reached_by_placing(position)) {
        yaml_write_key_text(out->yaml, "fen", fen_text(position).text);
        return;
    }
    Point stones[2][MAX_BOARD_SIZE * MAX_BOARD_SIZE];
    for (Colour colour = WHITE; colour <= BLACK; colour++) {
        Bitboard others = position->stones[colour] & ~position_centres(position);
        stones[colour][0] = point_centre(position->rules.size, (int)colour);
        points_in_text_order(&others, stones[colour] + 1);
    }
    buffer_clear(&out->scratch);
    for (int ply = 0; ply < position->count[WHITE] + position->count[BLACK]; ply++)
        buffer_printf(&out->scratch, "%s%s", ply ? " " : "",
                      point_text(stones[ply % 2][ply / 2]).text);
    yaml_write_text(out->yaml, "after");
    yaml_write_text(out->yaml, buffer_text(&out->scratch));
}

typedef enum {
    FIELD_SCORES,
    FIELD_BACKED_UP,
    FIELD_MARKS,
    FIELD_NOTES, // and one more for each other view
    FIELD_ORIGINS = FIELD_NOTES + VIEW_COUNT,
    FIELD_REPERTOIRE,
    FIELD_VARIATIONS
} Field;

static bool is_notes(Field field) {
    return field >= FIELD_NOTES && field < FIELD_ORIGINS;
}

static const char *field_key(Field field) {
    static const char *const KEYS[] = {
        "scores", "backed-up", "marks", [FIELD_ORIGINS] = "places", "repertoire", "variations"};
    return is_notes(field) ? NOTE_KEYS[field - FIELD_NOTES] : KEYS[field];
}

static const char *field_text(const BookMove *move, Field field) {
    if (field == FIELD_MARKS)
        return mark_text(move->mark);
    if (field == FIELD_REPERTOIRE)
        return REPERTOIRE_NAMES[move->repertoire];
    return is_notes(field) ? move->notes.by_view[field - FIELD_NOTES] : move->origin;
}

static bool has_field(const BookMove *move, Field field) {
    const bool has[] = {move->depth > 0,
                        move->score != move->search_score,
                        move->mark != MARK_NONE,
                        [FIELD_ORIGINS] = move->origin != NULL,
                        move->repertoire != REPERTOIRE_NONE,
                        move->in_variation};
    return is_notes(field) ? field_text(move, field) != NULL : has[field];
}

// Writes the field for those moves that have it, or nothing if none has.
static void write_field(YamlWriter *yaml, const BookMove *moves, int count, Field field) {
    bool begun = false;
    for (const BookMove *move = moves; move < moves + count; move++) {
        if (!has_field(move, field))
            continue;
        if (!begun) {
            yaml_write_text(yaml, field_key(field));
            (field == FIELD_VARIATIONS ? yaml_write_list : yaml_write_mapping)(yaml,
                                                                               LAYOUT_ONE_LINE);
            begun = true;
        }
        yaml_write_text(yaml, move_text(&move->move).text);
        if (field == FIELD_SCORES || field == FIELD_BACKED_UP)
            yaml_write_int(yaml, field == FIELD_SCORES ? move->search_score : move->score);
        else if (field != FIELD_VARIATIONS)
            yaml_write_text(yaml, field_text(move, field));
    }
    if (begun)
        yaml_write_end(yaml);
}

static int deepest_and_best_first(const void *left, const void *right) {
    const BookMove *a = left, *b = right;
    if (a->depth != b->depth)
        return b->depth - a->depth;
    if (a->nodes != b->nodes)
        return a->nodes > b->nodes ? -1 : 1;
    if (a->search_score != b->search_score)
        return b->search_score - a->search_score;
    return strcmp(move_text(&a->move).text, move_text(&b->move).text);
}

// One item for the moves of each size of search, which is usually all of them.
static bool write_entry(Bytes item, void *context, Error *error) {
    Export *out = context;
    Position position;
    const uint8_t *packed = bytes_take(&item, ORDER_BYTES) + ORDER_BYTES - PACKED_POSITION_BYTES;
    if (!position_unpack(&position, &book_info(out->book)->rules, packed) ||
        !entry_decode(&out->entry, item))
        return error_out_of_memory(error);
    BookMove *moves = out->entry.moves;
    qsort(moves, (size_t)out->entry.count, sizeof *moves, deepest_and_best_first);
    for (int first = 0, end = 0; first < out->entry.count; first = end) {
        if (!begin_item(out, "positions", error))
            return false;
        do {
            for (Field field = FIELD_NOTES; field <= FIELD_ORIGINS; field++)
                if (has_field(&moves[end], field))
                    out->document_notes += strlen(field_text(&moves[end], field));
            out->document_moves++;
        } while (++end < out->entry.count && moves[end].depth == moves[first].depth &&
                 moves[end].nodes == moves[first].nodes && out->document_notes <= DOCUMENT_BYTES);
        write_position(out, &position);
        if (moves[first].depth > 0)
            yaml_write_key_int(out->yaml, "depth", moves[first].depth);
        if (moves[first].nodes > 0)
            yaml_write_key_int(out->yaml, "nodes", moves[first].nodes);
        for (Field field = FIELD_SCORES; field <= FIELD_VARIATIONS; field++)
            write_field(out->yaml, moves + first, end - first, field);
        yaml_write_end(out->yaml);
    }
    return buffer_check(&out->scratch, error);
}

// Hands an entry to the sorter, turned if that lets a list of placements describe its position.
static bool gather_entry(const uint8_t *key, const Position *position, BookEntry *entry,
                         void *context, Error *error) {
    (void)key;
    Export *out = context;
    int size = position->rules.size;
    bool turned = position->phase == PHASE_LAYOUT && !is_reached_by_placing(position);
    Position shown = symmetry_position(turned ? SYMMETRY_HALF_TURN : SYMMETRY_IDENTITY, position);
    // As a probe would, so that a position that is its own mirror image gets the same moves back.
    Symmetry symmetry = symmetry_inverse(book_key(&shown).symmetry);
    int empty = position_empty_count(&shown);
    uint8_t order[ORDER_BYTES] = {
        (uint8_t)shown.phase, (uint8_t)(shown.phase == PHASE_LAYOUT ? size * size - empty : empty)};
    position_pack(&shown, order + ORDER_BYTES - PACKED_POSITION_BYTES);
    buffer_clear(&out->scratch);
    buffer_add(&out->scratch, order, sizeof order);
    for (int i = 0; i < entry->count; i++) {
        BookMove move = book_move_redacted(&entry->moves[i], out->strip);
        book_move_turn(&move, symmetry, size);
        if (book_move_is_annotated(&move))
            book_move_encode(&move, &out->scratch);
    }
    return out->scratch.length == sizeof order || sorter_add(out->sorter, &out->scratch, error);
}

bool book_export(const Book *book, bool strip, ExportSink *sink, void *context, Error *error) {
    Export out = {.book = book,
                  .strip = strip,
                  .sink = sink,
                  .context = context,
                  .sorter = sorter_create(ORDER_BYTES, SORTER_RUN_BYTES, error)};
    bool ok = out.sorter && book_walk_annotations(book, gather_entry, &out, error) &&
              write_settings(&out, error) && write_sources(&out, error) &&
              sorter_visit(out.sorter, write_entry, &out, error) && end_list(&out, error) &&
              book_walk_games(book, REPLAY_COUNTED, write_game, &out, error) &&
              end_list(&out, error);
    if (out.yaml)
        yaml_writer_finish(out.yaml, NULL);
    sorter_destroy(out.sorter);
    buffer_destroy(&out.text);
    buffer_destroy(&out.scratch);
    entry_destroy(&out.entry);
    return ok;
}

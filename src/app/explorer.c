#include "app/explorer.h"

#include "app/board_json.h"
#include "base/file.h"
#include "base/numbers.h"
#include "book/advice.h"
#include "book/book_json.h"
#include "rules/fen.h"

const char *const EXPLORER_SOURCE_NAMES[] = {"book", "file", NULL};

static bool list_visit(const FoundGame *visit, void *list, Error *error) {
    json_t *game = found_game_json(visit);
    json_object_del(game, "moves"); // most of its size, and the page has the server open it
    json_object_del(game, "fen");
    return json_array_append_new(list, game) == 0 || error_out_of_memory(error);
}

static json_t *about_json(const StudyMode *mode, ExplorerSource source, const Book *book) {
    const StudyBook *own = &mode->book_cache.current;
    if (!book)
        return json_null();
    json_int_t games = book_info(book)->games;
    if (source == EXPLORE_BOOK)
        return json_pack("{so sI}", "name", printable_json(file_base_name(book_path(book))),
                         "games", games);
    return json_pack("{ss sI si si}", "name", buffer_text(&mode->study->name), "games", games,
                     "plies", own->plies, "left_out", own->left_out);
}

// The notes that the study's games have on a move, joined as a book joins them.
static json_t *notes_json(const StudyGames *games, const Position *position, const Move *move) {
    MoveImages images = {0};
    move_images_init(&images, position, move, NULL);
    unsigned mirrors = move_own_mirrors(move, position_mirrors(position), position->rules.size);
    Notes notes = {0};
    for (int game = 0; game < games->count; game++)
        for (int view = 0; view < images.count; view++) {
            Notes found = {0};
            found.by_view[view] =
                (char *)move_index_note(&games->items[game].index, images.keys[view]);
            if (found.by_view[view])
                notes_join(&notes, &found, mirrors, &(bool){false}, NULL);
        }
    Buffer text = {0};
    notes_add_explained(&text, &notes, position, move, NULL);
    notes_destroy(&notes);
    return buffer_json(&text);
}

// Adds `plays` to each move: whether it is the engine's choice from this book.
static json_t *moves_json(const Study *study, ExplorerSource source, const Book *book) {
    Game game = study_tree_game(&study->tree);
    const Position *position = &game.position;
    Advice advice =
        book ? book_advise_in_game(&(BookStack){{book}}, &game, &(AdviceTerms){0}) : (Advice){0};
    json_t *moves = book_moves_json(book, position);
    for (size_t i = 0; i < json_array_size(moves); i++) {
        json_t *item = json_array_get(moves, i);
        Move move = {0};
        move_parse(&move, json_string_value(json_object_get(item, "move")), NULL);
        json_object_set_new(
            item, "plays",
            json_boolean(advice.kind == ADVICE_PLAY && move_equal(&move, advice.moves)));
        if (source == EXPLORE_FILE)
            json_object_set_new(item, "note", notes_json(&study->games, position, &move));
    }
    return moves;
}

json_t *explorer_json(StudyMode *mode, ExplorerSource source, int game_count, Error *error) {
    StudyBookCache *cache = &mode->book_cache;
    const Book *book = book_stack_shown(&mode->analysis.books, study_mode_position(mode));
    bool building = false;
    if (source == EXPLORE_FILE) {
        study_book_cache_update(cache, mode->study);
        book = cache->current.book;
        building = cache->job.running;
        if (!book && !building) {
            error_copy(error, &cache->failure);
            return NULL;
        }
    }
    const Position *position = study_mode_position(mode);
    json_t *games = json_array();
    int64_t total = 0;
    if (book && !book_find_games(book, position, game_count, list_visit, games, &total, error)) {
        json_decref(games);
        return NULL;
    }
    json_t *reply = json_pack(
        "{ss ss so so so so sI}", "fen", fen_text(position).text, "side",
        colour_name(position->side), "book", about_json(mode, source, book), "building",
        building ? json_real(job_progress(&cache->job)) : json_null(), "moves",
        moves_json(mode->study, source, book), "games", games, "total", (json_int_t)total);
    if (!reply)
        error_out_of_memory(error);
    return reply;
}

bool wanted_game_take(const FoundGame *visit, void *context, Error *error) {
    WantedGame *wanted = context;
    if (wanted->before-- > 0)
        return true;
    wanted->ply = visit->ply;
    buffer_add_text(&wanted->source, buffer_text(&visit->game->details[DETAIL_SOURCE]));
    return book_game_to_record(visit->game, &wanted->record, error);
}

bool wanted_game_open(WantedGame *wanted, StudyMode *mode, int index, Error *error) {
    StudyGames games;
    if (wanted->before >= 0)
        return error_set(error, "the book has no game %d here", index + 1);
    if (!study_games_from_record(&games, &wanted->record, error) ||
        !study_mode_open(mode, &games, file_base_name(buffer_text(&wanted->source)), error))
        return false;
    mode->study->tree.ply = int_min(wanted->ply, mode->study->tree.line.ply_count);
    return true;
}

void wanted_game_destroy(WantedGame *wanted) {
    record_destroy(&wanted->record);
    buffer_destroy(&wanted->source);
}

bool explorer_open_game(StudyMode *mode, int index, Error *error) {
    const Book *book = book_stack_shown(&mode->analysis.books, study_mode_position(mode));
    WantedGame wanted = {.before = index};
    int64_t total;
    bool ok = (!book || book_find_games(book, study_mode_position(mode), index + 1,
                                        wanted_game_take, &wanted, &total, error)) &&
              wanted_game_open(&wanted, mode, index, error);
    wanted_game_destroy(&wanted);
    return ok;
}

// Opens the first game that has the move in one of these views, at that move.
static bool go_to_game_with(Study *study, const MoveImages *images, unsigned views) {
    for (int i = 0; i < study->games.count; i++) {
        int game = (study->game + i) % study->games.count;
        for (int view = 0; view < images->count; view++)
            if ((views >> view & 1) &&
                move_index_has(&study->games.items[game].index, images->keys[view]))
                return study_open_game(study, game, NULL) && study_go(study, "", 0, NULL) &&
                       move_index_seek(&study->tree, images->keys[view]);
    }
    return false;
}

bool explorer_follow(Study *study, const Move *move, Error *error) {
    StudyTree *tree = &study->tree;
    const Position *position = game_position_at(&tree->line, tree->ply);
    unsigned mirrors = position_mirrors(position);
    MoveImages images;
    if (!move_images_init(&images, position, move, error))
        return false;
    const Fork *fork = &tree->forks[tree->ply];
    for (int branch = 0; tree->ply < tree->line.ply_count && branch < fork_branch_count(fork);
         branch++)
        if (moves_mirror(&fork_move(fork, branch)->move, move, mirrors, position->rules.size))
            return study_tree_take_branch(tree, tree->ply + 1, branch, error);
    // Best is the very move, then its mirror image on this board, then a mirrored board.
    return go_to_game_with(study, &images, 1U << SYMMETRY_IDENTITY) ||
           go_to_game_with(study, &images, mirrors) || go_to_game_with(study, &images, ~0U) ||
           error_set(error, "no game of this study has the move %s here", move_text(move).text);
}

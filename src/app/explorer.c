#include "app/explorer.h"

#include "app/board_json.h"
#include "base/file.h"
#include "base/json_list.h"
#include "base/numbers.h"
#include "book/book_json.h"
#include "rules/fen.h"
#include "rules/legality.h"
#include "rules/symmetry.h"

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

json_t *explorer_json(StudyMode *mode, ExplorerSource source, int game_count, Error *error) {
    StudyBookCache *cache = &mode->book_cache;
    const Book *book = mode->analysis.book;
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
    json_t *reply =
        json_pack("{ss ss so so so so sI}", "fen", fen_text(position).text, "side",
                  colour_name(position->side), "book", about_json(mode, source, book), "building",
                  building ? json_real(job_progress(&cache->job)) : json_null(), "moves",
                  book_moves_json(book, position), "games", games, "total", (json_int_t)total);
    if (!reply)
        error_out_of_memory(error);
    return reply;
}

typedef struct {
    int before; // games still to pass over
    Record record;
    Buffer source;
    int ply;
} WantedGame;

static bool take_visit(const FoundGame *visit, void *context, Error *error) {
    WantedGame *wanted = context;
    if (wanted->before-- > 0)
        return true;
    wanted->ply = visit->ply;
    buffer_add_text(&wanted->source, buffer_text(&visit->game->details[DETAIL_SOURCE]));
    return book_game_to_record(visit->game, &wanted->record, error);
}

bool explorer_open_game(StudyMode *mode, int index, Error *error) {
    const Book *book = mode->analysis.book;
    WantedGame wanted = {.before = index};
    int64_t total = 0;
    StudyGames games;
    bool ok = (!book || book_find_games(book, study_mode_position(mode), index + 1, take_visit,
                                        &wanted, &total, error)) &&
              (index < total || error_set(error, "the book has no game %d here", index + 1)) &&
              study_games_from_record(&games, &wanted.record, error) &&
              study_mode_open(mode, &games, file_base_name(buffer_text(&wanted.source)), error);
    if (ok)
        mode->study->tree.ply = int_min(wanted.ply, mode->study->tree.line.ply_count);
    record_destroy(&wanted.record);
    buffer_destroy(&wanted.source);
    return ok;
}

// How nearly a game's way of making a move is the one on the board.
typedef enum { LIKENESS_NONE, LIKENESS_TURNED, LIKENESS_MIRROR_MOVE, LIKENESS_SAME } Likeness;

typedef struct {
    const Position *position;
    const Move *move;
    Likeness best;
    int game, ply; // of the first game that is that like
} Follower;

static Likeness likeness(const Follower *follower, const Move *move) {
    const Position *position = follower->position;
    if (move_equal(move, follower->move))
        return LIKENESS_SAME;
    return moves_mirror(move, follower->move, position_mirrors(position), position->rules.size)
               ? LIKENESS_MIRROR_MOVE
               : LIKENESS_NONE;
}

static bool consider_visit(const FoundGame *visit, void *context, Error *error) {
    (void)error;
    Follower *follower = context;
    Likeness found =
        visit->next.kind == MOVE_NONE ? LIKENESS_NONE : likeness(follower, &visit->next);
    if (found != LIKENESS_NONE && visit->mirrored)
        found = LIKENESS_TURNED;
    if (found > follower->best)
        *follower = (Follower){follower->position, follower->move, found,
                               visit->game->source_line - 1, visit->ply};
    return true;
}

bool explorer_follow(StudyMode *mode, const Move *move, Error *error) {
    Study *study = mode->study;
    StudyTree *tree = &study->tree;
    Position position = *study_mode_position(mode), after = position;
    if (!position_play(&after, move, error))
        return false;
    Follower follower = {.position = &position, .move = move};
    const Fork *fork = &tree->forks[tree->ply];
    int branches = tree->ply < tree->line.ply_count ? fork_branch_count(fork) : 0;
    for (int branch = 0; branch < branches; branch++)
        if (likeness(&follower, &fork_move(fork, branch)->move) != LIKENESS_NONE)
            return study_tree_take_branch(tree, tree->ply + 1, branch, error);
    study_book_cache_update(&mode->book_cache, study);
    const Book *book = mode->book_cache.current.book;
    int64_t total;
    if (book &&
        !book_find_games(book, &position, INT64_MAX, consider_visit, &follower, &total, error))
        return false;
    if (follower.best == LIKENESS_NONE)
        return study_play(study, move, error);
    return study_open_game(study, follower.game, error) &&
           study_go(study, "", follower.ply + 1, error);
}

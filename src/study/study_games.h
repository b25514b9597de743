// The games of a study. Each is held as its text in the YAML format, which is small, is what gets
// saved, and is all that an undo needs. Only the game on the board is a Record.
#pragma once

#include "base/buffer.h"
#include "book/store/book_game.h"
#include "record/reader.h"
#include "study/move_index.h"

enum {
    MAX_STUDY_LINES = 3000000, // the server does nothing else while it reads them
    MAX_STUDY_GAMES = 20000,
    MAX_STUDY_WARNINGS = 100 // that are listed; one more counts the rest
};

// Where in a game its reader is. Without a way, the ply is in the main line.
typedef struct {
    Buffer way; // see study_tree_add_way()
    int ply;
} StudyPlace;

typedef struct {
    Buffer text;
    json_t *summary; // {"white", "black", "event", "date", "result", "plies", "set_up"}
    MoveIndex index;
    BookGame main_line; // for finding shapes; without memory it has no digest
    StudyPlace place;
} StudyGame;

// A file as it was read, so that a misprint in it can be corrected.
typedef struct {
    Buffer name;
    Buffer text; // in UTF-8, with a line feed after each line
    Rules rules; // for games that name none
} StudySource;

// A zeroed value may be destroyed.
typedef struct {
    StudyGame *items; // at least one
    int count;
    int capacity;
    json_t *warnings;   // of the file's reader, in each language: {"en": [...], "zh": [...]}
    StudySource source; // empty unless there were warnings
    int first_shown;    // the last part of a file that is one game in parts, and else 0
} StudyGames;

// These leave nothing to destroy on failure.
bool study_games_init(StudyGames *games, const Position *start, Error *error);
bool study_games_from_record(StudyGames *games, const Record *record, Error *error);
// From a record file's bytes, in any format. Of `options`, the rules and the encoding are used.
// Games past the limit are left out, with a warning.
bool study_games_read(StudyGames *games, const char *name, const Buffer *bytes,
                      RecordOptions options, Error *error);
void study_games_destroy(StudyGames *games);

// Those in the language of the request.
json_t *study_games_warnings(const StudyGames *games);

// Refuses a file that would take too long to read. A saved study is not held to this.
bool study_games_check_lines(const char *name, const Buffer *bytes, Error *error);

bool study_games_equal(const StudyGames *a, const StudyGames *b);
// Adds every game to `out`, in UTF-8.
bool study_games_write(const StudyGames *games, RecordFormat format, Buffer *out, Error *error);

// Initialises `record` from a game's text. On failure there is nothing to destroy.
bool study_game_parse(const Buffer *text, Record *record, Error *error);
// Brings the summary and the index up to date with the record of the game's text.
void study_game_describe(StudyGame *game, const Record *record);
json_t *study_game_summary(const Record *record);
// Of its main line.
int study_game_plies(const StudyGame *game);

// Of a game's tags, those that its summary has.
enum { STUDY_DETAIL_COUNT = 4 };
extern const char *const STUDY_DETAIL_KEYS[STUDY_DETAIL_COUNT];

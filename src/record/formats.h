// What the file of each format provides. Internal to src/record. All text that comes in has been
// through reading_next_line() or text_add_folded().
//
//     NAME_recognise    whether a line starts a game
//     NAME_read         reads the game that starts on the next line; false if it was skipped
//     NAME_write        adds a whole game
//     NAME_scan_move    reads one move, with its index if it has one, and moves `*cursor` past it
//     NAME_write_move   adds one move
#pragma once

#include "record/builder.h"

bool aba_recognise(const char *line);
bool aba_read(Reading *reading, Record *record);
void aba_write(Buffer *out, const Record *record);
bool aba_scan_move(const char **cursor, WrittenMove *written, Error *error);
void aba_write_move(Buffer *out, const Move *move, Colour mover);
// Reads the "B9:" before a move. The colon may be missing, so "B9" alone is a point, not a label.
typedef struct {
    Colour colour;
    int index;
    bool colon;
} AbaLabel;
bool aba_scan_label(const char **cursor, AbaLabel *label);

bool amdo_recognise(const char *line);
bool amdo_read(Reading *reading, Record *record);
void amdo_write(Buffer *out, const Record *record);
bool amdo_scan_move(const char **cursor, WrittenMove *written, Error *error);
void amdo_write_move(Buffer *out, const Move *move, Colour mover);
// Two characters, such as "HA". Adds the point to the list, or returns false.
bool amdo_scan_point(const char **cursor, WrittenPoints *list);

bool amdo_is_header(const char *line);
// The rules for the header's board size: `rules`, scaled if it is for another size.
bool amdo_header_rules(const char *line, Rules *rules, Error *error);
Rules amdo_rules_for_size(Rules rules, int size);
// Takes the line as the file has it, since names keep their own punctuation. Returns what follows.
const char *amdo_read_header(Reading *reading, const char *raw, Record *record);
void amdo_write_header(Buffer *out, const Record *record);
bool amdo_header_holds(const RecordTag *tag);

bool stage_recognise(const char *line);
bool stage_read(Reading *reading, Record *record);
void stage_write(Buffer *out, const Record *record);
bool stage_scan_move(const char **cursor, WrittenMove *written, Error *error);
void stage_write_move(Buffer *out, const Move *move, Colour mover);

// How many moves the line starts a game with, up to `enough`; 0 if it is mostly something else.
int moves_recognise(const char *line, int enough);
bool moves_read(Reading *reading, Record *record);
void moves_write(Buffer *out, const Record *record);
// A move in the project's own text, with its mark and without stray spaces.
typedef struct {
    const char *start; // in the text that it was taken from
    char text[MOVE_TEXT_SIZE + 4];
} MoveWord;
bool moves_next_word(const char **cursor, MoveWord *word);
bool moves_parse_word(const MoveWord *word, Move *move, Mark *mark, Error *error);

// Reads one document, from the next line of the source.
bool yaml_game_read(Reading *reading, Record *record);
// The keys that are not tags, and the tags that come first. Both end with NULL.
extern const char *const YAML_GAME_KEYS[];
extern const char *const YAML_GAME_TAGS[];

// Finds the next game and leaves its first line to be read. False at the end of the file.
bool detect_next_game(Reading *reading, RecordFormat *format);
// Whether a line met inside a game of the format `current` surely belongs to another format.
bool detect_other_format(const char *line, RecordFormat current);

// For the formats that always start from the empty board.
static inline int layout_plies(const Record *record) {
    return record->start.rules.size * record->start.rules.size;
}

static inline Colour mover_at(const Record *record, int ply) {
    return (ply % 2 == 0) == (ply < layout_plies(record)) ? WHITE : BLACK;
}

static inline char colour_letter(Colour colour) {
    return colour == WHITE ? 'W' : 'B';
}

// Reads a W or a B in either case; NO_COLOUR if there is neither.
static inline Colour scan_colour(const char **cursor) {
    return scan_word(cursor, "W") ? WHITE : scan_word(cursor, "B") ? BLACK : NO_COLOUR;
}

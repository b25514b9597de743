// What each format provides to parse/detect.c and writer.c. All text that comes in has been
// through input_next_line().
//
//     NAME_recognise    whether a game starts at the start of a line
//     NAME_find_game    where in a line a game starts, or NULL
//     NAME_read         initialises `record` with the game that starts at what is read next; one
//                       that is cut short before its first move stands for no game
//     NAME_write        adds a whole game
#pragma once

#include "notation/move_scanner.h"
#include "record/parse/builder.h"

// What may stand between two moves of `aba`.
#define ABA_PUNCTUATION " ,;.\""

// Reads a move and its mark, after the label. Fails if what follows looks like more of this move.
bool aba_scan_move(const char **cursor, Colour mover, ScannedMove *move, Mark *mark, Error *error);
const char *aba_find_game(const char *line);
// Whether the text starts with White's first move.
bool aba_opens(const char *text);
void aba_read(RecordInput *input, Record *record);
void aba_write(Buffer *out, const Record *record);

// `aba` moves without numbers, from the current line on.
const char *unnumbered_find_game(RecordInput *input, int least_moves);
bool unnumbered_is_move(const char *line);
void unnumbered_read(RecordInput *input, Record *record);

bool amdo_recognise(const char *line);
void amdo_read(RecordInput *input, Record *record);
// Adds a word such as "HA" to the game, or cuts the game short at it.
void amdo_add_placement(Builder *builder, int index, const char *word);
void amdo_write(Buffer *out, const Record *record);

bool gongjiu_recognise(const char *line);
// Whether the line starts with a numbered move, or ends the layout.
bool gongjiu_goes_on(const char *line);
void gongjiu_read(RecordInput *input, Record *record);

bool amdo_is_header(const char *line);
// The rules for the header's board size: `rules`, scaled if it is for another size.
bool amdo_header_rules(const char *line, Rules *rules, Error *error);
Rules amdo_rules_for_size(Rules rules, int size);
// Takes the line as the file has it, since names keep their own punctuation. Returns what follows.
const char *amdo_read_header(RecordInput *input, const char *raw, Record *record);
void amdo_write_header(Buffer *out, const Record *record);
bool amdo_header_holds(const RecordTag *tag);

const char *stage_find_game(const char *line);
void stage_read(RecordInput *input, Record *record);
void stage_write(Buffer *out, const Record *record);

const char *moves_find_game(const RecordInput *input, const char *line, int least_moves);
// Where the moves start if the current line is a row whose id looks like a point; or NULL.
const char *moves_find_after_id(RecordInput *input, const char **id_end);
// Whether the next word, which `stops` may end, places a centre stone as a game's first two moves
// do. If it is no move at all, `*cursor` becomes NULL.
bool moves_scan_centre(const RecordInput *input, const char **cursor, const char *stops);
void moves_read(RecordInput *input, Record *record);
void moves_write(Buffer *out, const Record *record);

// One move a line, from the current line on, in our points or in those of `amdo`.
bool column_recognise(RecordInput *input);
void column_read(RecordInput *input, Record *record);

bool pgn_is_tag(const char *line);
// Whether the current line starts a game with its moves, or with a comment.
bool pgn_recognise_untagged(RecordInput *input);
void pgn_read(RecordInput *input, Record *record);
void pgn_write(Buffer *out, const Record *record);
bool pgn_holds(const RecordTag *tag);

// Reads one document.
void yaml_game_read(RecordInput *input, Record *record);
// The keys that are not tags, and the tags that come first. Both end with NULL.
extern const char *const YAML_GAME_KEYS[];
extern const char *const YAML_GAME_TAGS[];

// For the formats that always start from the empty board.
static inline int layout_plies(const Record *record) {
    return record->start.rules.size * record->start.rules.size;
}

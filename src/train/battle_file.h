// Self-play battles in about six bytes a position. A file is a row of blocks, each of which holds
// the battles from one layout, so files can be joined. A block is:
//   8 bytes   JIUQI-TP
//   4 x 4     the format, the length of the rest, its checksum_words(), and the length inverted
//   text      a comment that names the run, the rules in YAML, and zeros to an even length
//   the rest  the battles, in 16-bit numbers
// A battle has a number for each row of White's stones, the same for Black's, and the number of
// plies. A ply is 4 x its score, + 1 if searched, + 2 if it explores, and then its choices.
#pragma once

#include "train/scored_game.h"

enum { BATTLE_FILE_FORMAT = 1, MAX_BATTLES_IN_BLOCK = 1000 };

// Builds a block in an empty buffer. `run` is one line that names the run. Each battle begins with
// Black to move.
bool battle_block_begin(Buffer *block, const char *run, const Rules *rules, Error *error);
void battle_block_add(Buffer *block, const ScoredGame *battle);
bool battle_block_finish(Buffer *block, Error *error);

// By its first bytes.
bool battle_file_recognise(const char *path);

// Hands over each battle. A last block that was cut short, as by a kill, is left out.
typedef bool BattleVisitor(const ScoredGame *battle, bool first_in_block, void *context,
                           Error *error);
bool battle_file_read(const char *path, BattleVisitor *visit, void *context, Error *error);

// Counts the blocks in the file, which need not exist, and cuts off one that was left unfinished.
// Refuses a file that anything but this run wrote.
bool battle_file_resume(const char *path, const char *run, int64_t *blocks, Error *error);

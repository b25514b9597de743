// A game's digest: the hash by which its copies are known. Records of at least a whole layout are
// one game if their moves are the same, whatever their format or tags. Shorter ones must also agree
// in their five tags and result, since many games begin alike. Books hold digests, so they must
// never change.
#pragma once

#include "book/store/book_game.h"
#include "rules/symmetry.h"

// From this length on, a game and its mirror image are one game, seen from two sides.
enum { MIRRORED_PLIES = 40 };
// From this length on, first moves alone tell a game from others.
enum { TELLING_PLIES = 20 };

// A game's start and first moves in one mirror image, as bytes. Starts zeroed, and may be reused.
typedef struct {
    Buffer bytes;
    int plies;
    const BookGame *game;
    Symmetry symmetry;
    Bytes rest; // of the game's moves
} GameImage;

// With no move yet.
void game_image_begin(GameImage *image, const BookGame *game, Symmetry symmetry);
// Adds a move. False at the game's end.
bool game_image_step(GameImage *image);
void game_image_whole(GameImage *image, const BookGame *game, Symmetry symmetry);
// The digest of a game that ended with the moves added so far.
uint64_t game_image_digest(GameImage *image);

// The image whose digest stands for them all: the one that sorts first. So the image of a
// game's first moves begins that of the whole game.
Symmetry digest_symmetry(const BookGame *game);
// Sets both digests of a game that has all its moves and tags. False without memory.
bool digest_set(BookGame *game);

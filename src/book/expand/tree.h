// The scored lines of a book, held in memory while they grow. It backs scores up, and finds the
// next leaf by drop-out expansion: a line costs the score that either side concedes along it, plus
// something for each ply, and the cheapest leaf comes first. For one thread at a time.
//
// Against a known opponent, each of its moves costs by how unlikely it is, and its positions are
// backed up by expectimax, so that our lines steer for the mistakes that it repeats.
#pragma once

#include "base/shard.h"
#include "book/build/writer.h"
#include "book/expand/opponent.h"

enum { NO_NODE = NOT_IN_MAP, MAX_TREE_NODES = 2000000 };
enum { MAX_PLAYED_MOVES = 16 }; // the most played moves of an opponent's position are all scored

typedef struct Tree Tree;

typedef struct {
    int plies, ply_cost;
    Colour colour;            // that will play from the book, or NO_COLOUR for both
    const Opponent *opponent; // who has the other colour, and outlives the tree; may be NULL
} TreeTerms;

// Holds the lines that `book` has scored, up to `plies` from `root`. `book` may be NULL; otherwise
// it must outlive the tree.
Tree *tree_create(const Book *book, const Position *root, const TreeTerms *terms, Error *error);
void tree_destroy(Tree *tree);

// For several runs that grow a book apart. All search the first plies. The positions `ply` from the
// root are dealt out by their keys, and each run goes on only from its own.
void tree_keep_to_shard(Tree *tree, Shard shard, int ply);

// Sets aside the cheapest leaf for a search, and gives one of its images. NO_NODE if there is none.
int tree_claim(Tree *tree, Position *position);
// Gives a claimed leaf its scored moves, of which there may be none.
bool tree_grow(Tree *tree, int leaf, const BookEntry *scored, Error *error);

// How many positions of the tree have been searched.
int tree_size(const Tree *tree);

// Hands over the scores that are new or have changed since the tree was created.
bool tree_save(const Tree *tree, BookWriter *writer, Error *error);

// Whether people chose this move, by a mark, in a repertoire or in many games. Such lines concede
// nothing.
bool tree_favours(const BookMove *move);

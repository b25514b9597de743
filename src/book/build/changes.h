// What a write finds as it joins a book with its additions: marks and results that conflict and, in
// a sync, what has changed.
#pragma once

#include "book/store/book_game.h"
#include "book/store/entry.h"

// Each function may be NULL. Moves are those of `position`, the image that the book keeps.
typedef struct {
    // Two marks on one move differ, and the more cautious will stand. Failing stops the write.
    bool (*conflict)(const Position *position, const BookMove *earlier, const BookMove *later,
                     void *context, Error *error);
    // Two records of one game give different results, and the earlier will stand. Likewise.
    bool (*dispute)(const BookGame *earlier, const BookGame *later, void *context, Error *error);
    // `before` is NULL for an added game, and `after` for a removed one.
    void (*game)(const BookGame *before, const BookGame *after, void *context);
    // A move as it was and as it will be, which may be the same. One that is missing is bare.
    void (*move)(const Position *position, const BookMove *before, const BookMove *after,
                 void *context);
    // All has been told, and the book is about to be replaced. Failing keeps the old one.
    bool (*approve)(void *context, Error *error);
    void *context;
} ChangeListener;

// Whether two records of a game differ in anything but their source.
bool changes_in_game(const BookGame *before, const BookGame *after);
// A hash that all records of a game share. Unlike a short game's digest, it ignores the result.
uint64_t changes_game_identity(const BookGame *game);

// Tells the listener of each move in two entries of the position with this key.
void changes_in_entry(const ChangeListener *listener, const Rules *rules, const uint8_t *key,
                      const BookEntry *before, const BookEntry *after);

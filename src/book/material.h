// All that goes into a book, gathered in any order and then written out in the order of its keys.
// Writing in order keeps the time in proportion to the size, and fills LMDB's pages.
#pragma once

#include "book/copies.h"
#include "book/draft.h"
#include "book/writer.h"

// Where the old contents of a book and new material disagree, it matters which came first.
typedef enum { AGE_OLD, AGE_NEW } Age;

typedef struct {
    BookInfo info;
    PatternSet patterns;
    WriteOptions options;
    SourceList sources;
    Copies games;
    Sorter *moves; // each item is the key, the Age, the position's mirrors and the move
    Buffer item;
} Material;

// The rules in `info` are left for the caller to set. Call material_destroy() even on failure.
bool material_init(Material *material, Error *error);
void material_destroy(Material *material);

// Whether what people gave the book at this age is only there to be compared with.
static inline bool material_is_replaced(const Material *material, Age age) {
    return material->options.sync && age == AGE_OLD;
}

// Each leaves out what the material's rules do not serve.
bool material_add_game(Material *material, Opening *opening, Age age, Error *error);
bool material_add_move(Material *material, const Position *position, const BookMove *move, Age age,
                       Error *error);
bool material_add_book(Material *material, const Book *book, Age age, Error *error);

// What each stage of the writing works with.
typedef struct {
    Material *material;
    BookDraft *draft;
    const BookListener *listener;
    WriteSummary *summary;
    int64_t items_done; // in this stage
} MaterialWriting;

// material_games.c: writes the games, and adds their moves to the material.
bool material_write_games(MaterialWriting writing, Error *error);
// material_write.c: writes everything, and so uses the material up. `listener` may be NULL.
bool material_write(Material *material, BookDraft *draft, const BookListener *listener,
                    WriteSummary *summary, Error *error);

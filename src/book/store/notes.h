// The notes on a book move. One entry serves all mirror images of a position, but a note names the
// points of the image that its author saw. So each is kept with that view.
#pragma once

#include "book/store/bytes.h"
#include "rules/symmetry.h"

enum { MAX_NOTE_BYTES = 65536 }; // in each view
// Formats 1 and 2 did not record the view.
enum { VIEW_UNKNOWN = SYMMETRY_COUNT, VIEW_COUNT };

// Starts zeroed. A view is the symmetry that takes the position and move to those the author saw.
typedef struct {
    char *by_view[VIEW_COUNT]; // NULL where there is none
} Notes;

void notes_destroy(Notes *notes);
bool notes_any(const Notes *notes);

// The same texts, for a position and move that have been turned by `turn`.
Notes notes_turned(const Notes *notes, Symmetry turn);
// The first of `views`, a bit for each, that has a note; or else the identity.
Symmetry notes_first_view(const Notes *notes, unsigned views);

// Adds the lines that `notes` lacks. `mirrors` has a bit for each symmetry that changes neither the
// position nor the move. Sets `*cut` if a note outgrows its limit.
bool notes_join(Notes *notes, const Notes *addition, unsigned mirrors, bool *cut, Error *error);

// Adds them all as they were written, each on its own lines.
void notes_add_plain(Buffer *out, const Notes *notes);
// The same, but says of each that was written for a mirror image which points it means here.
// `written` is the move as its author wrote it, or NULL; only a note of unknown view needs it.
void notes_add_explained(Buffer *out, const Notes *notes, const Position *position,
                         const Move *move, const Move *written);

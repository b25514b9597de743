// A game in the part of an address after the #, as "#jiuqi-VERSION.CONTENT.CHECKSUM". The content
// is base64url of a line that says where the board is, and then the game as a YAML record. See
// docs/sharing.md.
#pragma once

#include "study/study.h"

enum { LINK_VERSION = 1, MAX_LINK_LENGTH = 64000 }; // in characters from the #

// A position comes with the move that led to it, and so with that move's mark and note.
typedef enum { LINK_GAME, LINK_POSITION } LinkScope;

// Adds a link to the open game, at the move on the board.
bool link_write(const Study *study, LinkScope scope, Buffer *out, Error *error);
// The last step of that, which encodes any content.
bool link_encode(const Buffer *content, Buffer *out, Error *error);

// `text` may have an address before the link, punctuation after it, and line breaks within it.
// NULL on failure.
Study *link_read(const char *text, Error *error);

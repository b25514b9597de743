// Openings from a file: game records in any format, or lines of the form
//     [LABEL] FEN|startpos [[moves] MOVE...] [REMARK] [# COMMENT]
#pragma once

#include "match/openings.h"

typedef struct {
    const char *path;
    const char *encoding; // may be NULL
    int most_plies;       // each opening is cut after so many moves
    // Told of each misprint and of each opening that is passed over, as "FILE:LINE: cause".
    void (*warn)(void *context, const char *message);
    void *context;
} OpeningsFile;

// Fails if no opening can be played.
bool openings_read(Openings *openings, const OpeningsFile *file, Error *error);

// All that is known about one position: the best lines, the book's moves, patterns and their race,
// shapes, and a heat map of placements.
#pragma once

#include "book/store/book.h"
#include "engine/engine.h"
#include "engine/shape_list.h"

#include <jansson.h>

typedef struct {
    Point point;
    int score;
    double win_chance;
    double heat; // from 0 for the worse half of the placements to 1 for the best
} Heat;

typedef struct {
    int ply;
    Position position;
    Outcome outcome;
    const Book *book; // whose moves are shown; may be NULL
    const Race *race; // the top book's, or else `own_race`
    Race *own_race;
    RaceVerdict verdict;
    ShapeList shapes;

    SearchLine *lines; // best first
    int line_count;
    Heat heat[MAX_MULTIPV]; // best first; empty unless every placement was scored
    int heat_count;
} Analysis;

// Finds all that needs no search. The books must outlive the analysis. A zeroed
// value may be destroyed, as may one that failed.
bool analysis_init(Analysis *analysis, const Game *game, BookStack books, Error *error);
void analysis_destroy(Analysis *analysis);

// Mirror images are one move. The first says how many lines a search needs to give `wanted` such
// moves. The second lists the best line of each, and returns how many there are.
int analysis_lines_to_search(const Position *position, int wanted);
int analysis_distinct_lines(const Position *position, const SearchReport *report,
                            const SearchLine *lines[MAX_MULTIPV]);

// Takes the best `max_lines` of those. One with a `multipv` of MAX_MULTIPV gives the heat map.
bool analysis_set_report(Analysis *analysis, const SearchReport *report, int max_lines,
                         Error *error);

// Searches, and takes as many lines as the request asks for. With `heat`, a layout's placements are
// all scored, if the limits leave time for it.
bool analysis_search(Analysis *analysis, Engine *engine, const SearchRequest *request, bool heat,
                     Error *error);

// The object that docs/json.md describes, or NULL without memory.
json_t *analysis_json(const Analysis *analysis);
// {"move", "score", "win", "depth", "pv", "mirrors"}
json_t *analysis_line_json(const Position *position, const SearchLine *line);

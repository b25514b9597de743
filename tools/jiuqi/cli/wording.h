// The game in words, in English and Chinese, for the terminal and the browser.
#pragma once

#include "rules/game.h"
#include "search/search.h"
#include "session/move_entry.h"

typedef enum { LANGUAGE_ENGLISH, LANGUAGE_CHINESE } Language;

// "en", "zh" and NULL.
extern const char *const LANGUAGE_NAMES[];

#define OPTION_LANG(integer)                                                                       \
    OPTION_CHOICE("--lang", "CODE", integer, LANGUAGE_NAMES, "the language (default: by LANG)")

// By LC_ALL, LC_MESSAGES and LANG, in that order, and then on Windows by the user's settings.
Language language_from_environment(void);

// Picks one of two wordings. As a macro it lets the compiler check both as printf formats.
#define WORDING(language, english, chinese) ((language) == LANGUAGE_CHINESE ? (chinese) : (english))

// "White" or "白方".
const char *wording_side(Language language, Colour colour);
const char *wording_level(Language language, int level);

// Adds a sentence that says why an entry is not yet a move: its fault, or what is still wanted.
void wording_add_entry(Buffer *out, Language language, Notation notation, const Position *position,
                       const MoveEntry *entry);

// Adds a sentence on who won and why.
void wording_add_outcome(Buffer *out, Language language, const Rules *rules, Outcome outcome);

// Adds a score for the side to move, with its chance of winning: "+0.00 (50%)", or "wins in 3".
void wording_add_score(Buffer *out, Language language, const SearchLine *line);

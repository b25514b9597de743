// Messages in the user's language. The code speaks English, and the Chinese comes from the zh.po
// files beside it, which the build compiles in. See "Languages" in docs/architecture.md.
#pragma once

#include <stdbool.h>

typedef enum { LANGUAGE_ENGLISH, LANGUAGE_CHINESE } Language;

// "en", "zh" and NULL.
extern const char *const LANGUAGE_NAMES[];

// For the whole process. It is English until a program says otherwise.
void language_set(Language language);
Language language_current(void);

// Between these two calls the calling thread alone speaks another language: a request's, or English
// for what goes into a file. They nest.
typedef struct {
    bool overridden;
    Language language;
} LanguageScope;
LanguageScope language_enter(Language language);
void language_leave(LanguageScope outer);

// The text in the current language, or itself if no catalogue has it. Functions that report, such
// as error_set(), call this on their format; tools/translations.sh lists them.
const char *tr(const char *english) __attribute__((format_arg(1), returns_nonnull));

// Marks a text in a table for the catalogue. Whoever shows it calls tr().
#define N_(english) english

// A row of the catalogue. The last one's `english` is NULL.
typedef struct {
    const char *english, *translated;
} Translation;

// GNU libintl does not serve here: it has one language for a process, needs that locale to be
// installed, and reads its catalogues from files.
#include "base/language.h"

#include <string.h>

extern const Translation chinese_catalogue[];

const char *const LANGUAGE_NAMES[] = {"en", "zh", NULL};

static _Atomic Language process_language = LANGUAGE_ENGLISH;
static _Thread_local LanguageScope thread_scope;

void language_set(Language language) {
    process_language = language;
}

Language language_current(void) {
    return thread_scope.overridden ? thread_scope.language : process_language;
}

LanguageScope language_enter(Language language) {
    LanguageScope outer = thread_scope;
    thread_scope = (LanguageScope){true, language};
    return outer;
}

void language_leave(LanguageScope outer) {
    thread_scope = outer;
}

const char *tr(const char *english) {
    // The empty text is the key of a catalogue's header.
    if (language_current() == LANGUAGE_ENGLISH || !*english)
        return english;
    for (const Translation *row = chinese_catalogue; row->english; row++)
        if (*row->english == *english && strcmp(row->english, english) == 0)
            return *row->translated ? row->translated : english;
    return english;
}

#include "record/cells.h"

#include "base/ascii.h"
#include "base/text.h"
#include "record/record.h"
#include "record/scan.h"

bool cells_is_comment(const char *text, bool in_cell) {
    static const char ERRORS[] = "#n/a|#ref!|#value!|#div/0!|#name?|#num!|#null!|#spill!|#calc!";
    return *text == '#' && !scan_one_of(&(const char *){text}, ERRORS) &&
           !(in_cell && text[1] && text[1] != ' ');
}

static Result score_in(const char *cell, size_t length) {
    Buffer text = {0};
    text_add_folded(&text, text_excerpt_of(cell, length).text);
    Result result = RESULT_NONE;
    const char *score = text.data ? text_trim(text.data) : "";
    if (ascii_isdigit(*score) || text_starts_any_case(score, "½"))
        result_parse(score, &result);
    buffer_destroy(&text);
    return result;
}

Result cells_result(const char *raw) {
    Result found = RESULT_NONE;
    while (*(raw = skip_any(raw, CELL_SEPARATORS " "))) {
        bool quoted = *raw == '"';
        size_t length = strcspn(raw += quoted, quoted ? "\"" : CELL_SEPARATORS);
        Result result = score_in(raw, length);
        if (result != RESULT_NONE && found != RESULT_NONE && result != found)
            return RESULT_NONE;
        found = result != RESULT_NONE ? result : found;
        raw += length + (raw[length] != '\0');
    }
    return found;
}

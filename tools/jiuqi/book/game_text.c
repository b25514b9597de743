#include "jiuqi/book/game_text.h"

#include "base/text.h"

const char *game_text_result(Result result) {
    static const char *const RESULTS[] = {[RESULT_NONE] = N_("result unknown"),
                                          [RESULT_WHITE_WINS] = N_("White won"),
                                          [RESULT_BLACK_WINS] = N_("Black won"),
                                          [RESULT_DRAW] = N_("drawn")};
    return tr(RESULTS[result]);
}

static void add_detail(Buffer *out, const Buffer *detail, const char *after) {
    text_add_printable(out, detail->length ? detail->data : "?");
    buffer_add_text(out, after);
}

void game_text_add(Buffer *out, const Opening *game) {
    const char *comma = tr(", ");
    const Buffer *details = game->details;
    size_t start = out->length;
    if (details[DETAIL_SOURCE].length) {
        add_detail(out, &details[DETAIL_SOURCE], ":");
        buffer_printf(out, "%d: ", game->source_line);
    }
    if (details[DETAIL_WHITE].length || details[DETAIL_BLACK].length) {
        add_detail(out, &details[DETAIL_WHITE], tr(" - "));
        add_detail(out, &details[DETAIL_BLACK], comma);
    }
    for (int i = DETAIL_EVENT; i <= DETAIL_DATE; i++)
        if (details[i].length)
            add_detail(out, &details[i], comma);
    if (out->length == start) { // it has only its moves to be known by
        Buffer moves = {0};
        opening_add_moves_text(game, &moves);
        buffer_printf(out, "%s%s", text_excerpt(buffer_text(&moves)).text, comma);
        buffer_destroy(&moves);
    }
    buffer_add_text(out, game_text_result(game->result));
}

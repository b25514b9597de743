#include "jiuqi/book/line_text.h"

#include "book/rating.h"
#include "book/store/key.h"
#include "eval/score.h"

void line_text_add_move(Buffer *out, const LineStory *story, int index) {
    const LineMove *item = &story->lines->moves[index];
    buffer_printf(out, "%d. %s%s", story->game->ply_count + item->ply + 1,
                  move_text(&item->move.move).text, mark_text(item->move.mark));
}

void line_text_add_path(Buffer *out, const LineStory *story, int index) {
    const LineMove *moves = story->lines->moves;
    for (int i = 0; i <= index; i = index < moves[i].end ? i + 1 : moves[i].end)
        if (index < moves[i].end)
            buffer_printf(out, "%s%s", move_text(&moves[i].move.move).text, i < index ? " " : "");
}

static void begin_fact(Buffer *out, size_t start) {
    if (out->length > start)
        buffer_add_text(out, tr("; "));
}

void line_text_add_facts(Buffer *out, const LineStory *story, int index) {
    const LineMove *item = &story->lines->moves[index];
    const BookMove *move = &item->move;
    size_t start = out->length;
    Move images[SYMMETRY_COUNT];
    int image_count = move_mirror_images(&item->before, &move->move, images);
    for (int i = 0; i < image_count; i++)
        buffer_printf(out, "%s%s", i ? " " : tr("same as "), move_text(&images[i]).text);
    if (move->games > 0) {
        begin_fact(out, start);
        buffer_printf(out, move->games == 1 ? tr("%d game") : tr("%d games"), move->games);
    }
    if (book_move_share(move) >= 0)
        buffer_printf(out, tr(", +%d =%d -%d, %.0f%%"), move->wins, move->draws, move->losses,
                      100 * book_move_share(move));
    if (move->depth > 0) {
        begin_fact(out, start);
        buffer_add_text(out, tr("engine "));
        SearchLine line = {.score = move->score,
                           .win_chance = score_win_chance(move->score, &item->before)};
        wording_add_score(out, &line);
    }
}

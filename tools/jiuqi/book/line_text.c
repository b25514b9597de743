#include "jiuqi/book/line_text.h"

#include "book/key.h"
#include "book/rating.h"
#include "eval/score.h"

#define SAY(english, chinese) WORDING(story->language, english, chinese)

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

static void begin_fact(Buffer *out, size_t start, const LineStory *story) {
    if (out->length > start)
        buffer_add_text(out, SAY("; ", "；"));
}

void line_text_add_facts(Buffer *out, const LineStory *story, int index) {
    const LineMove *item = &story->lines->moves[index];
    const BookMove *move = &item->move;
    size_t start = out->length;
    Move images[SYMMETRY_COUNT];
    int image_count = move_mirror_images(&item->before, &move->move, images);
    for (int i = 0; i < image_count; i++)
        buffer_printf(out, "%s%s", i ? " " : SAY("same as ", "等同于 "),
                      move_text(&images[i]).text);
    if (move->games > 0) {
        begin_fact(out, start, story);
        buffer_printf(out, "%d %s", move->games, SAY(move->games == 1 ? "game" : "games", "局"));
    }
    if (book_move_share(move) >= 0)
        buffer_printf(out, SAY(", +%d =%d -%d, %.0f%%", "，%d 胜 %d 和 %d 负，得分率 %.0f%%"),
                      move->wins, move->draws, move->losses, 100 * book_move_share(move));
    if (move->depth > 0) {
        begin_fact(out, start, story);
        buffer_add_text(out, SAY("engine ", "引擎 "));
        SearchLine line = {.score = move->score,
                           .win_chance = score_win_chance(move->score, &item->before)};
        wording_add_score(out, story->language, &line);
    }
}

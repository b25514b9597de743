#include "book/build/redact.h"

#include "book/store/sources.h"

void book_game_redact(BookGame *game, bool strip) {
    Buffer *source = &game->details[DETAIL_SOURCE];
    size_t folders = source_private_length(buffer_text(source));
    if (folders > 0)
        buffer_drop_front(source, folders);
    if (strip)
        book_game_strip(game);
}

BookMove book_move_redacted(const BookMove *move, bool strip) {
    BookMove copy = *move;
    if (strip) {
        copy.notes = (Notes){0};
        copy.origin = NULL;
    } else if (copy.origin) {
        copy.origin += source_private_length(copy.origin);
    }
    return copy;
}

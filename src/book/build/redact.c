#include "book/build/redact.h"

#include "book/store/sources.h"

void opening_redact(Opening *opening, bool strip) {
    Buffer *source = &opening->details[DETAIL_SOURCE];
    size_t folders = source_private_length(buffer_text(source));
    if (folders > 0)
        buffer_drop_front(source, folders);
    if (strip)
        opening_strip(opening);
}

BookMove book_move_redacted(const BookMove *move, bool strip) {
    BookMove copy = *move;
    if (strip) {
        copy.notes = (Notes){0};
        copy.place = NULL;
    } else if (copy.place) {
        copy.place += source_private_length(copy.place);
    }
    return copy;
}

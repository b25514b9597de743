#include "book/build/digest.h"

#include "base/fingerprint.h"
#include "book/store/key.h"

#include <string.h>

void game_image_begin(GameImage *image, const BookGame *game, Symmetry symmetry) {
    *image = (GameImage){image->bytes, 0, game, symmetry, bytes_of(&game->moves)};
    Position start = symmetry_position(symmetry, book_game_start(game));
    buffer_truncate(&image->bytes, 0);
    bytes_put_number(&image->bytes, start.rules.size);
    position_add_packed(&image->bytes, &start);
}

bool game_image_step(GameImage *image) {
    Move move;
    if (!bytes_next_move(&image->rest, &move))
        return false;
    if (image->symmetry != SYMMETRY_IDENTITY)
        move = symmetry_move(image->symmetry, image->game->replay.position.rules.size, &move);
    bytes_put_move(&image->bytes, &move);
    image->plies++;
    return true;
}

// Most of a game is its layout, which is copied at once and mirrored in place.
static void add_layout(GameImage *image) {
    Buffer *bytes = &image->bytes;
    size_t start = bytes->length;
    const uint8_t *layout = image->rest.data;
    image->plies = bytes_skip_placements(&image->rest);
    buffer_add(bytes, layout, (size_t)image->plies * PLACEMENT_BYTES);
    int size = image->game->replay.position.rules.size;
    uint8_t *copy = (uint8_t *)bytes->data;
    for (size_t at = start + 1; at < bytes->length; at += PLACEMENT_BYTES)
        copy[at] = (uint8_t)symmetry_point(image->symmetry, size, copy[at]);
}

void game_image_whole(GameImage *image, const BookGame *game, Symmetry symmetry) {
    game_image_begin(image, game, symmetry);
    if (symmetry == SYMMETRY_IDENTITY) {
        buffer_add(&image->bytes, image->rest.data, image->rest.size);
        image->plies = book_game_length(game);
        image->rest.size = 0;
    } else {
        add_layout(image);
    }
    while (game_image_step(image))
        continue;
}

uint64_t game_image_digest(GameImage *image) {
    const BookGame *game = image->game;
    Buffer *bytes = &image->bytes;
    size_t length = bytes->length;
    int size = game->replay.position.rules.size;
    if (image->plies < size * size) {
        bytes_put_text(bytes, NULL);
        bytes_put_text(bytes, result_name(game->result));
        for (int i = 0; i < TAG_DETAIL_COUNT; i++)
            bytes_put_text(bytes, buffer_text(&game->details[i]));
    }
    uint64_t digest = bytes_checksum(0, buffer_text(bytes), bytes->length);
    buffer_truncate(bytes, length);
    return digest;
}

static int compare_starts(const Position *start, Symmetry a, Symmetry b) {
    Position images[] = {symmetry_position(a, start), symmetry_position(b, start)};
    uint8_t packed[2][PACKED_POSITION_BYTES];
    position_pack(&images[0], packed[0]);
    position_pack(&images[1], packed[1]);
    return memcmp(packed[0], packed[1], PACKED_POSITION_BYTES);
}

// By their starts, and then by the text of the first move that differs.
static int compare_images(const BookGame *game, Symmetry a, Symmetry b) {
    const Position *start = book_game_start(game);
    int order = compare_starts(start, a, b);
    Move move;
    for (Bytes moves = bytes_of(&game->moves); order == 0 && bytes_next_move(&moves, &move);) {
        Move first = symmetry_move(a, start->rules.size, &move);
        Move second = symmetry_move(b, start->rules.size, &move);
        order = strcmp(move_text(&first).text, move_text(&second).text);
    }
    return order;
}

Symmetry digest_symmetry(const BookGame *game) {
    Symmetry least = SYMMETRY_IDENTITY;
    Bytes moves = bytes_of(&game->moves);
    for (int ply = 0; ply < MIRRORED_PLIES; ply++)
        if (!bytes_next_move(&moves, &(Move){0}))
            return least;
    for (int other = 1; other < symmetry_count(book_game_start(game)->phase); other++)
        if (compare_images(game, (Symmetry)other, least) < 0)
            least = (Symmetry)other;
    return least;
}

bool digest_set(BookGame *game) {
    GameImage image = {0};
    game_image_whole(&image, game, SYMMETRY_IDENTITY);
    game->played_digest = game_image_digest(&image);
    Symmetry symmetry = digest_symmetry(game);
    if (symmetry != SYMMETRY_IDENTITY)
        game_image_whole(&image, game, symmetry);
    game->digest = game_image_digest(&image);
    bool ok = !image.bytes.failed;
    buffer_destroy(&image.bytes);
    return ok;
}

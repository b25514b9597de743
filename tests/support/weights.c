#include "support/weights.h"

#include "base/fingerprint.h"
#include "base/random.h"
#include "support/files.h"

#include <stdlib.h>
#include <string.h>

// The lengths are written out, so that a change of a format cannot pass unseen.
enum { HEADER_BYTES = 16, ROWS_BYTES = 2614880 };
static const size_t SET_BYTES[] = {[1] = 2852440, [2] = 2852440, [3] = 4348408};

const char *test_noisy_weights(int format) {
    size_t length = SET_BYTES[format] * (format == 1 ? 1 : 2);
    char *file = test_keep(malloc(HEADER_BYTES + length));
    Random random = {(uint64_t)format};
    for (size_t at = 0; at < length; at += 2) {
        // Rows are summed by the hundred. The rest reach both ends of a byte.
        int spread = at % SET_BYTES[format] < ROWS_BYTES ? 40 : 300;
        int16_t number = (int16_t)(random_below(&random, 2 * spread + 1) - spread);
        memcpy(file + HEADER_BYTES + at, &number, sizeof number);
    }
    const uint32_t header[] = {(uint32_t)format, checksum_words(file + HEADER_BYTES, length)};
    memcpy(file, (const char[]){'J', 'I', 'U', 'Q', 'I', '-', 'N', 'N'}, 8);
    memcpy(file + 8, header, sizeof header);
    return temp_write_bytes("noisy.weights", file, HEADER_BYTES + length);
}

#include "base/fingerprint.h"

#include "base/file.h"
#include "base/random.h"

// The checksum is chained over blocks of this size, the last of which is short or empty.
enum { BLOCK_BYTES = 16384 };
enum { LANES = 4 }; // independent sums, which the processor works on at once

// Each step is one-to-one, so a change within one word always changes the result.
static void absorb(uint64_t lanes[LANES], const uint64_t words[LANES]) {
    for (int i = 0; i < LANES; i++) {
        uint64_t mixed = (lanes[i] ^ words[i]) * RANDOM_STRIDE;
        lanes[i] = RANDOM_FOLD(mixed, 29) * 0xbf58476d1ce4e5b9ULL;
    }
}

uint64_t bytes_checksum(uint64_t seed, const void *bytes, size_t count) {
    uint64_t lanes[LANES] = {1, 2, 3, 4}, words[LANES];
    size_t done = 0;
    for (; count - done >= sizeof words; done += sizeof words) {
        memcpy(words, (const char *)bytes + done, sizeof words); // bitboard.h ensures little-endian
        absorb(lanes, words);
    }
    memset(words, 0, sizeof words);
    if (done < count)
        memcpy(words, (const char *)bytes + done, count - done);
    absorb(lanes, words);

    Random mixer = {seed ^ count};
    for (int i = 0; i < LANES; i++)
        mixer.state = random_next(&mixer) ^ lanes[i];
    return random_next(&mixer);
}

static Fingerprint fingerprint_from(uint64_t checksum) {
    Fingerprint fingerprint;
    snprintf(fingerprint.text, sizeof fingerprint.text, "%016llx", (unsigned long long)checksum);
    return fingerprint;
}

Fingerprint fingerprint_of_bytes(const void *bytes, size_t count) {
    const char *block = bytes;
    uint64_t checksum = 0;
    for (; count >= BLOCK_BYTES; count -= BLOCK_BYTES, block += BLOCK_BYTES)
        checksum = bytes_checksum(checksum, block, BLOCK_BYTES);
    return fingerprint_from(bytes_checksum(checksum, block, count));
}

bool fingerprint_of_file(const char *path, Fingerprint *fingerprint, Error *error) {
    FILE *file = file_check_ordinary(path, error) ? file_open(path, error) : NULL;
    if (!file)
        return false;
    char block[BLOCK_BYTES];
    uint64_t checksum = 0;
    size_t count;
    do {
        count = fread(block, 1, sizeof block, file);
        checksum = bytes_checksum(checksum, block, count);
    } while (count == sizeof block);
    bool ok = !ferror(file) || file_error(error, path, "read");
    fclose(file);
    *fingerprint = fingerprint_from(checksum);
    return ok;
}

bool fingerprint_if_there(const char *path, Fingerprint *fingerprint, Error *error) {
    *fingerprint = (Fingerprint){0};
    return file_size(path) < 0 || fingerprint_of_file(path, fingerprint, error);
}

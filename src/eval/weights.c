#include "eval/weights.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/fingerprint.h"

#include <stdlib.h>
#include <string.h>

extern const EmbeddedFile embedded_weights[];

// The file is the magic, the format and a checksum of the rest (4 bytes each), then the fields of
// each class's Weights in order. Formats 1 and 2 have narrower heads and end with the policy, and
// format 1 has one Weights for all boards. Every number is
// little-endian.
static const char MAGIC[8] = "JIUQI-NN";
enum {
    FORMAT_OFFSET = sizeof MAGIC,
    CHECKSUM_OFFSET = FORMAT_OFFSET + 4,
    HEADER_BYTES = CHECKSUM_OFFSET + 4,
    MAX_FILE_BYTES = 64 << 20 // room for a later format to be told apart
};

// bitboard.h insists on a little-endian machine, so without padding the struct is that very layout.
_Static_assert(sizeof(Weights) ==
                   2 * (LANES * (ALL_ROWS + 4 * COUNT_ROWS + 2) +
                        HEAD_COUNT * ((INPUTS + 2) * HIDDEN + INPUTS + 1) + CHANNELS) +
                       ROLE_COUNT * FEATURES + POLICY_WEIGHTS + sizeof(Kernel),
               "Weights must have no padding");

// The smaller head of formats 1 and 2.
enum { NARROW_HIDDEN = 16 };
typedef struct {
    int16_t hidden[SUMS / 2][NARROW_HIDDEN][2];
    int16_t hidden_bias[NARROW_HIDDEN], output[NARROW_HIDDEN], direct[SUMS], output_bias;
} NarrowHead;

enum {
    NARROW_POLICY_OFFSET = offsetof(Weights, heads) + HEAD_COUNT * sizeof(NarrowHead),
    NARROW_BYTES = NARROW_POLICY_OFFSET + POLICY_WEIGHTS
};

static uint32_t number_at(const uint8_t *bytes) {
    uint32_t number;
    memcpy(&number, bytes, sizeof number);
    return number;
}

// Zeros for all that the earlier formats lack leave their scores as they were.
static void widen(Weights *weights, const uint8_t *narrow) {
    memset(weights, 0, sizeof *weights);
    memcpy(weights, narrow, offsetof(Weights, heads));
    memcpy(weights->policy, narrow + NARROW_POLICY_OFFSET, sizeof weights->policy);
    for (HeadKind kind = 0; kind < HEAD_COUNT; kind++) {
        NarrowHead from;
        Head *head = &weights->heads[kind];
        memcpy(&from, narrow + offsetof(Weights, heads) + kind * sizeof from, sizeof from);
        for (int pair = 0; pair < SUMS / 2; pair++)
            memcpy(head->hidden[pair], from.hidden[pair], sizeof from.hidden[pair]);
        memcpy(head->hidden_bias, from.hidden_bias, sizeof from.hidden_bias);
        memcpy(head->output, from.output, sizeof from.output);
        memcpy(head->direct, from.direct, sizeof from.direct);
        head->output_bias = from.output_bias;
    }
}

bool weights_convolve(const Weights *weights) {
    const char *bytes = (const char *)&weights->kernel;
    return bytes[0] || memcmp(bytes, bytes + 1, sizeof weights->kernel - 1) != 0;
}

bool weights_parse(WeightsSet *set, const void *bytes, size_t count, Error *error) {
    static const size_t LENGTHS[] = {[1] = NARROW_BYTES, [2] = 2 * NARROW_BYTES, [3] = sizeof *set};
    const uint8_t *file = bytes;
    if (count < HEADER_BYTES || memcmp(file, MAGIC, sizeof MAGIC) != 0)
        return error_set(error, "not a jiuqi weights file");
    uint32_t format = number_at(file + FORMAT_OFFSET);
    if (format < 1 || format > WEIGHTS_FORMAT)
        return error_set(error, "weights of format %u, but this jiuqi reads up to format %d",
                         format, WEIGHTS_FORMAT);
    size_t length = LENGTHS[format];
    if (count != HEADER_BYTES + length)
        return error_set(error, "damaged weights: %zu bytes, not %zu", count,
                         HEADER_BYTES + length);
    if (number_at(file + CHECKSUM_OFFSET) != checksum_words(file + HEADER_BYTES, length))
        return error_set(error, "damaged weights: the checksum does not match");
    if (format == WEIGHTS_FORMAT)
        memcpy(set, file + HEADER_BYTES, length);
    else
        for (BoardClass boards = 0; boards < BOARD_CLASS_COUNT; boards++)
            widen(&set->boards[boards], file + HEADER_BYTES + (format - 1) * boards * NARROW_BYTES);
    return true;
}

bool weights_file_open(WeightsFile *file, const char *path, Error *error) {
    *file = (WeightsFile){path, embedded_weights->data, .count = embedded_size(embedded_weights)};
    if (!path)
        return true;
    // Each search, and the fingerprint, reads the file for itself.
    if (!file_check_ordinary(path, error) || !file_read(path, MAX_FILE_BYTES, &file->read, error)) {
        weights_file_close(file);
        return false;
    }
    file->bytes = buffer_text(&file->read);
    file->count = file->read.length;
    return true;
}

bool weights_file_parse(const WeightsFile *file, WeightsSet *set, Error *error) {
    return weights_parse(set, file->bytes, file->count, error) ||
           (file->path ? error_prefix(error, "%s: ", file->path)
                       : error_prefix(error, "the built-in weights: "));
}

void weights_file_close(WeightsFile *file) {
    buffer_destroy(&file->read);
}

bool weights_load(WeightsSet *set, const char *path, Error *error) {
    WeightsFile file;
    bool loaded = weights_file_open(&file, path, error) && weights_file_parse(&file, set, error);
    weights_file_close(&file);
    return loaded;
}

bool weights_fingerprint(const char *path, Fingerprint *fingerprint, Error *error) {
    WeightsFile file;
    if (!weights_file_open(&file, path, error))
        return false;
    *fingerprint = fingerprint_of_bytes(file.bytes, file.count);
    weights_file_close(&file);
    return true;
}

bool weights_write(const WeightsSet *set, Buffer *file, Error *error) {
    const uint32_t header[] = {WEIGHTS_FORMAT, checksum_words(set, sizeof *set)};
    buffer_add(file, MAGIC, sizeof MAGIC);
    buffer_add(file, header, sizeof header);
    buffer_add(file, set, sizeof *set);
    return buffer_check(file, error);
}

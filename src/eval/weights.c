#include "eval/weights.h"

#include "base/embedded.h"
#include "base/file.h"

#include <stdlib.h>
#include <string.h>

extern const EmbeddedFile embedded_weights[];

// The file is the magic, the format and a checksum of the rest (4 bytes each), then the fields of
// each class's Weights in order. Format 1 has one Weights for all boards. Every number is
// little-endian.
static const char MAGIC[8] = "JIUQI-NN";
enum {
    FORMAT_OFFSET = sizeof MAGIC,
    CHECKSUM_OFFSET = FORMAT_OFFSET + 4,
    HEADER_BYTES = CHECKSUM_OFFSET + 4,
    MAX_FILE_BYTES = 64 << 20 // room for a later format to be told apart
};

// bitboard.h insists on a little-endian machine, so without padding the struct is that very layout.
_Static_assert(sizeof(Weights) == 2 * (LANES * (ALL_ROWS + 4 * COUNT_ROWS + 2) +
                                       HEAD_COUNT * ((INPUTS + 2) * HIDDEN + INPUTS + 1)) +
                                      POLICY_WEIGHTS,
               "Weights must have no padding");

// FNV-1a over 16-bit numbers.
static uint32_t checksum(const uint8_t *bytes, size_t count) {
    uint32_t sum = 2166136261U;
    for (size_t i = 0; i < count; i += 2)
        sum = (sum ^ (uint32_t)(bytes[i] | bytes[i + 1] << 8)) * 16777619U;
    return sum;
}

static uint32_t number_at(const uint8_t *bytes) {
    uint32_t number;
    memcpy(&number, bytes, sizeof number);
    return number;
}

static bool within(const int16_t *numbers, int count, int limit) {
    for (int i = 0; i < count; i++)
        if (abs(numbers[i]) > limit)
            return false;
    return true;
}

static bool head_is_safe(const Head *head) {
    for (int pair = 0; pair < INPUTS / 2; pair++)
        for (int unit = 0; unit < HIDDEN; unit++)
            if (!within(head->hidden[pair][unit], 2, HEAD_WEIGHT_LIMIT))
                return false;
    return within(head->output, HIDDEN, HEAD_WEIGHT_LIMIT) &&
           within(head->direct, INPUTS, DIRECT_WEIGHT_LIMIT);
}

bool weights_parse(WeightsSet *set, const void *bytes, size_t count, Error *error) {
    const uint8_t *file = bytes;
    if (count < HEADER_BYTES || memcmp(file, MAGIC, sizeof MAGIC) != 0)
        return error_set(error, "not a jiuqi weights file");
    uint32_t format = number_at(file + FORMAT_OFFSET);
    if (format < 1 || format > WEIGHTS_FORMAT)
        return error_set(error, "weights of format %u, but this jiuqi reads up to format %d",
                         format, WEIGHTS_FORMAT);
    size_t length = format == 1 ? sizeof(Weights) : sizeof *set;
    if (count != HEADER_BYTES + length)
        return error_set(error, "damaged weights: %zu bytes, not %zu", count,
                         HEADER_BYTES + length);
    if (number_at(file + CHECKSUM_OFFSET) != checksum(file + HEADER_BYTES, length))
        return error_set(error, "damaged weights: the checksum does not match");
    for (BoardClass boards = 0; boards < BOARD_CLASS_COUNT; boards++) {
        Weights *weights = &set->boards[boards];
        memcpy(weights, file + HEADER_BYTES + (format == 1 ? 0 : boards * sizeof *weights),
               sizeof *weights);
        for (HeadKind kind = 0; kind < HEAD_COUNT; kind++)
            if (!head_is_safe(&weights->heads[kind]))
                return error_set(error, "damaged weights: a number is out of range");
    }
    return true;
}

bool weights_load(WeightsSet *set, const char *path, Error *error) {
    if (!path)
        return weights_parse(set, embedded_weights->data, embedded_size(embedded_weights), error) ||
               error_prefix(error, "the built-in weights: ");
    Buffer file = {0};
    bool loaded = file_read(path, MAX_FILE_BYTES, &file, error) &&
                  (weights_parse(set, buffer_text(&file), file.length, error) ||
                   error_prefix(error, "%s: ", path));
    buffer_destroy(&file);
    return loaded;
}

bool weights_fingerprint(const char *path, Fingerprint *fingerprint, Error *error) {
    if (path)
        return fingerprint_of_file(path, fingerprint, error);
    *fingerprint = fingerprint_of_bytes(embedded_weights->data, embedded_size(embedded_weights));
    return true;
}

bool weights_write(const WeightsSet *set, Buffer *file, Error *error) {
    const uint32_t header[] = {WEIGHTS_FORMAT, checksum((const uint8_t *)set, sizeof *set)};
    buffer_add(file, MAGIC, sizeof MAGIC);
    buffer_add(file, header, sizeof header);
    buffer_add(file, set, sizeof *set);
    return buffer_check(file, error);
}

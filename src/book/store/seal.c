#include "book/store/seal.h"

#include "base/file.h"
#include "book/store/bytes.h"

#include <string.h>

// The checksum of all before the seal, then the format, then the magic: 8 bytes each.
enum { FIELD_BYTES = 8, FORMAT_AT = 8, MAGIC_AT = 16, SEAL_BYTES = 24 };
// The checksum is chained over blocks of this size, which is thus part of the format.
enum { BLOCK_BYTES = 32768 };
static const char MAGIC[] = "JIUQIBK\n";

static bool checksum_first_bytes(FILE *file, int64_t length, uint64_t *checksum) {
    char block[BLOCK_BYTES];
    *checksum = 0;
    if (fseeko(file, 0, SEEK_SET) != 0)
        return false;
    for (; length > 0; length -= BLOCK_BYTES) {
        size_t count = length < BLOCK_BYTES ? (size_t)length : BLOCK_BYTES;
        if (fread(block, 1, count, file) != count)
            return false;
        *checksum = bytes_checksum(*checksum, block, count);
    }
    return true;
}

bool seal_append(FILE *file, const char *path, Error *error) {
    uint64_t checksum;
    if (fseeko(file, 0, SEEK_END) != 0 || !checksum_first_bytes(file, ftello(file), &checksum))
        return file_error(error, path, "read back");
    uint8_t seal[SEAL_BYTES];
    bytes_store_fixed(seal, FIELD_BYTES, checksum);
    bytes_store_fixed(seal + FORMAT_AT, FIELD_BYTES, BOOK_FORMAT);
    memcpy(seal + MAGIC_AT, MAGIC, FIELD_BYTES);
    return (fseeko(file, 0, SEEK_END) == 0 && fwrite(seal, sizeof seal, 1, file) == 1) ||
           file_error(error, path, "write");
}

static bool check_open_file(FILE *file, const char *path, Error *error) {
    uint8_t seal[SEAL_BYTES];
    if (fseeko(file, -SEAL_BYTES, SEEK_END) != 0 || fread(seal, sizeof seal, 1, file) != 1 ||
        memcmp(seal + MAGIC_AT, MAGIC, FIELD_BYTES) != 0)
        return error_set(error, "%s: not a jiuqi book, or one that was truncated: it has no seal",
                         path);
    unsigned long long format = bytes_load_fixed(seal + FORMAT_AT, FIELD_BYTES);
    if (format > BOOK_FORMAT)
        return error_set(error, "%s: book format %llu needs a newer jiuqi; this one reads up to %d",
                         path, format, BOOK_FORMAT);
    uint64_t checksum;
    if (!checksum_first_bytes(file, ftello(file) - SEAL_BYTES, &checksum))
        return file_error(error, path, "read");
    return (format > 0 && checksum == bytes_load_fixed(seal, FIELD_BYTES)) ||
           error_set(error, "%s: the book is damaged: it does not match its checksum", path);
}

bool seal_check(const char *path, Error *error) {
    // Opening a pipe would wait for ever.
    if (file_exists(path) && file_size(path) < 0)
        return error_set(error, "%s: not a jiuqi book: a book is one ordinary file", path);
    FILE *file = file_open(path, NULL);
    if (!file)
        return file_error(error, path, "open the book");
    bool ok = check_open_file(file, path, error);
    (void)fclose(file);
    return ok;
}

// Character encodings: telling which one some bytes are in, and converting to and from UTF-8.
#pragma once

#include "base/buffer.h"

#include <iconv.h>

typedef enum {
    ENCODING_UTF8,
    ENCODING_GB18030, // includes GBK
    ENCODING_WESTERN, // Windows-1252, which includes Latin-1
    ENCODING_UTF16LE,
    ENCODING_UTF16BE,
    ENCODING_UTF32LE,
    ENCODING_UTF32BE,
} Encoding;

// From the first bytes of a file: UTF-16 or UTF-32, or else ENCODING_UTF8, which here stands for
// any encoding that keeps ASCII as it is.
Encoding encoding_of_start(const char *bytes, size_t count);

// UTF-8, GB18030 or Western, judged by the first few lines that are not plain ASCII.
Encoding encoding_guess(const char *text);

// As iconv calls it, such as "UTF-8".
const char *encoding_name(Encoding encoding);
// Whether iconv knows an encoding that a user has named. NULL, which stands for none, passes.
bool encoding_check_name(const char *name, Error *error);

// Starts zeroed.
typedef struct {
    iconv_t converter;
    Encoding encoding;
    bool open;
} Decoder;

// Adds the bytes to `out` as UTF-8, with U+FFFD for what cannot be read, and sets `*count` to the
// number it took. Unless they are the `last`, that leaves out a character that is not yet whole.
bool decoder_add(Decoder *decoder, Encoding encoding, const char *bytes, size_t *count, bool last,
                 Buffer *out, Error *error);
// The same for an encoding that a user has named, where nothing is guessed or replaced: adding
// stops, and returns false, at bytes that are not valid in it.
bool decoder_open_named(Decoder *decoder, const char *name, Error *error);
bool decoder_add_named(Decoder *decoder, const char *bytes, size_t *count, bool last, Buffer *out);
void decoder_destroy(Decoder *decoder);

// Adds UTF-8 text as GBK. What GBK lacks, such as Tibetan, takes the four-byte form of its
// successor GB18030, so nothing is lost; `*beyond_gbk` is set then.
bool encoding_add_gbk(Buffer *out, const char *text, bool *beyond_gbk, Error *error);

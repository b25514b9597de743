// Character encodings: converting to and from UTF-8. None is ever guessed.
#pragma once

#include "base/buffer.h"

#include <iconv.h>

// The encoding that a byte order mark at the start of the bytes names, or NULL.
const char *encoding_of_mark(const char *bytes, size_t count);

// Whether iconv knows an encoding that a user has named. NULL, which stands for none, passes.
bool encoding_check_name(const char *name, Error *error);

// Starts zeroed, and until it is opened passes bytes on as they are.
typedef struct {
    iconv_t converter;
    bool open;
    bool gbk;
} Decoder;

// "gbk" and "gb18030" both read all that encoding_add_gbk() writes.
bool decoder_open(Decoder *decoder, const char *name, Error *error);
// Adds the bytes to `out` as UTF-8, and sets `*count` to the number it took, which leaves out a
// last character that is not yet whole. Stops, and returns false, at bytes that are not valid.
bool decoder_add(Decoder *decoder, const char *bytes, size_t *count, Buffer *out);
void decoder_destroy(Decoder *decoder);

// Adds UTF-8 text as GBK. What GBK lacks, such as Tibetan, takes the four-byte form of its
// successor GB18030, so nothing is lost; `*beyond_gbk` is set then.
bool encoding_add_gbk(Buffer *out, const char *text, bool *beyond_gbk, Error *error);

#include "base/encoding.h"

#include "base/ascii.h"
#include "base/numbers.h"
#include "base/text.h"
#include "os/system.h"

#include <errno.h>
#include <string.h>

enum { BLOCK_BYTES = 4096 };

// Windows writes and shows the euro sign in GBK as this one byte. GB18030 has it as two others.
static const char GBK_EURO = '\x80';
static const char GB18030_EURO[] = "\xA2\xE3";

const char *encoding_of_mark(const char *bytes, size_t count) {
    static const struct {
        const char *bytes;
        size_t count;
        const char *name;
    } MARKS[] = {{"\xEF\xBB\xBF", 3, "UTF-8"},    {"\xFF\xFE\0\0", 4, "UTF-32LE"},
                 {"\0\0\xFE\xFF", 4, "UTF-32BE"}, {"\xFF\xFE", 2, "UTF-16LE"},
                 {"\xFE\xFF", 2, "UTF-16BE"},     {"\x84\x31\x95\x33", 4, "GB18030"}};
    for (int i = 0; i < COUNT_OF(MARKS); i++)
        if (count >= MARKS[i].count && memcmp(bytes, MARKS[i].bytes, MARKS[i].count) == 0)
            return MARKS[i].name;
    return NULL;
}

bool decoder_open(Decoder *decoder, const char *name, Error *error) {
    static const char *const GBK_NAMES[] = {"gbk", "gb18030", "gb2312", "cp936", NULL};
    decoder_destroy(decoder);
    decoder->gbk = text_find_name(GBK_NAMES, name) >= 0;
    // To iconv, "" is the locale's encoding, and "NAME//IGNORE" drops what it cannot read.
    if (*name && !strchr(name, '/')) {
        decoder->converter = iconv_open("UTF-8", decoder->gbk ? "GB18030" : name);
        decoder->open = (intptr_t)decoder->converter != -1;
    }
    return decoder->open ||
           error_set(error, "'%s' is not a known encoding, such as utf-8, gbk, big5 or utf-16",
                     text_excerpt(name).text);
}

bool encoding_check_name(const char *name, Error *error) {
    Decoder decoder = {0};
    bool known = !name || decoder_open(&decoder, name, error);
    decoder_destroy(&decoder);
    return known;
}

// Converts as far as it can. Returns 0 at the end, EILSEQ at a bad character, or EINVAL at one that
// is not whole.
static int convert(iconv_t converter, const char **bytes, size_t *left, Buffer *out) {
    int stop = E2BIG;
    while (stop == E2BIG) {
        char block[BLOCK_BYTES];
        char *end = block;
        size_t room = sizeof block;
        stop = iconv(converter, (char **)bytes, left, &end, &room) == (size_t)-1 ? errno : 0;
        buffer_add(out, block, sizeof block - room);
    }
    return stop;
}

bool decoder_add(Decoder *decoder, const char *bytes, size_t *count, Buffer *out) {
    if (!decoder->open) {
        buffer_add(out, bytes, *count);
        return true;
    }
    size_t left = *count;
    int stop;
    while ((stop = convert(decoder->converter, &bytes, &left, out)) && decoder->gbk &&
           *bytes == GBK_EURO) {
        text_add_character(out, U'€');
        bytes++;
        left--;
    }
    *count -= left;
    return stop != EILSEQ;
}

void decoder_destroy(Decoder *decoder) {
    if (decoder->open)
        iconv_close(decoder->converter);
    decoder->open = false;
}

bool encoding_add_gbk(Buffer *out, const char *text, bool *beyond_gbk, Error *error) {
    iconv_t converter = iconv_open("GB18030", "UTF-8");
    if ((intptr_t)converter == -1)
        return error_set(error, "this system cannot convert %s to %s: %s", "UTF-8", "GB18030",
                         tr(system_errno_text(errno)));
    Buffer wide = {0};
    size_t left = strlen(text);
    int stop = convert(converter, &text, &left, &wide);
    iconv_close(converter);
    for (const char *next = wide.failed ? "" : buffer_text(&wide); *next;) {
        size_t length = (unsigned char)next[0] < 0x80 ? 1 : ascii_isdigit(next[1]) ? 4 : 2;
        *beyond_gbk |= length == 4;
        if (strncmp(next, GB18030_EURO, strlen(GB18030_EURO)) == 0)
            buffer_add_char(out, GBK_EURO);
        else
            buffer_add(out, next, length);
        next += length;
    }
    out->failed |= wide.failed;
    buffer_destroy(&wide);
    if (stop)
        return error_set(error, "'%s' cannot be written in GBK", text_excerpt(text).text);
    return buffer_check(out, error);
}

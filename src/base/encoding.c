#include "base/encoding.h"

#include "base/ascii.h"
#include "base/text.h"
#include "os/system.h"

#include <errno.h>
#include <string.h>

enum { LINES_TO_JUDGE = 16, BYTES_TO_JUDGE = 64 << 10, SURE_UTF8_BYTES = 6 };
enum { START_BYTES = 256, BLOCK_BYTES = 4096 };

static const char *const ICONV_NAMES[] = {"UTF-8",    "GB18030",  "WINDOWS-1252", "UTF-16LE",
                                          "UTF-16BE", "UTF-32LE", "UTF-32BE"};

// Windows writes and shows the euro sign in GBK as this one byte. GB18030 has it as two others.
static const char GBK_EURO = '\x80';
static const char GB18030_EURO[] = "\xA2\xE3";

Encoding encoding_of_start(const char *bytes, size_t count) {
    if (count >= 4 && memcmp(bytes, "\xFF\xFE\0\0", 4) == 0)
        return ENCODING_UTF32LE;
    if (count >= 4 && memcmp(bytes, "\0\0\xFE\xFF", 4) == 0)
        return ENCODING_UTF32BE;
    if (count >= 2 && memcmp(bytes, "\xFF\xFE", 2) == 0)
        return ENCODING_UTF16LE;
    if (count >= 2 && memcmp(bytes, "\xFE\xFF", 2) == 0)
        return ENCODING_UTF16BE;
    // Without a mark, UTF-16 shows in the zero half of each ASCII character.
    size_t zeros[2] = {0, 0};
    count = count < START_BYTES ? count : START_BYTES;
    for (size_t i = 0; i < count; i++)
        zeros[i % 2] += bytes[i] == 0;
    for (int half = 0; half < 2; half++)
        if (zeros[half] > count / 4 && zeros[!half] <= count / 16)
            return half ? ENCODING_UTF16LE : ENCODING_UTF16BE;
    return ENCODING_UTF8;
}

// What the runs of non-ASCII bytes in some text look like.
typedef struct {
    int sure_utf8; // bytes in valid runs of three-byte characters, which GBK hardly ever forms
    int broken;    // not valid UTF-8
    int utf8;      // valid UTF-8, and likely to be meant as such
    int other;     // all the rest
    int chinese;   // reads well as GB18030
    int western;   // reads better as accented letters
} EncodingSigns;

// A short Chinese word in GBK can happen to be valid UTF-8, but then it spells letters of several
// rare scripts.
static bool is_chance_utf8(const unsigned char *run, size_t length) {
    bool rare = false;
    for (size_t i = 0; i < length; i++) {
        if (run[i] < 0xA1 || run[i] > 0xD7)
            return false;
        rare |= (run[i] >= 0xC6 && run[i] <= 0xCD) || run[i] >= 0xD2;
    }
    return rare;
}

static bool is_utf8_run(const char *run, size_t length) {
    for (const char *next = run; next < run + length;) {
        const char *start = next;
        text_next_character(&next);
        if (next == start + 1)
            return false;
    }
    return true;
}

static bool is_gb18030_quad(const unsigned char *bytes) {
    return ascii_isdigit(bytes[1]) && bytes[2] >= 0x81 && ascii_isdigit(bytes[3]);
}

// Weighs the run that starts at `run`, and returns its length.
static size_t weigh_run(const char *run, bool after_letter, EncodingSigns *signs) {
    const unsigned char *bytes = (const unsigned char *)run;
    size_t length = 0;
    while (bytes[length] >= 0x80)
        length++;
    bool in_word = after_letter || ascii_isalpha(bytes[length]);
    bool valid = is_utf8_run(run, length);
    signs->broken += !valid;
    signs->sure_utf8 += valid && bytes[0] >= 0xE0 ? (int)length : 0;
    if (valid && (in_word || !is_chance_utf8(bytes, length))) {
        signs->utf8++;
        return length;
    }
    signs->other++;
    if (length == 1 && is_gb18030_quad(bytes)) {
        signs->chinese++;
        return 4;
    }
    // Accents come one or two together, inside a word; Chinese characters take two bytes each.
    if (length == 1 || (length == 2 && after_letter && ascii_islower(bytes[length])))
        signs->western++;
    else
        signs->chinese += (int)(length / 2);
    return length;
}

// Weighs the first `line_count` lines that are not plain ASCII.
static EncodingSigns weigh_lines(const char *text, int line_count) {
    EncodingSigns signs = {0};
    bool line_counts = false;
    for (size_t i = 0; text[i] && i < BYTES_TO_JUDGE && line_count > 0;) {
        if ((unsigned char)text[i] >= 0x80) {
            line_counts = true;
            i += weigh_run(text + i, i > 0 && ascii_isalpha(text[i - 1]), &signs);
            continue;
        }
        if (text[i] == '\n' || text[i] == '\r') {
            line_count -= line_counts;
            line_counts = false;
        }
        i++;
    }
    return signs;
}

Encoding encoding_guess(const char *text) {
    // The first line has the last word where it is clear, since it may end a file joined to
    // another.
    EncodingSigns first = weigh_lines(text, 1);
    if (!first.broken && first.sure_utf8 >= SURE_UTF8_BYTES)
        return ENCODING_UTF8;
    EncodingSigns all = weigh_lines(text, LINES_TO_JUDGE);
    if ((all.utf8 > all.other || all.other == 0) && (!first.broken || first.utf8))
        return ENCODING_UTF8;
    return all.chinese >= all.western ? ENCODING_GB18030 : ENCODING_WESTERN;
}

const char *encoding_name(Encoding encoding) {
    return ICONV_NAMES[encoding];
}

static bool open_converter(iconv_t *converter, Encoding to, Encoding from, Error *error) {
    *converter = iconv_open(ICONV_NAMES[to], ICONV_NAMES[from]);
    return (intptr_t)*converter != -1 ||
           error_set(error, "this system cannot convert %s to %s: %s", ICONV_NAMES[from],
                     ICONV_NAMES[to], tr(system_errno_text(errno)));
}

bool decoder_open_named(Decoder *decoder, const char *name, Error *error) {
    decoder_destroy(decoder);
    // To iconv, "" is the locale's encoding, and "NAME//IGNORE" drops what it cannot read.
    if (*name && !strchr(name, '/')) {
        decoder->converter = iconv_open(ICONV_NAMES[ENCODING_UTF8], name);
        decoder->open = (intptr_t)decoder->converter != -1;
    }
    return decoder->open ||
           error_set(error, "'%s' is not a known encoding, such as utf-8, gbk, big5 or utf-16",
                     text_excerpt(name).text);
}

bool encoding_check_name(const char *name, Error *error) {
    Decoder decoder = {0};
    bool known = !name || decoder_open_named(&decoder, name, error);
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

bool decoder_add_named(Decoder *decoder, const char *bytes, size_t *count, bool last, Buffer *out) {
    size_t left = *count;
    int stop = convert(decoder->converter, &bytes, &left, out);
    *count -= left;
    return !stop || (stop == EINVAL && !last);
}

bool decoder_add(Decoder *decoder, Encoding encoding, const char *bytes, size_t *count, bool last,
                 Buffer *out, Error *error) {
    if (!decoder->open || decoder->encoding != encoding) {
        decoder_destroy(decoder);
        if (!open_converter(&decoder->converter, ENCODING_UTF8, encoding, error))
            return false;
        decoder->encoding = encoding;
        decoder->open = true;
    }
    size_t unit = encoding >= ENCODING_UTF32LE ? 4 : encoding >= ENCODING_UTF16LE ? 2 : 1;
    size_t left = *count;
    int stop;
    while ((stop = convert(decoder->converter, &bytes, &left, out)) && (last || stop != EINVAL)) {
        size_t skipped = unit < left ? unit : left;
        bool euro = encoding == ENCODING_GB18030 && *bytes == GBK_EURO;
        text_add_character(out, euro ? U'€' : REPLACEMENT_CHARACTER);
        bytes += skipped;
        left -= skipped;
    }
    *count -= left;
    return buffer_check(out, error);
}

void decoder_destroy(Decoder *decoder) {
    if (decoder->open)
        iconv_close(decoder->converter);
    decoder->open = false;
}

bool encoding_add_gbk(Buffer *out, const char *text, bool *beyond_gbk, Error *error) {
    iconv_t converter;
    if (!open_converter(&converter, ENCODING_GB18030, ENCODING_UTF8, error))
        return false;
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

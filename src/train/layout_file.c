#include "train/layout_file.h"

#include "base/file.h"
#include "base/file_write.h"
#include "rules/choice.h"

#include <inttypes.h>
#include <string.h>

#define MAGIC "JIUQI-LY"
enum { LAYOUTS_FORMAT = 1 };

// bitboard.h insists on a little-endian machine, so without padding the structs are the bytes.
typedef struct {
    char magic[8];
    uint32_t format;
    int32_t board_size;
    char run[496]; // padded with NULs
} LayoutsHeader;
_Static_assert(sizeof(LayoutsHeader) == 512 && sizeof(Placed) == 4, "there must be no padding");

static size_t layout_bytes(int board_size) {
    return (size_t)(board_size * board_size) * sizeof(Placed);
}

// Whatever the file lacks of a header stays zero.
static FILE *open_at_layouts(const char *path, LayoutsHeader *header, Error *error) {
    *header = (LayoutsHeader){0};
    FILE *file = file_open(path, error);
    if (file && fread(header, 1, sizeof *header, file) < sizeof *header)
        header->board_size = 0;
    return file;
}

bool layout_file_is(const char *path) {
    // A pipe could not be read a second time.
    LayoutsHeader header;
    FILE *file = file_size(path) > 0 ? open_at_layouts(path, &header, NULL) : NULL;
    if (file)
        fclose(file);
    return file && memcmp(header.magic, MAGIC, sizeof header.magic) == 0;
}

void layout_file_format(Buffer *bytes, const QuickLayout layouts[QUICK_LAYOUTS_PER_GAME]) {
    for (int i = 0; i < QUICK_LAYOUTS_PER_GAME; i++)
        buffer_add(bytes, layouts[i].placed, layout_bytes(layouts[i].size));
}

bool layout_file_resume(const char *path, const char *run, int board_size, int64_t *games,
                        Error *error) {
    LayoutsHeader ours = {MAGIC, LAYOUTS_FORMAT, board_size, ""}, found;
    snprintf(ours.run, sizeof ours.run, "%s", run);
    *games = 0;
    int64_t size = file_size(path),
            each = QUICK_LAYOUTS_PER_GAME * (int64_t)layout_bytes(board_size);
    if (size <= 0)
        return file_replace(path, &ours, sizeof ours, error);
    FILE *file = open_at_layouts(path, &found, error);
    if (!file)
        return false;
    fclose(file);
    if (memcmp(&found, &ours, sizeof ours) != 0)
        return error_set(error, "%s: holds something other than '%s'; name a new file", path, run);
    *games = (size - (int64_t)sizeof ours) / each;
    return file_truncate(path, (int64_t)sizeof ours + *games * each, error);
}

static bool is_legal(const QuickLayout *layout) {
    Rules rules = rules_default();
    rules.size = layout->size;
    Position position;
    position_init(&position, &rules);
    for (const Placed *placed = layout->placed; position.phase == PHASE_LAYOUT; placed++) {
        if (!bitboard_has(position_placements(&position), placed->point))
            return false;
        choice_place(&position, placed->point);
    }
    return true;
}

static bool read_layouts(FILE *file, const LayoutsHeader *header, LayoutVisitor *visit,
                         void *context, Error *error) {
    QuickLayout layout = {.size = header->board_size};
    if (header->format != LAYOUTS_FORMAT)
        return error_set(error, "layouts of format %" PRIu32 ", but this jiuqi reads format %d",
                         header->format, LAYOUTS_FORMAT);
    if (layout.size < MIN_BOARD_SIZE || layout.size > MAX_BOARD_SIZE || layout.size % 2)
        return error_set(error, "the header is damaged");
    size_t each = layout_bytes(layout.size), count;
    for (int64_t number = 1; (count = fread(layout.placed, 1, each, file)) > 0; number++) {
        if (count < each)
            return error_set(error, "layout %" PRId64 " is cut short; run its selfplay again",
                             number);
        if (!is_legal(&layout))
            return error_set(error, "layout %" PRId64 " is damaged", number);
        if (!visit(&layout, context, error))
            return false;
    }
    return !ferror(file) || error_set(error, "cannot read it");
}

bool layout_file_read(const char *path, LayoutVisitor *visit, void *context, Error *error) {
    LayoutsHeader header;
    FILE *file = open_at_layouts(path, &header, error);
    if (!file)
        return false;
    bool read =
        read_layouts(file, &header, visit, context, error) || error_prefix(error, "%s: ", path);
    fclose(file);
    return read;
}

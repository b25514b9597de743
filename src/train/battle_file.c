#include "train/battle_file.h"

#include "base/file.h"
#include "base/file_write.h"
#include "base/fingerprint.h"
#include "rules/movegen.h"
#include "rules/rules_file.h"

#include <stdlib.h>
#include <string.h>

static const char MAGIC[8] = "JIUQI-TP";

typedef struct {
    char magic[sizeof MAGIC];
    uint32_t format;
    uint32_t length, checksum; // of the 16-bit words that follow
    uint32_t inverse_length;   // so that a damaged length is not taken for a file cut short
} BlockHeader;

enum {
    MAX_BLOCK_BYTES = 64 << 20,
    // A ply's first word is its score, above two flags. A chance of winning is 1 long before this.
    MAX_PACKED_SCORE = 8191,
    FLAG_SEARCHED = 1,
    FLAG_EXPLORES = 2,
    FLAG_BITS = 2
};

static void add_word(Buffer *block, int number) {
    uint16_t word = (uint16_t)number;
    buffer_add(block, &word, sizeof word);
}

bool battle_block_begin(Buffer *block, const char *run, const Rules *rules, Error *error) {
    buffer_add(block, &(BlockHeader){0}, sizeof(BlockHeader));
    buffer_printf(block, "# %s\n", run);
    YamlWriter *writer = yaml_writer_begin(block);
    rules_write_every_key(rules, writer);
    bool ok = yaml_writer_finish(writer, error);
    buffer_add(block, "\0", 2 - block->length % 2);
    return ok;
}

void battle_block_add(Buffer *block, const ScoredGame *battle) {
    const Game *game = &battle->game;
    const Position *start = game_position_at(game, 0);
    for (Colour colour = WHITE; colour <= BLACK; colour++)
        buffer_add(block, &start->stones[colour], (size_t)start->rules.size * sizeof(uint16_t));
    add_word(block, game->ply_count);
    for (int ply = 0; ply < game->ply_count; ply++) {
        Annotation annotation = battle->annotations[ply];
        int score = int_clamp(annotation.score, -MAX_PACKED_SCORE, MAX_PACKED_SCORE);
        add_word(block, score * (1 << FLAG_BITS) + annotation.searched * FLAG_SEARCHED +
                            annotation.explores * FLAG_EXPLORES);
        Choice choices[MAX_MOVE_CHOICES];
        int count = move_to_choices(&game->plies[ply].before, &game->plies[ply].move, choices);
        buffer_add(block, choices, (size_t)count * sizeof *choices);
    }
}

bool battle_block_finish(Buffer *block, Error *error) {
    if (!buffer_check(block, error))
        return false;
    size_t length = block->length - sizeof(BlockHeader);
    if (length > MAX_BLOCK_BYTES)
        return error_set(error, "the battles from one layout take over %d MB; play fewer",
                         MAX_BLOCK_BYTES >> 20);
    BlockHeader header = {.format = BATTLE_FILE_FORMAT,
                          .length = (uint32_t)length,
                          .checksum = checksum_words(block->data + sizeof header, length),
                          .inverse_length = ~(uint32_t)length};
    memcpy(header.magic, MAGIC, sizeof MAGIC);
    memcpy(block->data, &header, sizeof header);
    return true;
}

bool battle_file_recognise(const char *path) {
    char start[sizeof MAGIC];
    return file_peek(path, start, sizeof start) == (int)sizeof start &&
           !memcmp(start, MAGIC, sizeof MAGIC);
}

// The words of a block that are still to be read.
typedef struct {
    const uint16_t *next, *end;
} BlockWords;

typedef bool BlockVisitor(const char *heading, BlockWords words, void *context, Error *error);

static bool damaged(Error *error) {
    return error_set(error, "the battles are damaged");
}

static bool visit_block(const BlockHeader *header, const uint16_t *words, BlockVisitor *visit,
                        void *context, Error *error) {
    const char *heading = (const char *)words, *heading_end = memchr(heading, 0, header->length);
    if (!heading_end || header->checksum != checksum_words(words, header->length))
        return damaged(error);
    BlockWords rest = {words + (heading_end - heading) / 2 + 1, words + header->length / 2};
    return visit(heading, rest, context, error);
}

// Sets `*whole` unless the file ends within the block.
static bool read_block(FILE *file, BlockVisitor *visit, void *context, int64_t *offset, bool *whole,
                       Error *error) {
    BlockHeader header;
    size_t got = fread(&header, 1, sizeof header, file);
    *whole = false;
    if (memcmp(header.magic, MAGIC, got < sizeof MAGIC ? got : sizeof MAGIC) != 0)
        return error_set(error, "not a file of self-play battles");
    if (got < sizeof header)
        return true;
    if (header.format != BATTLE_FILE_FORMAT)
        return error_set(error, "battles of format %u, but this jiuqi reads up to format %d",
                         header.format, BATTLE_FILE_FORMAT);
    if (header.length != ~header.inverse_length || !header.length || header.length % 2 ||
        header.length > MAX_BLOCK_BYTES)
        return damaged(error);
    uint16_t *words = malloc(header.length);
    if (!words)
        return error_out_of_memory(error);
    *whole = fread(words, header.length, 1, file) == 1;
    bool ok = !*whole || visit_block(&header, words, visit, context, error);
    free(words);
    if (ok && *whole)
        *offset += (int64_t)(sizeof header + header.length);
    return ok;
}

// Sets `*whole_bytes` to where the last whole block ends.
static bool read_blocks(const char *path, BlockVisitor *visit, void *context, int64_t *whole_bytes,
                        Error *error) {
    FILE *file = file_open(path, error);
    if (!file)
        return false;
    *whole_bytes = 0;
    bool ok = true;
    for (bool whole = true; ok && whole;)
        ok = read_block(file, visit, context, whole_bytes, &whole, error) ||
             error_prefix(error, "%s: byte %lld: ", path, (long long)*whole_bytes);
    ok = ok && (!ferror(file) || file_error(error, path, "read"));
    fclose(file);
    return ok;
}

typedef struct {
    BattleVisitor *visit;
    void *context;
    ScoredGame battle;
} BattleReader;

static bool read_start(Position *start, const Rules *rules, BlockWords *words) {
    position_init(start, rules);
    position_set_turn(start, BLACK, PHASE_BATTLE);
    for (Colour colour = WHITE; colour <= BLACK; colour++) {
        Bitboard stones = BITBOARD_EMPTY;
        if (words->end - words->next < rules->size)
            return false;
        memcpy(&stones, words->next, (size_t)rules->size * sizeof *words->next);
        words->next += rules->size;
        if (bitboard_any(stones & ~position_empty(start)))
            return false;
        FOR_EACH_POINT (stone, stones)
            position_add_stone(start, colour, stone);
    }
    return true;
}

static bool read_ply(ScoredGame *battle, BlockWords *words, Error *error) {
    if (words->next == words->end)
        return damaged(error);
    int word = (int16_t)*words->next++;
    Annotation annotation = {word & FLAG_SEARCHED, word & FLAG_EXPLORES, word >> FLAG_BITS};
    Position position = battle->game.position;
    Move move = {0};
    do {
        if (words->next == words->end || !choice_is_legal(&position, *words->next))
            return damaged(error);
        move_take_choice(&move, &position, *words->next++);
    } while (position.turn.stage != STAGE_START);
    return scored_game_play(battle, &move, annotation, error);
}

static bool read_battles(const char *heading, BlockWords words, void *context, Error *error) {
    BattleReader *reader = context;
    Rules rules;
    if (!rules_parse_yaml(&rules, "rules", heading, error))
        return false;
    for (bool first = true; words.next < words.end; first = false) {
        Position start;
        if (!read_start(&start, &rules, &words) || words.next == words.end)
            return damaged(error);
        scored_game_restart(&reader->battle, &start);
        for (int plies = *words.next++; plies > 0; plies--)
            if (!read_ply(&reader->battle, &words, error))
                return false;
        if (!reader->visit(&reader->battle, first, reader->context, error))
            return false;
    }
    return true;
}

bool battle_file_read(const char *path, BattleVisitor *visit, void *context, Error *error) {
    BattleReader reader = {visit, .context = context};
    int64_t whole_bytes;
    bool ok = read_blocks(path, read_battles, &reader, &whole_bytes, error);
    scored_game_destroy(&reader.battle);
    return ok;
}

typedef struct {
    const char *run;
    int64_t blocks;
} BlockCount;

static bool count_block(const char *heading, BlockWords words, void *context, Error *error) {
    (void)words;
    BlockCount *count = context;
    size_t length = strlen(count->run);
    count->blocks++;
    return (!strncmp(heading, "# ", 2) && !strncmp(heading + 2, count->run, length) &&
            heading[2 + length] == '\n') ||
           error_set(error, "holds something other than '%s'; name a new file", count->run);
}

bool battle_file_resume(const char *path, const char *run, int64_t *blocks, Error *error) {
    BlockCount count = {run, 0};
    int64_t size = file_size(path), whole_bytes;
    bool ok = size <= 0 || (read_blocks(path, count_block, &count, &whole_bytes, error) &&
                            (whole_bytes == size || file_truncate(path, whole_bytes, error)));
    *blocks = count.blocks;
    return ok;
}

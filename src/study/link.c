#include "study/link.h"

#include "base/ascii.h"
#include "base/fingerprint.h"
#include "base/text.h"
#include "record/writer.h"
#include "study/study_results.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char PREFIX[] = "#jiuqi-";
static const char BASE64URL[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

enum { CHECKSUM_DIGITS = 8 };

typedef struct {
    char text[CHECKSUM_DIGITS + 1];
} LinkChecksum;

static LinkChecksum checksum_of(const char *digits, size_t count) {
    LinkChecksum sum;
    snprintf(sum.text, sizeof sum.text, "%08" PRIx32, (uint32_t)bytes_checksum(0, digits, count));
    return sum;
}

// ---- Writing

static void add_base64(Buffer *out, const Buffer *bytes) {
    unsigned bits = 0;
    int count = 0;
    for (size_t i = 0; i < bytes->length; i++) {
        bits = bits << 8 | (uint8_t)bytes->data[i];
        for (count += 8; count >= 6; count -= 6)
            buffer_add_char(out, BASE64URL[bits >> (count - 6) & 63]);
    }
    if (count)
        buffer_add_char(out, BASE64URL[bits << (6 - count) & 63]);
}

bool link_encode(const Buffer *content, Buffer *out, Error *error) {
    Buffer digits = {0};
    size_t start = out->length;
    add_base64(&digits, content);
    buffer_printf(out, "%s%d.%s.%s", PREFIX, LINK_VERSION, buffer_text(&digits),
                  checksum_of(buffer_text(&digits), digits.length).text);
    bool ok = buffer_check(&digits, error) && buffer_check(out, error);
    buffer_destroy(&digits);
    return ok && (out->length - start <= MAX_LINK_LENGTH ||
                  error_set(error,
                            "With its notes this is too long for a link, which may have %d "
                            "characters. Send it as a web page.",
                            MAX_LINK_LENGTH));
}

// The place is the ply, and then PLY:BRANCH for each variation that the line enters.
static bool write_game(const Study *study, Buffer *content, Error *error) {
    const StudyTree *tree = &study->tree;
    buffer_printf(content, "%d", tree->ply);
    for (int ply = 0; ply < tree->ply; ply++)
        if (tree->forks[ply].branch)
            buffer_printf(content, " %d:%d", ply + 1, tree->forks[ply].branch);
    buffer_add_char(content, '\n');

    // The engine's figures would more than double the length.
    RecordTag tags[MAX_RECORD_TAGS];
    Record shown = study->record; // shares its memory
    shown.tags = tags;
    shown.tag_count = 0;
    for (int i = 0; i < study->record.tag_count && shown.tag_count < MAX_RECORD_TAGS; i++) {
        const char *key = study->record.tags[i].key;
        if (strcmp(key, STUDY_RESULTS_TAG) != 0 && strcmp(key, SCORES_TAG) != 0)
            tags[shown.tag_count++] = study->record.tags[i];
    }
    return record_write(content, &shown, FORMAT_YAML, error);
}

static bool write_position(const StudyTree *tree, Buffer *content, Error *error) {
    int plies = tree->ply > 0;
    const char *note = study_tree_note(tree);
    Record record;
    record_init(&record, game_position_at(&tree->line, tree->ply - plies));
    bool ok;
    if (plies) {
        const Fork *fork = &tree->forks[tree->ply - 1];
        const RecordMove *last = fork_move(fork, fork->branch);
        RecordMove *copy = record_line_add(&record.main, &last->move, error);
        ok = copy && record_move_set_note(copy, note, error);
        if (ok)
            copy->mark = last->mark;
    } else {
        ok = record_set_tag(&record, "note", note, error);
    }
    buffer_printf(content, "%d\n", plies);
    ok = ok && record_write(content, &record, FORMAT_YAML, error);
    record_destroy(&record);
    return ok;
}

bool link_write(const Study *study, LinkScope scope, Buffer *out, Error *error) {
    Buffer content = {0};
    bool ok = (scope == LINK_GAME ? write_game(study, &content, error)
                                  : write_position(&study->tree, &content, error)) &&
              link_encode(&content, out, error);
    buffer_destroy(&content);
    return ok;
}

// ---- Reading

static bool refuse_cut(Error *error) {
    return error_set(error, "This link is cut short. Copy all of it, or ask for it again.");
}

static bool refuse_damaged(Error *error) {
    return error_set(error, "This link is damaged. Ask for it again.");
}

// Takes the text from the # on, without the breaks that mail and chat programs put in long lines.
static bool join_lines(const char *text, Buffer *link, Error *error) {
    text += strcspn(text, "#");
    while (*text && link->length <= MAX_LINK_LENGTH) {
        uint32_t character = text_next_character(&text);
        if (character > ' ' && !text_is_space(character) && !text_is_invisible(character))
            text_add_character(link, character);
    }
    return buffer_check(link, error);
}

static void decode_base64(Buffer *out, const char *digits, size_t length) {
    unsigned bits = 0;
    int count = 0;
    for (size_t i = 0; i < length; i++) {
        bits = bits << 6 | (unsigned)(strchr(BASE64URL, digits[i]) - BASE64URL);
        count += 6;
        if (count >= 8) {
            count -= 8;
            buffer_add_char(out, (char)(bits >> count));
        }
    }
}

// Moves past "#jiuqi-1.".
static bool read_version(const char **cursor, Error *error) {
    const char *link = *cursor;
    size_t length = strlen(link), prefix = sizeof PREFIX - 1;
    if (length > 0 && length <= prefix && strncmp(link, PREFIX, length) == 0)
        return refuse_cut(error);
    if (strncmp(link, PREFIX, prefix) != 0)
        return error_set(error, "This is not a link to a game, or its start is damaged.");
    char *end;
    long version = strtol(link + prefix, &end, 10);
    if (!*end)
        return refuse_cut(error);
    if (*end != '.' || version < 1)
        return refuse_damaged(error);
    *cursor = end + 1;
    return version <= LINK_VERSION ||
           error_set(error, "This link was made by a newer release of jiuqi. Upgrade to open it.");
}

static bool decode(const char *link, Buffer *content, Error *error) {
    const char *digits = link;
    if (!read_version(&digits, error))
        return false;
    size_t length = strspn(digits, BASE64URL);
    const char *end = digits + length;
    if (end + 1 + CHECKSUM_DIGITS - link > MAX_LINK_LENGTH)
        return error_set(error, "A link may have at most %d characters.", MAX_LINK_LENGTH);
    // A program that shortens a link may end it in dots.
    if (strspn(end, ".…") == strlen(end) || (*end == '.' && strlen(end + 1) < CHECKSUM_DIGITS))
        return refuse_cut(error);
    if (*end != '.' || strncmp(end + 1, checksum_of(digits, length).text, CHECKSUM_DIGITS) != 0)
        return refuse_damaged(error);
    decode_base64(content, digits, length);
    return buffer_check(content, error);
}

// -1 unless there is a number up to `highest`.
static int scan_number(const char **cursor, int highest) {
    if (!ascii_isdigit(**cursor))
        return -1;
    char *end;
    long number = strtol(*cursor, &end, 10);
    *cursor = end;
    return number <= highest ? (int)number : -1;
}

static bool go_to_place(StudyTree *tree, const char *place, Error *error) {
    int shown = scan_number(&place, MAX_GAME_PLIES);
    for (int previous = 0; *place == ' ';) {
        place++;
        int ply = scan_number(&place, tree->line.ply_count);
        if (ply <= previous || *place++ != ':')
            return refuse_damaged(error);
        int branch = scan_number(&place, fork_branch_count(&tree->forks[ply - 1]) - 1);
        if (branch < 0)
            return refuse_damaged(error);
        if (!study_tree_take_branch(tree, ply, branch, error))
            return false;
        previous = ply;
    }
    if (*place != '\n' || shown < 0 || shown > tree->line.ply_count)
        return refuse_damaged(error);
    tree->ply = shown;
    return true;
}

static Study *open_content(const Buffer *content, Error *error) {
    const char *place = buffer_text(content), *line_end = strchr(place, '\n');
    if (!line_end) {
        refuse_damaged(error);
        return NULL;
    }
    size_t skipped = (size_t)(line_end + 1 - place);
    Buffer record = {.data = content->data + skipped, .length = content->length - skipped};
    StudyGames games;
    if (!study_games_read(&games, tr("link"), &record, (RecordOptions){.encoding = "UTF-8"}, error))
        return NULL;
    Study *study = study_create(&games, 0, "", error);
    if (study && !go_to_place(&study->tree, place, error)) {
        study_destroy(study);
        return NULL;
    }
    return study;
}

Study *link_read(const char *text, Error *error) {
    Buffer link = {0}, content = {0};
    Study *study = join_lines(text, &link, error) && decode(buffer_text(&link), &content, error)
                       ? open_content(&content, error)
                       : NULL;
    buffer_destroy(&content);
    buffer_destroy(&link);
    return study;
}

// Writes the `yaml` format.
#include "record/formats/formats.h"

#include "base/text.h"
#include "record/writer.h"
#include "rules/fen.h"
#include "rules/rules_file.h"

#include <stdio.h>

enum { MOVES_A_ROW = 8 };

static bool is_annotated(const RecordMove *move) {
    return move->note || move->variation_count > 0;
}

// How many moves from `first` on go into one string.
static int row_length(const RecordLine *line, int first) {
    int count = 0;
    while (count < MOVES_A_ROW && first + count < line->count &&
           !is_annotated(&line->moves[first + count]))
        count++;
    return count;
}

static void write_row(YamlWriter *writer, const RecordMove *moves, int count) {
    char row[MOVES_A_ROW * (MOVE_TEXT_SIZE + sizeof " !!")];
    size_t length = 0;
    for (int i = 0; i < count; i++)
        length += (size_t)snprintf(row + length, sizeof row - length, "%s%s%s", i ? " " : "",
                                   move_text(&moves[i].move).text, mark_text(moves[i].mark));
    yaml_write_text(writer, row);
}

static void write_line(YamlWriter *writer, const RecordLine *line, YamlLayout layout);

static void write_annotated_move(YamlWriter *writer, const RecordMove *move) {
    yaml_write_mapping(writer, LAYOUT_BLOCK);
    yaml_write_text(writer, "move");
    write_row(writer, move, 1);
    yaml_write_key_text(writer, "note", move->note);
    if (move->variation_count > 0) {
        yaml_write_text(writer, "variations");
        yaml_write_list(writer, LAYOUT_BLOCK);
        for (int i = 0; i < move->variation_count; i++) {
            const RecordLine *variation = &move->variations[i];
            bool short_and_plain = row_length(variation, 0) == variation->count;
            write_line(writer, variation, short_and_plain ? LAYOUT_ONE_LINE : LAYOUT_BLOCK);
        }
        yaml_write_end(writer);
    }
    yaml_write_end(writer);
}

static void write_line(YamlWriter *writer, const RecordLine *line, YamlLayout layout) {
    yaml_write_list(writer, layout);
    for (int ply = 0; ply < line->count;) {
        int count = row_length(line, ply);
        if (count > 0)
            write_row(writer, &line->moves[ply], count);
        else
            write_annotated_move(writer, &line->moves[ply]);
        ply += count > 0 ? count : 1;
    }
    yaml_write_end(writer);
}

void record_write_yaml(const Record *record, YamlWriter *writer) {
    yaml_write_mapping(writer, LAYOUT_BLOCK);
    yaml_write_key_int(writer, "format", RECORD_YAML_VERSION);
    for (const char *const *key = YAML_GAME_TAGS; *key; key++)
        yaml_write_key_text(writer, *key, record_tag(record, *key));
    for (const RecordTag *tag = record->tags; tag && tag != record->tags + record->tag_count; tag++)
        if (text_find_name(YAML_GAME_TAGS, tag->key) < 0 &&
            text_find_name(YAML_GAME_KEYS, tag->key) < 0)
            yaml_write_key_text(writer, tag->key, tag->value);
    yaml_write_text(writer, "rules");
    rules_write_yaml(&record->start.rules, writer);
    if (record_is_set_up(record))
        yaml_write_key_text(writer, "fen", fen_text(&record->start).text);
    yaml_write_key_text(writer, "result", result_name(record->result));
    yaml_write_text(writer, "moves");
    write_line(writer, &record->main, LAYOUT_BLOCK);
    yaml_write_end(writer);
}

// Writes the `aba` format.
#include "record/formats/formats.h"

#include "record/formats/aba_move.h"

static void write_entry(Buffer *out, const Move *move, Colour mover, int index) {
    buffer_printf(out, "%c%d%s", colour_letter(mover), index,
                  move->kind == MOVE_PLACE ? ": " : "：");
    aba_write_move(out, move);
    buffer_add_char(out, '\n');
}

void aba_write(Buffer *out, const Record *record) {
    static const char *const RESULTS[] = {[RESULT_NONE] = "",
                                          [RESULT_WHITE_WINS] = "白胜\n",
                                          [RESULT_BLACK_WINS] = "黑胜\n",
                                          [RESULT_DRAW] = "和棋\n"};
    const RecordMove *moves = record->main.moves;
    int index = 1;
    for (int ply = 0; ply < record->main.count; ply++) {
        write_entry(out, &moves[ply].move, mover_at(record, ply), index++);
        if (ply + 1 == layout_plies(record)) {
            write_entry(out, &moves[1].move, BLACK, 1);
            write_entry(out, &moves[0].move, WHITE, 2);
            index = 3;
        }
    }
    buffer_printf(out, "%s\n", RESULTS[record->result]);
}

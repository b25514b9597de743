// Moves as an operator types them. The input's lines are a FEN, then moves and lists of removals.
#include "fuzz.h"

#include "app/wording.h"
#include "rules/fen.h"

#include <stdlib.h>

static void type_lines(Position position, Notation notation, char *lines) {
    MoveEntry entry = {.status = ENTRY_UNREADABLE};
    Buffer sentence = {0};
    while (*lines) {
        const char *line = fuzz_next_line(&lines);
        Move owing = entry.move;
        entry = entry.status == ENTRY_OWES
                    ? move_entry_add_removals(&position, notation, &owing, line)
                    : move_entry_read(&position, notation, line);
        if (entry.status == ENTRY_COMPLETE) {
            notation_add_move(&sentence, notation, &position, &entry.move);
            REQUIRE(position_play(&position, &entry.move, NULL));
        } else {
            language_set(LANGUAGE_ENGLISH);
            wording_add_entry(&sentence, notation, &position, &entry);
            language_set(LANGUAGE_CHINESE);
            wording_add_entry(&sentence, notation, &position, &entry);
        }
    }
    buffer_destroy(&sentence);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const Notation notations[] = {{NOTATION_STANDARD, SYMMETRY_IDENTITY},
                                  {NOTATION_AMDO, SYMMETRY_IDENTITY},
                                  {NOTATION_ABA, SYMMETRY_TURN_LEFT}};
    for (size_t i = 0; i < sizeof notations / sizeof *notations; i++) {
        char *text = fuzz_text(data, size), *rest = text;
        Rules rules = rules_default();
        Position position;
        position_init(&position, &rules);
        fen_parse(&position, &rules, fuzz_next_line(&rest), NULL);
        type_lines(position, notations[i], rest);
        free(text);
    }
    return 0;
}

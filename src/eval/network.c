#include "eval/network.h"

#include "os/memory.h"

#include <stdlib.h>
#include <string.h>

static void set_row(Row *row, const int16_t *white_view, const int16_t *black_view) {
    memcpy(&row->view[WHITE], white_view, sizeof(Lanes));
    memcpy(&row->view[BLACK], black_view, sizeof(Lanes));
}

static void lay_out_phase(Network *network, const Weights *weights, Phase phase,
                          const uint16_t *swapped) {
    int first = windows_first_row(phase);
    Row *rows = network->rows + first;
    for (int row = 0; row < windows_row_count(phase); row++)
        set_row(&rows[row], weights->rows[first + row], weights->rows[first + swapped[row]]);
    for (Colour colour = WHITE; colour <= BLACK; colour++)
        for (int row = 0; row < COUNT_ROWS; row++)
            set_row(&network->counts[phase][colour][row],
                    weights->counts[phase][colour != WHITE][row],
                    weights->counts[phase][colour != BLACK][row]);

    for (int i = 0; i < BOARD_SIZES; i++) {
        Geometry *geometry = &network->geometries[phase][i];
        WindowList list;
        windows_list(&list, phase, MIN_BOARD_SIZE + 2 * i);
        windows_link(&geometry->windows, &list);
        set_row(&geometry->empty_sum, weights->bias[phase], weights->bias[phase]);
        for (const Window *window = list.items; window < list.items + list.count; window++)
            for (Colour colour = WHITE; window->width && colour <= BLACK; colour++)
                geometry->empty_sum.view[colour] += rows[window->first_row].view[colour];
        geometry->bare_sum = geometry->empty_sum;
        for (int slot = 0; slot < windows_slot_count(phase); slot++)
            for (Colour colour = WHITE; colour <= BLACK; colour++)
                geometry->bare_sum.view[colour] -=
                    rows[geometry->windows.empty_rows[slot]].view[colour];
    }
}

static void lay_out(Network *network, const Weights *weights) {
    uint16_t swapped[LAYOUT_ROWS];
    windows_swap_colours(swapped);
    lay_out_phase(network, weights, PHASE_LAYOUT, swapped);
    lay_out_phase(network, weights, PHASE_BATTLE, swapped);
    memcpy(network->heads, weights->heads, sizeof network->heads);
    for (Colour colour = WHITE; colour <= BLACK; colour++)
        memcpy(network->policy[colour], weights->policy, sizeof weights->policy);
    for (int table = 0; table < POLICY_FIRST_TRAIT; table += AROUND_ROWS)
        for (int row = 0; row < AROUND_ROWS; row++)
            network->policy[BLACK][table + row] = weights->policy[table + swapped[row]];
}

Network *network_load(const char *path, Error *error) {
    Weights *weights = malloc(sizeof *weights);
    Network *network = memory_map(sizeof *network);
    bool loaded =
        weights && network ? weights_load(weights, path, error) : error_out_of_memory(error);
    if (loaded)
        lay_out(network, weights);
    else
        network_destroy(network);
    free(weights);
    return loaded ? network : NULL;
}

void network_destroy(Network *network) {
    memory_unmap(network, sizeof *network);
}

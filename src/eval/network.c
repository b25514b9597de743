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
        CentreKind kind = centre_kind(MIN_BOARD_SIZE + 2 * i);
        if (phase == PHASE_LAYOUT && kind != NO_CENTRE &&
            centre_is_trained(&weights->centres[kind]))
            geometry->centre = &network->centres[kind];
        set_row(&geometry->bare_sum, weights->bias[phase], weights->bias[phase]);
        for (int slot = 0; slot < windows_slot_count(phase); slot++)
            for (Colour colour = WHITE; colour <= BLACK; colour++)
                if (slot >= list.count || !list.items[slot].width)
                    geometry->bare_sum.view[colour] -=
                        rows[geometry->windows.empty_rows[slot]].view[colour];
    }
}

static void lay_out(Network *network, const Weights *weights) {
    uint16_t swapped[LAYOUT_ROWS];
    windows_swap_colours(swapped);
    lay_out_phase(network, weights, PHASE_LAYOUT, swapped);
    lay_out_phase(network, weights, PHASE_BATTLE, swapped);
    memcpy(network->centres, weights->centres, sizeof network->centres);
    memcpy(network->heads, weights->heads, sizeof network->heads);
    for (Colour colour = WHITE; colour <= BLACK; colour++)
        memcpy(network->policy[colour], weights->policy, sizeof weights->policy);
    for (int table = 0; table < POLICY_FIRST_TRAIT; table += AROUND_ROWS)
        for (int row = 0; row < AROUND_ROWS; row++)
            network->policy[BLACK][table + row] = weights->policy[table + swapped[row]];
}

Network *network_create(const Weights *weights, Error *error) {
    Network *network = memory_map(sizeof *network);
    if (network)
        lay_out(network, weights);
    else
        error_out_of_memory(error);
    return network;
}

Network *network_load(const char *path, Error *error) {
    Weights *weights = malloc(sizeof *weights);
    bool loaded = weights ? weights_load(weights, path, error) : error_out_of_memory(error);
    Network *network = loaded ? network_create(weights, error) : NULL;
    free(weights);
    return network;
}

void network_destroy(Network *network) {
    memory_unmap(network, sizeof *network);
}

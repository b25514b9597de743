#include "eval/network.h"

#include "os/memory.h"

#include <stdlib.h>
#include <string.h>

static Row row_of(const int16_t *white_view, const int16_t *black_view) {
    Row row;
    memcpy(row.lanes, white_view, sizeof row / 2);
    memcpy(row.lanes + LANES, black_view, sizeof row / 2);
    return row;
}

static void lay_out_rows(RowTable *table, const int16_t (*rows)[LANES], int count,
                         const uint16_t *swapped) {
    // A hash table that forgets on a collision. That only keeps a row twice.
    uint16_t seen[1 << 16] = {0}, distinct = 0;
    for (int i = 0; i < count; i++) {
        Row row = row_of(rows[i], rows[swapped[i]]);
        uint32_t hash = 0;
        for (int lane = 0; lane < INPUTS; lane++)
            hash += (uint32_t)row.lanes[lane] * (2654435761U >> lane | 1);
        uint16_t *place = &seen[(uint16_t)(hash ^ hash >> 16)];
        if (!distinct || memcmp(row.lanes, table->distinct[*place].lanes, sizeof row) != 0) {
            *place = distinct++;
            table->distinct[*place] = row;
        }
        table->places[i] = *place;
    }
}

// The weights take the mover's sums first. Swapping them here saves swapping the sums each time.
static Head head_for_black(const Head *head) {
    Head swapped = *head;
    for (int input = 0; input < INPUTS; input++) {
        int other = (input + LANES) % INPUTS;
        swapped.direct[input] = head->direct[other];
        memcpy(swapped.hidden[input / 2], head->hidden[other / 2], sizeof head->hidden[0]);
    }
    return swapped;
}

static void lay_out_layers(Layers *layers, const Weights *weights, const uint16_t *swapped) {
    for (Phase phase = PHASE_LAYOUT; phase <= PHASE_BATTLE; phase++) {
        lay_out_rows(&layers->rows[phase], weights->rows + windows_first_row(phase),
                     windows_row_count(phase), swapped);
        layers->bias[phase] = row_of(weights->bias[phase], weights->bias[phase]);
        for (Colour colour = WHITE; colour <= BLACK; colour++)
            for (int row = 0; row < COUNT_ROWS; row++)
                layers->counts[phase][colour][row] =
                    row_of(weights->counts[phase][colour != WHITE][row],
                           weights->counts[phase][colour != BLACK][row]);
    }
    for (HeadKind kind = 0; kind < HEAD_COUNT; kind++) {
        layers->heads[WHITE][kind].head = weights->heads[kind];
        layers->heads[BLACK][kind].head = head_for_black(&weights->heads[kind]);
    }
    for (Colour colour = WHITE; colour <= BLACK; colour++)
        memcpy(layers->policy[colour], weights->policy, sizeof weights->policy);
    for (int table = 0; table < POLICY_FIRST_TRAIT; table += AROUND_ROWS)
        for (int row = 0; row < AROUND_ROWS; row++)
            layers->policy[BLACK][table + row] = weights->policy[table + swapped[row]];
}

static void lay_out_geometry(Geometry *geometry, const Layers *layers, Phase phase, int size) {
    WindowList list;
    windows_list(&list, phase, size);
    windows_link(&geometry->windows, &list);
    geometry->layers = layers;
    geometry->empty_sum = layers->bias[phase];
    for (const Window *window = list.items; window < list.items + list.count; window++)
        if (window->width)
            row_add(&geometry->empty_sum, row_at(&layers->rows[phase], (size_t)window->first_row));
}

static void lay_out(Network *network, const WeightsSet *set) {
    uint16_t swapped[LAYOUT_ROWS];
    windows_swap_colours(swapped);
    for (BoardClass boards = 0; boards < BOARD_CLASS_COUNT; boards++)
        lay_out_layers(&network->layers[boards], &set->boards[boards], swapped);
    for (Phase phase = PHASE_LAYOUT; phase <= PHASE_BATTLE; phase++)
        for (int i = 0, size = MIN_BOARD_SIZE; i < BOARD_SIZES; i++, size += 2)
            lay_out_geometry(&network->geometries[phase][i], &network->layers[board_class(size)],
                             phase, size);
}

Network *network_load(const char *path, Error *error) {
    WeightsSet *set = malloc(sizeof *set);
    Network *network = memory_map(sizeof *network);
    bool loaded = set && network ? weights_load(set, path, error) : error_out_of_memory(error);
    if (loaded)
        lay_out(network, set);
    else
        network_destroy(network);
    free(set);
    return loaded ? network : NULL;
}

void network_destroy(Network *network) {
    memory_unmap(network, sizeof *network);
}

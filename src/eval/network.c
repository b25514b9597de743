#include "eval/network.h"

#include "os/memory.h"
#include "os/thread.h"

#include <stdlib.h>
#include <string.h>

// What laying out needs for a while, which is too much for a small stack.
typedef struct {
    WeightsSet set;
    WindowList windows;
    uint16_t swapped[LAYOUT_ROWS];
    uint16_t seen[1 << 16];
} Scratch;

static Row row_of(const int16_t *white_view, const int16_t *black_view) {
    Row row;
    memcpy(row.lanes, white_view, sizeof row / 2);
    memcpy(row.lanes + LANES, black_view, sizeof row / 2);
    return row;
}

// Stores the rows with both views side by side, and equal rows once.
static void lay_out_rows(Embedding *embedding, const int16_t (*rows)[LANES], int count,
                         Scratch *scratch) {
    // A hash table that forgets on a collision. That only keeps a row twice.
    uint16_t *seen = memset(scratch->seen, 0, sizeof scratch->seen), distinct = 0;
    for (int i = 0; i < count; i++) {
        Row row = row_of(rows[i], rows[scratch->swapped[i]]);
        uint32_t hash = 0;
        for (int lane = 0; lane < SUMS; lane++)
            hash += (uint32_t)row.lanes[lane] * (2654435761U >> lane | 1);
        uint16_t *place = &seen[(uint16_t)(hash ^ hash >> 16)];
        if (!distinct || memcmp(row.lanes, embedding->distinct[*place].lanes, sizeof row) != 0) {
            *place = distinct++;
            embedding->distinct[*place] = row;
        }
        embedding->places[i] = *place;
    }
}

// The input that holds the other side's view of the same thing.
static int opposite_input(int input) {
    return input < SUMS ? input ^ LANES : SUMS + ((input - SUMS) ^ CHANNELS / 2);
}

// The weights take the mover's view first. Swapping them here saves swapping the inputs each time.
static void turn_head_for_black(Head *turned, const Head *head) {
    *turned = *head;
    for (int input = 0; input < INPUTS; input++) {
        int other = opposite_input(input);
        turned->direct[input] = head->direct[other];
        memcpy(turned->hidden[input / 2], head->hidden[other / 2], sizeof head->hidden[0]);
    }
}

static bool lay_out_convolution(Layers *layers, const Weights *weights, const uint16_t *swapped,
                                Error *error) {
    for (int feature = 0; feature < FEATURES; feature++)
        layers->pool_bias.lanes[wide_lane(feature)] = weights->pool_bias[feature % CHANNELS];
    for (Role role = 0; role < ROLE_COUNT; role++)
        for (int lane = 0; lane < FEATURES; lane++) {
            layers->readouts[WHITE][role].lanes[lane] = weights->readouts[role][lane];
            layers->readouts[BLACK][role].lanes[lane] = weights->readouts[role][lane ^ CHANNELS];
        }
    if (!convolution_init(&layers->convolution, error))
        return false;
    convolution_set_kernel(&layers->convolution, &weights->kernel, swapped);
    return true;
}

// Arranges one class of board's weights for both sides to move, so that a search swaps no colours.
static void lay_out_layers(Layers *layers, const Weights *weights, Scratch *scratch) {
    for (Phase phase = PHASE_LAYOUT; phase <= PHASE_BATTLE; phase++) {
        lay_out_rows(&layers->rows[phase], weights->rows + windows_first_row(phase),
                     windows_row_count(phase), scratch);
        layers->bias[phase] = row_of(weights->bias[phase], weights->bias[phase]);
        for (Colour colour = WHITE; colour <= BLACK; colour++)
            for (int row = 0; row < COUNT_ROWS; row++)
                layers->counts[phase][colour][row] =
                    row_of(weights->counts[phase][colour != WHITE][row],
                           weights->counts[phase][colour != BLACK][row]);
    }
    for (HeadKind kind = 0; kind < HEAD_COUNT; kind++) {
        layers->heads[WHITE][kind].head = weights->heads[kind];
        turn_head_for_black(&layers->heads[BLACK][kind].head, &weights->heads[kind]);
    }
    for (Colour colour = WHITE; colour <= BLACK; colour++)
        memcpy(layers->policy[colour], weights->policy, sizeof weights->policy);
    for (int first = 0; first < POLICY_FIRST_TRAIT; first += AROUND_ROWS)
        for (int row = 0; row < AROUND_ROWS; row++)
            layers->policy[BLACK][first + row] = weights->policy[first + scratch->swapped[row]];
}

// Links each point to its windows, and sums the rows of the empty board.
static void lay_out_geometry(Geometry *geometry, const Layers *layers, Phase phase,
                             const WindowList *list) {
    windows_link(&geometry->windows, list);
    geometry->layers = layers;
    geometry->empty_sum = layers->bias[phase];
    for (const Window *window = list->items; window < list->items + list->count; window++)
        if (window->width)
            row_add(&geometry->empty_sum, row_at(&layers->rows[phase], (size_t)window->first_row));
}

// Precomputes which windows and points a removal, a step or a hop touches.
static void lay_out_footprints(Geometry *geometry) {
    Point origin = point_at(HALF_BOARD - 1, HALF_BOARD - 1);
    Bitboard along = BITBOARD_EMPTY, up = BITBOARD_EMPTY;
    for (int span = 0; span < COUNT_OF(geometry->footprints); span++) {
        along |= bitboard_of(origin + point_at(span, 0));
        up |= bitboard_of(origin + point_at(0, span));
        footprint_find(&geometry->footprints[0][span], &along, MAX_BOARD_SIZE, origin);
        footprint_find(&geometry->footprints[span][0], &up, MAX_BOARD_SIZE, origin);
    }
}

static bool lay_out(Network *network, Scratch *scratch, Error *error) {
    windows_swap_colours(scratch->swapped);
    bool convolves[BOARD_CLASS_COUNT];
    for (BoardClass boards = 0; boards < BOARD_CLASS_COUNT; boards++) {
        Layers *layers = &network->layers[boards];
        const Weights *weights = &scratch->set.boards[boards];
        lay_out_layers(layers, weights, scratch);
        convolves[boards] = weights_convolve(weights);
        if (convolves[boards] && !lay_out_convolution(layers, weights, scratch->swapped, error))
            return false;
    }
    for (Phase phase = PHASE_LAYOUT; phase <= PHASE_BATTLE; phase++)
        for (int i = 0, size = MIN_BOARD_SIZE; i < BOARD_SIZES; i++, size += 2) {
            Geometry *geometry = &network->geometries[phase][i];
            const Layers *layers = &network->layers[board_class(size)];
            windows_list(&scratch->windows, phase, size);
            lay_out_geometry(geometry, layers, phase, &scratch->windows);
            if (phase == PHASE_LAYOUT)
                continue;
            lay_out_footprints(geometry);
            if (convolves[board_class(size)])
                geometry->convolution = &layers->convolution;
            geometry->locations = layers->convolution.location_of[i];
        }
    return true;
}

static Network *create(const WeightsFile *file, Error *error) {
    Scratch *scratch = memory_map(sizeof *scratch);
    Network *network = memory_map(sizeof *network);
    bool created = scratch && network ? weights_file_parse(file, &scratch->set, error) &&
                                            lay_out(network, scratch, error)
                                      : error_out_of_memory(error);
    if (!created)
        memory_unmap(network, sizeof *network);
    memory_unmap(scratch, sizeof *scratch);
    return created ? network : NULL;
}

// The networks in use, which are shared and reference-counted.
static Monitor loaded_monitor = MONITOR_INITIALISER;
static Network *loaded;

const Network *network_load(const char *path, Error *error) {
    WeightsFile file;
    if (!weights_file_open(&file, path, error))
        return NULL;
    Fingerprint fingerprint =
        path ? fingerprint_of_bytes(file.bytes, file.count) : (Fingerprint){{0}};
    monitor_lock(&loaded_monitor);
    Network *network = loaded;
    while (network && !fingerprint_equal(&network->fingerprint, &fingerprint))
        network = network->next;
    if (!network && (network = create(&file, error)) != NULL) {
        network->fingerprint = fingerprint;
        network->next = loaded;
        loaded = network;
    }
    if (network)
        network->users++;
    monitor_unlock(&loaded_monitor);
    weights_file_close(&file);
    return network;
}

void network_release(const Network *released) {
    monitor_lock(&loaded_monitor);
    Network **link = &loaded;
    while (*link && *link != released)
        link = &(*link)->next;
    Network *network = *link;
    if (network && --network->users == 0) {
        *link = network->next;
        memory_unmap(network, sizeof *network);
    }
    monitor_unlock(&loaded_monitor);
}

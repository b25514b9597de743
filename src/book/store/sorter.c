#include "book/store/sorter.h"

#include "base/file.h"

#include <stdlib.h>
#include <string.h>

enum { LENGTH_BYTES = 4, PREFIX_BYTES = 8, READ_BYTES = 32768 };
static const char SCRATCH_NAME[] = N_("scratch file for sorting");

// An item waiting to be sorted.
typedef struct {
    uint64_t prefix; // settles most comparisons without a look at the item
    const uint8_t *item;
    uint32_t size, key_size;
} SortSlot;

// Sorted items, each after its length: those in `window`, then those still in the scratch file.
typedef struct {
    Buffer window;
    size_t used;
    int64_t start, next, end;
    SortSlot head;
} SortedRun;

struct Sorter {
    size_t key_size, run_bytes;
    int64_t count;
    Buffer unsorted;
    SortSlot *slots;
    int slot_count, slot_capacity;
    SortedRun *runs;
    int run_count, run_capacity;
    FILE *scratch;
};

Sorter *sorter_create(size_t key_size, size_t run_bytes, Error *error) {
    Sorter *sorter = malloc(sizeof *sorter);
    if (sorter)
        *sorter = (Sorter){.key_size = key_size, .run_bytes = run_bytes};
    else
        error_out_of_memory(error);
    return sorter;
}

void sorter_destroy(Sorter *sorter) {
    if (!sorter)
        return;
    for (int i = 0; i < sorter->run_count; i++)
        buffer_destroy(&sorter->runs[i].window);
    if (sorter->scratch)
        (void)fclose(sorter->scratch);
    buffer_destroy(&sorter->unsorted);
    free(sorter->slots);
    free(sorter->runs);
    free(sorter);
}

int64_t sorter_count(const Sorter *sorter) {
    return sorter->count;
}

// The item whose length is stored at this address.
static SortSlot slot_at(const Sorter *sorter, const char *length) {
    const uint8_t *item = (const uint8_t *)length + LENGTH_BYTES;
    return (SortSlot){bytes_load_fixed(item, PREFIX_BYTES), item,
                      (uint32_t)bytes_load_fixed(item - LENGTH_BYTES, LENGTH_BYTES),
                      (uint32_t)sorter->key_size};
}

static int compare_keys(const SortSlot *a, const SortSlot *b) {
    if (a->prefix != b->prefix)
        return a->prefix < b->prefix ? -1 : 1;
    return memcmp(a->item, b->item, a->key_size);
}

static int compare_slots(const void *left, const void *right) {
    const SortSlot *a = left, *b = right;
    int order = compare_keys(a, b);
    return order ? order : (a->item > b->item) - (a->item < b->item);
}

// Sorts the waiting items into the window of a new run.
static bool make_run(Sorter *sorter, Error *error) {
    if (!ARRAY_RESERVE(sorter->runs, sorter->run_capacity, sorter->run_count + 1, error) ||
        !ARRAY_RESERVE(sorter->slots, sorter->slot_capacity, sorter->slot_count + 1, error))
        return false;
    const char *next = sorter->unsorted.data;
    for (int i = 0; i < sorter->slot_count; i++) {
        sorter->slots[i] = slot_at(sorter, next);
        next += LENGTH_BYTES + sorter->slots[i].size;
    }
    qsort(sorter->slots, (size_t)sorter->slot_count, sizeof(SortSlot), compare_slots);
    SortedRun *run = &sorter->runs[sorter->run_count];
    *run = (SortedRun){0};
    for (int i = 0; i < sorter->slot_count; i++)
        buffer_add(&run->window, sorter->slots[i].item - LENGTH_BYTES,
                   LENGTH_BYTES + sorter->slots[i].size);
    if (!buffer_check(&run->window, error)) {
        buffer_destroy(&run->window);
        return false;
    }
    buffer_clear(&sorter->unsorted);
    sorter->slot_count = 0;
    sorter->run_count++;
    return true;
}

// Sorts the waiting items into a run in the scratch file.
static bool spill(Sorter *sorter, Error *error) {
    if (!sorter->scratch)
        sorter->scratch = file_open_scratch(error);
    if (sorter->scratch && fseeko(sorter->scratch, 0, SEEK_END) != 0)
        return file_error(error, tr(SCRATCH_NAME), "write");
    if (!sorter->scratch || !make_run(sorter, error))
        return false;
    SortedRun *run = &sorter->runs[sorter->run_count - 1];
    run->start = run->next = ftello(sorter->scratch);
    run->end = run->next + (int64_t)run->window.length;
    bool ok = (fwrite(run->window.data, run->window.length, 1, sorter->scratch) == 1 &&
               fflush(sorter->scratch) == 0) ||
              file_error(error, tr(SCRATCH_NAME), "write");
    buffer_destroy(&run->window);
    return ok;
}

bool sorter_add(Sorter *sorter, const Buffer *item, Error *error) {
    if (!buffer_check(item, error) ||
        (sorter->unsorted.length >= sorter->run_bytes && !spill(sorter, error)))
        return false;
    uint8_t length[LENGTH_BYTES];
    bytes_store_fixed(length, LENGTH_BYTES, item->length);
    buffer_add(&sorter->unsorted, length, sizeof length);
    buffer_add(&sorter->unsorted, item->data, item->length);
    sorter->slot_count++;
    sorter->count++;
    return buffer_check(&sorter->unsorted, error);
}

static bool window_holds_item(const SortedRun *run) {
    size_t left = run->window.length - run->used;
    return left >= LENGTH_BYTES &&
           left - LENGTH_BYTES >=
               bytes_load_fixed((const uint8_t *)run->window.data + run->used, LENGTH_BYTES);
}

// Makes the run's next item its head, whose `item` is NULL at the end of the run.
static bool advance(Sorter *sorter, SortedRun *run, Error *error) {
    run->head.item = NULL;
    while (!window_holds_item(run)) {
        if (run->next == run->end)
            return true;
        char block[READ_BYTES];
        size_t count =
            run->end - run->next < READ_BYTES ? (size_t)(run->end - run->next) : READ_BYTES;
        if (fseeko(sorter->scratch, run->next, SEEK_SET) != 0 ||
            fread(block, count, 1, sorter->scratch) != 1)
            return file_error(error, tr(SCRATCH_NAME), "read");
        run->next += (int64_t)count;
        buffer_drop_front(&run->window, run->used);
        run->used = 0;
        buffer_add(&run->window, block, count);
        if (!buffer_check(&run->window, error))
            return false;
    }
    run->head = slot_at(sorter, run->window.data + run->used);
    run->used += LENGTH_BYTES + run->head.size;
    return true;
}

// The run whose head comes first. Runs that have ended come last, and ties go to the earlier run.
static int earlier(const Sorter *sorter, int a, int b) {
    const SortSlot *left = &sorter->runs[a].head, *right = &sorter->runs[b].head;
    if (!left->item || !right->item)
        return left->item ? a : b;
    int order = compare_keys(left, right);
    return order < 0 || (order == 0 && a < b) ? a : b;
}

// A k-way merge by a tournament tree: winners[count + i] is run i, and winners[1] has the least
// head.
static bool merge(Sorter *sorter, int *winners, ItemVisitor *visit, void *context, Error *error) {
    size_t count = (size_t)sorter->run_count;
    for (size_t i = 0; i < count; i++) {
        winners[count + i] = (int)i;
        if (!advance(sorter, &sorter->runs[i], error))
            return false;
    }
    for (size_t match = count - 1; match > 0; match--)
        winners[match] = earlier(sorter, winners[2 * match], winners[2 * match + 1]);
    for (SortedRun *run = &sorter->runs[winners[1]]; run->head.item;
         run = &sorter->runs[winners[1]]) {
        if (!visit((Bytes){run->head.item, run->head.size, false}, context, error) ||
            !advance(sorter, run, error))
            return false;
        for (size_t match = (count + (size_t)winners[1]) / 2; match > 0; match /= 2)
            winners[match] = earlier(sorter, winners[2 * match], winners[2 * match + 1]);
    }
    return true;
}

// Makes ready for more items or another visit. The last run, which is in memory, becomes the
// waiting items again.
static void rewind_runs(Sorter *sorter, int waiting) {
    sorter->unsorted = sorter->runs[--sorter->run_count].window;
    sorter->slot_count = waiting;
    for (SortedRun *run = sorter->runs; run < sorter->runs + sorter->run_count; run++) {
        buffer_destroy(&run->window);
        run->used = 0;
        run->next = run->start;
    }
}

bool sorter_visit(Sorter *sorter, ItemVisitor *visit, void *context, Error *error) {
    int waiting = sorter->slot_count;
    if (!make_run(sorter, error))
        return false;
    buffer_destroy(&sorter->unsorted);
    int *winners = calloc(2 * (size_t)sorter->run_count, sizeof *winners);
    bool ok = winners ? merge(sorter, winners, visit, context, error) : error_out_of_memory(error);
    free(winners);
    rewind_runs(sorter, waiting);
    return ok;
}

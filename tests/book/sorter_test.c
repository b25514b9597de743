// The external sort, with runs small enough to need the scratch file.
#include "base/random.h"
#include "book/store/sorter.h"
#include "support/check.h"

enum { KEY = 9, SERIAL = 4, ITEMS = 5000, LONG_ITEM = 70000 };

typedef struct {
    uint8_t last[KEY + SERIAL];
    int count;
} SeenItems;

static size_t size_of(uint64_t serial) {
    return KEY + SERIAL + (serial % 1000 == 0 ? LONG_ITEM : serial % 7);
}

// With the serial number after the key, stable order is byte order.
static bool check_order(Bytes item, void *context, Error *error) {
    (void)error;
    SeenItems *seen = context;
    ASSERT_QUIETLY(memcmp(seen->last, item.data, KEY + SERIAL) < 0, "item %d", seen->count);
    ASSERT_QUIETLY(item.size == size_of(bytes_load_fixed(item.data + KEY, SERIAL)), "wrong size");
    memcpy(seen->last, item.data, KEY + SERIAL);
    seen->count++;
    return true;
}

Test(book_sorter, sorts_stably_in_memory_and_across_runs) {
    for (size_t run_bytes = 1000; run_bytes < SORTER_RUN_BYTES; run_bytes *= 10) {
        Sorter *sorter = sorter_create(KEY, run_bytes, NULL);
        Random random = {run_bytes};
        Buffer item = {0};
        for (uint64_t serial = 1; serial <= ITEMS; serial++) {
            static uint8_t bytes[KEY + SERIAL + LONG_ITEM];
            bytes[0] = (uint8_t)random_below(&random, 20);
            bytes[KEY - 1] = (uint8_t)random_below(&random, 20);
            bytes_store_fixed(bytes + KEY, SERIAL, serial);
            buffer_clear(&item);
            buffer_add(&item, bytes, size_of(serial));
            ASSERT_QUIETLY(sorter_add(sorter, &item, NULL), "cannot add");
            if (serial == ITEMS / 2) // a visit on the way loses nothing
                cr_assert(sorter_visit(sorter, check_order, &(SeenItems){0}, NULL));
        }
        SeenItems seen = {0};
        cr_assert(sorter_visit(sorter, check_order, &seen, NULL));
        cr_assert_eq(seen.count, ITEMS);
        buffer_destroy(&item);
        sorter_destroy(sorter);
    }
}

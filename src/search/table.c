#include "search/table.h"

#include "os/memory.h"

bool table_resize(Table *table, int megabytes, Error *error) {
    size_t bytes = (size_t)megabytes << 20;
    TableBucket *buckets = memory_map(bytes);
    if (!buckets)
        return error_set(error, "cannot allocate a hash table of %d MB", megabytes);
    table_destroy(table);
    *table = (Table){.buckets = buckets, .bucket_count = bytes / sizeof *buckets};
    return true;
}

void table_destroy(Table *table) {
    memory_unmap(table->buckets, table->bucket_count * sizeof *table->buckets);
    *table = (Table){0};
}

void table_clear(Table *table) {
    memset(table->buckets, 0, table->bucket_count * sizeof *table->buckets);
    table->age = 0;
}

void table_begin_search(Table *table) {
    table->age = (uint8_t)(table->age % UINT8_MAX + 1);
}

int table_permille_full(const Table *table) {
    int used = 0;
    for (int i = 0; i < 1000; i++) {
        TableEntry entry;
        table_read_slot(&table->buckets[i / BUCKET_SLOTS].slots[i % BUCKET_SLOTS], (Zobrist){0, 0},
                        &entry);
        used += entry.age == table->age;
    }
    return used;
}

#include "train/part_table.h"

#include "base/buffer.h"

#include <stdlib.h>

PartClass *part_table_add(PartTable *table, float own_scale, float shared_scale, Error *error) {
    if (!ARRAY_RESERVE(table->classes, table->capacity, table->class_count + 1, error))
        return NULL;
    PartClass *class = &table->classes[table->class_count++];
    *class = (PartClass){table->part_count++, own_scale, .shared_scale = shared_scale};
    return class;
}

bool part_table_allocate(PartTable *table, Error *error) {
    table->starts = floats_create(part_table_size(table));
    table->values = floats_create(part_table_size(table));
    if (!table->starts || !table->values)
        return error_out_of_memory(error);
    return optimizer_init(&table->parts, table->part_count * table->lanes, error);
}

void part_table_destroy(PartTable *table) {
    floats_destroy(table->starts, part_table_size(table));
    floats_destroy(table->values, part_table_size(table));
    optimizer_destroy(&table->parts);
    free(table->classes);
    *table = (PartTable){0};
}

void part_table_randomise(PartTable *table, Random *random, float width) {
    for (int i = 0; i < table->parts.count; i++)
        table->parts.values[i] = spread(random, width);
}

void part_table_refresh(PartTable *table) {
    int width = table->lanes / FLOATS;
    const Floats *parts = (const Floats *)table->parts.values,
                 *starts = (const Floats *)table->starts;
    for (int index = 0; index < table->class_count; index++) {
        const PartClass *class = &table->classes[index];
        for (int at = 0; at < width; at++) {
            Floats shared = {0};
            for (int i = 0; i < class->shared_count; i++)
                shared += parts[class->shared[i] * width + at];
            ((Floats *)table->values)[index * width + at] =
                starts[index * width + at] +
                class->own_scale * parts[class->own_part * width + at] +
                class->shared_scale * shared;
        }
    }
    float *restrict values = table->values, limit = table->limit, quantum = table->quantum;
    for (int i = 0, count = part_table_size(table); i < count; i++)
        values[i] = rintf(clamp(values[i], -limit, limit) * (1 / quantum)) * quantum;
}

void part_table_step(PartTable *table, float *gradients, float rate, float shrinkage) {
    int width = table->lanes / FLOATS;
    Floats *parts = (Floats *)table->parts.gradients, *classes = (Floats *)gradients;
    for (int index = 0; index < table->class_count; index++) {
        const PartClass *class = &table->classes[index];
        for (int at = 0; at < width; at++) {
            Floats gradient = classes[index * width + at], shared = class->shared_scale * gradient;
            classes[index * width + at] = (Floats){0};
            parts[class->own_part * width + at] += class->own_scale * gradient;
            for (int i = 0; i < class->shared_count; i++)
                parts[class->shared[i] * width + at] += shared;
        }
    }
    optimizer_step(&table->parts, rate, shrinkage);
    part_table_refresh(table);
}

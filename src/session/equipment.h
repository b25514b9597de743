// How the engine is set up for a game. It is saved with the game, so that a crash costs no book.
#pragma once

#include "base/yaml_reader.h"
#include "base/yaml_writer.h"
#include "engine/engine.h"
#include "os/system.h"

// What is zero or empty was not chosen, and is the default.
typedef struct {
    SystemText book, weights; // whole paths, since a game may be resumed from another folder
    bool no_book;
    bool has_variety; // which may be chosen as 0
    int variety;
    int threads;
    int hash_mb;
} Equipment;

// Fails for a name that a saved game cannot hold. NULL gives the default.
bool equipment_set_path(SystemText *field, const char *path, Error *error);

// Changes all that `chosen` chooses.
void equipment_overrule(Equipment *equipment, const Equipment *chosen);
// Takes an idle engine from the one to the other, and `current` with it as far as that succeeds.
bool equipment_fit(Engine *engine, Equipment *current, const Equipment *wanted, Error *error);

void equipment_write(YamlWriter *writer, const Equipment *equipment);
// `node` may be NULL.
bool equipment_read(const YamlNode *node, Equipment *equipment, Error *error);

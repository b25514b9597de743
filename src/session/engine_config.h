// The engine's book, weights, threads and hash size, as a saved game holds them under `equipment`.
#pragma once

#include "base/yaml_reader.h"
#include "base/yaml_writer.h"
#include "engine/engine.h"
#include "os/system.h"

// What is zero or empty was not chosen, and is the default.
typedef struct {
    SystemText book, weights; // whole paths, since a game may be resumed from another folder
    bool no_book, no_default_book;
    bool has_variety; // whether it was chosen; if not, it is this run's default and is not saved
    int variety;
    int threads;
    int hash_mb;
} EngineConfig;

// Takes one path, or several books'. Fails for a name that a saved game cannot hold. NULL gives the
// default.
bool engine_config_set_path(SystemText *field, const char *paths, Error *error);

// Copies the fields that are set in `chosen`.
void engine_config_override(EngineConfig *config, const EngineConfig *chosen);
// Changes an idle engine from `current` to `wanted`. `current` follows as far as that succeeds.
bool engine_config_apply(Engine *engine, EngineConfig *current, const EngineConfig *wanted,
                         Error *error);

void engine_config_write(YamlWriter *writer, const EngineConfig *config);
// `node` may be NULL.
bool engine_config_read(const YamlNode *node, EngineConfig *config, Error *error);

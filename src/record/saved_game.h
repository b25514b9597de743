// The autosave of a live game, as far as it is a record. docs/formats.md describes the
// format, and session/autosave.h adds the settings.
#pragma once

#include "base/yaml_reader.h"
#include "base/yaml_writer.h"
#include "record/game_log.h"

enum { SAVED_GAME_VERSION = 2 };

bool saved_game_is_document(const YamlNode *root);
// As game_log_records().
bool saved_game_read_records(const YamlNode *root, RecordList *list, Error *error);

// Initialises `log`, whose steps are to be freed even on failure.
bool saved_game_read_steps(const YamlNode *root, GameLog *log, Error *error);
void saved_game_write_steps(YamlWriter *writer, const GameLog *log);

// A time under `key`, 0 if it is missing.
bool saved_game_read_ms(const YamlNode *mapping, const char *key, double lowest, double *value,
                        Error *error);
bool saved_game_read_clocks(const YamlNode *mapping, double clock_ms[2], Error *error);
void saved_game_write_clocks(YamlWriter *writer, const double clock_ms[2]);

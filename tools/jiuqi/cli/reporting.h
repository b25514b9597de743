// The options that say how and where a command reports: --json, --csv, --output and --svg.
#pragma once

#include "jiuqi/cli/destination.h"
#include "jiuqi/cli/options.h"

#include <jansson.h>

typedef struct {
    bool json, csv;
    Destination output;
    Destination picture; // no path if none is wanted
} Reporting;

#define OPTIONS_REPORTING(reporting, picture_help)                                                 \
    OPTION_JSON(&(reporting)->json),                                                               \
        OPTION_FLAG("--csv", &(reporting)->csv, "print a table for a spreadsheet"),                \
        OPTION_TEXT("-o, --output", "FILE", &(reporting)->output.path, "write the results here"),  \
        OPTION_TEXT("--svg", "FILE", &(reporting)->picture.path, picture_help)

// Finds the faults of the command line. `inputs`, which neither file may replace, must last.
bool reporting_check_usage(Reporting *reporting, const char *const *inputs, int count,
                           Error *error);
// Call it before the work.
bool reporting_check(const Reporting *reporting, Error *error);

// Whether the picture takes the place of the results.
static inline bool reporting_is_picture_alone(const Reporting *reporting) {
    return reporting->picture.path && destination_is_stdout(reporting->picture.path) &&
           destination_is_stdout(reporting->output.path);
}

// Each way of showing a command's results.
typedef struct {
    void (*text)(FILE *out, void *results);
    void (*csv)(FILE *out, void *results);
    bool (*json)(FILE *out, void *results); // one object, without the end of its line
    void (*svg)(Buffer *out, void *results);
} ReportForms;

bool reporting_write(Reporting *reporting, const ReportForms *reporter, void *results,
                     Error *error);
// Only the picture, if one is wanted.
bool reporting_write_picture(Reporting *reporting, const ReportForms *reporter, void *results,
                             Error *error);

// Takes over the object, which is NULL if memory ran out.
bool reporting_print_json(FILE *out, json_t *object);
// A json_dump_callback_t for a FILE.
int reporting_put_json(const char *piece, size_t length, void *file);

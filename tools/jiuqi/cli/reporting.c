#include "jiuqi/cli/reporting.h"

#include "base/file.h"

bool reporting_check_usage(Reporting *reporting, const char *const *inputs, int count,
                           Error *error) {
    Destination *output = &reporting->output, *picture = &reporting->picture;
    if (destination_is_stdout(output->path))
        output->path = NULL;
    output->inputs = picture->inputs = inputs;
    output->input_count = picture->input_count = count;
    picture->kind = KIND_DIAGRAM;
    if (reporting->json && reporting->csv)
        return error_set(error, "give --json or --csv, not both");
    if (output->path && picture->path && file_same_place(output->path, picture->path))
        return error_set(error, "--output and --svg need a file each");
    return destination_check_usage(output, error) && destination_check_usage(picture, error);
}

bool reporting_check(const Reporting *reporting, Error *error) {
    return destination_check(&reporting->output, error) &&
           destination_check(&reporting->picture, error);
}

static bool write_results(Reporting *reporting, const ReportForms *reporter, void *results,
                          Error *error) {
    FILE *out = destination_begin(&reporting->output, error);
    if (!out)
        return false;
    bool ok = true;
    if (reporting->json) {
        // Whoever closes the stream words a failure to write.
        ok = reporter->json(out, results) || ferror(out) || error_out_of_memory(error);
        fputc('\n', out);
    } else {
        (reporting->csv ? reporter->csv : reporter->text)(out, results);
    }
    ok = ok && destination_commit(&reporting->output, error);
    destination_abandon(&reporting->output);
    return ok;
}

bool reporting_write_picture(Reporting *reporting, const ReportForms *reporter, void *results,
                             Error *error) {
    if (!reporting->picture.path)
        return true;
    Buffer svg = {0};
    reporter->svg(&svg, results);
    bool ok = buffer_check(&svg, error) &&
              destination_write(&reporting->picture, svg.data, svg.length, error);
    buffer_destroy(&svg);
    return ok;
}

bool reporting_write(Reporting *reporting, const ReportForms *reporter, void *results,
                     Error *error) {
    return (reporting_is_picture_alone(reporting) ||
            write_results(reporting, reporter, results, error)) &&
           reporting_write_picture(reporting, reporter, results, error);
}

bool reporting_print_json(FILE *out, json_t *object) {
    bool ok =
        object && json_dump_callback(object, reporting_put_json, out, JSON_REAL_PRECISION(8)) == 0;
    json_decref(object);
    return ok;
}

int reporting_put_json(const char *piece, size_t length, void *file) {
    return fwrite(piece, 1, length, file) == length ? 0 : -1;
}

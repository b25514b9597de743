#include "jiuqi/cli/options.h"

#include "base/ascii.h"
#include "base/encoding.h"
#include "base/numbers.h"
#include "base/parse.h"
#include "base/text.h"
#include "jiuqi/cli/output.h"
#include "os/system.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define OPTION_LANG(integer)                                                                       \
    OPTION_CHOICE("--lang", "CODE", integer, LANGUAGE_NAMES, "the language (default: the system's)")

enum { MAX_OPTIONS = 128 };

// The value that each option of a list has been given so far, by its index.
typedef struct {
    const char *of[MAX_OPTIONS];
} GivenValues;

static const Option universal_options[] = {
    OPTION_LANG(NULL),
    {.name = "-h, --help", .help = N_("show this help")},
    {.name = "--version", .help = N_("show the version")},
    {0},
};

static bool is_help(const char *argument) {
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

static int print_version(void) {
#if defined(__AVX512BW__)
    puts("jiuqi " JIUQI_VERSION " (avx512)");
#elif defined(__AVX2__)
    puts("jiuqi " JIUQI_VERSION " (avx2)");
#elif defined(__aarch64__)
    puts("jiuqi " JIUQI_VERSION " (neon)");
#else
    puts("jiuqi " JIUQI_VERSION " (portable)");
#endif
    return EXIT_DONE;
}

static const char *long_name(const Option *option) {
    return strstr(option->name, "--");
}

static int label_width(const Option *option) {
    return (int)(strlen(option->name) + (option->value_name ? 1 + strlen(option->value_name) : 0));
}

static void print_options(const Option *options, int width) {
    for (const Option *option = options; option && option->name; option++) {
        Buffer choices = {0};
        if (option->choices) {
            buffer_add_text(&choices, tr(": "));
            text_add_names(&choices, option->choices);
        }
        printf("  %s%s%s%*s  %s%s\n", option->name, option->value_name ? " " : "",
               option->value_name ? option->value_name : "", width - label_width(option), "",
               tr(option->help), buffer_text(&choices));
        buffer_destroy(&choices);
    }
}

static int print_help(const Usage *usage) {
    printf(tr("Usage: jiuqi %s%s%s [OPTION...]\n\n%s\n\nOptions:\n"), usage->command,
           usage->synopsis ? " " : "", usage->synopsis ? usage->synopsis : "", tr(usage->about));
    int width = label_width(&universal_options[0]);
    for (const Option *option = usage->options; option && option->name; option++)
        width = int_max(width, label_width(option));
    print_options(usage->options, width);
    print_options(universal_options, width);
    if (usage->examples) {
        puts(tr("\nExamples:"));
        for (const char *line = usage->examples; *line; line += *line == '\n') {
            int length = (int)strcspn(line, "\n");
            printf("  %.*s\n", length, line);
            line += length;
        }
    }
    return EXIT_DONE;
}

int cli_usage_error(const Usage *usage, const char *format, ...) {
    Error cause;
    va_list arguments;
    va_start(arguments, format);
    error_vset(&cause, format, arguments);
    va_end(arguments);
    cli_note("jiuqi %s: %s", usage->command, cause.message);
    cli_note("Try 'jiuqi %s --help'.", usage->command);
    return EXIT_USAGE;
}

// The option that the first `length` characters of the argument name.
static const Option *find_option(const Usage *usage, const char *argument, size_t length) {
    for (const Option *option = usage->options; option && option->name; option++) {
        const char *name = argument[1] == '-' ? long_name(option) : option->name;
        if (name && strcspn(name, ",") == length && strncmp(name, argument, length) == 0)
            return option;
    }
    return NULL;
}

static bool set_choice(const Option *option, const char *value, Error *expected) {
    int index = text_find_name(option->choices, value);
    if (index >= 0) {
        *option->integer = index;
        return true;
    }
    Buffer names = {0};
    text_add_names(&names, option->choices);
    error_set(expected, "%s", buffer_text(&names));
    buffer_destroy(&names);
    return false;
}

// On failure, `expected` says what the option takes.
static bool set_value(const Option *option, const char *value, Error *expected) {
    double lowest = option->lowest;
    double highest = option->highest;
    if (option->text) {
        *option->text = value;
        return !option->names_encoding || encoding_check_name(value, NULL) ||
               error_set(expected, "the name of an encoding, such as utf-8, gbk, big5 or utf-16le");
    }
    if (option->list) {
        if (option->list->count == MAX_REPEATS)
            return error_set(expected, "at most %d values", MAX_REPEATS);
        option->list->items[option->list->count++] = value;
        return true;
    }
    if (option->choices)
        return set_choice(option, value, expected);
    if (option->seed)
        return parse_uint64(value, option->seed) || error_set(expected, "a whole number from 0");
    if (option->shard)
        return parse_shard(value, option->shard) ||
               error_set(expected, "I/N, such as 2/8, with I from 1 to N and N up to %d",
                         MAX_SHARDS);
    if (option->real)
        return parse_double(value, lowest, highest, option->real) ||
               error_set(expected, "a number from %g to %g", lowest, highest);
    // As a double, INT64_MAX rounds up to a number that no longer fits.
    int64_t widest = highest < (double)INT64_MAX ? (int64_t)highest : INT64_MAX;
    bool ok = option->wide ? parse_int64(value, (int64_t)lowest, widest, option->wide)
                           : parse_int(value, (int)lowest, (int)highest, option->integer);
    return ok || error_set(expected, "a whole number from %.0f to %.0f", lowest, highest);
}

static const char *join_values(Buffer *joined, const char *earlier, const char *joiner,
                               const char *value) {
    if (earlier != joined->data) {
        buffer_clear(joined);
        buffer_add_text(joined, earlier);
    }
    buffer_printf(joined, "%s%s", joiner, value);
    if (joined->failed)
        exit(cli_error("out of memory"));
    return joined->data;
}

// What an option is to hold, given that it may have had a value already.
static const char *settle_value(const Usage *usage, const Option *option, const char *value,
                                GivenValues *given) {
    static Buffer joined[MAX_OPTIONS]; // they last as long as the arguments do
    assert(option - usage->options < MAX_OPTIONS);
    const char **earlier = &given->of[option - usage->options];
    if (*earlier && option->joiner)
        value = join_values(&joined[option - usage->options], *earlier, option->joiner, value);
    else if (*earlier && !option->list && strcmp(*earlier, value) != 0)
        exit(cli_usage_error(usage, "%s is given twice, as '%s' and '%s'; give it once",
                             long_name(option), text_excerpt(*earlier).text,
                             text_excerpt(value).text));
    return *earlier = value;
}

// Takes the option at argv[0], and returns how many further arguments it used.
static int take_option(const Usage *usage, char **argv, GivenValues *given) {
    const char *argument = argv[0];
    if (is_help(argument))
        exit(cli_finish(print_help(usage)));
    if (strcmp(argument, "--version") == 0)
        exit(cli_finish(print_version()));
    int length = argument[1] == '-' ? (int)strcspn(argument, "=") : 2; // --jobs=2, -j2
    const Option *option = find_option(usage, argument, (size_t)length);
    if (!option)
        exit(cli_usage_error(usage, "unknown option '%s'", text_excerpt(argument).text));
    if (option->given)
        *option->given = true;
    bool joined = argument[length] != '\0';
    if (option->flag) {
        if (joined)
            exit(cli_usage_error(usage, "%.*s takes no value", length, argument));
        *option->flag = true;
        settle_value(usage, option, "", given);
        return 0;
    }
    const char *value = joined ? argument + length + (argument[length] == '=') : argv[1];
    if (!value)
        exit(cli_usage_error(usage, "%s needs a value: %s", argument, option->value_name));
    Error expected;
    if (!set_value(option, settle_value(usage, option, value, given), &expected))
        exit(cli_usage_error(usage, "%.*s takes %s, not '%s'", length, argument, expected.message,
                             text_excerpt(value).text));
    return !joined;
}

void cli_take_language(int *argc, char **argv) {
    int language =
        text_starts_any_case(system_language().text, "zh") ? LANGUAGE_CHINESE : LANGUAGE_ENGLISH;
    language_set((Language)language);
    const Option options[] = {OPTION_LANG(&language), {0}};
    const Usage usage = {.command = *argc > 1 && argv[1][0] != '-' ? argv[1] : "ugi",
                         .options = options};
    int kept = 1;
    bool options_ended = false;
    GivenValues given = {0};
    for (int i = 1; i < *argc; i++) {
        options_ended |= strcmp(argv[i], "--") == 0;
        if (!options_ended && argv[i][0] == '-' &&
            find_option(&usage, argv[i], strcspn(argv[i], "=")))
            i += take_option(&usage, argv + i, &given);
        else
            argv[kept++] = argv[i];
    }
    argv[kept] = NULL;
    *argc = kept;
    language_set((Language)language);
}

static void refuse_exclusive_options(const Usage *usage, const GivenValues *given) {
    for (const Option *option = usage->options; option && option->name; option++) {
        const char *name = given->of[option - usage->options] ? option->excludes : NULL;
        const Option *other = name ? find_option(usage, name, strlen(name)) : NULL;
        if (other && given->of[other - usage->options])
            exit(cli_usage_error(usage, "%s cannot go with %s", name, long_name(option)));
    }
}

int cli_parse(const Usage *usage, int argc, char **argv) {
    int count = 0;
    bool options_ended = false;
    GivenValues given = {0};
    for (int i = 1; i < argc; i++) {
        const char *argument = argv[i];
        if (options_ended || argument[0] != '-' || !argument[1] || ascii_isdigit(argument[1]))
            argv[count++] = argv[i];
        else if (strcmp(argument, "--") == 0)
            options_ended = true;
        else
            i += take_option(usage, argv + i, &given);
    }
    refuse_exclusive_options(usage, &given);
    if (count < usage->min_operands)
        exit(cli_usage_error(usage, "too few arguments: expected %s", usage->synopsis));
    if (count > usage->max_operands)
        exit(cli_usage_error(usage, "unexpected argument '%s'",
                             text_excerpt(argv[usage->max_operands]).text));
    argv[count] = NULL;
    return count;
}

static void print_commands(FILE *stream, const char *program, const char *about,
                           const Command *commands) {
    fprintf(stream, tr("Usage: %s COMMAND [ARGUMENT...]\n\n%s\n\nCommands:\n"), program, tr(about));
    for (const Command *command = commands; command->name; command++)
        fprintf(stream, "  %-10s  %s\n", command->name, tr(command->summary));
    fprintf(stream, tr("\n'%s COMMAND --help' describes a command.\n"), program);
}

int cli_dispatch(const char *program, const char *about, const Command *commands, int argc,
                 char **argv) {
    if (argc < 2) {
        print_commands(stderr, program, about, commands);
        return EXIT_USAGE;
    }
    bool help_word = strcmp(argv[1], "help") == 0;
    if (help_word && argc > 2) // `help COMMAND`
        return cli_dispatch(program, about, commands, 3,
                            (char *[]){argv[0], argv[2], "--help", NULL});
    if (help_word || is_help(argv[1])) {
        print_commands(stdout, program, about, commands);
        return EXIT_DONE;
    }
    if (strcmp(argv[1], "--version") == 0)
        return print_version();
    for (const Command *command = commands; command->name; command++)
        if (strcmp(command->name, argv[1]) == 0)
            return command->run(argc - 1, argv + 1);
    cli_note("%s: unknown command '%s'", program, text_excerpt(argv[1]).text);
    cli_note("Try '%s --help'.", program);
    return EXIT_USAGE;
}

// Printing a line of the protocol, and taking one apart.
#include "jiuqi/ugi/ugi.h"

#include "base/text.h"
#include "jiuqi/cli/output.h"

#include <stdio.h>
#include <string.h>

void ugi_print(Ugi *ugi, const char *format, ...) {
    Buffer line = {0}, safe = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&line, format, arguments);
    va_end(arguments);
    text_add_printable(&safe, buffer_text(&line));
    printf("%s\n", buffer_text(&safe));
    if (!cli_output_ok())
        atomic_store(&ugi->job.signals.stop, true);
    buffer_destroy(&line);
    buffer_destroy(&safe);
}

char *ugi_next_word(char **text) {
    char *word = *text + strspn(*text, " \t");
    char *end = word + strcspn(word, " \t");
    *text = *end ? end + 1 : end;
    *end = '\0';
    return word;
}

// The protocol's lines: printing one, and taking one apart.
#pragma once

#include "jiuqi/ugi/state.h"

// Prints one whole line, from any thread. Once output fails, the search is stopped.
void ugi_print(Ugi *ugi, const char *format, ...) PRINTF_LIKE(2);

// Cuts the next word off `*text`; "" at the end.
char *ugi_next_word(char **text);

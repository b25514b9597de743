// Reads the protocol's commands and answers the simple ones.
#pragma once

#include "jiuqi/ugi/state.h"

#include <stdio.h>

// Obeys commands until `quit` or the end of input. The caller sets `engine` and `game`.
void ugi_converse(Ugi *ugi, FILE *input);

// The protocol's options, and `setoption`.
#pragma once

#include "jiuqi/ugi/state.h"

void ugi_list_options(Ugi *ugi);
void ugi_default_options(Ugi *ugi);

// Takes a level's number or name.
bool ugi_read_level(const char *text, int *level, Error *error);

// Takes the rest of the line, and changes nothing if it fails.
bool ugi_setoption(Ugi *ugi, char *arguments, Error *error);

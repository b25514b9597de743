// Reads the arguments of `go`.
#pragma once

#include "jiuqi/ugi/state.h"

// Starts the job that the rest of the line asks for, and changes nothing if that is bad.
bool ugi_go(Ugi *ugi, char *arguments, Error *error);

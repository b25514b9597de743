// Runs a `go` in the background, so that `stop` and `isready` are heard meanwhile.
#pragma once

#include "jiuqi/ugi/state.h"

// Runs `ugi->job` in the background.
bool ugi_start_job(Ugi *ugi, Error *error);
void ugi_stop_job(Ugi *ugi);
void ugi_ponderhit(Ugi *ugi);
// Lets a bounded job finish and stops an unbounded one.
void ugi_finish_job(Ugi *ugi);

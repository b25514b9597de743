// Times on a game clock, as people read and type them.
#pragma once

#include <stdbool.h>

typedef struct {
    char text[24];
} ClockText;

// "14:05", "1:30:00" or "-0:03".
ClockText clock_text(double ms);

// Takes "14:05", "1:30:00", "15m", "1h", "90s", or seconds alone, as in "2.5".
bool clock_text_parse(const char *text, double *ms);

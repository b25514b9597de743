#include "jiuqi/play/clock_text.h"

#include "base/ascii.h"
#include "base/parse.h"
#include "session/session.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

ClockText clock_text(double ms) {
    ClockText result;
    // Rounded up, so that a clock shows its full time as it starts and 0:00 only once it is spent.
    int seconds = (int)ceil(fabs(ms) / 1000), minutes = seconds / 60;
    const char *sign = ms < 0 ? "-" : "";
    if (minutes < 60)
        snprintf(result.text, sizeof result.text, "%s%d:%02d", sign, minutes, seconds % 60);
    else
        snprintf(result.text, sizeof result.text, "%s%d:%02d:%02d", sign, minutes / 60,
                 minutes % 60, seconds % 60);
    return result;
}

// Cuts a unit off the end of `text`, and returns its length in seconds.
static double take_unit(char *text) {
    static const char UNITS[] = "smh";
    char *last = text + strlen(text) - 1;
    const char *unit = strchr(UNITS, ascii_tolower(*last));
    if (!unit || strchr(text, ':'))
        return 1;
    *last = '\0';
    return pow(60, (double)(unit - UNITS));
}

bool clock_text_parse(const char *text, double *ms) {
    char copy[32];
    if (!*text || snprintf(copy, sizeof copy, "%s", text) >= (int)sizeof copy)
        return false;
    double unit = take_unit(copy), seconds = 0;
    char *rest = copy;
    for (int index = 0; rest; index++) {
        char *field = rest;
        rest = strchr(field, ':');
        if (rest)
            *rest++ = '\0';
        double value;
        if (index > 2 || !parse_double(field, 0, index ? 59.999 : MAX_CLOCK_MS, &value))
            return false;
        seconds = 60 * seconds + value;
    }
    if (seconds * unit * 1000 > MAX_CLOCK_MS)
        return false;
    *ms = round(seconds * unit * 1000);
    return true;
}

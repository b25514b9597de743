#include "os/clock.h"

#include <math.h>
#include <uv.h>

double clock_now_ms(void) {
    return (double)uv_hrtime() / 1e6;
}

void clock_sleep_ms(double ms) {
    uv_sleep(ms > 0 ? (unsigned)ceil(ms) : 0);
}

// Time for measuring spans; it never jumps when the date is set.
#pragma once

// Milliseconds, with their fraction, since some fixed moment.
double clock_now_ms(void);

void clock_sleep_ms(double ms);

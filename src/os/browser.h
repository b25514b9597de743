// The user's own web browser.
#pragma once

#include <stdbool.h>

// Asks the desktop to show the page, and does not wait. False if there is nothing to ask.
bool browser_open(const char *url);

// Weights files of seeded noise, in which every number matters.
#pragma once

// Writes one of this format into the test's folder, and returns its path.
const char *test_noisy_weights(int format);

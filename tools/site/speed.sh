#!/usr/bin/env bash
# Builds the site and an AVX2 program, and measures one beside the other on a quiet machine.
# It needs the browser and the modules that `tools/test.sh site` installs.
# Usage: tools/site/speed.sh [ROUNDS]
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=tools/packages.sh
source tools/packages.sh

{
    cmake -S . -B build/avx2 --log-level=WARNING -DJIUQI_NATIVE=OFF \
        -DCMAKE_C_FLAGS='-mavx2 -mbmi -mbmi2 -mpopcnt'
    cmake --build build/avx2 --parallel "$(core_count)"
    JIUQI_BOOK=build/avx2/default.book tools/release.sh web
} >&2
JIUQI=build/avx2/jiuqi JIUQI_RELEASE=build/release node tests/browser/site-speed.js "$@"

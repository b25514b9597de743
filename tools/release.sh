#!/usr/bin/env bash
# Installs missing packages, then makes jiuqi's .deb and .tar.gz in build/release.
# Usage: tools/release.sh [CMAKE_OPTION...]
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=tools/packages.sh
source tools/packages.sh
need_packages "${build_packages[@]}" dpkg-dev=dpkg-shlibdeps file=file

dispatch=OFF
[[ $(uname -m) != x86_64 ]] || dispatch=ON
umask 022 # the packages keep the modes of what is made here
cmake -S . -B build/release --log-level=WARNING -DJIUQI_NATIVE=OFF -DJIUQI_DISPATCH=$dispatch "$@"
cmake --build build/release --parallel "$(core_count)" --target package

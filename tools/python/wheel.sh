#!/usr/bin/env bash
# Makes a wheel, for any platform, from what CMake's target wheel_files has built.
# Usage: tools/python/wheel.sh BUILD_FOLDER/wheel LICENCES_FOLDER PLATFORM_TAG OUT_FOLDER
set -euo pipefail

if (($# != 4)); then
    sed -n 's/^# \(Usage.*\)/\1/p' "$0" >&2
    exit 2
fi
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=tools/python/tools.sh
source "$root/tools/python/tools.sh"
need_python setuptools wheel pip

# setuptools reuses what it finds of an earlier build, so it works on a copy.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/source/tools/python"
cp "$root"/{pyproject.toml,setup.py,CMakeLists.txt,LICENSE} "$work/source"
cp -r "$root/tools/python/jiuqi" "$work/source/tools/python"
cp -r "$1" "$work/files"
cp -r "$2" "$work/files/licences"

JIUQI_BUILT_FILES=$work/files JIUQI_PLATFORM=$3 "$python" -m pip --quiet --no-cache-dir wheel \
    --no-index --no-deps --no-build-isolation --wheel-dir "$4" "$work/source"

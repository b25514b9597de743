#!/usr/bin/env bash
# Makes a wheel from files that are already built, for any platform.
# Usage: tools/python/wheel.sh LIBRARY BOOK LICENCES_FOLDER PLATFORM_TAG OUT_FOLDER
set -euo pipefail

if (($# != 5)); then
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
mkdir -p "$work/source/tools/python" "$work/files"
cp "$root"/{pyproject.toml,setup.py,CMakeLists.txt,LICENSE} "$work/source"
cp -r "$root/tools/python/jiuqi" "$work/source/tools/python"
case $4 in
win*) cp "$1" "$work/files/libjiuqi.dll" ;;
macos*) cp "$1" "$work/files/libjiuqi.dylib" ;;
*) cp "$1" "$work/files/libjiuqi.so" ;;
esac
cp "$2" "$work/files/default.book"
cp -r "$3" "$work/files/licences"

JIUQI_BUILT_FILES=$work/files JIUQI_PLATFORM=$4 "$python" -m pip --quiet --no-cache-dir wheel \
    --no-index --no-deps --no-build-isolation --wheel-dir "$5" "$work/source"

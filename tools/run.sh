#!/usr/bin/env bash
# Installs missing packages, builds jiuqi, and runs it with the given arguments.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"
need_packages "${build_packages[@]}"

build=$root/build
mkdir -p "$build"

compile() {
    # A match runner starts two engines at once, and they must not both build.
    if command -v flock >/dev/null; then flock 9; fi
    [[ -x $build/jiuqi ]] || echo "Building jiuqi..." >&2
    {
        { [[ -f $build/Makefile || -f $build/build.ninja ]] || cmake -S "$root" -B "$build"; } &&
            cmake --build "$build" --parallel "$(core_count)"
    } </dev/null >"$build/build.log" 2>&1
}

if ! compile 9>"$build/build.lock"; then
    cat "$build/build.log" >&2
    exit 1
fi
exec "$build/jiuqi" "$@"

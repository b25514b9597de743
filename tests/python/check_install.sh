#!/usr/bin/env bash
# Installs the package as users do, into new environments outside the checkout: from a released
# wheel, on the oldest Python too if micromamba is there, and from a git URL of the last commit.
# Usage: tests/python/check_install.sh WHEEL
set -euo pipefail

wheel=$(realpath "$1")
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=tools/python/tools.sh
source "$root/tools/python/tools.sh"
need_packages "${build_packages[@]}" git=git binutils=readelf
need_python ensurepip setuptools wheel

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# install_and_play ENVIRONMENT PIP_ARGUMENT...
install_and_play() {
    "$1/bin/python" -m pip --quiet --no-cache-dir install --no-index "${@:2}"
    "$1/bin/python" -I "$root/tests/python/whole_game.py"
    "$1/bin/jiuqi" book info | grep patterns
    "$1/bin/jiuqi" match --games 2 --nodes 50 --rules small --json | grep '"games": 2'
}

"$python" -m venv from_wheel
install_and_play from_wheel --find-links "${wheel%/*}" jiuqi
compiled=(from_wheel/lib/*/site-packages/jiuqi/{jiuqi,libjiuqi.so})
if readelf --dynamic "${compiled[@]}" | grep NEEDED |
    grep -Ev '\[(libjiuqi|libc|libm|libdl|librt|libpthread|ld-linux[^.]*)\.so'; then
    echo "The wheel needs more than the C library." >&2
    exit 1
fi
# Only a released wheel has its own copy of the server's library.
JIUQI=$PWD/from_wheel/bin/jiuqi from_wheel/bin/python -B -m unittest discover \
    -s "$root/tests/python" -k CommandTest

# fits MINOR asks pip whether the wheel is for a system with glibc 2.MINOR.
fits() {
    from_wheel/bin/python -m pip --quiet download --no-index --only-binary :all: --dest fitting \
        --platform "manylinux_2_$1_$(uname -m)" "$wheel" 2>/dev/null
}
needed=$(readelf --version-info "${compiled[@]}" |
    sed -n 's/.*Name: GLIBC_2\.\([0-9]*\).*/\1/p' | sort -n | tail -n 1)
if ! fits "$needed" || fits $((needed - 1)); then
    echo "The wheel's tag does not say that it needs glibc 2.$needed." >&2
    exit 1
fi

if command -v micromamba >/dev/null; then
    micromamba create --quiet --yes --prefix "$work/oldest" --channel conda-forge python=3.9 pip
    install_and_play oldest "$wheel"
else
    echo "Not tried on Python 3.9, which takes micromamba." >&2
fi

# The system's packages give the build back end.
"$python" -m venv --system-site-packages from_git
install_and_play from_git --no-build-isolation "git+file://$root"

#!/usr/bin/env bash
# Runs the Python tests on the Windows wheel, with conda-forge's Python 3.9 for Windows under Wine.
# Usage: tests/python/check_wine.sh WHEEL JIUQI_EXE [UNITTEST_ARGUMENT...]
set -euo pipefail

wheel=$(realpath "$1")
program=$(realpath "$2")
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=tools/packages.sh
source tools/packages.sh
need_packages wine=wine
if ! command -v micromamba >/dev/null; then
    echo "Please install micromamba, which fetches Python for Windows." >&2
    exit 1
fi

environment=$PWD/build/python-windows
if [[ ! -e $environment/python.exe ]]; then
    micromamba create --quiet --yes --prefix "$environment" --platform win-64 \
        --channel conda-forge python=3.9 pip
    # micromamba puts pip where Linux would have it, and that `lib` hides `Lib` from Wine.
    mv "$environment"/lib/python3.9/site-packages/* "$environment/Lib/site-packages"
    rm -r "${environment:?}/lib"
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export WINEPATH=Z:$environment/Library/bin PYTHONDONTWRITEBYTECODE=1

# Under Wine, Python starts only if its standard streams are pipes.
python() {
    true | tools/wine.sh "$environment/python.exe" "$@" 2>&1 | cat
}

python -m pip --quiet install --no-index --find-links "Z:${wheel%/*}" jiuqi --target "Z:$work/久 棋"
JIUQI=Z:$program PYTHONPATH="Z:$work/久 棋" python -m unittest discover -s tests/python "${@:3}"

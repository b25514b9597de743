#!/usr/bin/env bash
# flake8 and mypy, then the Python tests on a wheel made from a finished build.
# Usage: tests/python/check.sh BUILD_FOLDER [UNITTEST_ARGUMENT...]
set -euo pipefail

build=$(realpath "$1")
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=tools/python/tools.sh
source tools/python/tools.sh
need_python flake8 mypy numpy
export PYTHONDONTWRITEBYTECODE=1

"$python" -m flake8 --max-line-length 100 --extend-ignore E203 --exclude node_modules setup.py tools tests
"$python" -m mypy --python-version 3.9 setup.py tools/*.py tools/site/*.py tools/python

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/licences"
cmake --build "$build" --target wheel_files >/dev/null
tools/python/wheel.sh "$build/wheel" "$work/licences" any "$work"
"$python" -m pip --quiet install --no-index --no-compile --root-user-action ignore \
    --target "$work/installed" "$work"/*.whl
JIUQI=$build/jiuqi PYTHONPATH=$work/installed "$python" -m unittest discover -s tests/python "${@:2}"

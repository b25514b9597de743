# shellcheck shell=bash
# For scripts to source: Python and its tools, from the system's packages rather than an index.

# shellcheck source=tools/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/../packages.sh"

# The system's own, since another on the PATH would not see the system's packages.
python=${PYTHON:-/usr/bin/python3}

# need_python MODULE... installs the missing ones. Debian calls each python3-MODULE.
need_python() {
    local module entries=("python3=$python")
    for module in "$@"; do
        # No command has a name with a space, so that probe counts as missing.
        "$python" -c "import importlib.util as u; exit(not u.find_spec('$module'))" 2>/dev/null ||
            entries+=("python3-${module/ensurepip/venv}=no module")
    done
    need_packages "${entries[@]}"
}

#!/usr/bin/env bash
# Installs a finished build, moves it, and uses the library as another project would.
# Usage: tests/api/check.sh BUILD_FOLDER
set -euo pipefail

build=$(realpath "$1")
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=tools/packages.sh
source tools/packages.sh
need_packages g++=c++ binutils=nm
example=$PWD/tests/api/example
released=$PWD/tests/api/released.txt

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cmake --install "$build" --prefix "$work/first" >/dev/null
cd "$work"
mv first moved
library=moved/lib/libjiuqi.so

fail() {
    echo "library: $*" >&2
    exit 1
}

symbols() {
    nm --dynamic --format=just-symbols --without-symbol-versions "$1" "$library" | sort
}

# The example needs the default book, which is nowhere near the example itself.
run() {
    local expected
    expected="^jiuqi $(pkg-config --modversion jiuqi): .* w layout 0$"
    [[ $(LD_LIBRARY_PATH=moved/lib "$1") =~ $expected ]] || fail "$1 did not play"
}

export PKG_CONFIG_PATH=$work/moved/lib/pkgconfig
read -ra flags < <(pkg-config --cflags --libs jiuqi)
strict=(-Wall -Wextra -Wconversion -pedantic -Werror)
cc -std=c11 "${strict[@]}" "$example/example.c" "${flags[@]}" -o as_c
run ./as_c
c++ -std=c++11 "${strict[@]}" -x c++ "$example/example.c" "${flags[@]}" -o as_cxx
run ./as_cxx
cmake -S "$example" -B by_cmake -DCMAKE_PREFIX_PATH="$work/moved" >/dev/null
cmake --build by_cmake >/dev/null
run by_cmake/example

grep '^JIUQI_API' moved/include/jiuqi.h | grep -o 'jiuqi_[a-z_]*(' | tr -d '(' | sort >declared
symbols --defined-only | diff declared - || fail "the exports are not those of jiuqi.h"

# C refuses a second declaration that differs from the first.
{ echo '#include <jiuqi.h>' && cat "$released"; } >released.c
cc -std=c11 "${strict[@]}" -Imoved/include -fsyntax-only released.c ||
    fail "jiuqi.h has changed what was released"
grep -v ^typedef "$released" | grep -o 'jiuqi_[a-z_]*(' | tr -d '(' | sort | diff - declared ||
    fail "tests/api/released.txt must list every function, and none may go"

forbidden='std(out|err)|(__)?v?printf(_chk)?|puts|perror|_?exit|setlocale'
forbidden+='|__ctype_.*|to(lower|upper)|strn?casecmp|strcoll|strerror|atof'
if symbols --undefined-only | grep -Ex "$forbidden"; then
    fail "it may print, exit or follow the locale"
fi

rm moved/share/jiuqi/default.book
if LD_LIBRARY_PATH=moved/lib ./as_c 2>complaint || ! grep -q default.book complaint; then
    fail "a missing book went unreported"
fi
echo "library: passed"

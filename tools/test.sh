#!/usr/bin/env bash
# Installs missing packages, then runs the linters and the tests.
#     tools/test.sh                  what a contributor needs, in about five minutes
#     tools/test.sh all              every stage, as in continuous integration
#     tools/test.sh format test      two stages
#     tools/test.sh --list           what each stage does
set -euo pipefail
export LC_ALL=C.UTF-8 # the tests read English messages

cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=tools/packages.sh
source tools/packages.sh

# In the order they run, the quick ones first. Stage NAME is the function stage_NAME.
usual_stages=(
    "format    clang-format on all C"
    "shell     shellcheck on all scripts"
    "layers    the order of the folders, calls to the system, circles and the names of types"
    "page      Prettier, ESLint and tsc --checkJs on the page and its tests"
    "types     build everything with warnings as errors"
    "test      the Criterion tests, on the optimised build"
    "library   install libjiuqi, and build an example through pkg-config and find_package"
    "python    flake8 and mypy on all Python, and the tests of the package"
)
further_stages=(
    "sanitize  the Criterion tests, under AddressSanitizer and UndefinedBehaviorSanitizer"
    "browser   the page in headless Chromium and Firefox; the server's routes, also under the sanitizers"
    "site      the static site and the single file: the page's tests again, and their own"
    "package   the packages and an installed tree, from a clone of the last commit, as another user"
    "windows   the zip and wheel for Windows, built with warnings as errors and used under Wine"
    "arm       the program for 64-bit Arm, built with warnings as errors and compared under QEMU"
    "threads   the program on two threads, under ThreadSanitizer"
    "fuzz      build with Clang, then a short seeded run of each fuzzer"
    "tidy      clang-tidy, with Clang's own warnings, on all C"
)

# The project's files whose names match a pattern, each followed by a NUL.
project_files() {
    find src tools tests -name node_modules -prune -o -type f -name "$1" -print0
}

# configure NAME [CMAKE_OPTION...] sets up build/NAME.
configure() {
    need_packages "${build_packages[@]}" ninja-build=ninja libcriterion-dev=lib:criterion \
        parallel=parallel rsync=rsync gettext=xgettext
    cmake -S . -B "build/$1" -G Ninja --log-level=WARNING -DJIUQI_TESTS=ON -DJIUQI_WERROR=ON "${@:2}"
}

build() {
    configure "$@"
    cmake --build "build/$1" --parallel "$(core_count)"
}

run_tests() {
    (cd "build/$1" && ctest --verbose --no-tests=error)
}

build_sanitized() {
    build sanitized -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG='-O1 -g1' \
        -DJIUQI_SANITIZE=address,undefined
}

need_node_modules() {
    need_packages nodejs=node npm=npm
    if [[ ! tests/node_modules/.package-lock.json -nt tests/package-lock.json ]]; then
        (cd tests && npm ci --ignore-scripts --no-audit --no-fund)
    fi
    PATH=$PWD/tests/node_modules/.bin:$PATH
}

stage_format() {
    need_packages clang-format=clang-format
    project_files '*.[ch]' | xargs -0 clang-format --dry-run --Werror
}

stage_shell() {
    need_packages shellcheck=shellcheck
    { project_files '*.sh' && project_files '*.bash'; } | xargs -0 shellcheck .ci/run
}

stage_layers() {
    need_packages python3=python3
    tools/layers.py
}

stage_page() {
    need_node_modules
    prettier --print-width 100 --check 'tools/{web,site}/**/*.{js,css}' tests/*.js tests/browser/*.js
    eslint --config tests/eslint.config.js --max-warnings 0 tools/{web,site} tests/*.js tests/browser
    tsc --project tests
}

stage_types() {
    build checked
}

stage_test() {
    build checked
    run_tests checked
}

stage_library() {
    build checked
    tests/api/check.sh build/checked
}

stage_python() {
    build checked
    tests/python/check.sh build/checked
}

stage_sanitize() {
    build_sanitized
    run_tests sanitized
}

need_browsers() {
    need_node_modules
    need_packages "chromium=${CHROMIUM:-chromium}" "firefox-esr=${FIREFOX:-firefox-esr}"
}

# Node would leave one core idle.
page_tests() {
    node --test --test-reporter=spec --test-concurrency="$(core_count)" "$@"
}

stage_browser() {
    need_browsers
    build checked
    JIUQI=build/checked/jiuqi page_tests tests/browser/*.test.js
    build_sanitized
    JIUQI=build/sanitized/jiuqi UBSAN_OPTIONS=halt_on_error=1 page_tests tests/browser/routes.test.js
}

stage_site() {
    need_browsers
    build checked
    rm -f build/release/jiuqi-*.html
    JIUQI_BOOK=build/checked/default.book CMAKE_GENERATOR=Ninja \
        tools/release.sh web -DJIUQI_WERROR=ON
    # shellcheck disable=SC2046 # the names have no spaces
    JIUQI=build/checked/jiuqi JIUQI_RELEASE=build/release page_tests \
        $(find tests/browser -name '*.test.js' ! -name routes.test.js)
}

stage_package() {
    need_packages git=git
    build checked
    tests/install/check.sh build/checked/jiuqi
}

stage_windows() {
    need_packages python3=python3
    build checked
    rm -f build/release/jiuqi-*-windows-* build/release/jiuqi-*-win_amd64.whl
    CMAKE_GENERATOR=Ninja tools/release.sh windows -DJIUQI_WERROR=ON
    python3 tests/windows/zip_test.py build/release/jiuqi-*-windows-*.zip build/checked/jiuqi
    tests/python/check_wine.sh build/release/jiuqi-*-win_amd64.whl build/windows/jiuqi.exe
}

stage_arm() {
    need_packages "${arm_packages[@]}"
    build checked
    tools/arm_sysroot.sh
    build arm -DJIUQI_TESTS=OFF -DJIUQI_NATIVE=OFF -DCMAKE_TOOLCHAIN_FILE="$PWD/tools/cmake/Arm.cmake"
    tests/arm.sh build/arm build/checked
}

stage_threads() {
    need_packages curl=curl
    build threads -DJIUQI_TESTS=OFF -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG='-O1 -g1' \
        -DJIUQI_SANITIZE=thread
    tests/threads.sh build/threads/jiuqi
}

stage_fuzz() {
    need_packages clang=clang libclang-rt-dev=clang:fuzzer
    CC=clang build fuzz -DJIUQI_TESTS=OFF -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG='-O1 -g1' \
        -DJIUQI_SANITIZE=address,undefined -DJIUQI_FUZZ=ON
    tests/fuzz/run.sh
}

stage_tidy() {
    need_packages clang-tidy=clang-tidy
    configure checked
    # The filter drops only the count of warnings in system headers.
    project_files '*.c' | xargs -0 -n 4 -P "$(core_count)" clang-tidy -p build/checked --quiet 2>&1 |
        sed '/ warnings\{0,1\} generated\.$/d'
}

if [[ ${1-} == --list || ${1-} == --help ]]; then
    printf 'Usage: tools/test.sh [all | STAGE...]\n\nWithout arguments:\n'
    printf '  %s\n' "${usual_stages[@]}"
    printf '\nall adds:\n'
    printf '  %s\n' "${further_stages[@]}"
    exit
fi
(($#)) || set -- "${usual_stages[@]%% *}"
[[ $* != all ]] || set -- "${usual_stages[@]%% *}" "${further_stages[@]%% *}"
for stage in "$@"; do
    if ! declare -F "stage_$stage" >/dev/null; then
        echo "There is no stage '$stage'. Try tools/test.sh --list." >&2
        exit 2
    fi
done

# A failure does not stop the later stages, so that one run shows everything.
summary=()
failed=0
for stage in "$@"; do
    echo "== $stage"
    started=$SECONDS
    # Not in an `if`, which would turn -e off inside the stage.
    set +e
    (
        set -e
        "stage_$stage"
    )
    status=$?
    set -e
    verdict=passed
    ((status == 0)) || verdict=FAILED failed=1
    summary+=("$(printf '%-10s %s in %d s' "$stage" "$verdict" $((SECONDS - started)))")
done
printf '%s\n' "== summary" "${summary[@]}"
((failed == 0))

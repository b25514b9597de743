#!/usr/bin/env bash
# Runs the program for 64-bit Arm under QEMU, and compares what it prints with the native program.
# Usage: tests/arm.sh ARM_BUILD_FOLDER NATIVE_BUILD_FOLDER
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
arm=$1/jiuqi native=$2/jiuqi
fixtures=$root/tests/fixtures
export QEMU_LD_PREFIX=$root/build/dependencies/arm

# same FILTER ARGUMENT... compares the output of both programs, after a sed script.
same() {
    local expected actual
    echo "jiuqi ${*:2}"
    expected=$("$native" "${@:2}" | sed "$1")
    actual=$(qemu-aarch64 "$arm" "${@:2}" | sed "$1")
    [[ $expected ]]
    diff <(echo "$expected") <(echo "$actual")
}

qemu-aarch64 "$arm" --version | grep -F '(neon)'
# GCC makes no saturating addition of the portable code in src/eval/vectors.h.
aarch64-linux-gnu-objdump --disassemble "$arm" | grep -cE 'sqadd\s+v[0-9]+\.16b' >/dev/null || {
    echo "$arm does not hold the code for NEON." >&2
    exit 1
}

same 's/ time .*//' bench
# Each program built its own default book.
same '' book export
# On Arm a char is unsigned, which would show in bytes above 127.
same '' convert "$fixtures/release-1.1/gbk.yaml" --from-encoding gbk --to pgn
same '' convert "$fixtures/records/annotated.yaml" --to yaml
same '' --lang zh --help

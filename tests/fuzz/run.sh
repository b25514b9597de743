#!/usr/bin/env bash
# Fuzzes each kind of input in turn, in the build that `tools/test.sh fuzz` makes.
#     tests/fuzz/run.sh                              a short run of each, from the seeds
#     tests/fuzz/run.sh ugi -max_total_time=600      one, with libFuzzer's options; it goes on
#                                                    from what earlier runs found
# An input that fails is left in build/fuzz; build/fuzz/fuzz_TARGET FILE tries it again.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
fixtures=$root/tests/fixtures
cd "$root/build/fuzz"

# Each kind with the length of its short run. Kind TARGET or TARGET-FORMAT uses fuzz_TARGET.
kinds=(position=3000 typed=3000 ugi=1000 record-yaml=2000 record-moves=2000 record-amdo=2000
    record-aba=2000 record-stage=2000 record-pgn=2000 rules=5000 patterns=3000 session=2000
    rollout=2000 results=5000 battles=3000 weights=30 shapes=3000 link=2000 engines=3000)

# A whole game, and the start of one in other shapes.
seed_records() {
    ./jiuqi convert "$fixtures/records/game.yaml" --to "$1" >"$2/whole" 2>/dev/null
    ./jiuqi convert "$fixtures/records/annotated.yaml" --to "$1" >"$2/short" 2>/dev/null
    cat "$2/short" "$2/short" | sed 's/$/\r/' >"$2/two"
    ./jiuqi analyze "$2/short" --plies 1-4 --nodes 30 --csv >"$2/report" 2>/dev/null
    printf 'A vs B\n0.g7;\n0.H8;\n0.aE;\n1.gC-gB,g2;\n' >"$2/gongjiu"
    iconv -f UTF-8 -t UTF-16 "$2/short" >"$2/utf-16"
}

# A real header, and changes (see weights_fuzz.c) that set all the heads to 1000 and to -1000.
seed_weights() {
    head -c 16 "$root/src/eval/default.weights" >"$1/header"
    printf '\0\0\0\0\x00\x10\xe8\x03' >"$1/high"
    printf '\0\0\0\0\x00\x10\x18\xfc' >"$1/low"
}

# seed KIND FOLDER
seed() {
    mkdir -p "$2"
    case $1 in
    record-*) seed_records "${1#record-}" "$2" ;;
    rules) cp "$root"/rules/* "$fixtures"/rules/* "$2" ;;
    patterns) cp "$root/book/patterns.yaml" "$fixtures"/book/patterns-* "$2" ;;
    shapes) cp "$fixtures"/shapes/* "$2" && echo 'XX?/XO. | x o' >"$2/typed" ;;
    weights) seed_weights "$2" ;;
    battles) cp "$fixtures"/battles/* "$2" ;;
    rollout) cp "$fixtures"/rollout/* "$2" ;;
    results) sed -n "s/^jiuqi-results: '\(.*\)'$/\1/p" "$fixtures/study/results-2.yaml" >"$2/both" ;;
    engines) cp "$fixtures"/engines/* "$2" ;;
    link) cp "$fixtures"/links/* "$2" ;;
    session) cp "$fixtures"/session/* "$2" ;;
    *) cp "$root/tests/fuzz/seeds/$1"/* "$2" ;;
    esac
}

# fuzz KIND [OPTION...]
fuzz() {
    seed "$1" "corpus/$1"
    if ! "./fuzz_${1%%-*}" -timeout=20 -max_len=8192 -close_fd_mask=1 -artifact_prefix="$1-" \
        "${@:2}" "corpus/$1" 2>"$1.log"; then
        tail -n 50 "$1.log" >&2
        return 1
    fi
    echo "$1: $(tail -n 1 "$1.log")"
}

if (($#)); then
    fuzz "$@"
else
    for kind in "${kinds[@]}"; do
        rm -rf "corpus/${kind%=*}"
        fuzz "${kind%=*}" -seed=1 -runs="${kind#*=}"
    done
fi

#!/usr/bin/env bash
# Drives every command that uses threads, for a program built with ThreadSanitizer. Criterion does not
# start under it, hence a script.
# Usage: tests/threads.sh PROGRAM
set -euo pipefail

jiuqi=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
# Reports go to files, so that those of a match's engines are seen too.
# libuv closes descriptors unseen by the sanitizer, which then takes their reuse for a race.
echo race:libuv.so >suppressions
export TSAN_OPTIONS="halt_on_error=1 suppressions=$scratch/suppressions log_path=$scratch/race"

run() {
    echo "jiuqi $*"
    local status=0
    "$jiuqi" "$@" >output || status=$?
    if compgen -G 'race.*' >/dev/null; then
        cat race.* >&2
        exit 1
    fi
    return "$status"
}

# Each way in which a search can be steered and ended.
dialogue() {
    local command
    for command in "position startpos moves g7 h8 a1" "go infinite" isready stop \
        "go ponder movetime 100" ponderhit "setoption name MultiPV value 3" "go nodes 3000" \
        uginewgame "go perft 4" stop "go p1time 5000 p2time 5000" "go infinite" quit; do
        echo "$command"
        sleep 0.2
    done
}

run bench --threads 2 --hash 1 --nodes 5000
dialogue | run ugi --threads 2 --no-book
(($(grep -c '^bestmove' output) == 5))
run match --games 2 --jobs 2 --threads 2 --hash 1 --nodes 100 --rules small
run play --engine both --ponder --threads 2 --hash 1 --nodes 100 --rules small --no-autosave </dev/null
run selfplay --output games.yaml --threads 2 --games 2 --nodes 20 --layout-nodes 20 --rules small
run book expand --book grown.book --threads 2 --hash 1 --positions 8 --nodes 300

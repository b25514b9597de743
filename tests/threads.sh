#!/usr/bin/env bash
# Drives every command that uses threads, for a program built with ThreadSanitizer. Criterion does not
# start under it, hence a script.
# Usage: tests/threads.sh PROGRAM
set -euo pipefail

jiuqi=$(realpath "$1")
scratch=$(mktemp -d)
server=

finish() {
    [[ -z $server ]] || kill "$server" || true
    if compgen -G "$scratch/race.*" >/dev/null; then
        cat "$scratch"/race.* >&2
    fi
    rm -rf "$scratch"
}
trap finish EXIT
cd "$scratch"
# Reports go to files, so that those of a match's engines are seen too.
# libuv closes descriptors unseen by the sanitizer, which then takes their reuse for a race.
echo race:libuv.so >suppressions
export TSAN_OPTIONS="halt_on_error=1 suppressions=$scratch/suppressions log_path=$scratch/race"

run() {
    echo "jiuqi $*"
    "$jiuqi" "$@" >output
    ! compgen -G 'race.*' >/dev/null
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

# ask PATH [CURL_OPTION...]
ask() {
    curl --silent --show-error --fail --noproxy '*' "${@:2}" "$address/api/$1"
}

# Polls as the page does. await PATH PATTERN
await() {
    local answer
    while true; do
        answer=$(ask "$1")
        [[ ! $answer =~ $2 ]] || break
        sleep 0.1
    done
}

# The work that the server does in the background, each kind beside the engine's own search.
visit() {
    ask study/record --upload-file games.yaml
    await 'study/explorer?source=file' '"building": ?null'
    ask study --data '{"action": "review", "nodes": 20}'
    await study '"running": ?null'
    ask study --data '{"action": "rollout", "moves": "d4", "games": 100000}'
    await study '"standings": ?\{'
    ask study --data '{"action": "conclude"}' | grep '"distinct"'
    ask study --data '{"action": "review", "movetime_ms": 60000}' # ends with the server
}

serve() {
    echo "jiuqi serve"
    mkfifo announced
    "$jiuqi" serve --port 0 --threads 2 --hash 1 --rules small --autosave serve.yaml >announced &
    server=$!
    read -r address <announced
    address=${address%/}
    visit >output
    kill "$server"
    wait "$server"
    server=
}

run bench --threads 2 --hash 1 --nodes 5000
dialogue | run ugi --threads 2 --no-book
(($(grep -c '^bestmove' output) == 5))
run match --games 2 --jobs 2 --threads 2 --hash 1 --nodes 100 --rules small
run play --engine both --ponder --threads 2 --hash 1 --nodes 100 --rules small --no-autosave </dev/null
run selfplay --output games.yaml --threads 2 --games 2 --nodes 20 --layout-nodes 20 --rules small
run selfplay --output many.battles --threads 2 --games 40 --battles 25 --battle-plies 2 --finish 0 --nodes 5 --layout-nodes 1 --rules small
run train --output new.weights --continue --threads 2 --epochs 1 many.battles
run book expand --book grown.book --threads 2 --hash 1 --positions 8 --nodes 300
run rollout --only "d5 c3" --moves "d4 e5" --save rollout.yaml --threads 2 --games 4 --nodes 20 --rules small
serve

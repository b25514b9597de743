#!/usr/bin/env bash
# The training loop. In each generation the best weights so far play games, the latest weights go on
# learning from them, and a match decides whether those become the best. Run it again to go on after
# an interruption, or with more generations.
#     tools/retrain.sh FOLDER [GENERATIONS [GAMES]]
# The result is FOLDER/best.weights. docs/training.md describes the variables below.
set -euo pipefail

folder=${1:?usage: tools/retrain.sh FOLDER [GENERATIONS [GAMES]]}
generations=${2:-16}
whole_games=${3:-4000}
layout_games=${LAYOUT_GAMES:-50000}
small_percent=${SMALL_PERCENT:-15}
match_games=${MATCH_GAMES:-400}
shards=${SHARDS:-8}
jiuqi=$(realpath "$(command -v "${JIUQI:-$(dirname "${BASH_SOURCE[0]}")/../build/jiuqi}")")
read -ra selfplay_options <<<"${SELFPLAY_OPTIONS-}"
read -ra match_options <<<"${MATCH_OPTIONS:---nodes 300}"
machines=(--jobs "${JOBS:-100%}")
[[ -z ${MACHINES-} ]] || machines+=(--sshloginfile "$(realpath "$MACHINES")" --workdir .)
start=${START:-$(dirname "${BASH_SOURCE[0]}")/../src/eval/default.weights}

# A file gets its name only once it is whole, so whatever is there after a kill can be trusted.
copy() {
    cp "$1" "$2.part" && mv "$2.part" "$2"
}

# play NAME GAMES [OPTION...] fills the generation's folder. An interrupted shard resumes by itself.
play() {
    local name=$1 games=$2 program=$jiuqi transfer=()
    local output=$generation.games/$name
    ((games)) || return 0
    if [[ -n ${MACHINES-} ]]; then
        program=jiuqi
        transfer=(--basefile "$best.weights" --basefile "$generation.games/" --return "$output-{}")
    fi
    parallel --halt soon,fail=1 --quote "${machines[@]}" "${transfer[@]}" \
        "$program" selfplay -o "$output-{}" --shard "{}/$shards" --games "$games" --threads 1 \
        --seed "$generation" --weights "$best.weights" "${@:3}" "${selfplay_options[@]}" \
        ::: $(seq "$shards")
}

# Learns from the last two generations' games, more gently as knowledge builds up.
learn() {
    local sources=("$generation.games") last=$((generation - 1)) pace
    [[ ! -d $last.games ]] || sources+=("$last.games")
    pace=$(LC_ALL=C awk "BEGIN { print sqrt(4 / (3 + $generation)) }")
    "$jiuqi" train -o "$generation.weights" --continue --weights "$last.weights" --epochs 1 \
        --pace "$pace" --seed "$generation" "${sources[@]}"
}

# Prints the generation that is the best after this one's match.
judge() {
    local engine=("'$jiuqi' ugi --weights $generation.weights" "'$jiuqi' ugi --weights $best.weights")
    "$jiuqi" match "${engine[@]}" --games "$match_games" --no-book --hash 1 --adjudicate 900 \
        --seed "$generation" --json "${match_options[@]}" | tail -n 1 >"$generation.match"
    local wins losses
    wins=$(sed -E 's/.*"wins": ([0-9]+).*/\1/' "$generation.match")
    losses=$(sed -E 's/.*"losses": ([0-9]+).*/\1/' "$generation.match")
    echo "generation $generation against $best: $wins wins, $losses losses" >&2
    echo $((wins > losses ? generation : best))
}

mkdir -p "$folder"
if [[ $start == nothing ]]; then
    [[ -e $folder/0.weights ]] || "$jiuqi" train --untrained -o "$folder/0.weights"
else
    [[ -e $folder/0.weights ]] || copy "$start" "$folder/0.weights"
fi
cd "$folder"

best=0
for ((generation = 1; generation <= generations; generation++)); do
    if [[ ! -e $generation.best ]]; then
        echo "== generation $generation of $generations"
        if [[ ! -e $generation.weights ]]; then
            mkdir -p "$generation.games"
            play layouts "$layout_games" --layouts --nodes 250
            play small-layouts $((layout_games * small_percent / 100)) --layouts --rules small
            play whole "$whole_games" --thin 8
            play small-whole $((whole_games * small_percent / 100)) --rules small
            learn
        fi
        rm -rf "$((generation - 1)).games"
        judge >"$generation.part"
        mv "$generation.part" "$generation.best"
    fi
    best=$(<"$generation.best")
    copy "$best.weights" best.weights
done
echo "The best weights are $folder/best.weights, from generation $best"

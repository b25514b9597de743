#!/usr/bin/env bash
# The training loop. In each generation the best weights so far play games, the latest weights go on
# learning from them, and a match decides whether those become the best. Run it again to go on after
# an interruption, or with more generations.
#     tools/retrain.sh FOLDER [GENERATIONS [GAMES]]
# The result is FOLDER/best.weights. docs/training.md describes the variables below.
set -euo pipefail

top=$(dirname "${BASH_SOURCE[0]}")/..
folder=${1:?usage: tools/retrain.sh FOLDER [GENERATIONS [GAMES]]}
generations=${2:-4}
games_each=${3:-8000}
rules=${RULES:-competition}
match_games=${MATCH_GAMES:-400}
window=${WINDOW:-3}
shards=${SHARDS:-$(nproc)}
start=${START:-$top/src/eval/default.weights}
jiuqi=$(realpath "$(command -v "${JIUQI:-$top/build/jiuqi}")")
read -ra selfplay_options <<<"${SELFPLAY_OPTIONS-}"
read -ra match_options <<<"${MATCH_OPTIONS:---nodes 3000}"
machines=${MACHINES:+$(realpath "$MACHINES")}

# Battles teach most for their time, but weights from nothing need whole games, for the layout.
usual=(--battles 16 --nodes 300 --layout-nodes 2000 --finish 4 --thin 4 --battle-plies 80)
[[ $start != nothing ]] || usual=(--thin 8)
for ((i = 0; i < ${#usual[@]}; i += 2)); do
    [[ " ${SELFPLAY_OPTIONS-}" == *" ${usual[i]}"[\ =]* ]] || selfplay_options+=("${usual[@]:i:2}")
done

# A file gets its name only once it is whole, so whatever is there after a kill can be trusted.
copy() {
    cp "$1" "$2.part" && mv "$2.part" "$2"
}

# play_shards PROGRAM [OPTION OF GNU PARALLEL...]. An interrupted shard resumes by itself.
play_shards() {
    seq "$shards" | parallel --halt soon,fail=1 --quote "${@:2}" \
        "$1" selfplay -o "$output-{}" --shard "{}/$shards" --games "$games_each" --threads 1 \
        --seed "$generation" --weights "$best.weights" --rules "$rules" "${selfplay_options[@]}"
}

# Plays the generation's games.
play() {
    # Named for the weights, as another machine may still hold the shards of an earlier run.
    output=$generation.games/$(cksum <"$best.weights" | cut -d ' ' -f 1)
    mkdir -p "$generation.games"
    if [[ -n $machines ]]; then
        # All weights files have one size, so rsync has to compare their contents (-c).
        play_shards jiuqi --sshloginfile "$machines" --workdir . \
            --rsync-opts "${PARALLEL_RSYNC_OPTS:--rlDzR} -c" --basefile "$best.weights" \
            --basefile "$generation.games/" --return "$output-{}"
    fi
    # parallel reports success even when it could not fetch a shard, so what is missing is played here.
    play_shards "$jiuqi"
}

# Learns from the last few generations' games, ever more gently, so that less is forgotten.
learn() {
    local sources=() earlier pace
    for ((earlier = generation - window + 1; earlier <= generation; earlier++)); do
        [[ ! -d $earlier.games ]] || sources+=("$earlier.games")
    done
    pace=$(LC_ALL=C awk "BEGIN { print ${PACE:-1} * 4 / (3 + $generation) }")
    "$jiuqi" train -o "$generation.weights" --continue --weights "$((generation - 1)).weights" \
        --epochs "${EPOCHS:-3}" --pace "$pace" --seed "$generation" "${sources[@]}"
}

# Prints the generation that is the best after this one's match.
judge() {
    local engine="'$jiuqi' ugi --weights" wins losses
    "$jiuqi" match "$engine $generation.weights" "$engine $best.weights" --games "$match_games" \
        --rules "$rules" --no-book --hash 1 --adjudicate 900 --seed "$generation" --json \
        "${match_options[@]}" | tail -n 1 >"$generation.match"
    wins=$(sed -E 's/.*"wins": ([0-9]+).*/\1/' "$generation.match")
    losses=$(sed -E 's/.*"losses": ([0-9]+).*/\1/' "$generation.match")
    echo "generation $generation against $best: $wins wins, $losses losses" >&2
    echo $((wins > losses ? generation : best))
}

mkdir -p "$folder"
if [[ -e $folder/0.weights ]]; then
    echo "Going on in $folder"
elif [[ $start == nothing ]]; then
    "$jiuqi" train --untrained -o "$folder/0.weights"
else
    copy "$start" "$folder/0.weights"
fi
cd "$folder"

best=0
for ((generation = 1; generation <= generations; generation++)); do
    if [[ ! -e $generation.weights ]]; then
        echo "== generation $generation of $generations"
        play
        learn
    fi
    if [[ ! -e $generation.best ]]; then
        rm -rf "./$((generation + 1 - window)).games"
        judge >"$generation.part"
        mv "$generation.part" "$generation.best"
    fi
    best=$(<"$generation.best")
    copy "$best.weights" best.weights
done
echo "The best weights are $folder/best.weights, from generation $best"

#!/usr/bin/env bash
# Trains the evaluation from nothing: each generation plays games with the weights of the one
# before, then fits new weights to the latest games. Run it again to go on after an interruption.
#     tools/retrain.sh FOLDER [GENERATIONS [GAMES]]
# JIUQI names the program, and SELFPLAY_OPTIONS adds to the options of its self-play.
set -euo pipefail

folder=${1:?usage: tools/retrain.sh FOLDER [GENERATIONS [GAMES]]}
generations=${2:-16}
most_games=${3:-8000}
jiuqi=${JIUQI:-$(dirname "${BASH_SOURCE[0]}")/../build/jiuqi}
read -ra extra_options <<<"${SELFPLAY_OPTIONS-}"

mkdir -p "$folder"
[[ -e $folder/0.weights ]] || "$jiuqi" train --untrained -o "$folder/0.weights"
for ((generation = 1; generation <= generations; generation++)); do
    [[ -e $folder/$generation.weights ]] && continue
    echo "== generation $generation of $generations"
    # Early games are poor teachers, so few are played, and the older half is forgotten.
    games=$(((most_games * generation + generations - 1) / generations))
    "$jiuqi" selfplay -o "$folder/$generation.yaml" --games "$games" --seed "$generation" \
        --weights "$folder/$((generation - 1)).weights" --thin 8 "${extra_options[@]}"
    sources=()
    for ((source = generation / 2 + 1; source <= generation; source++)); do
        sources+=("$folder/$source.yaml")
    done
    "$jiuqi" train -o "$folder/$generation.weights" --seed "$generation" --epochs 10 \
        --rescore --weights "$folder/$((generation - 1)).weights" "${sources[@]}"
done
echo "The weights are $folder/$generations.weights"

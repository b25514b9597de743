#!/bin/bash
# Times `book build` and a probe on books of seeded random games: the worst case, since nearly every
# position is new. Needs GNU time, and about 1 GB in TMPDIR.
# Usage: tools/bench_book.sh [PROGRAM [GAMES...]]
set -euo pipefail

jiuqi=${1:-build/jiuqi}
counts=("${@:2}")
((${#counts[@]})) || counts=(10000 100000)
most=$(printf '%s\n' "${counts[@]}" | sort -n | tail -n 1)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Whole layouts, one a line. The generator is written out because every awk has its own rand().
random_games() {
    awk -v games="$1" 'BEGIN {
        for (i = 0; i < 196; i++) {
            name = substr("abcdefghijklmn", i % 14 + 1, 1) (int(i / 14) + 1)
            if (name != "g7" && name != "h8") points[count++] = name
        }
        state = 1
        while (games--) {
            printf "g7 h8"
            for (i = count; i > 0; i--) {
                state = state * 48271 % 2147483647
                pick = state % i
                name = points[pick]; points[pick] = points[i - 1]; points[i - 1] = name
                printf " %s", name
            }
            printf "\n"
        }
    }'
}

# Seconds and peak kilobytes, a line for each run. A small book is built more often, so that every
# size is timed for as long and meets as much of the machine's noise.
time_builds() {
    for ((run = 0; run < most / $1; run++)); do
        rm -f "$scratch/book"
        env time -f '%e %M' -o "$scratch/time" "$jiuqi" book build -o "$scratch/book" "$scratch/games"
        cat "$scratch/time"
    done
}

first_seconds=
for games in "${counts[@]}"; do
    random_games "$games" >"$scratch/games"
    time_builds "$games" >"$scratch/times"
    read -r seconds kilobytes < <(awk '{ sum += $1; if ($2 > peak) peak = $2 }
        END { printf "%.2f %d\n", sum / NR, peak }' "$scratch/times")
    : "${first_seconds:=$seconds}"
    growth=$(awk -v a="$seconds" -v b="$first_seconds" 'BEGIN { printf "%.1f", (b > 0 ? a / b : 1) }')
    echo "games  $games"
    echo "build  $seconds s, $growth times the first"
    echo "memory $((kilobytes / 1024)) MB resident at the peak"
    echo "file   $(($(wc -c <"$scratch/book") / 1048576)) MB"
    "$jiuqi" book bench --book "$scratch/book"
done

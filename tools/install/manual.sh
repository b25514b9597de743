#!/usr/bin/env bash
# Prints the man page: jiuqi.1.in, with each command described as its own --help does it.
# Usage: tools/install/manual.sh [EMULATOR...] PROGRAM
set -euo pipefail
jiuqi=("$@")

# One command's help as roff.
to_roff() {
    sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/\`\([^\`]*\)\`/\\\\fB\1\\\\fR/g" -e "s/'/\\\\(aq/g" | awk '
        /^Usage: /    { print ".SS \"" substr($0, 8) "\""; next }
        /^Options:$/  { part = "options"; next }
        /^Examples:$/ { part = "examples"; print ".PP\nExamples:\n.RS\n.nf"; next }
        /^$/ || /^  \\-h, / || /^  \\-\\-version / { next }
        part == "options" {
            line = substr($0, 3)
            match(line, /  +/)
            print ".TP\n\\fB" substr(line, 1, RSTART - 1) "\\fR\n\\&" substr(line, RSTART + RLENGTH)
            next
        }
        { sub(/^ +/, ""); print "\\&" $0 }
        END { if (part == "examples") print ".fi\n.RE" }'
}

# describe [COMMAND...] describes a command, or all those that it lists.
describe() {
    local help name names
    help=$("${jiuqi[@]}" "$@" --lang en --help)
    names=$(sed -n '/^Commands:$/,/^$/s/^  \([^ ]*\).*/\1/p' <<<"$help")
    [[ $names ]] || to_roff <<<"$help"
    for name in $names; do
        describe "$@" "$name"
    done
}

read -r _ version _ < <("${jiuqi[@]}" --version)
while IFS= read -r line; do
    if [[ $line == @COMMANDS@ ]]; then
        describe
    else
        printf '%s\n' "${line//@VERSION@/$version}"
    fi
done <"$(dirname "$0")/jiuqi.1.in"

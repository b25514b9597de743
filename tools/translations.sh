#!/usr/bin/env bash
# Checks the zh.po files against the C code, and prints what is to be added, mended or removed.
# Usage: tools/translations.sh [ROOT]
set -euo pipefail
export LC_ALL=C.UTF-8

cd "${1:-$(dirname "${BASH_SOURCE[0]}")/..}"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# What passes its Nth argument through tr(): as a printf format, or as it is.
formats=(error_set:2 error_set_kind:3 error_prefix:2 yaml_node_error:3 input_warn:3 cli_note:1
    cli_warn:1 cli_error:1 cli_usage_error:2 progress_update:3 say:2 say_styled:3 complain:2
    http_reply_error:3)
texts=(tr:1 N_:1 file_error:3 OPTION_FLAG:3 OPTION_TEXT:4 OPTION_LIST:4 OPTION_CHOICE:5 OPTION_INT:6
    OPTION_INT64:6 OPTION_DOUBLE:6 OPTION_SHARD:2)

# English that is rightly left as it is.
untranslated=(
    '^jiuqi |^book [a-z]+$|^selfplay --|^rollout %s' # command lines
    '^(info string|option name|id |setoption|position (startpos|fen)|a command m)' # UGI
    '[<{]|^default-src|^GCC |^比赛' # markup, pragmas, and words that records hold
    '^# An opening book|^Engine match|from ply|engine-generated|random plies|adjudicat|time margin' # in files
)

# The library's interface and the protocol always speak English.
find src tools/jiuqi -name '*.[ch]' -not -path 'src/api/*' -not -path '*/ugi/go.c' \
    -not -path '*/ugi/think.c' | sort >"$work/sources"
mapfile -t catalogues < <(find src tools/jiuqi -name '*zh.po' | sort)

extract() {
    xgettext --from-code=UTF-8 --force-po --output=- "$@" | sed 's/charset=CHARSET/charset=UTF-8/'
}

# report HEADING prints the entries of its input, and fails if there are any.
report() {
    local entries
    entries=$(msgcat --no-wrap - | sed '1,/^$/d')
    [[ ! $entries ]] || printf '== %s\n%s\n' "$1" "$entries"
    [[ ! $entries ]]
}

flags=("${formats[@]/%/:c-format}")
extract --keyword "${formats[@]/#/--keyword=}" "${texts[@]/#/--keyword=}" "${flags[@]/#/--flag=}" \
    --files-from="$work/sources" >"$work/code.pot"
# xgettext takes "95% interval" for a format.
msgcat --no-wrap "$work/code.pot" | sed -zE 's/#, c-format\n(msgid ("[^%\n]*\n)*"[^%\n]*[0-9]% )/\1/g' |
    msgcat --use-first - src/foreign.zh.po >"$work/used.pot"
msgcat --use-first "${catalogues[@]}" >"$work/all.po"
msgmerge --quiet --no-fuzzy-matching "$work/all.po" "$work/used.pot" >"$work/merged.po"

status=0
# A format such as "%s:%d: " has no word to translate.
msgattrib --untranslated "$work/merged.po" |
    msggrep --msgid -E -e '(^|[^%<.*+[:alnum:]])[[:alpha:]]{2}' |
    report "Missing: add these to the zh.po nearest to their code" || status=1
# xgettext takes neither bytes that are not UTF-8 nor the compiler's own messages.
xargs sed -e 's/\\x..//g' -e '/_Static_assert/{:more;/;$/!{N;bmore};d}' <"$work/sources" |
    extract --extract-all --language=C --no-location --exclude-file="$work/used.pot" - 2>/dev/null |
    msggrep --msgid -E -e '(^|[^%[:alnum:]])[[:alpha:]]{2,} [a-z]{2}' |
    msggrep --invert-match --msgid -E "${untranslated[@]/#/--regexp=}" |
    report "Not marked: put these in tr() or N_(), or list them in $0" || status=1
msgattrib --only-obsolete "$work/merged.po" | report "No longer used: remove these" || status=1
msgcomm --more-than=1 "${catalogues[@]}" | report "In two catalogues: keep one" || status=1
# msgmerge marks as fuzzy the entries that msgfmt --check-format would refuse.
msgattrib --only-fuzzy "$work/merged.po" | report "The formats differ: mend these" || status=1
msggrep --msgstr -E -e '%[0-9]+\$' "$work/all.po" |
    report "MinGW's printf cannot reorder arguments: reword these" || status=1
exit $status

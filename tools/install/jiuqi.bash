# shellcheck shell=bash
# Bash completion for jiuqi. It reads the program's own --help, so it knows every command and option.

# _jiuqi_words HELP PREVIOUS_WORD WORD prints what may stand for WORD. For a file it prints nothing.
_jiuqi_words() {
    local line
    line=$(grep -E -e "^  (-., )?${2//[^a-z-]/.}(, --[a-z-]+)? [^ ]" <<<"$1")
    if [[ $2 == -* && $line ]]; then
        # The help ends with the values where there is a choice: "...: yaml, moves or aba".
        [[ $2 == --rules ]] && line=": ${line##*  }" && line=${line/ (default)/} &&
            line=${line/, a file*/}
        [[ ${line##*: } =~ ^[a-z0-9-]+((,|\ or)\ [a-z0-9-]+)+$ ]] &&
            sed -E 's/,| or / /g' <<<"${line##*: }"
    elif [[ $3 == -* ]]; then
        echo --help --version
        sed -nE '/^Options:$/,/^$/s/^  (-., )?(--[a-z-]+).*/\2/p' <<<"$1"
    else
        sed -n '/^Commands:$/,/^$/s/^  \([^ ]*\).*/\1/p' <<<"$1"
    fi
}

_jiuqi() {
    local program=${1/#\~/$HOME} word=${COMP_WORDS[COMP_CWORD]} help count=0
    local previous=${COMP_WORDS[COMP_CWORD - 1]}
    # Bash splits --to=yaml into three words.
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $word == = ]] && word=
    # Goes down through the commands typed so far. Only listed names are passed on, so nothing runs.
    while help=$("$program" "${COMP_WORDS[@]:1:count}" --lang en --help 2>/dev/null </dev/null) &&
        ((count + 1 < COMP_CWORD)) &&
        _jiuqi_words "$help" "" "" | grep -qxF -e "${COMP_WORDS[count + 1]}"; do
        count=$((count + 1))
    done
    mapfile -t COMPREPLY < <(compgen -W "$(_jiuqi_words "$help" "$previous" "$word")" -- "$word" |
        sort -u)
}

complete -o default -F _jiuqi jiuqi

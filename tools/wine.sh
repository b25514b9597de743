#!/usr/bin/env bash
# Runs a Windows program under Wine, in a Wine folder of the project's own.
# Usage: tools/wine.sh PROGRAM.exe [ARGUMENT...]
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# Wine reads arguments and file names in the locale's encoding. The overrides keep it from offering
# to download .NET and a browser, and from adding to the desktop's menus.
export WINEPREFIX=$root/build/wine WINEDEBUG=${WINEDEBUG:--all} LC_CTYPE=C.UTF-8 \
    WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
unset LC_ALL
[[ -e $WINEPREFIX/system.reg ]] || wine wineboot --init </dev/null >/dev/null 2>&1
exec wine "$@"

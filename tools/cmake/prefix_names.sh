#!/usr/bin/env bash
# Puts PREFIX_ before every name that an archive defines, and lists its functions of jiuqi.h in
# PREFIX_entry_points.h. See Dispatch.cmake.
# Usage: prefix_names.sh NM OBJCOPY ARCHIVE PREFIX
set -euo pipefail

nm=$1 objcopy=$2 archive=$3 prefix=$4
symbols=$("$nm" --extern-only --defined-only "$archive" | awk 'NF == 3 { print $2, $3 }' | sort -u)
awk -v prefix="$prefix" '{ print $2, prefix "_" $2 }' <<<"$symbols" >"$prefix.names"
# On Windows, .drectve asks the linker to export the old names.
"$objcopy" --redefine-syms="$prefix.names" --remove-section=.drectve "$archive"
awk '$1 == "T" && $2 ~ /^jiuqi_/ { print "ENTRY_POINT(" $2 ")" }' <<<"$symbols" >"${prefix}_entry_points.h"

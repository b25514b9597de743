#!/usr/bin/env bash
# Makes the packages from a fresh clone of the last commit, deletes the clone, and tries them as a user
# who can write nowhere in them. Nothing is installed on the system.
# Usage: tests/install/check.sh NATIVE_PROGRAM
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
native=$(realpath "$1")
# Not in TMPDIR, which another user may be unable to enter.
scratch=$(mktemp -d /tmp/jiuqi-install.XXXXXX)
trap 'chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT
cd "$scratch"

# expect WHAT TEXT PART
expect() {
    if [[ $2 != *"$3"* ]]; then
        printf 'FAILED: %s\nexpected: %s\nin: %s\n' "$1" "$3" "$2" >&2
        exit 1
    fi
    echo "ok: $1"
}

# Root may write anywhere, which would hide a lock file beside the book.
as_user() {
    if ((EUID == 0)); then
        setpriv --reuid=65534 --regid=65534 --clear-groups "$@"
    else
        "$@"
    fi
}

make_trees() {
    git -c advice.detachedHead=false clone --quiet "file://$root" clone
    CMAKE_GENERATOR=Ninja clone/tools/release.sh -DJIUQI_WERROR=ON
    cmake --install clone/build/release --prefix "$scratch/installed" >/dev/null
    mv installed "moved 久棋"
    mv clone/build/release/jiuqi_*.deb jiuqi.deb
    dpkg-deb --extract jiuqi.deb deb
    mkdir tar
    mv clone/build/release/jiuqi-*-sources.tar.gz sources.tar.gz
    tar -xzf clone/build/release/jiuqi-*.tar.gz -C tar --strip-components=1
    mv clone/build/release/jiuqi-*.whl .
    rm -rf clone
    ln -s tar/bin/jiuqi link
    chmod a+rx . tar "moved 久棋"
    chmod -R a-w .
}

check_tree() {
    local tree=$scratch/$1 file said
    for file in jiuqi/rules/competition.yaml man/man1/jiuqi.1.gz bash-completion/completions/jiuqi \
        doc/jiuqi/copyright doc/jiuqi/docs/install.md; do
        as_user test -s "$tree/share/$file" || expect "$1 is complete" "" "$file"
    done
    expect "$1 is read-only" "$(as_user touch "$tree/share/jiuqi/x" 2>&1 || echo refused)" refused
    # White is one stone short of a pattern, which only the book can know.
    said=$(printf 'position startpos moves g7 h8 g6 a1 f7 a3 g8 a5\ngo depth 2\n' |
        as_user "$tree/bin/jiuqi" 2>&1)
    expect "$1 plays from its book" "$said" "info string book "
    expect "$1 answers with a move" "$said" "bestmove "
    expect "$1 plays a whole game" \
        "$(as_user "$tree/bin/jiuqi" match --games 2 --nodes 50 --rules small --json | tail -n 1)" \
        '"games": 2'
}

check_dependencies() {
    local depends libraries library owner
    depends=" $(dpkg-deb --field jiuqi.deb Depends) "
    libraries=$(objdump -p deb/usr/bin/jiuqi | awk '$1 == "NEEDED" { print $2 }')
    expect "the program's libraries are listed" "$libraries" liblmdb
    expect "the program holds its own libuv" "[$(grep libuv <<<"$libraries" || true)]" "[]"
    for library in $libraries; do
        owner=$(dpkg-query --search "*/$(cc -dumpmachine)/$library" | sed -n '1s/:.*//p')
        expect "the .deb depends on $owner" "${depends//,/ }" " $owner "
    done
}

check_library() {
    local library=tar/lib/libjiuqi.so
    expect "libjiuqi shows the names that the native one does" \
        "[$(nm -Dj --defined-only $library)]" "[$(nm -Dj --defined-only "${native%/*}/libjiuqi.so")]"
}

# The node count of each phase.
nodes() {
    "$@" bench --depth 5 | awk '{ printf "%s %s; ", $1, $3 }'
}

check_code_paths() {
    local counts
    counts=$(nodes "$native")
    expect "bench counts nodes" "$counts" "total "
    expect "JIUQI_PORTABLE is heeded" "$(JIUQI_PORTABLE=1 ./link --version)" "(portable)"
    if grep -qw avx2 /proc/cpuinfo; then
        expect "AVX2 is used where there is one" "$(JIUQI_NO_AVX512=1 ./link --version)" "(avx2)"
    fi
    if grep -qw avx512_vpopcntdq /proc/cpuinfo && grep -qw avx512_vnni /proc/cpuinfo; then
        expect "and so is AVX-512" "$(./link --version)" "(avx512)"
    fi
    expect "the package searches as the native build does" "$(nodes ./link)" "$counts"
    expect "so does its AVX2 code" "$(nodes env JIUQI_NO_AVX512=1 ./link)" "$counts"
    expect "so does its portable code" "$(nodes env JIUQI_PORTABLE=1 ./link)" "$counts"
}

make_trees
for tree in "moved 久棋" deb/usr tar; do
    check_tree "$tree"
done
expect "a link to the program finds the book" "$(as_user ./link book info)" patterns
expect "the wheel's LGPL library comes with its source" "$(tar -tzf sources.tar.gz)" /sources/libmicrohttpd/
check_dependencies
check_code_paths
check_library
"$root/tests/python/check_install.sh" "$scratch"/jiuqi-*.whl

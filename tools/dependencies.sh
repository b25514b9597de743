#!/usr/bin/env bash
# Builds the libraries that a release links statically, from Debian's source packages, into
# build/dependencies/SYSTEM, with their licences. Each is built once: remove the folder to renew them.
# Usage: tools/dependencies.sh linux|windows
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=tools/packages.sh
source tools/packages.sh

system=${1-}
case $system in
linux)
    cc=cc
    cmake_options=()
    ;;
windows)
    need_packages "${mingw_packages[@]}"
    cc=x86_64-w64-mingw32-gcc-posix
    cmake_options=(-DCMAKE_TOOLCHAIN_FILE="$PWD/tools/cmake/MinGW.cmake")
    ;;
*)
    echo "Usage: tools/dependencies.sh linux|windows" >&2
    exit 2
    ;;
esac
flags=(-O2 -fPIC -ffunction-sections -fdata-sections -w)
prefix=$PWD/build/dependencies/$system

need_packages "${build_packages[@]}" dpkg-dev=dpkg-source xz-utils=xz ninja-build=ninja
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# apt, with a private list that asks this system's own mirrors for source packages.
apt_for_sources() {
    apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work" -o APT::Sandbox::User="$(id -un)" "$@"
}

list_sources() {
    local release
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    mkdir -p "$work/lists/partial"
    # shellcheck disable=SC2016 # apt fills these in
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' \
        'Created-By: Packages' | grep -F " $release " |
        sort -u >"$work/sources.list"
    apt_for_sources update || true # one broken mirror need not stop the others
}

# Unpacks a source package, enters it, and keeps its licence.
enter_source() {
    [[ -e $work/sources.list ]] || list_sources
    mkdir "$work/$1"
    cd "$work/$1"
    apt_for_sources source "$1"
    cd ./*/
    cp "$2" "$prefix/licences/$1.txt"
}

# archive NAME COMPILER_ARGUMENT...
archive() {
    "$cc" "${flags[@]}" -c "${@:2}"
    "$("$cc" -print-prog-name=ar)" rcs "$prefix/lib/lib$1.a" ./*.o
}

# cmake_target TARGET [CMAKE_OPTION...]
cmake_target() {
    cmake -S . -B out -G Ninja -DCMAKE_C_FLAGS="${flags[*]}" "${cmake_options[@]}" "${@:2}"
    cmake --build out --target "$1" --parallel "$(core_count)"
}

build_lmdb() {
    enter_source lmdb libraries/liblmdb/LICENSE
    cd libraries/liblmdb
    cat COPYRIGHT >>"$prefix/licences/lmdb.txt"
    # Windows must let a new book take the name of one that an engine has open.
    sed -i 's/share = FILE_SHARE_READ|FILE_SHARE_WRITE/&|FILE_SHARE_DELETE/' mdb.c
    grep -q FILE_SHARE_DELETE mdb.c
    archive lmdb mdb.c midl.c
    cp lmdb.h "$prefix/include"
}

build_libyaml() {
    enter_source libyaml License
    cmake_target yaml -DBUILD_TESTING=OFF
    cp out/libyaml.a "$prefix/lib"
    cp include/yaml.h "$prefix/include"
}

build_jansson() {
    enter_source jansson LICENSE
    cmake_target jansson -DJANSSON_BUILD_DOCS=OFF -DJANSSON_WITHOUT_TESTS=ON -DJANSSON_EXAMPLES=OFF
    cp out/lib/libjansson.a "$prefix/lib"
    cp out/include/*.h "$prefix/include"
}

build_libuv() {
    enter_source libuv1 LICENSE
    cmake_target uv_a -DLIBUV_BUILD_TESTS=OFF
    cp out/libuv*.a "$prefix/lib/libuv.a"
    cp -r include/* "$prefix/include"
}

build_libmicrohttpd() {
    enter_source libmicrohttpd COPYING
    ./configure --host=x86_64-w64-mingw32 --prefix="$prefix" CC="$cc" CFLAGS="${flags[*]}" \
        --disable-{shared,https,doc,examples,curl,bauth,dauth,postprocessor,httpupgrade} \
        --disable-dependency-tracking
    make -C src/microhttpd -j "$(core_count)" install
    cp src/include/microhttpd.h "$prefix/include"
}

# Debian has no source package of GNU libiconv, so this is conda-forge's build for MinGW-w64.
build_libiconv() {
    if ! command -v micromamba; then
        echo "Please install micromamba, which fetches libiconv for Windows."
        return 1
    fi
    micromamba create --yes --quiet --no-deps --platform win-64 --override-channels -c conda-forge \
        --prefix "$work/iconv" m2w64-libiconv
    cd "$work/iconv/Library/mingw-w64"
    cp lib/libiconv.a "$prefix/lib"
    cp include/iconv.h "$prefix/include"
    cp share/licenses/libiconv/COPYING.LIB "$prefix/licences/libiconv.txt"
}

# The compiler links these by itself.
build_runtime() {
    cp /usr/share/doc/mingw-w64-common/copyright "$prefix/licences/mingw-w64.txt"
    cp /usr/share/doc/gcc-mingw-w64-base/copyright "$prefix/licences/libgcc.txt"
}

libraries=(lmdb libyaml jansson libuv)
if [[ $system == windows ]]; then
    libraries=(libiconv "${libraries[@]}" libmicrohttpd runtime)
fi
mkdir -p "$prefix"/{include,lib,licences,built}
for library in "${libraries[@]}"; do
    [[ ! -e $prefix/built/$library ]] || continue
    echo "Building $library for $system" >&2
    # In the background, since `||` would turn -e off inside the function.
    "build_$library" >"$work/log" 2>&1 &
    wait $! || {
        tail -n 40 "$work/log" >&2
        exit 1
    }
    touch "$prefix/built/$library"
done

#!/usr/bin/env bash
# Builds the libraries that a release links statically, from Debian's source packages, into
# build/dependencies/SYSTEM, with their licences and sources. A library is built again when its folder
# in sources/, or this script, has changed. Remove build/dependencies to fetch the sources anew.
# Usage: tools/dependencies.sh linux|windows|web
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=tools/packages.sh
source tools/packages.sh

system=${1-}
case $system in
linux)
    cc=cc ar=ar
    cmake_options=()
    ;;
windows)
    need_packages "${mingw_packages[@]}"
    cc=x86_64-w64-mingw32-gcc-posix ar=x86_64-w64-mingw32-ar
    cmake_options=(-DCMAKE_TOOLCHAIN_FILE="$PWD/tools/cmake/MinGW.cmake")
    ;;
web)
    need_packages "${web_packages[@]}"
    cc=emcc ar=emar
    export NODE_PATH=/usr/share/nodejs # where Debian keeps the modules that Emscripten runs
    cmake_options=(-DCMAKE_TOOLCHAIN_FILE="$PWD/tools/cmake/Emscripten.cmake")
    ;;
*)
    echo "Usage: tools/dependencies.sh linux|windows|web" >&2
    exit 2
    ;;
esac
flags=(-O2 -fPIC -ffunction-sections -fdata-sections -w)
prefix=$PWD/build/dependencies/$system
recipe=$PWD/tools/dependencies.sh
own_release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)

need_packages "${build_packages[@]}" dpkg-dev=dpkg-source xz-utils=xz ninja-build=ninja
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# apt, with a private list that asks this system's own mirrors for source packages.
apt_for_sources() {
    apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work" -o APT::Sandbox::User="$(id -un)" "$@"
}

# list_sources RELEASE
list_sources() {
    mkdir -p "$work/lists/partial"
    # shellcheck disable=SC2016 # apt fills these in
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' \
        'Created-By: Packages' | sed -n "s/ $own_release main$/ $1 main/p" | sort -u >"$work/wanted"
    cmp -s "$work/wanted" "$work/sources.list" && return
    mv "$work/wanted" "$work/sources.list"
    apt_for_sources update || true # one broken mirror need not stop the others
}

# fetch LIBRARY unpacks its source package into sources/LIBRARY.
fetch() {
    local package=$1 release=$own_release
    case $1 in
    libiconv) package=node-iconv ;; # Debian has GNU libiconv only within this
    libuv)
        package=libuv1
        # Debian 12's aborts on Windows after starting a Store program, and misses container limits.
        pkg-config --atleast-version=1.49 libuv || release=${LIBUV_RELEASE:-trixie}
        ;;
    esac
    list_sources "$release"
    mkdir "$work/$package.download"
    cd "$work/$package.download"
    apt_for_sources source "$package" || {
        echo "The mirrors in apt's sources did not give the source of $package in $release."
        return 1
    }
    mv ./*/ "$prefix/sources/$1"
}

# Changes with whatever the library is built from.
fingerprint() {
    (cd "$prefix/sources/$1" && find . -type f -print0 | LC_ALL=C sort -z | xargs -0 cat "$recipe" | cksum)
}

# Builds in a copy, so that the sources stay as they came.
renew() {
    [[ -d $prefix/sources/$1 ]] || fetch "$1"
    [[ $(fingerprint "$1") != "$(cat "$prefix/built/$1" 2>/dev/null)" ]] || return 0
    echo "Building $1 for $system" >&3
    cp -a "$prefix/sources/$1" "$work/$1"
    cd "$work/$1"
    "build_$1"
    fingerprint "$1" >"$prefix/built/$1"
}

# archive NAME COMPILER_ARGUMENT...
archive() {
    "$cc" "${flags[@]}" -c "${@:2}"
    "$ar" rcs "$prefix/lib/lib$1.a" ./*.o
}

# cmake_target TARGET [CMAKE_OPTION...]
cmake_target() {
    cmake -S . -B out -G Ninja -DCMAKE_C_FLAGS="${flags[*]}" "${cmake_options[@]}" "${@:2}"
    cmake --build out --target "$1" --parallel "$(core_count)"
}

# LMDB's file holds words of the machine's size. This gives 32-bit WebAssembly the layout of 64-bit
# systems, so that a book is the same file everywhere.
widen_lmdb() {
    sed -i 's/^typedef size_t MDB_ID;/typedef unsigned long long MDB_ID;/' midl.h
    sed -i -E -e 's/^\tsize_t(\s+(md_entries|mm_mapsize);)/\tMDB_ID\1/' \
        -e 's/^\tvoid\s+\*mm_address;/\tunion { void *mm_address; MDB_ID mm_address_word; };/' mdb.c
    echo '_Static_assert(sizeof(MDB_meta) == 136 && PAGEHDRSZ == 16, "the 64-bit layout");' >>mdb.c
    flags+=(-DMISALIGNED_OK -DMDB_USE_ROBUST=0)
}

build_lmdb() {
    cd libraries/liblmdb
    cat LICENSE COPYRIGHT >"$prefix/licences/lmdb.txt"
    # Windows must let a new book take the name of one that an engine has open.
    sed -i 's/share = FILE_SHARE_READ|FILE_SHARE_WRITE/&|FILE_SHARE_DELETE/' mdb.c
    grep -q FILE_SHARE_DELETE mdb.c
    [[ $system != web ]] || widen_lmdb
    archive lmdb mdb.c midl.c
    cp lmdb.h "$prefix/include"
}

build_libyaml() {
    cp License "$prefix/licences/libyaml.txt"
    cmake_target yaml -DBUILD_TESTING=OFF
    cp out/libyaml.a "$prefix/lib"
    cp include/yaml.h "$prefix/include"
}

build_jansson() {
    cp LICENSE "$prefix/licences/jansson.txt"
    cmake_target jansson -DJANSSON_BUILD_DOCS=OFF -DJANSSON_WITHOUT_TESTS=ON -DJANSSON_EXAMPLES=OFF
    cp out/lib/libjansson.a "$prefix/lib"
    cp out/include/*.h "$prefix/include"
}

build_libuv() {
    cat LICENSE LICENSE-extra >"$prefix/licences/libuv.txt"
    cmake_target uv_a -DLIBUV_BUILD_TESTS=OFF -DLIBUV_BUILD_SHARED=OFF
    cp out/libuv*.a "$prefix/lib/libuv.a"
    cp -r include/* "$prefix/include"
}

build_libmicrohttpd() {
    cp COPYING "$prefix/licences/libmicrohttpd.txt"
    ./configure --host="$("$cc" -dumpmachine)" --prefix="$prefix" CC="$cc" CFLAGS="${flags[*]}" \
        --disable-{shared,https,doc,examples,curl,bauth,dauth,postprocessor,httpupgrade} \
        --disable-dependency-tracking
    make -C src/microhttpd -j "$(core_count)" install
    cp src/include/microhttpd.h "$prefix/include"
}

build_libiconv() {
    cp /usr/share/common-licenses/LGPL-2.1 "$prefix/licences/libiconv.txt"
    sed -i 's/const char\* \* inbuf/char* * inbuf/' support/iconv.h # as POSIX declares it
    archive iconv -DICONV_CONST= -Isupport deps/libiconv/lib/iconv.c support/localcharset.c
    cp support/iconv.h "$prefix/include"
}

# Libraries without their sources are of unknown versions.
[[ -d $prefix/sources ]] || rm -rf "$prefix"
mkdir -p "$prefix"/{include,lib,licences,sources,built}
libraries=(lmdb libyaml jansson)
[[ $system == web ]] || libraries+=(libuv libmicrohttpd)
if [[ $system == web ]]; then
    libraries+=(libiconv) # musl's iconv cannot write GB18030
    cp tools/site/LGPL-notice.txt "$prefix/licences"
    cp /usr/share/doc/emscripten/copyright "$prefix/licences/emscripten.txt"
elif [[ $system == linux ]]; then
    cp tools/install/wheel/LGPL-notice.txt "$prefix/licences"
else
    libraries+=(libiconv)
    cp tools/install/LGPL-notice.txt "$prefix/licences"
    # The compiler links these by itself.
    cp /usr/share/doc/mingw-w64-common/copyright "$prefix/licences/mingw-w64.txt"
    cp /usr/share/doc/gcc-mingw-w64-base/copyright "$prefix/licences/libgcc.txt"
fi
for library in "${libraries[@]}"; do
    # In the background, since `||` would turn -e off inside the function.
    renew "$library" 3>&2 >"$work/log" 2>&1 &
    wait $! || {
        tail -n 40 "$work/log" >&2
        exit 1
    }
done

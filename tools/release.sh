#!/usr/bin/env bash
# Installs missing packages, then leaves what is released for one system in build/release:
#     tools/release.sh [CMAKE_OPTION...]            a .deb, a .tar.gz, a wheel and their sources
#     tools/release.sh windows [CMAKE_OPTION...]    a .zip, a wheel and their sources
#     tools/release.sh web [CMAKE_OPTION...]        a static site, the same in one file, and their sources
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=tools/packages.sh
source tools/packages.sh
umask 022 # the packages keep the modes of what is made here

# pack_sources SYSTEM BUILD_FOLDER: the LGPL asks for all that it takes to link again with a changed library.
pack_sources() {
    local name
    name=jiuqi-$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$2/CMakeCache.txt")-$1-sources
    tar -czf "build/release/$name.tar.gz" --transform "s,^,$name/,S" --owner=0 --group=0 \
        --exclude=__pycache__ CMakeLists.txt LICENSE README.md pyproject.toml setup.py \
        book docs rules src tools "build/dependencies/$1/sources"
}

if [[ ${1-} == web ]]; then
    shift
    # The default book is made by a native jiuqi, unless $JIUQI_BOOK names one.
    [[ ${JIUQI_BOOK-} ]] || tools/run.sh --version >/dev/null
    tools/dependencies.sh web
    cmake -S . -B build/web --log-level=WARNING -DJIUQI_NATIVE=OFF \
        -DCMAKE_TOOLCHAIN_FILE="$PWD/tools/cmake/Emscripten.cmake" \
        -DJIUQI_STATIC_LIBRARIES="$PWD/build/dependencies/web" "$@"
    cmake --build build/web --parallel "$(core_count)"
    tools/site/assemble.py build/web "${JIUQI_BOOK:-build/default.book}" \
        build/dependencies/web/licences build/release
    pack_sources web build/web
    exit
elif [[ ${1-} == windows ]]; then
    shift
    system=windows build=build/windows
    options=(-DCMAKE_TOOLCHAIN_FILE="$PWD/tools/cmake/MinGW.cmake" -DJIUQI_DISPATCH=ON)
else
    need_packages "${build_packages[@]}" dpkg-dev=dpkg-shlibdeps file=file binutils=objdump
    system=linux build=build/release
    options=(-DJIUQI_DISPATCH=OFF)
    [[ $(uname -m) != x86_64 ]] || options=(-DJIUQI_DISPATCH=ON)
fi

tools/dependencies.sh $system
libraries=$PWD/build/dependencies/$system
cmake -S . -B $build --log-level=WARNING -DJIUQI_NATIVE=OFF -DJIUQI_STATIC_LIBRARIES="$libraries" \
    -DCPACK_PACKAGE_DIRECTORY="$PWD/build/release" "${options[@]}" "$@"
cmake --build $build --parallel "$(core_count)" --target wheel_files package
pack_sources $system $build

if [[ $system == windows ]]; then
    platform=win_amd64
else
    # The tag names the newest glibc that the wheel asks for, so pip refuses it on an older one.
    glibc=$(objdump -p $build/wheel/{jiuqi,libjiuqi.so} | grep -o 'GLIBC_2\.[0-9]*' | sort -V | tail -n 1)
    platform=manylinux_2_${glibc#*.}_$(uname -m)
fi
tools/python/wheel.sh $build/wheel "$libraries/licences" "$platform" build/release

#!/usr/bin/env bash
# Installs missing packages, then leaves what is released for one system in build/release:
#     tools/release.sh [CMAKE_OPTION...]            a .deb, a .tar.gz and a wheel
#     tools/release.sh windows [CMAKE_OPTION...]    a .zip and a wheel
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=tools/packages.sh
source tools/packages.sh
umask 022 # the packages keep the modes of what is made here

if [[ ${1-} == windows ]]; then
    shift
    system=windows build=build/windows library=libjiuqi.dll platform=win_amd64
    options=(-DCMAKE_TOOLCHAIN_FILE="$PWD/tools/cmake/MinGW.cmake" -DJIUQI_DISPATCH=ON)
else
    need_packages "${build_packages[@]}" dpkg-dev=dpkg-shlibdeps file=file
    system=linux build=build/release library=libjiuqi.so platform=linux_$(uname -m)
    options=(-DJIUQI_DISPATCH=OFF)
    [[ $(uname -m) != x86_64 ]] || options=(-DJIUQI_DISPATCH=ON)
fi

tools/dependencies.sh $system
libraries=$PWD/build/dependencies/$system
cmake -S . -B $build --log-level=WARNING -DJIUQI_NATIVE=OFF -DJIUQI_STATIC_LIBRARIES="$libraries" \
    -DCPACK_PACKAGE_DIRECTORY="$PWD/build/release" "${options[@]}" "$@"
cmake --build $build --parallel "$(core_count)" --target package
tools/python/wheel.sh $build/$library $build/default.book "$libraries/licences" "$platform" build/release

#!/usr/bin/env bash
# Unpacks the libraries that jiuqi needs, as built for 64-bit Arm by this system's distribution, into
# build/dependencies/arm. It installs none of them. Remove that folder to fetch them anew.
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=tools/packages.sh
source tools/packages.sh

sysroot=$PWD/build/dependencies/arm
mapfile -t libraries < <(printf '%s\n' "${build_packages[@]}" | sed -n 's/=lib:.*//p')
[[ ${libraries[*]} != "$(cat "$sysroot/libraries" 2>/dev/null)" ]] || exit 0

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work"/{lists,archives}/partial

# apt, with private lists, as on an Arm system that has nothing installed.
apt_for_arm() {
    apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::State="$work" \
        -o Dir::State::status=/dev/null -o Dir::Cache="$work" -o Debug::NoLocking=true \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

apt_for_arm update || true # one broken mirror need not stop the others
apt_for_arm install -y --download-only --no-install-recommends "${libraries[@]}"
rm -rf "$sysroot"
mkdir -p "$sysroot"
for package in "$work"/archives/*.deb; do
    dpkg-deb --extract "$package" "$sysroot"
done
# Absolute links, such as libm.so, would lead out of the folder.
find "$sysroot" -lname '/*' | while IFS= read -r link; do
    ln -sfnr "$sysroot$(readlink "$link")" "$link"
done
echo "${libraries[*]}" >"$sysroot/libraries"

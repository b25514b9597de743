# shellcheck shell=bash
# The system packages that jiuqi needs, and a way to install them. For run.sh and test.sh to source.

# Each entry is DEBIAN_PACKAGE=PROBE. A probe is a command, lib:NAME for a library that pkg-config
# knows, header:NAME, or clang:NAME for one of Clang's runtimes; so whatever is there already counts,
# however it was installed.
# shellcheck disable=SC2034 # used by the scripts that source this file
build_packages=(
    gcc=cc
    libc6-dev=header:stdio.h
    make=make
    cmake=cmake
    pkg-config=pkg-config
    liblmdb-dev=lib:lmdb
    libyaml-dev=lib:yaml-0.1
    libjansson-dev=lib:jansson
    libuv1-dev=lib:libuv
    libedit-dev=lib:libedit
    libmicrohttpd-dev=lib:libmicrohttpd
)
# shellcheck disable=SC2034
mingw_packages=(gcc-mingw-w64-x86-64-posix=x86_64-w64-mingw32-gcc-posix wine=wine
    wine64=/usr/lib/wine/wine64)
# The compiler is named with its version, since apt would remove gcc-multilib for the one without.
# shellcheck disable=SC2034
arm_packages=(gcc-12-aarch64-linux-gnu=aarch64-linux-gnu-gcc-12 qemu-user=qemu-aarch64)
# shellcheck disable=SC2034
web_packages=(emscripten=emcc esbuild=esbuild librsvg2-bin=rsvg-convert python3=python3)

is_present() {
    case $1 in
    lib:*) pkg-config --exists "${1#lib:}" ;;
    header:*) echo "#include <${1#header:}>" | cc -E - ;;
    clang:*) compgen -G "$(clang -print-runtime-dir)/libclang_rt.${1#clang:}*" ;;
    *) command -v "$1" ;;
    esac >/dev/null 2>&1
}

# Installs those of the entries that are missing. Prints only to standard error and leaves standard
# input alone, since a match runner may be at the other end of both.
need_packages() {
    local entry missing=() as_root=()
    for entry in "$@"; do
        is_present "${entry#*=}" || missing+=("${entry%%=*}")
    done
    ((${#missing[@]})) || return 0

    if ! command -v apt-get >/dev/null; then
        echo "Please install what Debian calls: ${missing[*]}" >&2
        return 1
    fi
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Please run as root: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing: ${missing[*]}" >&2
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq
        -o DPkg::Lock::Timeout=120)
    # One broken source makes the update fail, yet the packages may be had from the others.
    "${apt[@]}" update </dev/null >&2 || true
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" </dev/null >&2
}

core_count() {
    nproc 2>/dev/null || getconf _NPROCESSORS_ONLN
}

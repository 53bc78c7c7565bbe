# Shared by the other scripts: installs what is missing, and builds.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(g++ cmake ninja-build qt6-base-dev qt6-charts-dev qt6-svg-dev qt6-multimedia-dev libqt6opengl6-dev
    qt6-qpa-plugins libgl-dev libeigen3-dev libboost-dev libfmt-dev nlohmann-json3-dev libcsv-dev
    libfast-float-dev libgif-dev libzip-dev libsleef-dev qt6-wayland fonts-inter)
# shellcheck disable=SC2034 # for the scripts that compile the benchmarks
peer_packages=(libbullet-dev libbox2d-dev)

# install_missing PACKAGE...: on Debian and Ubuntu. Elsewhere it is left to CMake to say what it lacks.
install_missing() {
    command -v apt-get >/dev/null || return 0
    local installed package missing=() as_root=()
    # A package may be provided by another: Ubuntu has libqt6opengl6-dev inside qt6-base-dev.
    installed=$(dpkg-query -W -f '${db:Status-Abbrev} ${Package} ${Provides}\n' | grep '^.i' | tr ' ,' '\n')
    for package in "$@"; do
        grep -qxF -- "$package" <<<"$installed" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# configure PRESET [OPTION...]: silent unless it fails.
configure() {
    local log
    log=$(cmake -S "$root" --preset "$@" 2>&1) && return 0
    echo "$log" >&2
    echo "Timestep needs a C++20 compiler, CMake 3.24, Ninja, Qt 6.4 (Widgets, Charts, SVG, Multimedia, Test), Eigen 3," \
        "Boost's headers, fmt, fast_float, nlohmann-json, libcsv, libzip, giflib and SLEEF. The message above names the first that is missing." >&2
    return 1
}

# build TARGET [OPTION...]: in build/. It writes to standard error, so that the program's output stays clean.
build() {
    install_missing "${build_packages[@]}"
    configure default "${@:2}"
    cmake --build "$root/build" --target "$1" >&2
}

#!/usr/bin/env bash
# Builds and installs the engine on its own, in the folder given, and runs the examples against what it installed.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$1

cmake -S "$root/engine" -B "$work/engine" -G Ninja -DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON --no-warn-unused-cli
cmake --build "$work/engine"
cmake --install "$work/engine" --prefix "$work/installed" >/dev/null
cmake -S "$root/examples" -B "$work/examples" -G Ninja -DCMAKE_PREFIX_PATH="$work/installed" \
    -DCMAKE_CXX_FLAGS="-Wall -Wextra -Werror"
cmake --build "$work/examples"

expect() {
    local output
    output=$("$work/examples/$2" "${@:3}")
    grep -qF -- "$1" <<<"$output" || { printf '%s\nbut not: %s\n' "$output" "$1" && exit 1; }
}
# Each step multiplies or divides the energy by 1 + (ω·dt)², and 1.0025⁴⁰⁰ is 2.715.
expect "explicit: 2 J has become 5.4 J" three_eulers
expect "implicit: 2 J has become 0.7 J" three_eulers
expect "it is 2.0 m long" rope
# A parabola at 55° through (4, 1) needs v² = g·4² / (2·cos² 55°·(4·tan 55° − 1)), so v = 7.11 m/s.
expect "a basket!" hoops 7.11
expect "a miss" hoops 5

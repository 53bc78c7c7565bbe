# Shared by scripts/web and scripts/windows: fetches and builds what Timestep needs on another platform.
# shellcheck shell=bash

source "$(dirname "${BASH_SOURCE[0]}")/prepare.sh"

cache=${TIMESTEP_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/timestep}
qt_version=6.8.2
mkdir -p "$cache"

# once NAME COMMAND...: runs it unless it has succeeded before, and keeps what it prints in the cache.
once() {
    [[ -e $cache/$1.done ]] && return 0
    echo "Making $1. Its log is $cache/$1.log" >&2
    (set -e; "${@:2}") >"$cache/$1.log" 2>&1 &
    if ! wait $!; then
        tail -n 30 "$cache/$1.log" >&2
        return 1
    fi
    touch "$cache/$1.done"
}

# conda_tools NAME PACKAGE...: installs them in the cache, under NAME.
conda_tools() {
    if ! command -v micromamba >/dev/null; then
        echo "This needs micromamba, to fetch ${*:2} from conda-forge." >&2
        return 1
    fi
    once "$1" micromamba create -y -p "$cache/$1" -c conda-forge "${@:2}"
}

# Debian 13 has the sources of one Qt release and of every library. The system's own lists are left alone.
fetch_sources() {
    local lists=$cache/apt mirror
    install_missing dpkg-dev
    # shellcheck disable=SC2016 # apt fills it in
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p)
    mkdir -p "$lists/parts" "$lists/lists/partial" "$cache/sources"
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >"$lists/parts/debian.list"
    local options=(-o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$lists/parts"
        -o "Dir::State::Lists=$lists/lists" -o "Dir::Cache=$lists")
    apt-get "${options[@]}" update
    cd "$cache/sources"
    for package in qt6-base qt6-svg qt6-charts fmtlib giflib libcsv libzip sleef zlib; do
        apt-get "${options[@]}" source --download-only "$package"
        rm -rf "$package"
        dpkg-source --skip-patches -x "$package"_*.dsc "$package"
    done
}

# build_qt PLATFORM OPTION...: Qt's base, SVG and Charts, static, into the cache.
build_qt() {
    local prefix=$cache/qt-$1 work=$cache/work-$1
    mkdir -p "$work"/{base,svg,charts}
    cd "$work/base"
    "$cache/sources/qt6-base/configure" -prefix "$prefix" -release -static -qt-host-path "$cache/qt-host" \
        -nomake examples -nomake tests -unity-build -unity-build-batch-size 24 -no-libjpeg -no-gif -no-ico -no-sbom \
        -no-feature-{network,sql,dbus,xml,concurrent,testlib,printsupport} "${@:2}" \
        "-DQT_HOST_PATH_CMAKE_DIR=$cache/qt-host/lib/cmake"
    cmake --build . && cmake --install .
    for module in svg charts; do
        cd "$work/$module"
        "$prefix/bin/qt-configure-module" "$cache/sources/qt6-$module"
        cmake --build . && cmake --install .
    done
    rm -rf "$work"
}

# build_libraries PLATFORM QT: all that Timestep needs besides Qt, into the cache.
build_libraries() {
    local prefix=$cache/libraries-$1 work=$cache/work-libraries-$1 qt=$2
    install_from() {
        "$qt/bin/qt-cmake" -S "$1" -B "$work/${1##*/}" -G Ninja -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF \
            "-DCMAKE_INSTALL_PREFIX=$prefix" "-DCMAKE_FIND_ROOT_PATH=$prefix" "${@:2}"
        cmake --build "$work/${1##*/}" --target install
    }
    install_from "$root/packaging/libraries" "-DSOURCES=$cache/sources"
    install_from "$cache/sources/fmtlib" -DFMT_{DOC,TEST}=OFF
    install_from "$cache/sources/libzip" -DBUILD_{TOOLS,REGRESS,OSSFUZZ,EXAMPLES,DOC}=OFF \
        -DENABLE_{COMMONCRYPTO,GNUTLS,MBEDTLS,OPENSSL,WINDOWS_CRYPTO,BZIP2,LZMA,ZSTD}=OFF
    # These are only headers, so the system's own will do.
    mkdir -p "$prefix/share/cmake"
    cp -r /usr/include/{boost,eigen3,fast_float,nlohmann} "$prefix/include"
    cp -r /usr/share/eigen3 "$prefix/share"
    cp -r /usr/share/cmake/nlohmann_json "$prefix/share/cmake"
    rm -rf "$work"
}

# Inter with its Latin, Greek and Cyrillic letters; and for the browser, DejaVu for code and for what Inter lacks.
cut_typefaces() {
    install_missing python3-fonttools
    mkdir -p "$cache/typefaces"
    cut() {
        /usr/bin/python3 -m fontTools.subset "$1" "--unicodes=$2" '--name-IDs=*' --layout-features+=tnum "${@:3}" \
            "--output-file=$cache/typefaces/${1##*/}"
    }
    for style in Regular SemiBold Italic; do
        cut "/usr/share/fonts/opentype/inter/Inter-$style.otf" 20-17F,2B0-2FF,370-45F,1D2C-1D6A,2000-27FF,2C7C
    done
    cut "$cache/sources/qt6-base/src/3rdparty/wasm/DejaVuSans.ttf" 20-7E,590-6FF,1D62-1D6A,2000-22FF,25A0-25FF,2713 --no-hinting
    cut "$cache/sources/qt6-base/src/3rdparty/wasm/DejaVuSansMono.ttf" 20-17F,370-45F,1D40,2000-22FF --no-hinting
}

# build_timestep PLATFORM QT: in build-PLATFORM.
build_timestep() {
    once "libraries-$1" build_libraries "$1" "$2"
    once typefaces cut_typefaces
    "$2/bin/qt-cmake" -S "$root" -B "$root/build-$1" -G Ninja -DCMAKE_BUILD_TYPE=Release -DTIMESTEP_TESTS=OFF \
        "-DCMAKE_FIND_ROOT_PATH=$cache/libraries-$1" "-DCMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES=$cache/libraries-$1/include" \
        "-DTIMESTEP_TYPEFACES=$cache/typefaces" --log-level=WARNING
    cmake --build "$root/build-$1" -j "$(nproc)" -- -k 0
}

# licences [FILE...]: prints Timestep's, and those of all that it links.
licences() {
    local file
    echo "Timestep is free software under the GNU General Public License, version 3. It links the libraries below."
    for file in "$root/LICENSE" "$cache"/sources/*/debian/copyright "$cache"/sources/qt6-base/LICENSES/LGPL-3.0-only.txt \
        /usr/share/doc/{libeigen3-dev,libboost-dev,libfast-float-dev,nlohmann-json3-dev,fonts-inter}/copyright \
        /usr/share/common-licenses/{Apache-2.0,LGPL-2.1,MPL-2.0} "$@"; do
        printf '\n\n======== %s ========\n\n' "$(sed -E 's,/debian/,/,; s,.*/([^/]+/[^/]+)$,\1,' <<<"${file/#$root//timestep}")"
        cat "$file"
    done
}

# The tools and libraries that builds for other platforms need. It is part of ./dev, whose functions it uses.

pinned_archives=$root/build/sources/mirror
toolchains=$root/capi/cmake/toolchains

need_cross_host() {
    is_debian_12 || fail "this needs Debian 12, for its cross compilers and its copies of the libraries' sources"
    [ "$(uname -m)" = x86_64 ] || fail "this needs an x86-64 machine, to compare the others with"
    need_toolchain
}

# need_conda NAME PACKAGE...: installs packages from conda-forge into build/tools/NAME.
need_conda() {
    local prefix=$root/build/tools/$1
    [ "$(cat "$prefix/installed.txt" 2>/dev/null)" != "${*:2}" ] || return 0
    command -v micromamba >/dev/null || fail "this needs micromamba, to install ${*:2} from conda-forge"
    say "Installing from conda-forge into build/tools/$1: ${*:2}"
    rm -rf "$prefix"
    micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "${@:2}" >&2
    echo "${*:2}" >"$prefix/installed.txt"
}

# Debian's source packages hold the very archives that capi/cmake/libraries.cmake pins, so they serve as its mirror.
# The lists of source packages are kept apart, so that the system's apt settings stay as they are.
need_mirror() (
    local -A archives=([highway]=highway-1.0.3 [nlohmann-json3]=json-3.11.2 [pugixml]=pugixml-1.13
        [range-v3]=range-v3-0.12.0 [xxhash]=xxHash-0.8.1)
    [ ! -d "$pinned_archives" ] || return 0
    need_packages dpkg-dev
    mkdir -p "$root"/build/sources/apt/{lists/partial,sources,archives}
    cd "$root/build/sources/apt"
    [ -n "$(apt-get indextargets)" ] || apt-get update -qq
    # shellcheck disable=SC2016 # These placeholders are apt's own.
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Created-By: Packages' 'Origin: Debian' \
        'Codename: bookworm' | sort -u >sources.list
    local package address apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list"
        -o "Dir::Etc::SourceParts=$PWD/sources" -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD")
    "${apt[@]}" update
    for package in "${!archives[@]}"; do
        address=$("${apt[@]}" source --print-uris "$package" | sed -n "s/^'\(.*\.orig\.tar\.gz\)'.*/\1/p")
        /usr/lib/apt/apt-helper -qq -o "APT::Sandbox::User=$(id -un)" download-file "$address" "archives/${archives[$package]}.tar.gz"
    done
    mv archives "$pinned_archives"
)

# Debian has neither of these two archives, so their headers are conda-forge's copies of the pinned releases.
more_headers=$root/build/tools/headers/include
need_more_headers() { need_conda headers --no-deps fast_float=8.0.2 libboost-headers=1.89.0; }

# configure_for TREE CMAKE_OPTION...: other compilers must not see /usr/include, so they get the pinned libraries.
configure_for() {
    need_mirror
    cmake -S "$root" -B "$1" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release "-DCMAKE_CXX_FLAGS_RELEASE=-O2 -DNDEBUG" \
        -DMINDSTACK_FETCH=all "-DMINDSTACK_MIRROR=$pinned_archives" "${@:2}" >/dev/null
}

# ./dev godot: builds the Godot addon, and tests, plays or measures it. It is part of ./dev, whose functions it uses.

godot_folder=$root/build/godot
# The exit status when no Godot can be had, by which .ci/run tells that from a failure.
no_godot=77

# Debian 12 has only Godot 3. The next Debian's packages are unpacked into build/, with their own C library, and apt
# keeps their lists apart, so that the system stays as it is. `set -e` does not hold here, since callers test the status.
unpack_godot() (
    local system=$godot_folder/root libraries=$godot_folder/root/usr/lib/x86_64-linux-gnu mirror program
    say "Unpacking Godot from Debian's forky into build/godot"
    need_packages patchelf debian-archive-keyring
    rm -rf "$system" "$godot_folder/apt"
    mkdir -p "$system" "$godot_folder"/apt/{lists/partial,sources,archives/partial} && cd "$godot_folder/apt" || exit
    # shellcheck disable=SC2016 # This placeholder is apt's own.
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Created-By: Packages' 'Release: bookworm' 'Component: main' | sed 1q)
    echo "deb [arch=amd64 signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror forky main" >sources.list
    : >status
    local apt=(apt-get -qq -y -o "Dir::Etc::SourceList=$PWD/sources.list" -o "Dir::Etc::SourceParts=$PWD/sources"
        -o "Dir::State::Lists=$PWD/lists" -o "Dir::State::status=$PWD/status" -o "Dir::Cache=$PWD"
        -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update >&2 &&
        "${apt[@]}" install --download-only --no-install-recommends godot godot-template-release >/dev/null &&
        find archives -name '*.deb' -print0 | xargs -0 -P "$jobs" -I '{}' dpkg -x '{}' "$system" &&
        patchelf --remove-rpath "$libraries"/libpulse*.so.0 || exit
    # Godot comes last, since an unpacking counts as done once that runs.
    for program in godot-template-release godot; do
        patchelf --set-interpreter "$libraries/ld-linux-x86-64.so.2" --force-rpath \
            --set-rpath "$libraries:$libraries/pulseaudio" "$system/usr/bin/$program" || exit
    done
    rm -rf "$godot_folder/apt"
)

is_recent_godot() { "$1" --headless --version 2>/dev/null | grep -qE '^4\.([6-9]|[1-9][0-9])\.'; }

# Sets GODOT and has the header of its extension interface written, or fails if there is no Godot to be had.
find_godot() {
    local candidate unpacked=$godot_folder/root/usr/bin/godot
    [ "$(uname -sm)" = "Linux x86_64" ] || return 1
    if [ -n "${GODOT-}" ]; then
        is_recent_godot "$GODOT" || fail "GODOT names $GODOT, which is not Godot 4.6 or later"
        GODOT=$(realpath "$(command -v "$GODOT")")
    else
        for candidate in godot godot4 "$unpacked"; do
            ! is_recent_godot "$candidate" || { GODOT=$(command -v "$candidate") && break; }
        done
    fi
    if [ -z "${GODOT-}" ]; then
        is_debian_12 && unpack_godot && is_recent_godot "$unpacked" || return 1
        GODOT=$unpacked
    fi
    export GODOT
    # The header is replaced only if it differs, so that nothing is built again.
    mkdir -p "$godot_folder"/{dump,include}
    (cd "$godot_folder/dump" && "$GODOT" --headless --quiet --dump-gdextension-interface >/dev/null) ||
        fail "$GODOT did not write its extension interface"
    install -C -m 644 "$godot_folder/dump/gdextension_interface.h" "$godot_folder/include"
}

need_godot() {
    find_godot && return
    echo "dev: no Godot can be had; this needs x86-64 Linux, and Godot 4.6 or later on the PATH or named in GODOT" >&2
    exit "$no_godot"
}

# The C++ of the addon is part of the release build from then on, so clang-tidy reads it too.
build_godot() {
    need_toolchain
    need_godot
    cmake --preset release --log-level=WARNING "-DMINDSTACK_GODOT_INCLUDE=$godot_folder/include" >/dev/null
    build release mindstack_godot
}

do_godot() {
    build_godot
    case ${1-test} in
    test) python -m pytest -q -rs -n "$jobs" tests/godot "${@:2}" ;;
    play | edit | bench) python tests/godot/projects.py "$@" ;;
    *) fail "'godot' takes test, play, edit or bench" ;;
    esac
}

package_godot() {
    local library archive
    is_debian_12 || { say "The Godot addon's zip is not made, since it needs Debian 12's cross compiler" && return; }
    build_godot
    need_more_headers
    build_for_windows "-DBEAST_INCLUDE=$more_headers" "-DMINDSTACK_GODOT_INCLUDE=$godot_folder/include"
    cmake --build "$cross/windows" --parallel "$jobs" --target mindstack_godot -- --quiet >&2
    x86_64-w64-mingw32-gcc-posix tests/godot/load_dll.c -o "$cross/windows/load_dll.exe"
    start_wine
    for library in build/cross/windows/capi/bindings/godot/*.dll; do
        wine "$cross/windows/load_dll.exe" "$library"
    done
    say "Trying the addon's zip in a new project"
    archive=$(python tests/godot/projects.py zip)
    MINDSTACK_GODOT_ZIP=$archive python -m pytest -q -rs tests/godot/test_shipping.py
}

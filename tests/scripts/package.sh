# ./dev package: makes what is shipped in dist/, and tries each way of installing it as a user would.
# It is part of ./dev, whose functions it uses.

packages=(wheels windows source macos bindings godot vscode)

# With none of this repository's tools, and no compiler chosen.
as_user() { env -u CXX -u CC -u PYTHONPATH "PATH=${PATH//"$root/.venv/bin:"/}" "$@"; }

# only_from VENV PROGRAM ARGUMENT...: with nothing else on the PATH, so no compiler.
only_from() { as_user env "PATH=$1/bin" "${@:2}"; }

# pip_install VENV REQUIREMENT...
pip_install() { logged only_from "$1" python -m pip install --disable-pip-version-check "${@:2}"; }

# same_as_checkout LABEL: what it reads must be the story that the checkout tells, which ends with the World's hash.
same_as_checkout() {
    [ -f "$scratch/heist.txt" ] || "$root/.venv/bin/mindstack" run heist >"$scratch/heist.txt"
    diff -u "$scratch/heist.txt" --label "$1" -
    echo "$1: $(grep -o 'Hash [0-9a-f]*' "$scratch/heist.txt")"
}

# check_contents FOLDER_OF_THE_INSTALLED_PACKAGE
check_contents() {
    local library described
    # Every file of the package in the repository: stubs, py.typed, the viewer, scenes and vocabularies.
    git -C "$root/python/mindstack" ls-files -z | (cd "$1" && xargs -0 ls >/dev/null)
    cmp "$root/NOTICES.txt" "$1"-*.dist-info/licenses/NOTICES.txt
    for library in "$1"/_core.*.so "$1"/lib/*; do
        described=$(readelf --dynamic --sections "$library")
        ! sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p' <<<"$described" |
            grep -vE '^(libmindstack|libgcc_s|libm|libc|libpthread|libdl|ld-linux[^.]*)\.so' || fail "$library needs more than the C runtime"
        ! grep -E '\.(symtab|debug_)' <<<"$described" || fail "$library is not stripped"
    done
}

# try_installed VENV LABEL
try_installed() {
    local package=("$1"/lib/python*/site-packages/mindstack)
    check_contents "${package[0]}"
    only_from "$1" mindstack run heist | same_as_checkout "$2"
    grep -vE '^(cmake|ninja|pybind11|clang|gdtoolkit|mkdocs.*|markdown.*|pymdown.*|types-.*)=' "$root/requirements-dev.txt" >"$scratch/requirements.txt"
    pip_install "$1" -r "$scratch/requirements.txt"
    # The checkout's own package is taken off the path. A few tests compile a C program on the installed library.
    PATH=$1/bin:$PATH as_user python -m pytest -q -rs -n "$jobs" --dist loadfile -p no:cacheprovider \
        -o "pythonpath=tests/bench tests/scripts" "$root/tests/python"
    rm -rf "$1"
}

# The wheel's libraries on the oldest glibc that its name promises, and under the name that the bindings look for.
try_c_library() {
    local package=("$1"/lib/python*/site-packages/mindstack) sysroot=$root/build/tools/glibc/x86_64-conda-linux-gnu/sysroot
    need_packages luajit
    need_conda glibc "sysroot_linux-64=$oldest_glibc"
    PYTHONPATH=$wheel_tools python -m ziglang cc -target "x86_64-linux-gnu.$oldest_glibc" -O2 -s -ffp-contract=off \
        "-I${package[0]}/include" "$root/docs/examples/c/guards.c" "-L${package[0]}/lib" -lmindstack -o guards
    "$sysroot/lib64/ld-linux-x86-64.so.2" --library-path "$sysroot/lib64:${package[0]}/lib" ./guards "$story" |
        tail -1 | same_story "C on glibc $oldest_glibc"
    LD_LIBRARY_PATH=${package[0]}/lib LUA_PATH="$root/capi/bindings/lua/?.lua" luajit "$root/docs/examples/lua/guards.lua" "$story" |
        tail -1 | same_story LuaJIT
}

story=$root/docs/examples/guards

# same_story LABEL: the last line that it reads must be the hash that the guards' story has in the checkout.
same_story() {
    local hash
    hash=$(python "$root/docs/examples/python/guards.py" "$story" | tail -1)
    tail -1 | tr -d '\r' | diff -u <(echo "$hash") --label "$1" -
    echo "$1: $hash"
}

package_wheels() {
    local version venv
    rm -f "$root"/dist/mindstack-*manylinux*.whl
    for version in "${pythons[@]}"; do make_linux_wheel "$version"; done
    for version in "${pythons[@]}"; do
        say "Installing the wheel for Python $version"
        venv=$scratch/wheel-$version
        as_user "$(python_of "$version")" -m venv "$venv"
        pip_install "$venv" "$root"/dist/mindstack-*-"cp${version/./}"-manylinux*.whl
        [ "$version" != "${pythons[0]}" ] || try_c_library "$venv"
        try_installed "$venv" "The wheel for Python $version"
    done
}

# install_on_bare_machine VENV REQUIREMENT: pip sees no compiler, and only the few programs that a build must run.
install_on_bare_machine() {
    local programs
    programs=$(scratch_folder bare)
    # shellcheck disable=SC2046 # Each path is a word.
    ln -sf $(type -P sh env mv rm cat uname git) "$programs"
    as_user /usr/bin/python3 -m venv "$1"
    logged as_user env "PATH=$programs" "MINDSTACK_MIRROR=$pinned_archives" \
        "$1/bin/python" -m pip install --disable-pip-version-check --no-cache-dir "--config-settings=cmake.define.BEAST_INCLUDE=$more_headers" "$2"
}

package_source() {
    need_packages git
    local sdist=$root/dist/mindstack-$release.tar.gz
    logged env "PYTHONPATH=$wheel_tools" python -m build --sdist --no-isolation --outdir "$root/dist" "$root"
    say "Installing the sdist, with no compiler and none of the libraries; this takes ten minutes"
    install_on_bare_machine "$scratch/sdist" "$sdist"
    try_installed "$scratch/sdist" "The sdist"
    say "Installing the last commit from a git URL in the same way"
    install_on_bare_machine "$scratch/git" "git+file://${root// /%20}@$(git -C "$root" rev-parse HEAD)"
    try_installed "$scratch/git" "A git URL"
}

# A copy of conda-forge's Python for Windows, as Wine 8 can run it.
windows_python_for_wine() {
    cp -r "$windows_python" "$1"
    # pip was installed where Linux would look for it.
    cp -r "$1"/lib/python*/site-packages "$1/Lib"
    # Wine lacks functions that _wmi and NumPy call. For NumPy, the C runtime that comes with this Python stands in.
    rm -r "${1:?}/lib" "$1/DLLs/_wmi.pyd"
    export WINEDLLOVERRIDES="$WINEDLLOVERRIDES;ucrtbase=n,b" WINEPATH="Z:$1;Z:$1/Library/bin"
    wine winecfg -v win10
}

# check_windows_contents FOLDER_OF_THE_INSTALLED_PACKAGE
check_windows_contents() {
    local library described
    cmp "$root/NOTICES.txt" "$1"-*.dist-info/licenses/NOTICES.txt
    for library in "$1/_core.pyd" "$1"/lib/mindstack{,_debugger}.dll; do
        described=$(x86_64-w64-mingw32-objdump --private-headers --syms "$library")
        ! sed -n 's/.*DLL Name: //p' <<<"$described" | grep -viE '^(mindstack|python312|kernel32|msvcrt|ws2_32|mswsock|bcrypt)\.dll' ||
            fail "$library needs a DLL that Windows does not have"
        grep -qx 'no symbols' <<<"$described" || fail "$library is not stripped"
    done
}

# Python does not start under Wine if one of its streams is a file.
wine_through_pipes() { true | wine "$@" 2>&1 | tr -d '\r'; }

package_windows() (
    local python=$scratch/python-windows flags
    rm -f "$root"/dist/mindstack-*win_amd64.whl
    make_windows_wheel
    say "Installing the wheel under Wine"
    need_packages wine wine64
    start_wine
    windows_python_for_wine "$python"
    logged python -m pip download --platform win_amd64 --python-version 3.12 --only-binary :all: --dest wheels \
        "$root"/dist/mindstack-*win_amd64.whl
    logged wine_through_pipes "$python/python.exe" -m pip install --no-index --find-links wheels mindstack
    check_windows_contents "$python/Lib/site-packages/mindstack"
    wine_through_pipes "$python/Scripts/mindstack.exe" run heist | same_as_checkout "The wheel for Windows"
    flags=$(wine_through_pipes "$python/Scripts/mindstack.exe" config --cflags --libs)
    xargs x86_64-w64-mingw32-gcc-posix -ffp-contract=off "$root/docs/examples/c/guards.c" -o guards.exe <<<"${flags//Z:/}"
    WINEPATH=Z:$python/Lib/site-packages/mindstack/lib wine guards.exe "$story" | same_story "C on mindstack.dll"
)

# Nothing here can run macOS's programs, so the libraries are only linked against.
package_macos() {
    local name=mindstack-$release-macos-arm64
    make_macos_libraries
    logged "$macos_tree/zig/cc" "-I$root/capi/include" "$root/docs/examples/c/guards.c" "-L$natives/osx-arm64" -lmindstack -o guards
    grep -qa @rpath/libmindstack.0.dylib guards || fail "a program would not look for the macOS library on its run path"
    mkdir -p "$name"/{lib,include}
    cp -P "$macos_tree"/capi/*.dylib "$name/lib"
    cp "$root"/capi/include/*.h "$name/include"
    cp "$root"/{LICENSE,NOTICES.txt} "$name"
    tar -czf "$root/dist/$name.tar.gz" "$name"
}

# unpack_libraries PLATFORM_TAG RUNTIME_ID NAME...: from a wheel in dist/.
unpack_libraries() {
    local wheels=("$root"/dist/mindstack-*-cp312-*"$1"*.whl) names=("${@:3}")
    [ -f "${wheels[0]}" ] || fail "there is no wheel for $1 in dist/; run ./dev package wheels windows macos first"
    mkdir -p "$natives/$2"
    unzip -qjo "${wheels[0]}" "${names[@]/#/mindstack/lib/}" -d "$natives/$2"
}

package_bindings() {
    need_packages unzip
    unpack_libraries manylinux linux-x64 libmindstack.so libmindstack_debugger.so
    unpack_libraries win_amd64 win-x64 mindstack.dll mindstack_debugger.dll
    (cd "$root" && package_csharp "$natives" "$root/dist")
    (cd "$root" && try_nuget "$root/dist") | same_story NuGet
    (cd "$root" && package_crate "$root/dist")
    (cd "$root" && try_crate "$root/dist" "$natives/linux-x64") | same_story "The crate"
}

# do_package [PART...]
do_package() {
    local part parts=("${@:-${packages[@]}}")
    for part in "${parts[@]}"; do
        [[ " ${packages[*]} " = *" $part "* ]] || fail "'package' takes any of: ${packages[*]}"
    done
    need_cross_host
    need_test_tools
    build_release _core
    need_wheel_tools
    mkdir -p dist
    : >build/package.log
    for part in "${parts[@]}"; do
        case $part in
        godot | vscode) cd "$root" ;;
        *) cd "$scratch" ;;
        esac
        "package_$part"
    done
    ls -sh1 "$root/dist"
}

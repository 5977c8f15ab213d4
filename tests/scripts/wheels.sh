# The wheels for Linux and Windows, and the libraries for macOS. It is part of ./dev, whose functions it uses.

pythons=(3.11 3.12 3.13 3.14)
wheel_tools=$root/build/tools/wheels
windows_python=$root/build/tools/python-windows
macos_tree=$root/build/wheels/macos
oldest_glibc=2.17
# The ready-made C libraries, in a folder for each of .NET's runtime ids.
natives=$root/build/wheels/natives

# All the Pythons share one folder of build tools. The compiler then stays the same, and the core is compiled once.
need_wheel_tools() {
    local version tools=(scikit-build-core==1.2.1 pybind11==3.1.0 ziglang==0.17.0 build==1.6.1 auditwheel patchelf)
    need_venv
    need_mirror
    need_more_headers
    for version in "${pythons[@]}"; do need_conda "python$version" "python=$version" pip; done
    [ "$(cat "$wheel_tools/installed.txt" 2>/dev/null)" != "${tools[*]}" ] || return 0
    say "Installing into build/tools/wheels: ${tools[*]}"
    rm -rf "$wheel_tools"
    python -m pip install --quiet --disable-pip-version-check --target "$wheel_tools" "${tools[@]}" >&2
    echo "${tools[*]}" >"$wheel_tools/installed.txt"
}

python_of() { echo "$root/build/tools/python$1/bin/python"; }

# logged COMMAND...: only a failure shows its output.
logged() { "$@" >>"$root/build/package.log" 2>&1 || { tail -40 "$root/build/package.log" >&2 && exit 1; }; }

# make_wheel PYTHON TREE FOLDER SETTING...
make_wheel() {
    local settings=("build-dir=$2" cmake.define.MINDSTACK_FETCH=all "cmake.define.MINDSTACK_MIRROR=$pinned_archives"
        "cmake.define.BEAST_INCLUDE=$more_headers" "${@:4}")
    logged env "PYTHONPATH=$wheel_tools" "$1" -m build --wheel --no-isolation --skip-dependency-check --outdir "$3" \
        "${settings[@]/#/-C}" "$root"
}

# auditwheel refuses a wheel that needs a later glibc, or any other library.
make_linux_wheel() {
    local made=$root/build/wheels/made
    say "Building the wheel for Python $1"
    rm -rf "$made"
    make_wheel "$(python_of "$1")" "$root/build/wheels/linux" "$made" "cmake.define.MINDSTACK_ZIG_TARGET=x86_64-linux-gnu.$oldest_glibc"
    logged env "PYTHONPATH=$wheel_tools" "PATH=$wheel_tools/bin:$PATH" python -m auditwheel repair --only-plat \
        --plat "manylinux_${oldest_glibc/./_}_x86_64" --wheel-dir "$root/dist" "$made"/*.whl
}

make_windows_wheel() {
    need_packages g++-mingw-w64-x86-64-posix lld-19
    need_conda python-windows --platform win-64 python=3.12 pip
    say "Building the wheel for Windows"
    make_wheel "$(python_of 3.12)" "$root/build/wheels/windows" "$root/dist" \
        wheel.tags=cp312-cp312-win_amd64 "cmake.define.CMAKE_TOOLCHAIN_FILE=$toolchains/windows.cmake" \
        "cmake.define.Python_INCLUDE_DIR=$windows_python/include" "cmake.define.Python_LIBRARY=$windows_python/libs/python312.lib"
}

make_macos_libraries() {
    say "Building the libraries for macOS"
    PYTHONPATH=$wheel_tools configure_for "$macos_tree" "-DPython_EXECUTABLE=$root/.venv/bin/python" \
        -DMINDSTACK_ZIG_TARGET=aarch64-macos.13.0 "-DBEAST_INCLUDE=$more_headers"
    logged cmake --build "$macos_tree" --parallel "$jobs" --target mindstack_debugger_shared
    mkdir -p "$natives/osx-arm64"
    cp "$macos_tree"/capi/libmindstack{,_debugger}.dylib "$natives/osx-arm64"
}

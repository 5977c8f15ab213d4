# ./dev lint and ./dev format.
# It is part of ./dev, whose functions it uses.

crates=(capi/bindings/rust docs/examples/rust)
gdscript_folders=(capi/bindings/godot tests/godot)

native_sources() {
    find capi docs modules python tests -type f \( -name '*.c' -o -name '*.h' -o -name '*.cpp' -o -name '*.hpp' -o -name '*.cppm' \) -print0
}

# cargo_tool TOOL ARGUMENT...: the system's Rust comes first, since Debian's is the oldest that the crate supports.
cargo_tool() {
    local crate
    for crate in "${crates[@]}"; do
        PATH=/usr/bin:$PATH CARGO_TARGET_DIR=$root/build/cargo "cargo-$1" "$1" --manifest-path "$crate/Cargo.toml" "${@:2}"
    done
}

# ESLint and TypeScript are installed in build/, where no other check takes their files for ours.
lint_javascript() {
    need_npm_tools tests/scripts/eslint build/eslint
    cp tests/scripts/eslint/eslint.config.mjs build/eslint
    build/eslint/node_modules/.bin/eslint --config build/eslint/eslint.config.mjs --max-warnings 0 .
    build/eslint/node_modules/.bin/tsc --project tests/scripts/eslint
    check_package_types
    need_vscode_tools
    build/eslint/node_modules/.bin/tsc --project build/vscode
}

lint_native() {
    local source=tests/scripts/tidy_scope.cpp flags scope=(-load "$root/build/tidy_scope.so")
    flags=(-std=c++20 -isystem "$("$(tool llvm-config)" --includedir)")
    "$(tool clang++)" "${flags[@]}" -shared -fPIC "$source" -o build/tidy_scope.so
    {
        "$(tool clang-tidy)" "${scope[@]}" -quiet "$source" -- "${flags[@]}" &&
            "$(tool run-clang-tidy)" -clang-tidy-binary "$(tool clang-tidy)" "${scope[@]}" -p build/release -j "$jobs" -quiet
    } >build/clang-tidy.log 2>&1 || { grep -A3 -E 'error:|Error' build/clang-tidy.log; exit 1; }
}

do_lint() {
    need_packages clang-format-19 clang-tidy-19 libclang-19-dev llvm-19-dev cargo rust-clippy rustfmt lua-check shellcheck
    if find_godot; then build_godot; else say "No Godot can be had, so clang-tidy will not read the Godot addon"; fi
    build_release
    say "clang-format, ruff and mypy"
    native_sources | xargs -0 "$(tool clang-format)" --dry-run --Werror
    ruff format --check --quiet .
    ruff check --quiet .
    mypy
    say "ESLint, tsc, rustfmt, Clippy, Luacheck and ShellCheck"
    lint_javascript
    cargo_tool fmt --check
    cargo_tool clippy --quiet --offline --locked --all-targets --all-features -- --deny warnings
    luacheck --quiet --std luajit capi docs tests
    luacheck --quiet --std luajit python/mindstack/editors --globals vim
    # The scripts of this folder are checked as parts of ./dev.
    find capi docs tests -name '*.sh' ! -path 'tests/scripts/*' -print0 | xargs -0 shellcheck --external-sources --check-sourced dev .ci/run
    say "dotnet format, and .NET's analyzers"
    lint_csharp
    say clang-tidy
    lint_native
    say "gdformat and gdlint; ./dev godot has Godot check the types"
    gdformat --check "${gdscript_folders[@]}"
    gdlint "${gdscript_folders[@]}"
}

do_format() {
    need_packages clang-format-19 python3-venv cargo rustfmt
    need_venv
    native_sources | xargs -0 "$(tool clang-format)" -i
    ruff format .
    gdformat "${gdscript_folders[@]}"
    cargo_tool fmt
    format_csharp
}

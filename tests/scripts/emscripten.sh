# The WebAssembly compiler, and the build that uses it. It is part of ./dev, whose functions it uses.

need_emscripten() {
    # The package has no clang-scan-deps, and the binaryen that it pins is too old for an optimised link.
    need_conda emscripten emscripten=4.0.9 clang-tools=21
    need_conda binaryen binaryen=121
    # Last, since it has a clang, a Python and a node of its own.
    export PATH=$PATH:$root/build/tools/emscripten/bin EM_BINARYEN_ROOT=$root/build/tools/binaryen
}

# build_wasm TARGET...
build_wasm() {
    need_cross_host
    need_emscripten
    need_more_headers
    say "Building for WebAssembly; the first time takes a few minutes"
    configure_for "$root/build/wasm" --toolchain "$toolchains/wasm.cmake" "-DFAST_FLOAT_INCLUDE=$more_headers"
    cmake --build "$root/build/wasm" --parallel "$jobs" --target "$@" -- --quiet >&2
}

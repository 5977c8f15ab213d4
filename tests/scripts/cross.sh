# ./dev cross and ./dev arm: every build must tell the same story as the native one, and go on from the saves of all
# the others. It is part of ./dev, whose functions it uses.

cross=$root/build/cross

# build_for PLATFORM CMAKE_OPTION...
build_for() {
    local tree=$cross/$1
    say "Building the C library ($1)"
    configure_for "$tree" "${@:2}"
    cmake --build "$tree" --parallel "$jobs" --target mindstack_shared -- --quiet >&2
}

# build_for_windows CMAKE_OPTION...
build_for_windows() {
    need_packages g++-mingw-w64-x86-64-posix lld-19 wine wine64
    build_for windows --toolchain "$toolchains/windows.cmake" "$@"
}

# The compiler that MINDSTACK_SECOND_CXX names, or else conda-forge's g++ 16.
second_compiler() {
    if [ -n "${MINDSTACK_SECOND_CXX-}" ]; then
        command -v "$MINDSTACK_SECOND_CXX" || fail "MINDSTACK_SECOND_CXX names $MINDSTACK_SECOND_CXX, which is missing"
    else
        need_conda gcc gxx=16
        echo "$root/build/tools/gcc/bin/g++"
    fi
}

# compile_host PLATFORM SOURCE
compile_host() {
    local folder=$cross/$1/capi compiler=(gcc)
    case $1 in
    aarch64) compiler=(aarch64-linux-gnu-gcc) ;;
    armhf) compiler=(clang-19 --target=arm-linux-gnueabihf -fuse-ld=lld-19) ;;
    windows) compiler=(x86_64-w64-mingw32-gcc-posix) ;;
    second) compiler=("$(sed -n 's/^CMAKE_CXX_COMPILER:[A-Z]*=//p' "$cross/second/CMakeCache.txt")") ;;
    wasm) return ;; # Its host is JavaScript.
    esac
    # Windows looks for a DLL beside the program.
    "${compiler[@]}" -x c -std=c99 -O1 -ffp-contract=off -Icapi/include "$2" -o "$folder/$(basename "$2" .c).exe" \
        "-L$folder" "-Wl,-rpath,$folder" -lmindstack -lm
}

# Wine's folder holds a link to /, which must not lie where tools walk the checkout.
start_wine() {
    WINEPREFIX=$(scratch_folder wine)
    export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
    [ -d "$WINEPREFIX/drive_c" ] || wine wineboot --init >"$root/build/wine.log" 2>&1
}

# run_host PLATFORM NAME ARGUMENT...
run_host() {
    local command=("$cross/$1/capi/$2.exe" "${@:3}")
    case $1 in
    aarch64) qemu-aarch64 -L /usr/aarch64-linux-gnu "${command[@]}" ;;
    armhf) qemu-arm -L /usr/arm-linux-gnueabihf "${command[@]}" ;;
    wasm) node "docs/examples/js/$2.mjs" "${@:3}" ;;
    windows) wine "${command[@]}" | tr -d '\r' ;;
    *) "${command[@]}" ;;
    esac
}

# compare_platforms SOURCE DEFINITIONS PLATFORM...; the first platform sets the standard.
compare_platforms() {
    local source=$1 definitions=$2 platforms=("${@:3}") name platform writer hash
    name=$(basename "$source" .c)
    local results=build/cross/results/$name
    rm -rf "$results"
    mkdir -p "$results"
    for platform in "${platforms[@]}"; do
        compile_host "$platform" "$source"
        run_host "$platform" "$name" "$definitions" --save "$results/$platform.save" >"$results/$platform.txt"
        diff -u "$results/$3.txt" "$results/$platform.txt"
        hash=$(grep -o 'state hash.*' "$results/$platform.txt" | tail -1) || fail "$name printed no hash on $platform"
        printf '%-7s %-8s %s\n' "$name" "$platform" "$hash"
    done
    # Both hosts print a line about the save where they take it up.
    sed -n '/the save/,$p' "$results/$3.txt" >"$results/second-half.txt"
    grep -q 'state hash' "$results/second-half.txt" || fail "$name printed no hash after its save"
    for platform in "${platforms[@]}"; do
        for writer in "${platforms[@]}"; do
            run_host "$platform" "$name" "$definitions" --resume "$results/$writer.save" |
                diff -u "$results/second-half.txt" --label "$platform, from the save of $writer" -
        done
    done
    echo "$name: each of ${platforms[*]} reaches that hash from the save of each"
}

compare_guards() { compare_platforms docs/examples/c/guards.c docs/examples/guards "$@"; }
compare_crowd() { compare_platforms tests/cross/crowd.c tests/cross/crowd.plist "$@"; }

# Wine finds \\server\share in this folder of its own.
try_windows_share() {
    local path share=$WINEPREFIX/dosdevices/unc/server/share/guards
    mkdir -p "$share"
    cp docs/examples/guards/* "$share"
    compile_host native tests/cross/files.c
    compile_host windows tests/cross/files.c
    run_host native files "$share" >"$cross/results/files.txt"
    for path in '\\server\share\guards' //server/share/guards; do
        rm "$share/world.save"
        run_host windows files "$path" | diff -u "$cross/results/files.txt" -
        [ -f "$share/world.save" ] || fail "the save is not in $path"
        echo "files: Windows loads from $path, and saves there"
    done
}

build_native_and_aarch64() {
    need_cross_host
    need_packages g++-aarch64-linux-gnu qemu-user
    build release mindstack_shared
    mkdir -p "$cross"
    ln -sfn ../release "$cross/native"
    build_for aarch64 --toolchain "$toolchains/aarch64.cmake"
}

# Arm differs the most for the least to install: it has other vectors, fused multiply-add and an unsigned char.
do_arm() {
    build_native_and_aarch64
    compare_guards native aarch64
    compare_crowd native aarch64
}

do_cross() {
    stage_package
    build_native_and_aarch64
    need_packages libstdc++-12-dev-armhf-cross binutils-arm-linux-gnueabihf lld-19
    local second
    second=$(second_compiler)
    say "The second compiler is $("$second" --version | sed 1q)"
    build_for armhf --toolchain "$toolchains/armhf.cmake"
    build_for_windows
    # CMake would drop the other options if the compiler changed under it.
    grep -qs "^CMAKE_CXX_COMPILER:[A-Z]*=$second\$" "$cross/second/CMakeCache.txt" || rm -rf "$cross/second"
    build_for second "-DCMAKE_CXX_COMPILER=$second"
    start_wine
    compare_guards native aarch64 armhf windows second wasm
    compare_crowd native aarch64 armhf windows second
    try_windows_share
}

# ./dev cross and ./dev arm: every build must tell the same story as the native one, and go on from the saves of all
# the others. It is part of ./dev, whose functions it uses.

cross=$root/build/cross

# Debian has pugixml's library only for the machine's own processor. The lists of source packages are kept apart, so
# that the system's apt settings stay as they are.
fetch_pugixml() (
    mkdir -p "$cross/apt/lists/partial" "$cross/apt/sources"
    cd "$cross/apt"
    # shellcheck disable=SC2016 # These placeholders are apt's own.
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Created-By: Packages' 'Origin: Debian' \
        'Codename: bookworm' | sort -u >sources.list
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o "Dir::Etc::SourceParts=$PWD/sources"
        -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD")
    "${apt[@]}" update
    "${apt[@]}" source --download-only pugixml
    tar -xf pugixml_*.orig.tar.gz -C "$cross/include" --strip-components=2 --wildcards '*/src/pugi*'
)

# Other compilers must not see the C library's headers in /usr/include, so they get a folder with only our dependencies.
gather_dependencies() {
    mkdir -p "$cross/include"
    ln -sf /usr/include/{boost,concepts,hwy,meta,nlohmann,range,std,xxhash.h} "$cross/include"
    [ -f "$cross/include/pugixml.cpp" ] || fetch_pugixml
}

# build_for PLATFORM CMAKE_OPTION...
build_for() {
    local tree=$cross/$1
    say "Building the C library ($1)"
    cmake -S . -B "$tree" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release "-DCMAKE_CXX_FLAGS_RELEASE=-O2 -DNDEBUG" \
        "-DCMAKE_INCLUDE_PATH=$cross/include" "${@:2}" >/dev/null
    cmake --build "$tree" --parallel "$jobs" --target mindstack_shared -- --quiet >&2
}

# The compiler that MINDSTACK_SECOND_CXX names, or else conda-forge's g++ 16, or else Debian's clang 22.
second_compiler() {
    if [ -n "${MINDSTACK_SECOND_CXX-}" ]; then
        command -v "$MINDSTACK_SECOND_CXX" || fail "MINDSTACK_SECOND_CXX names $MINDSTACK_SECOND_CXX, which is missing"
    elif command -v micromamba >/dev/null; then
        [ -x "$cross/gcc-16/bin/g++" ] || micromamba create -y -q -p "$cross/gcc-16" -c conda-forge gxx=16 >&2
        echo "$cross/gcc-16/bin/g++"
    else
        need_packages clang-22 clang-tools-22
        command -v clang++-22
    fi
}

# compile_host PLATFORM SOURCE
compile_host() {
    local folder=$cross/$1/capi compiler=gcc
    case $1 in
    aarch64) compiler=aarch64-linux-gnu-gcc ;;
    windows) compiler=x86_64-w64-mingw32-gcc-posix ;;
    second) compiler=$(sed -n 's/^CMAKE_CXX_COMPILER:[A-Z]*=//p' "$cross/second/CMakeCache.txt") ;;
    esac
    # Windows looks for a DLL beside the program.
    "$compiler" -x c -std=c99 -O1 -ffp-contract=off -Icapi/include "$2" -o "$folder/$(basename "$2" .c).exe" \
        "-L$folder" "-Wl,-rpath,$folder" -lmindstack -lm
}

# Wine's folder holds a link to /, which must not lie where tools walk the checkout.
start_wine() {
    WINEPREFIX=$(mktemp -d)
    export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
    trap 'wineserver --wait; rm -rf "$WINEPREFIX"' EXIT
    wine wineboot --init >"$cross/wine.log" 2>&1
}

# run_host PLATFORM NAME ARGUMENT...
run_host() {
    local command=("$cross/$1/capi/$2.exe" "${@:3}")
    case $1 in
    aarch64) qemu-aarch64 -L /usr/aarch64-linux-gnu "${command[@]}" ;;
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

# compare_programs PLATFORM...
compare_programs() {
    compare_platforms docs/examples/c/guards.c docs/examples/guards "$@"
    compare_platforms tests/cross/crowd.c tests/cross/crowd.plist "$@"
}

build_native_and_aarch64() {
    is_debian_12 || fail "this needs Debian 12, for its cross compilers"
    [ "$(uname -m)" = x86_64 ] || fail "this needs an x86-64 machine, to compare the others with"
    need_packages dpkg-dev g++-aarch64-linux-gnu qemu-user
    build release mindstack_shared
    gather_dependencies
    ln -sfn ../release "$cross/native"
    build_for aarch64 --toolchain capi/cmake/toolchains/aarch64.cmake
}

# Arm differs the most for the least to install: it has other vectors, fused multiply-add and an unsigned char.
do_arm() {
    build_native_and_aarch64
    compare_programs native aarch64
}

do_cross() {
    build_native_and_aarch64
    need_packages g++-mingw-w64-x86-64-posix lld-19 wine wine64
    local second
    second=$(second_compiler)
    say "The second compiler is $("$second" --version | sed 1q)"
    build_for windows --toolchain capi/cmake/toolchains/windows.cmake
    # CMake would drop the other options if the compiler changed under it.
    grep -qs "^CMAKE_CXX_COMPILER:[A-Z]*=$second\$" "$cross/second/CMakeCache.txt" || rm -rf "$cross/second"
    build_for second "-DCMAKE_CXX_COMPILER=$second"
    start_wine
    compare_programs native aarch64 windows second
}

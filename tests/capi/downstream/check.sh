#!/usr/bin/env bash
# Installs a build into a scratch prefix, moves it, and uses it in each of the ways that the manual gives.
# usage: check.sh CMAKE NINJA CXX SOURCE_DIR BUILD_DIR
set -euo pipefail
cmake=$1 ninja=$2 cxx=$3 source=$4 build=$5
examples=$source/docs/examples
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR
cd "$scratch"

for component in c modules; do
    "$cmake" --install "$build" --prefix first --component $component >/dev/null
done
mv first prefix
PKG_CONFIG_PATH=$(dirname "$(find "$scratch/prefix" -name mindstack.pc)")
export PKG_CONFIG_PATH
lib=$(pkg-config --variable=libdir mindstack)

echo "The shared library exports the header's functions and nothing else, and needs only the runtimes"
diff <(grep -oP '^MST_API [^(]*\b\Kmst_\w+' prefix/include/mindstack.h | sed 's/$/@@MST_0/' | sort) \
    <(nm -D --defined-only "$lib/libmindstack.so" | awk '$3 != "MST_0" { print $3 }' | sort)
readelf -d "$lib/libmindstack.so" >dynamic
grep -q 'SONAME.*\[libmindstack\.so\.0\]' dynamic
test -z "$(grep NEEDED dynamic | grep -vE '\[(libstdc\+\+|libgcc_s|libm|libc|libpthread|ld-linux[^.]*)\.so')"

echo "C, by pkg-config"
c99=(gcc -std=c99 -pedantic -Wall -Wextra -Werror -O1 "$examples/c/convoy.c")
read -ra flags <<<"$(pkg-config --cflags --libs mindstack)"
"${c99[@]}" "${flags[@]}" -o shared
read -ra flags <<<"$(pkg-config --cflags --libs --static mindstack)"
"${c99[@]}" -static "${flags[@]}" -o static
LD_LIBRARY_PATH=$lib ./shared "$examples/ai" | tee story
./static "$examples/ai" | diff story -

grep -qx '10000 ships set out' story
grep -qx '1000 leaders jumped out, and 3000 escorts followed' story
grep -q '^2000 ships are left' story
read -r shots fled <<<"$(grep fired story | tr -cs 0-9 ' ')"
read -r docked destroyed <<<"$(grep docked story | tr -cs 0-9 ' ')"
# Every trader met one of two ends, and each wreck took three hits, from two of which it fled.
((docked > 0 && destroyed > 0 && docked + destroyed == 4000 && fled >= 2 * destroyed && shots >= fled + destroyed))

echo "C with the debugger, by pkg-config"
c99[-1]=$source/tests/capi/downstream/c/watched.c
read -ra flags <<<"$(pkg-config --cflags --libs mindstack_debugger)"
"${c99[@]}" "${flags[@]}" -o watched_shared
read -ra flags <<<"$(pkg-config --cflags --libs --static mindstack_debugger)"
"${c99[@]}" -static "${flags[@]}" -o watched_static
gives_an_address() { "$1" | grep -q '^http://127\.0\.0\.1:[0-9]*/?token='; }
LD_LIBRARY_PATH=$lib gives_an_address ./watched_shared
gives_an_address ./watched_static

configure() {
    "$cmake" -S "$source/tests/capi/downstream/$1" -B "$2" -G Ninja "-DCMAKE_MAKE_PROGRAM=$ninja" \
        "-DCMAKE_PREFIX_PATH=$scratch/prefix" "-DEXAMPLES=$examples" --log-level=WARNING --no-warn-unused-cli "${@:3}"
}

echo "C, by find_package"
configure c c
"$cmake" --build c
for kind in shared static; do c/convoy_$kind "$examples/ai" | diff story -; done
for kind in shared static; do gives_an_address c/watched_$kind; done

echo "C++, by find_package"
configure cpp cpp "-DCMAKE_CXX_COMPILER=$cxx"
"$cmake" --build cpp --parallel 2 -- --quiet
cpp/game

echo "As a subproject: configured, but not built again"
configure c sub "-DMINDSTACK_SOURCE=$source"
"$ninja" -C sub -t commands convoy_static >steps
grep -q 'convoy_static.*libmindstack\.a' steps

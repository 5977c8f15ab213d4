# ./dev coverage: which lines of modules/ and capi/ the C++ and C tests run. Python's tests are not counted.
# It is part of ./dev, whose functions it uses.

do_coverage() {
    local tree=$root/build/coverage least=90 program
    need_packages libclang-rt-19-dev llvm-19
    build coverage tests
    rm -rf "$tree/profiles"
    LLVM_PROFILE_FILE="$tree/profiles/%p-%m.profraw" ctest --preset coverage --parallel "$jobs" --label-regex unit
    "$(tool llvm-profdata)" merge -sparse "$tree"/profiles/*.profraw -o "$tree/tests.profdata"
    local inputs=("-instr-profile=$tree/tests.profdata" "$tree/capi/libmindstack.so")
    for program in "$tree"/tests/test_*; do inputs+=(-object "$program"); done
    inputs+=(-sources "$root/modules" "$root/capi")
    "$(tool llvm-cov)" show -format=html "-output-dir=$tree/html" "${inputs[@]}"
    # A file's row has its name, three columns each for regions and functions, and then its lines and those missed.
    "$(tool llvm-cov)" report "${inputs[@]}" | awk -v "least=$least" '
        $1 ~ /\// {
            match($1, /^(modules\/)?[^\/]*/)
            folder = substr($1, 1, RLENGTH)
            lines[folder] += $8; missed[folder] += $9; all += $8; all_missed += $9
        }
        END {
            row = "%-20s %6d lines %6.1f%%\n"
            for (folder in lines) printf row, folder, lines[folder], 100 - 100 * missed[folder] / lines[folder] | "sort"
            close("sort")
            printf row, "all", all, 100 - 100 * all_missed / all
            exit 100 - 100 * all_missed / all < least
        }' || fail "less than $least% of the lines are run; see build/coverage/html/index.html"
    say "Line by line: build/coverage/html/index.html"
}

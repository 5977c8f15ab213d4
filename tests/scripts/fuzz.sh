# ./dev fuzz: runs the targets of tests/fuzz, one after another. docs/reference/hardening.md says what they check.
# It is part of ./dev, whose functions it uses.

fuzzing=build/fuzz
libfuzzer_targets=(openstep xml json binary link expression save calls sandbox request)
python_targets=(recording scenario)

# Once in a run.
prepare_libfuzzer() {
    [ -z "${libfuzzer_is_ready-}" ] || return 0
    need_packages libclang-rt-19-dev llvm-19
    build fuzz fuzzer
    rm -rf "$fuzzing/seeds"
    python tests/fuzz/seeds.py "$fuzzing/tests/fuzz/fuzzer" "$fuzzing/seeds"
    libfuzzer_is_ready=1
}

# run_libfuzzer TARGET SECONDS. The corpus stays, so each run goes on from the last.
run_libfuzzer() {
    local log=$fuzzing/$1.log longest=4096 folders=("$fuzzing/corpus/$1" "$fuzzing/seeds/$1")
    case $1 in
    link | save) longest=12000 ;;
    calls | sandbox) longest=1024 ;;
    expression) longest=1100 ;;
    esac
    [ ! -d "tests/fuzz/found/$1" ] || folders+=("tests/fuzz/found/$1")
    mkdir -p "$fuzzing/corpus/$1"
    # With ASan's usual stacks for returned frames, throwing exceptions takes a fifth of the time.
    if ASAN_OPTIONS=handle_abort=1:max_uar_stack_size_log=16:quarantine_size_mb=32:malloc_context_size=6 \
        UBSAN_OPTIONS=print_stacktrace=1 "$fuzzing/tests/fuzz/fuzzer" "--target=$1" "-max_total_time=$2" -timeout=30 \
        "-max_len=$longest" "-dict=$fuzzing/seeds/$1.dict" "-artifact_prefix=$fuzzing/faults/$1-" "${folders[@]}" 2>"$log"; then
        sed -n "s/^#\([0-9]*\).DONE *cov: \([0-9]*\).*/$1: \1 runs, \2 edges covered, no fault/p" "$log"
    else
        grep -a -E 'what\(\)|runtime error|Assertion|SUMMARY|Test unit written' "$log" || true
        echo "$1: FAILED; see $log"
        return 1
    fi
}

do_fuzz() {
    local seconds=600 targets=() target failed=0 known=" ${libfuzzer_targets[*]} ${python_targets[*]} "
    while [ $# -gt 0 ]; do
        if [ "$1" = --seconds ]; then
            [[ ${2-} =~ ^[1-9][0-9]*$ ]] || fail "--seconds needs a whole number above 0"
            seconds=$2
            shift
        else
            [[ $1 != *' '* && $known == *" $1 "* ]] || fail "there is no fuzz target '$1'; they are:${known% }"
            targets+=("$1")
        fi
        shift
    done
    [ ${#targets[@]} -gt 0 ] || targets=("${libfuzzer_targets[@]}" "${python_targets[@]}")
    mkdir -p "$fuzzing/faults"
    for target in "${targets[@]}"; do
        if [[ " ${python_targets[*]} " == *" $target "* ]]; then
            need_packages chromium
            build_release _core
            say "Fuzzing $target for $seconds s"
            PYTHONPATH=tests/scripts python tests/fuzz/mutate.py "$target" "$seconds" "$fuzzing/faults" || failed=1
        else
            prepare_libfuzzer
            say "Fuzzing $target for $seconds s"
            run_libfuzzer "$target" "$seconds" || failed=1
        fi
    done
    return "$failed"
}

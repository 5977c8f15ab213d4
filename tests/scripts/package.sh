# ./dev package: makes the sdist and the wheel in dist/, and tries each way of installing as a user would.
# It is part of ./dev, whose functions it uses.

# With none of this repository's tools, and no compiler chosen.
as_user() { env -u CXX -u CC -u PYTHONPATH "PATH=${PATH#"$root/.venv/bin:"}" "$@"; }

# install_into VENV REQUIREMENT...
install_into() {
    as_user python3 -m venv "$1"
    as_user "$1/bin/python" -m pip install --quiet --disable-pip-version-check "${@:2}" >&2
}

# only_from VENV PROGRAM ARGUMENT...: with nothing else on PATH, so no compiler.
only_from() { env -i "PATH=$1/bin" "${@:2}"; }

make_distributions() {
    local tools=$scratch/tools
    install_into "$tools" build auditwheel patchelf
    say "Building the sdist, and the wheel from it; this takes a few minutes"
    as_user "$tools/bin/python" -m build --outdir "$scratch/made" "$root" >"$root/build/package.log" 2>&1 ||
        { tail -40 "$root/build/package.log" >&2; exit 1; }
    rm -f "$root"/dist/mindstack-*
    PATH=$tools/bin:$PATH auditwheel repair --wheel-dir "$root/dist" "$scratch"/made/*.whl >>"$root/build/package.log" 2>&1 ||
        { tail -40 "$root/build/package.log" >&2; exit 1; }
    cp "$scratch"/made/*.tar.gz "$root/dist"
}

# check_contents FOLDER_OF_THE_INSTALLED_PACKAGE
check_contents() {
    local needed
    # Every file of the package in the repository: stubs, py.typed, the viewer, scenes and vocabularies.
    git -C "$root/python/mindstack" ls-files -z | (cd "$1" && xargs -0 ls >/dev/null)
    needed=$(readelf --dynamic "$1"/_core.*.so "$1"/lib/* | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p' | sort -u)
    echo "The shipped libraries need: $(xargs <<<"$needed")"
    if grep -vE '^(libmindstack|libstdc\+\+|libgcc_s|libm|libc|ld-linux[^.]*)\.so' <<<"$needed"; then
        echo "dev: those are neither ours nor part of the C and C++ runtimes" >&2
        exit 1
    fi
}

try_wheel() {
    local venv=$scratch/from-wheel flags
    say "Installing the wheel"
    install_into "$venv" "$root"/dist/mindstack-*.whl
    check_contents "$venv"/lib/python*/site-packages/mindstack
    only_from "$venv" mindstack run heist | tee heist.txt
    only_from "$venv" python "$root/docs/examples/python/convoy.py"
    say "A C program on the wheel's library"
    flags=$(only_from "$venv" mindstack config --cflags --libs)
    xargs gcc -std=c99 -ffp-contract=off "$root/docs/examples/c/guards.c" -o guards -lm <<<"$flags"
    ./guards "$root/docs/examples/guards" | tail -1
    flags=$(only_from "$venv" mindstack config --cflags --libs --debugger)
    xargs gcc -std=c99 "$root/tests/capi/downstream/c/watched.c" -o watched <<<"$flags"
    ./watched
}

try_git_url() {
    local venv=$scratch/from-git
    say "Installing the last commit from a git URL; this takes a few minutes"
    install_into "$venv" "git+file://$root@$(git -C "$root" rev-parse HEAD)"
    only_from "$venv" mindstack run heist | tail -1
}

do_package() {
    need_toolchain
    need_packages binutils git
    mkdir -p build dist
    # Outside the checkout, so that nothing in it can stand in for a file that was not shipped.
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    cd "$scratch"
    make_distributions
    try_wheel
    try_git_url
    (cd "$root" && package_godot)
    (cd "$root" && package_vscode)
    ls -sh1 "$root"/dist/mindstack-*
}

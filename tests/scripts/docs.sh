# ./dev docs: the documentation site. It is part of ./dev, whose functions it uses.

# run_mkdocs COMMAND [OPTION...]
run_mkdocs() {
    # Material would print a notice about MkDocs 2, which requirements-dev.txt keeps out.
    NO_MKDOCS_2_WARNING=1 PYTHONPATH=$root/tests/scripts:$root/tests/surface \
        mkdocs "$1" --config-file tests/scripts/docs_site/mkdocs.yml "${@:2}"
}

do_docs() {
    [ $# = 0 ] || [ "$*" = serve ] || fail "usage: ./dev docs [serve]"
    # The C++ reference is read from the built modules.
    need_packages libclang1-19
    need_toolchain
    # The playground comes first, since not every system can build it.
    stage_package
    build_release _core
    build_playground
    if [ $# = 1 ]; then
        # A broken link is reported, but does not stop the server while a page is being written.
        run_mkdocs serve --no-strict
        return
    fi
    run_mkdocs build --strict
    need_packages chromium fonts-dejavu-core
    python -m pytest -q -rs tests/docs
    say "The site is in build/site; ./dev docs serve shows it"
}

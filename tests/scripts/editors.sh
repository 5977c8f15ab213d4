# ./dev editors, and the steps of test, lint and package that concern the VS Code extension.
# It is part of ./dev, whose functions it uses.

do_editors() {
    build_release _core
    PYTHONPATH=tests/scripts python -m editor_files
}

# The extension is copied to build/vscode, so that no other check takes its packages for ours.
need_vscode_tools() {
    need_npm_tools python/vscode build/vscode
    cp python/vscode/* build/vscode
}

test_grammar() {
    need_vscode_tools
    node --test-reporter=dot build/vscode/grammar.test.mjs "$root"
}

package_vscode() {
    need_vscode_tools
    say "Packing the VS Code extension"
    (cd build/vscode && node pack.mjs "$root" "$root/dist")
}

# ./dev editors, and the steps of test, lint and package that concern the VS Code extension.
# It is part of ./dev, whose functions it uses.

do_editors() {
    build_release _core
    PYTHONPATH=tests/scripts python -m editor_files
}

# The extension is copied to build/vscode, so that no other check takes its packages for ours.
need_vscode_tools() {
    command -v npm >/dev/null || need_packages npm
    mkdir -p build/vscode
    cp python/vscode/* build/vscode
    cmp -s build/vscode/package-lock.json build/vscode/node_modules/installed.json && return
    say "Installing the VS Code extension's tools into build/vscode"
    npm ci --prefix build/vscode --ignore-scripts --no-audit --no-fund >/dev/null
    cp build/vscode/package-lock.json build/vscode/node_modules/installed.json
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

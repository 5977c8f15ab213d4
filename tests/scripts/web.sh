# ./dev web: the npm package and the playground. It is part of ./dev, whose functions it uses.

staged_package=$root/build/web/package

# need_npm_tools FOLDER PREFIX: installs what FOLDER/package-lock.json lists into PREFIX, where no check takes it for ours.
need_npm_tools() {
    command -v npm >/dev/null || need_packages npm
    cmp -s "$1/package-lock.json" "$2/node_modules/installed.json" && return
    say "Installing the tools of $1 into $2"
    mkdir -p "$2"
    cp "$1"/package*.json "$2"
    npm ci --prefix "$2" --ignore-scripts --no-audit --no-fund >/dev/null
    cp "$2/package-lock.json" "$2/node_modules/installed.json"
}

# Builds the module, and lays the package out as it is published.
stage_package() {
    build_wasm mindstack_wasm
    need_npm_tools tests/scripts/eslint build/eslint
    rm -rf "$staged_package"
    mkdir -p "$staged_package" docs/examples/js/node_modules
    cp capi/bindings/js/{package.json,README.md} LICENSE NOTICES.txt "$staged_package"
    install -m 644 build/wasm/capi/bindings/js/mindstack.wasm "$staged_package"
    local tsc=(build/eslint/node_modules/.bin/tsc --project capi/bindings/js)
    "${tsc[@]}" --outDir "$staged_package/types" --declaration --emitDeclarationOnly
    # The types keep the comments, which are half of what a page would download. Bundlers read those of node.js.
    "${tsc[@]}" --outDir "$staged_package/src" --removeComments --noCheck
    cp capi/bindings/js/src/native/node.js "$staged_package/src/native"
    # This is what `npm install` would do there.
    ln -sfn ../../../../build/web/package docs/examples/js/node_modules/mindstack
}

pack_package() {
    mkdir -p dist
    say "Packed dist/$(npm pack "$staged_package" --pack-destination dist --silent)"
}

do_web() {
    [ $# = 0 ] || [ "$*" = bench ] || fail "usage: ./dev web [bench]"
    stage_package
    # The native library is what the module's stories, saves and speed are compared with.
    build_release _core
    if [ $# = 1 ]; then
        python tests/web/bench_speed.py
        return
    fi
    need_packages chromium fonts-dejavu-core
    need_npm_tools tests/web/vite build/tools/vite
    pack_package
    build_playground
    node --test --test-reporter=dot tests/web/*.test.mjs
    python -m pytest -q -rs tests/web
}

# The package and its example. The playground's types need the staged package, so build_playground checks those.
check_package_types() {
    build/eslint/node_modules/.bin/tsc --project tests/scripts/eslint/tsconfig.package.json
}

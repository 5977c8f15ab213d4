# The playground's static files. It is part of ./dev, whose functions it uses.

# It is built in a copy, beside its npm packages. The package must have been staged.
build_playground() {
    local source=capi/bindings/js/playground copy=build/tools/playground
    need_npm_tools "$source" "$copy"
    need_npm_tools tests/scripts/eslint build/eslint
    rm -rf "$copy"/{frame,page,worker}
    cp -r "$source"/* "$copy"
    ln -sfn "$staged_package" "$copy/node_modules/mindstack"
    build/eslint/node_modules/.bin/tsc --project "$copy"
    build/eslint/node_modules/.bin/tsc --project "$source/frame"
    node "$copy/build.js" "$root" "$root/build/web/playground" "$root/dist/mindstack-playground.zip"
}

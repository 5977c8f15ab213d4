# The steps of ./dev package that concern the Rust crate.
# It is part of ./dev, whose functions it uses.

# The system's Rust comes first, since Debian's is the oldest that the crate supports. The crate needs no registry.
offline_cargo() { env -u CARGO_TARGET_DIR -u LD_LIBRARY_PATH "PATH=/usr/bin:$PATH" cargo --offline --quiet "$@"; }

crate_name() { echo "mindstack-$(sed -n 's/^version = "\(.*\)"$/\1/p' "$root/capi/bindings/rust/Cargo.toml")"; }

# package_crate OUT: packs a copy, to which the licence and the notices are added.
package_crate() (
    need_packages cargo
    say "Packing the Rust crate"
    copy=$(scratch_folder crate)
    cp -R "$root"/capi/bindings/rust/{Cargo.toml,Cargo.lock,README.md,build.rs,examples,src,tests} "$copy"
    cp "$root/LICENSE" "$root/NOTICES.txt" "$copy"
    # try_crate builds what was packed.
    offline_cargo package --no-verify --manifest-path "$copy/Cargo.toml"
    mkdir -p "$1"
    cp "$copy/target/package/$(crate_name).crate" "$1"
)

# try_crate OUT LIBRARY_FOLDER: a new project outside the checkout tells the guards' story, and prints its hash.
try_crate() (
    need_packages cargo
    say "A Rust program on the packed crate"
    MINDSTACK_LIB_DIR=$(realpath "$2")
    export MINDSTACK_LIB_DIR
    outside=$(scratch_folder crate-user)
    tar -xzf "$1/$(crate_name).crate" -C "$outside"
    cd "$outside" || exit
    offline_cargo new --vcs none guards
    echo "mindstack = { path = \"../$(crate_name)\" }" >>guards/Cargo.toml
    cp "$root/docs/examples/rust/src/main.rs" guards/src
    cp -R "$root/docs/examples/guards" story
    offline_cargo run --manifest-path guards/Cargo.toml -- story >told.txt
    tail -1 told.txt
)

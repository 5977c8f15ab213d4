fn main() {
    println!("cargo:rerun-if-env-changed=MINDSTACK_LIB_DIR");
    if let Ok(folder) = std::env::var("MINDSTACK_LIB_DIR") {
        println!("cargo:rustc-link-search=native={folder}");
    }
}

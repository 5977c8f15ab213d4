//! Finds the C library. Not finding it is a warning and no error, since `cargo check` needs no library, and since the
//! linker may know of folders that this does not.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const FOLDER_VARIABLE: &str = "MINDSTACK_LIB_DIR";

fn main() -> io::Result<()> {
    println!("cargo:rerun-if-env-changed={FOLDER_VARIABLE}");
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    let mut libraries = vec!["mindstack"];
    if env::var_os("CARGO_FEATURE_DEBUGGER").is_some() {
        libraries.push("mindstack_debugger");
    }
    let given = env::var_os(FOLDER_VARIABLE).filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let folder = given.clone().or_else(installed_folder);
    if let Some(folder) = &folder {
        offer_to_cargo(folder, &libraries, &out.join("libraries"))?;
        println!("cargo:rustc-link-search=native={}", folder.display());
    }

    for library in libraries {
        let names = names_to_link(library);
        let file = folder.iter().flat_map(|folder| names.iter().map(|name| folder.join(name))).find(|it| it.exists());
        if file.is_none() {
            let advice = match &given {
                Some(folder) => format!("is not in {}, which {FOLDER_VARIABLE} names", folder.display()),
                None => format!("was not found: set {FOLDER_VARIABLE} to its folder, or install Mindstack's wheel"),
            };
            println!("cargo:warning={} {advice}", names[0]);
        }
        // Cargo takes a file that is not there for one that has changed, so the next build looks again.
        println!("cargo:rerun-if-changed={}", file.unwrap_or_else(|| out.join("missing")).display());
    }
    Ok(())
}

/// The files that the target's linker takes for a library, the usual one first.
fn names_to_link(library: &str) -> Vec<String> {
    let target = |key: &str| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    let patterns: &[&str] = match (target("OS").as_str(), target("ENV").as_str()) {
        ("windows", "msvc") => &["*.lib"],
        ("windows", _) => &["*.dll", "lib*.dll.a", "*.lib", "lib*.dll", "lib*.a"],
        _ if target("VENDOR") == "apple" => &["lib*.dylib", "lib*.a"],
        _ => &["lib*.so", "lib*.a"],
    };
    patterns.iter().map(|pattern| pattern.replace('*', library)).collect()
}

/// That of the wheel, of a prefix that pkg-config knows, or of the system. None of them is for another target.
fn installed_folder() -> Option<PathBuf> {
    if env::var_os("TARGET") != env::var_os("HOST") {
        return None;
    }
    let names = names_to_link("mindstack");
    let holding = |folder: PathBuf| names.iter().any(|name| folder.join(name).exists()).then_some(folder);
    let beside = |file: PathBuf| holding(file.parent().filter(|folder| folder.is_absolute())?.into());
    let from_wheel = || beside(printed_path("mindstack", &["config", "--library"])?);
    let from_prefix = || holding(printed_path("pkg-config", &["--variable=libdir", "mindstack"])?);
    let from_linker = || beside(printed_path("cc", &[&format!("-print-file-name={}", names[0])])?);
    from_wheel().or_else(from_prefix).or_else(from_linker).or_else(|| holding("/usr/local/lib".into()))
}

fn printed_path(program: &str, arguments: &[&str]) -> Option<PathBuf> {
    let output = Command::new(program).args(arguments).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8(output.stdout).ok()?.trim().into())
}

/// `cargo run` and `cargo test` let a program load libraries from folders inside the target folder, but from no others.
fn offer_to_cargo(folder: &Path, libraries: &[&str], offered: &Path) -> io::Result<()> {
    if offered.exists() {
        fs::remove_dir_all(offered)?;
    }
    fs::create_dir(offered)?;
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let (stem, endings) = name.trim_start_matches("lib").split_once('.').unwrap_or_default();
        let is_shared = endings.split('.').any(|ending| matches!(ending, "so" | "dylib" | "dll"));
        if libraries.contains(&stem) && is_shared && entry.path().exists() {
            println!("cargo:rerun-if-changed={}", entry.path().display());
            mirror(&entry.path().canonicalize()?, &offered.join(name))?;
        }
    }
    // A program asks for the name with the ABI's version, which a folder that someone has filled by hand may lack.
    for library in libraries {
        for (linked, loaded) in [("so", "so.0"), ("dylib", "0.dylib")] {
            let [linked, loaded] = [linked, loaded].map(|ending| offered.join(format!("lib{library}.{ending}")));
            if linked.exists() && !loaded.exists() {
                mirror(&linked.canonicalize()?, &loaded)?;
            }
        }
    }
    println!("cargo:rustc-link-search=native={}", offered.display());
    Ok(())
}

#[cfg(unix)]
fn mirror(original: &Path, twin: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(original, twin)
}

/// A link takes privileges on Windows.
#[cfg(not(unix))]
fn mirror(original: &Path, twin: &Path) -> io::Result<()> {
    fs::copy(original, twin).map(drop)
}

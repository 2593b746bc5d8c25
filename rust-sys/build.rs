//! Links the library in `ONGRAD_LIB_DIR`, or the one that pkg-config finds, or else one built from source.

use std::env;
use std::path::Path;
#[cfg(not(feature = "system"))]
use std::{path::PathBuf, process::Command};

fn main() {
    // docs.rs has no network and links nothing.
    println!("cargo::rerun-if-env-changed=DOCS_RS");
    if env::var_os("DOCS_RS").is_some() {
        return;
    }
    println!("cargo::rerun-if-env-changed=ONGRAD_LIB_DIR");
    let linked = match env::var_os("ONGRAD_LIB_DIR") {
        Some(directory) => link_installed(Path::new(&directory)),
        None => link_default(),
    };
    if let Err(message) = linked {
        eprintln!("{message}");
        std::process::exit(1);
    }
}

fn target(property: &str) -> String {
    env::var(format!("CARGO_CFG_TARGET_{property}")).unwrap_or_default()
}

fn link_installed(directory: &Path) -> Result<(), String> {
    if !directory.is_absolute() {
        return Err(format!("ONGRAD_LIB_DIR is {}; expected an absolute path", directory.display()));
    }
    let archive = directory.join("libongrad.a");
    let shared = match target("OS").as_str() {
        "windows" => "ongrad.lib",
        "macos" => "libongrad.dylib",
        _ => "libongrad.so",
    };
    if archive.exists() {
        println!("cargo::rerun-if-changed={}", archive.display());
        link_statically(directory);
    } else if directory.join(shared).exists() {
        println!("cargo::rerun-if-changed={}", directory.display());
        println!("cargo::rustc-link-search=native={}", directory.display());
        println!("cargo::rustc-link-lib=dylib=ongrad");
    } else {
        return Err(format!("ONGRAD_LIB_DIR is {}, which has no libongrad.a or {shared}", directory.display()));
    }
    Ok(())
}

#[cfg(feature = "system")]
fn link_default() -> Result<(), String> {
    let found = pkg_config::Config::new().atleast_version(env!("CARGO_PKG_VERSION")).probe("ongrad");
    found.map(drop).map_err(|error| error.to_string())
}

#[cfg(not(feature = "system"))]
fn link_default() -> Result<(), String> {
    if target("OS") == "windows" || env::var_os("TARGET") != env::var_os("HOST") {
        return Err("Ongrad does not build from source on Windows or for another machine. \
                    Set ONGRAD_LIB_DIR to the `lib` folder of the C archive for the target."
            .into());
    }
    // The packaged crate carries the sources. In the repository, they are one folder up.
    let carried = Path::new(env!("CARGO_MANIFEST_DIR")).join("source");
    let repository = if carried.exists() { carried } else { Path::new(env!("CARGO_MANIFEST_DIR")).join("..") };
    for source in ["CMakeLists.txt", "cmake", "core", "capi"] {
        println!("cargo::rerun-if-changed={}", repository.join(source).display());
    }
    let build = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    let jobs = env::var("NUM_JOBS").unwrap_or_else(|_| "1".into());
    run(Command::new("cmake").arg("-S").arg(&repository).arg("-B").arg(&build).arg("-DONGRAD_BUILD_STATIC=ON"))?;
    run(Command::new("cmake").arg("--build").arg(&build).args(["--target", "ongrad_static", "--parallel", &jobs]))?;
    link_statically(&build.join("capi"));
    Ok(())
}

#[cfg(not(feature = "system"))]
fn run(cmake: &mut Command) -> Result<(), String> {
    let problem = match cmake.status() {
        Ok(status) if status.success() => return Ok(()),
        Ok(status) => format!("{cmake:?} failed ({status})"),
        Err(error) => format!("cannot run cmake ({error})"),
    };
    Err(format!(
        "{problem}.\nBuilding Ongrad needs CMake 3.25 or later and a C++20 compiler. \
         To use an installed library instead, set ONGRAD_LIB_DIR or turn on the feature `system`."
    ))
}

fn link_statically(directory: &Path) {
    println!("cargo::rustc-link-search=native={}", directory.display());
    println!("cargo::rustc-link-lib=static=ongrad");
    println!("cargo::rustc-link-lib={}", if target("VENDOR") == "apple" { "c++" } else { "stdc++" });
}

//! The committed declarations are what bindgen makes of the header. With `ONGRAD_REGENERATE` set, this rewrites them.

use std::{env, fs};

#[test]
fn the_declarations_match_the_header() {
    let generated = bindgen::builder()
        .header("../capi/include/ongrad.h")
        .allowlist_item("(ongrad|ONGRAD)_.*")
        .rust_target(env!("CARGO_PKG_RUST_VERSION").parse().unwrap())
        .rust_edition(bindgen::RustEdition::Edition2024)
        .use_core()
        .merge_extern_blocks(true)
        .generate_comments(false)
        .layout_tests(false)
        .translate_enum_integer_types(true)
        .generate()
        .unwrap()
        .to_string();
    if env::var_os("ONGRAD_REGENERATE").is_some() {
        fs::write("src/generated.rs", &generated).unwrap();
    }
    assert!(fs::read_to_string("src/generated.rs").unwrap() == generated, "run ./dev generate");
}

//! Keeps the page's relocations. They say what refers to what, so `cargo xtask` can split it in two.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-link-arg-bin=page=--emit-relocs");
}

//! Compiles the browser game, and holds it to its size.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

use crate::process::run;
use crate::shrink::shrink;
use crate::site::Site;
use crate::toolchain::{self, TARGET};
use crate::{icons, in_checkout};

/// The most that a first visit may load, in gzipped bytes.
const SIZE_LIMIT: usize = 400_000;

/// Apart from the native builds, since it may be another compiler's.
const TARGET_DIR: &str = "target/wasm";

/// Builds the standard library for size too, and leaves out the text of panics, which a page never
/// shows. Neither option is stable yet. A smaller stack makes every constant's address shorter.
const SMALL: [&str; 4] = [
    "-Zbuild-std=std,panic_abort",
    "-Zbuild-std-features=optimize_for_size",
    "--config",
    "target.wasm32-unknown-unknown.rustflags = \
        ['-Zunstable-options', '-Cpanic=immediate-abort', '-Zlocation-detail=none', \
        '-Zfmt-debug=shallow', '-Clink-arg=-zstack-size=786432']",
];

const WASM: &str = "linefall_bg.wasm";
const SCRIPT: &str = "linefall.js";

#[derive(clap::Args, Clone, Copy, Default)]
pub struct Options {
    /// Build quickly, without optimising or checking the size
    #[arg(long)]
    dev: bool,
}

impl Options {
    fn profile(self) -> &'static str {
        if self.dev { "web-dev" } else { "web" }
    }
}

/// Builds the game's site, and returns its folder.
pub fn build(options: Options) -> Result<PathBuf> {
    let site = assemble(options)?;
    let folder = in_checkout("target/web");
    site.write(&folder)?;
    println!("The site is in {}", folder.display());
    if !options.dev {
        let size = site.gzipped_size()?;
        println!("A first visit loads {:.1} kB gzipped", size as f64 / 1000.0);
        ensure!(size <= SIZE_LIMIT, "a first visit may load at most {} kB", SIZE_LIMIT / 1000);
    }
    Ok(folder)
}

pub fn clippy() -> Result<()> {
    run(cargo("clippy", "web-dev")?.args(["--all-targets", "--", "-D", "warnings"]))
}

/// Compiles the page, and puts the static files around it.
fn assemble(options: Options) -> Result<Site> {
    let mut build = cargo("build", options.profile())?;
    if !options.dev {
        build.env("RUSTC_BOOTSTRAP", "1").args(SMALL);
    }
    run(build.args(["--bin", "page"]))?;
    let built = in_checkout(TARGET_DIR).join(TARGET).join(options.profile()).join("page.wasm");
    let bindings = in_checkout(TARGET_DIR).join("bindings/page");
    bind(&built, &bindings)?;

    let mut site = Site::read(&in_checkout("crates/web/static"))?;
    let wasm = fs_err::read(bindings.join(WASM))?;
    let script = fs_err::read_to_string(bindings.join(SCRIPT))?;
    let (wasm, script) = if options.dev { (wasm, script) } else { shrink(&wasm, script)? };
    site.add(WASM, wasm);
    site.add(SCRIPT, script.into());
    icons::add_to(&mut site)?;
    site.versioned()
}

fn bind(wasm: &Path, folder: &Path) -> Result<()> {
    Bindgen::new()
        .input_path(wasm)
        .out_name("linefall")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .generate(folder)
}

fn cargo(subcommand: &str, profile: &str) -> Result<Command> {
    let mut cargo = toolchain::cargo()?;
    cargo.current_dir(in_checkout(".")).arg(subcommand);
    cargo.args(["--package", "linefall-web", "--target", TARGET, "--profile", profile]);
    cargo.args(["--target-dir", TARGET_DIR]);
    Ok(cargo)
}

//! Compiles the browser game, and puts its site together.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;

use crate::process::run;
use crate::site::Site;
use crate::toolchain::{self, TARGET};
use crate::{font, icons, in_checkout};

/// Apart from the native builds, since it may be another compiler's.
const TARGET_DIR: &str = "target/wasm";

#[derive(clap::Args, Clone, Copy, Default)]
pub struct Options {
    /// Build quickly, without optimising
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
    let mut site = Site::read(&in_checkout("crates/web/static"))?;
    let bindings = compile(options)?;
    for name in ["linefall_bg.wasm", "linefall.js", "later/jobs_bg.wasm", "later/jobs.js"] {
        site.add(name, fs_err::read(bindings.join(name))?);
    }
    site.add("linefall.ttf", font::build()?);
    icons::add_to(&mut site)?;

    let folder = in_checkout("target/web");
    site.versioned()?.write(&folder)?;
    println!("The site is in {}", folder.display());
    Ok(folder)
}

pub fn clippy() -> Result<()> {
    run(cargo("clippy", "web-dev")?.args(["--all-targets", "--", "-D", "warnings"]))
}

/// Compiles the page and its worker. Returns the folder of their modules, and of the scripts that
/// load those.
fn compile(options: Options) -> Result<PathBuf> {
    run(cargo("build", options.profile())?.arg("--bins"))?;
    let built = in_checkout(TARGET_DIR).join(TARGET).join(options.profile());
    let bindings = in_checkout(TARGET_DIR).join("bindings");
    bind(&built.join("page.wasm"), &bindings, "linefall", options)?;
    bind(&built.join("jobs.wasm"), &bindings.join("later"), "jobs", options)?;
    Ok(bindings)
}

fn bind(wasm: &Path, folder: &Path, name: &str, options: Options) -> Result<()> {
    Bindgen::new()
        .input_path(wasm)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .remove_name_section(!options.dev)
        .generate(folder)
}

fn cargo(subcommand: &str, profile: &str) -> Result<Command> {
    let mut cargo = toolchain::cargo()?;
    cargo.current_dir(in_checkout(".")).arg(subcommand);
    cargo.args(["--package", "linefall-web", "--target", TARGET, "--profile", profile]);
    cargo.args(["--target-dir", TARGET_DIR]);
    // RUSTFLAGS would replace the target's flags in .cargo/config.toml. This variable adds to them.
    if let Some(flags) = env::var_os("RUSTFLAGS") {
        cargo.env_remove("RUSTFLAGS");
        cargo.env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS", flags);
    }
    Ok(cargo)
}

//! Finds the Rust toolchain that builds the browser game, and sets it up if it is missing.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use etcetera::BaseStrategy;

use crate::process::run;

pub const TARGET: &str = "wasm32-unknown-unknown";

/// Fixed, because the page is made small by options that another version may spell differently.
const VERSION: &str = "1.96.0";

/// A `cargo` command that can build for [`TARGET`], and has the standard library's source.
pub fn cargo() -> Result<Command> {
    let bin = match installed()? {
        Some(root) => root,
        None => install()?,
    }
    .join("bin");
    let mut cargo = Command::new(bin.join("cargo"));
    let path = env::var_os("PATH").unwrap_or_default();
    cargo.env("PATH", env::join_paths([bin].into_iter().chain(env::split_paths(&path)))?);
    // These name the toolchain that is running this task.
    for name in ["CARGO", "RUSTC", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN"] {
        cargo.env_remove(name);
    }
    Ok(cargo)
}

fn conda_prefix() -> Result<PathBuf> {
    Ok(etcetera::choose_base_strategy()?
        .cache_dir()
        .join("linefall")
        .join(format!("rust-{VERSION}")))
}

/// The top folder of the toolchain: rustup's, or else conda-forge's.
fn installed() -> Result<Option<PathBuf>> {
    let asked =
        Command::new("rustup").args(["run", VERSION, "rustc", "--print", "sysroot"]).output();
    let answer = asked.ok().filter(|answer| answer.status.success());
    let rustup = answer.map(|answer| String::from_utf8_lossy(&answer.stdout).trim().into());
    let conda = conda_prefix()?.join(if cfg!(windows) { "Library" } else { "" });
    Ok(rustup.into_iter().chain([conda]).find(|root| is_complete(root)))
}

fn is_complete(root: &Path) -> bool {
    [TARGET, "src"].iter().all(|part| root.join("lib/rustlib").join(part).is_dir())
}

fn install() -> Result<PathBuf> {
    eprintln!("Adding Rust {VERSION} with the {TARGET} target, by rustup");
    let mut rustup = Command::new("rustup");
    rustup.args(["toolchain", "install", VERSION, "--no-self-update", "--profile", "minimal"]);
    rustup.args(["--target", TARGET, "--component", "rust-src,clippy"]);
    if run(&mut rustup).is_err() {
        let prefix = conda_prefix()?;
        eprintln!("rustup could not. Installing it from conda-forge in {}", prefix.display());
        let packages = ["rust", "rust-src", &format!("rust-std-{TARGET}")];
        let mut create = Command::new("micromamba");
        create.args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"]);
        create.arg(prefix).args(packages.map(|name| format!("{name}={VERSION}")));
        run(&mut create).with_context(advice)?;
    }
    installed()?.with_context(advice)
}

fn advice() -> String {
    format!(
        "the browser game needs Rust {VERSION} with the {TARGET} target. Install rustup \
         (https://rustup.rs) or micromamba (https://mamba.readthedocs.io), and try again"
    )
}

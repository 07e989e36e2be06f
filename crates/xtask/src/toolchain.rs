//! Finds a Rust toolchain that can build for WebAssembly, and sets one up if there is none.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail};
use etcetera::BaseStrategy;

use crate::process::run;

pub const TARGET: &str = "wasm32-unknown-unknown";

const CONDA_PACKAGES: [&str; 2] = ["rust=1.96.0", "rust-std-wasm32-unknown-unknown=1.96.0"];

/// A `cargo` command that can build for [`TARGET`].
pub fn cargo() -> Result<Command> {
    let prefix = etcetera::choose_base_strategy()?.cache_dir().join("linefall").join("toolchain");
    let bin = prefix.join(if cfg!(windows) { "Library/bin" } else { "bin" });

    if has_target(Path::new("rustc")) {
        return Ok(Command::new("cargo"));
    }
    if has_target(&bin.join("rustc")) {
        return cargo_in(bin);
    }
    eprintln!("Adding the {TARGET} target with rustup");
    let added = run(Command::new("rustup").args(["target", "add", TARGET]));
    // The rustc in use may not be rustup's.
    if added.is_ok() && has_target(Path::new("rustc")) {
        return Ok(Command::new("cargo"));
    }
    eprintln!("rustup could not add it. Installing Rust from conda-forge in {}", prefix.display());
    let mut create = Command::new("micromamba");
    create.args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"]).arg(prefix);
    if let Err(error) = run(create.args(CONDA_PACKAGES)) {
        bail!(
            "{error:#}\n\
             The browser game needs Rust's {TARGET} target. Do one of these, and try again:\n\
             - install rustup (https://rustup.rs), and run `rustup target add {TARGET}`\n\
             - install your system's package of that target, and of the lld linker\n\
             - install micromamba (https://mamba.readthedocs.io)"
        );
    }
    cargo_in(bin)
}

fn has_target(rustc: &Path) -> bool {
    let answer =
        Command::new(rustc).args(["--print", "target-libdir", "--target", TARGET]).output();
    answer.is_ok_and(|answer| Path::new(String::from_utf8_lossy(&answer.stdout).trim()).is_dir())
}

fn cargo_in(bin: PathBuf) -> Result<Command> {
    let mut cargo = Command::new(bin.join("cargo"));
    let path = env::var_os("PATH").unwrap_or_default();
    cargo.env("PATH", env::join_paths([bin].into_iter().chain(env::split_paths(&path)))?);
    // These name the toolchain that is running this task.
    for name in ["CARGO", "RUSTC", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN"] {
        cargo.env_remove(name);
    }
    Ok(cargo)
}

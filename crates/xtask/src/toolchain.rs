//! Finds a Rust toolchain that can build for the browser.
//!
//! Your own is used if it has the WebAssembly target, or if rustup can add it. Otherwise a
//! toolchain from conda-forge is installed in your cache folder.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use etcetera::BaseStrategy;

use crate::process::run;

pub const TARGET: &str = "wasm32-unknown-unknown";

/// A `cargo` command that can build for [`TARGET`].
pub fn cargo() -> Result<Command> {
    let own = own_root()?;
    if has_target(&own) {
        return Ok(Command::new("cargo"));
    }
    let prefix = etcetera::choose_base_strategy()?.cache_dir().join("linefall/rust");
    let conda = if cfg!(windows) { prefix.join("Library") } else { prefix.clone() };
    if !has_target(&conda) {
        eprintln!("Adding the {TARGET} target to your Rust, by rustup");
        let added = run(Command::new("rustup").args(["target", "add", TARGET]));
        if added.is_ok() && has_target(&own) {
            return Ok(Command::new("cargo"));
        }
        install_from_conda(&prefix)?;
    }
    cargo_in(&conda)
}

/// The top folder of the toolchain that runs this task.
fn own_root() -> Result<PathBuf> {
    let answer = Command::new("rustc").args(["--print", "sysroot"]).output();
    let answer = answer.context("cannot run rustc")?;
    Ok(String::from_utf8(answer.stdout)?.trim().into())
}

fn has_target(root: &Path) -> bool {
    root.join("lib/rustlib").join(TARGET).is_dir()
}

fn install_from_conda(prefix: &Path) -> Result<()> {
    eprintln!("rustup could not. Installing Rust from conda-forge in {}", prefix.display());
    let mut create = Command::new("micromamba");
    create.args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"]);
    create.arg(prefix);
    create.arg(format!("rust>={}", env!("CARGO_PKG_RUST_VERSION")));
    create.arg(format!("rust-std-{TARGET}"));
    run(&mut create).context(format!(
        "the browser game needs Rust with the {TARGET} target. Install rustup \
         (https://rustup.rs) or micromamba (https://mamba.readthedocs.io), and try again"
    ))
}

/// The `cargo` of the toolchain at `root`, with that toolchain's programs first on its `PATH`.
fn cargo_in(root: &Path) -> Result<Command> {
    let mut folders = vec![root.join("bin")];
    folders.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    let mut cargo = Command::new(root.join("bin/cargo"));
    cargo.env("PATH", env::join_paths(folders)?);
    // These name the toolchain that is running this task.
    for name in ["CARGO", "RUSTC", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN"] {
        cargo.env_remove(name);
    }
    Ok(cargo)
}

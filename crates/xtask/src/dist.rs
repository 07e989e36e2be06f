//! Makes the release archive for this system.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::process::run;
use crate::{in_checkout, size, web};

/// Each shell, and the name under which it looks for completions.
const COMPLETIONS: [(&str, &str); 5] = [
    ("bash", "linefall.bash"),
    ("elvish", "linefall.elv"),
    ("fish", "linefall.fish"),
    ("powershell", "_linefall.ps1"),
    ("zsh", "_linefall"),
];

pub fn build() -> Result<()> {
    let site = web::build(web::Options::default())?;
    size::check(&site)?;
    let mut cargo = Command::new("cargo");
    cargo.current_dir(in_checkout(".")).args(["build", "--release", "--package", "linefall"]);
    run(cargo.args(["--target-dir", "target"]))?;
    let binary_name = format!("linefall{EXE_SUFFIX}");
    let binary = in_checkout("target/release").join(&binary_name);

    let staged = tempfile::tempdir()?;
    let top = staged.path();
    fs_err::copy(&binary, top.join(binary_name))?;
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        fs_err::copy(in_checkout(licence), top.join(licence))?;
    }
    run(Command::new(&binary).args(["man", "--into"]).arg(top.join("man")))?;
    write_completions(&binary, &top.join("completions"))?;

    let name = format!("linefall-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    fs_err::create_dir_all(in_checkout("target/dist"))?;
    let path = in_checkout("target/dist").join(format!("{name}.tar.gz"));
    let gzip = GzEncoder::new(fs_err::File::create(&path)?, Compression::best());
    let mut archive = tar::Builder::new(gzip);
    // No trace of the builder's account or clock.
    archive.mode(tar::HeaderMode::Deterministic);
    archive.append_dir_all(&name, top)?;
    archive.append_dir_all(format!("{name}/web"), site)?;
    archive.into_inner()?.finish()?;
    println!("The archive is {}", path.display());
    Ok(())
}

fn write_completions(binary: &Path, folder: &Path) -> Result<()> {
    fs_err::create_dir(folder)?;
    for (shell, name) in COMPLETIONS {
        let file = fs_err::File::create(folder.join(name))?.into_file();
        run(Command::new(binary).args(["completions", shell]).stdout(file))?;
    }
    Ok(())
}

//! Compiles the browser game, and puts its site together.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, anyhow};
use wasm_bindgen_cli_support::Bindgen;

use crate::process::run;
use crate::site::Site;
use crate::toolchain::{self, TARGET};
use crate::{font, icons, in_checkout};

/// Apart from the native builds, since it may be another compiler's.
const TARGET_DIR: &str = "target/wasm";

/// What the compiler's output becomes: the page, its later screens and its worker.
const MODULES: [&str; 6] = [
    "linefall_bg.wasm",
    "linefall.js",
    "split.js",
    "later/split_screens.wasm",
    "later/jobs_bg.wasm",
    "later/jobs.js",
];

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
    for name in MODULES {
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
    let page = split(&built.join("page.wasm"), &bindings)?;
    bind(&page, &bindings, "linefall", options)?;
    bind(&built.join("jobs.wasm"), &bindings.join("later"), "jobs", options)?;
    Ok(bindings)
}

/// Takes the later screens out of the page's module, and returns the module that is left.
fn split(wasm: &Path, folder: &Path) -> Result<PathBuf> {
    let bytes = fs_err::read(wasm)?;
    let first = folder.join("first.wasm");
    let mut options = wasm_split_cli_support::Options::new(&bytes);
    options.output_dir = folder;
    options.main_out_path = &first;
    options.link_name = "./split.js";
    options.main_module = "./linefall.js";
    wasm_split_cli_support::transform(options).map_err(|error| anyhow!("{error:#}"))?;

    // The splitter puts its module beside its script, and the site keeps it with the later files.
    fs_err::create_dir_all(folder.join("later"))?;
    fs_err::rename(folder.join("split_screens.wasm"), folder.join("later/split_screens.wasm"))?;
    let script = fs_err::read_to_string(folder.join("split.js"))?;
    fs_err::write(folder.join("split.js"), script.replace("./split_", "./later/split_"))?;
    Ok(first)
}

fn bind(wasm: &Path, folder: &Path, name: &str, options: Options) -> Result<()> {
    Bindgen::new()
        .input_path(wasm)
        .out_name(name)
        .web(true)?
        .typescript(true)
        // The later screens share the page's memory and functions through these.
        .keep_lld_exports(true)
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

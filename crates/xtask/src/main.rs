//! `cargo xtask`: builds, serves, tests and packages Linefall.

mod bench;
mod browser;
mod dist;
mod font;
mod icons;
mod process;
mod serve;
mod site;
mod size;
mod toolchain;
mod web;

use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;

/// Builds, serves, tests and packages Linefall.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the browser game, as static files in target/web
    Web(web::Options),
    /// Build the browser game and serve it on this computer
    Serve(serve::Args),
    /// Build the browser game, and check that it is within its size budget
    Size,
    /// Run clippy on the browser game, for WebAssembly, with warnings denied
    Clippy,
    /// Test the browser game in Chromium: the one on PATH, or the one that CHROMIUM names
    BrowserTest(browser::TestArgs),
    /// Play the browser game briefly in Firefox and WebKit, through geckodriver and WebKitWebDriver
    OtherBrowsers(web::Options),
    /// Measure every figure of docs/performance.md, beside any peers that are named
    Bench(bench::Args),
    /// Time the browser game in Chromium
    BrowserBench {
        /// Run only these: keys, frames, versus, idle, start, review or hour
        names: Vec<String>,
    },
    /// Make the pictures of the browser game in docs/images
    Pictures,
    /// Make a release archive in target/dist
    Dist,
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Web(options) => web::build(options).map(drop),
        Task::Serve(args) => args.run(),
        Task::Size => web::build(web::Options::default()).and_then(|site| size::check(&site)),
        Task::Clippy => web::clippy(),
        Task::BrowserTest(args) => browser::test(args),
        Task::OtherBrowsers(options) => browser::test_others(options),
        Task::Bench(args) => args.run(),
        Task::BrowserBench { names } => browser::bench(&names),
        Task::Pictures => browser::pictures(),
        Task::Dist => dist::build(),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    eprintln!("xtask: {error:#}");
    ExitCode::FAILURE
}

/// The place of `path`, given from the top of the checkout.
fn in_checkout(path: &str) -> PathBuf {
    // Read now, not when compiled, so that it is still right after the checkout has been moved.
    let this_crate = env::var_os("CARGO_MANIFEST_DIR").expect("run this as `cargo xtask`");
    let root = Path::new(&this_crate).ancestors().nth(2);
    root.expect("this crate is in crates/xtask").join(path)
}

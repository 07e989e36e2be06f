//! Runs the scripts in `crates/web/tests`, which play the browser game.

use std::process::Command;

use anyhow::{Context, Result};

use crate::process::run;
use crate::{in_checkout, web};

#[derive(clap::Args)]
pub struct TestArgs {
    /// Run only the tests whose names match this pattern, and skip the linter and the type check
    filter: Option<String>,
    #[command(flatten)]
    build: web::Options,
}

pub fn test(args: TestArgs) -> Result<()> {
    let mut node = prepare(args.build)?;
    build_command_line()?;
    node.args(["--test", "--test-concurrency=2", "--test-reporter=spec"]);
    match args.filter {
        Some(filter) => _ = node.arg(format!("--test-name-pattern={filter}")),
        None => run(tool("npm")?.args(["run", "check"]))?,
    }
    run(&mut node)
}

pub fn test_others(options: web::Options) -> Result<()> {
    let mut node = prepare(options)?;
    build_command_line()?;
    run(node.args(["--test", "--test-reporter=spec", "other-browsers.js"]))
}

/// The online tests run the server and a terminal.
fn build_command_line() -> Result<()> {
    let mut cargo = Command::new("cargo");
    run(cargo.current_dir(in_checkout(".")).args(["build", "--target-dir", "target"]))
}

pub fn bench(names: &[String]) -> Result<()> {
    run(prepare(web::Options::default())?.arg("bench/main.js").args(names))
}

pub fn pictures() -> Result<()> {
    run(prepare(web::Options::default())?.arg("pictures.js").arg(in_checkout("docs/images")))
}

/// Installs the scripts' packages and builds the game. Returns the command that runs a script.
fn prepare(options: web::Options) -> Result<Command> {
    run(tool("npm")?.args(["install", "--no-save", "--no-audit", "--no-fund"]))?;
    web::build(options)?;
    tool("node")
}

fn tool(name: &str) -> Result<Command> {
    // On Windows npm is a script, which `Command` does not find by its bare name.
    let path = which::which(name)
        .with_context(|| format!("this task needs {name}; install Node.js 20.15 or later"))?;
    let mut command = Command::new(path);
    command.current_dir(in_checkout("crates/web/tests"));
    Ok(command)
}

//! Runs the tests in `crates/web/tests`, and the checks of all our JavaScript.

use std::process::Command;

use anyhow::{Context, Result};

use crate::process::run;
use crate::{in_checkout, web};

#[derive(clap::Args)]
pub struct Args {
    /// Run only the tests whose names match this pattern, and skip the linter and the type check
    filter: Option<String>,
    #[command(flatten)]
    build: web::Options,
}

impl Args {
    pub fn run(self) -> Result<()> {
        run(tool("npm")?.args(["install", "--no-save", "--no-audit", "--no-fund"]))?;
        web::build(self.build)?;

        let mut node = tool("node")?;
        node.args(["--test", "--test-concurrency=1", "--test-reporter=spec"]);
        match self.filter {
            Some(filter) => _ = node.arg(format!("--test-name-pattern={filter}")),
            None => run(tool("npm")?.args(["run", "check"]))?,
        }
        run(&mut node)
    }
}

fn tool(name: &str) -> Result<Command> {
    // On Windows npm is a script, which `Command` does not find by its bare name.
    let path = which::which(name).with_context(|| {
        format!("the browser tests need {name}; install Node.js 20.15 or later")
    })?;
    let mut command = Command::new(path);
    command.current_dir(in_checkout("crates/web/tests"));
    Ok(command)
}

//! `linefall completions`: a script with which a shell completes our commands and flags.

use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;

#[derive(clap::Args)]
pub struct Args {
    /// The shell to write for
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        // The generator panics if a write fails, as it does when the reader is `head`.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::Cli::command(), "linefall", &mut script);
        Ok(std::io::stdout().write_all(&script)?)
    }
}

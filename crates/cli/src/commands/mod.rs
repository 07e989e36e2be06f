//! The subcommands, one to a file.

mod rules;
mod simulate;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the rulesets, or print one as a file to edit
    Rules(rules::Args),
    /// Run scenarios without a screen, and print each result as JSON
    Simulate(simulate::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Rules(args) => args.run(),
            Self::Simulate(args) => args.run(),
        }
    }
}

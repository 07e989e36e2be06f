//! The subcommands, one to a file.

mod bench;
mod completions;
mod man;
mod replay;
mod rules;
mod simulate;
mod transfer;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List, check and convert replays
    Replay(replay::Args),
    /// Write the settings and every game to one file
    Export(transfer::Export),
    /// Take in an export, a replay or a link; nothing stored is replaced
    Import(transfer::Import),
    /// Measure a controller in the classic benchmark, or train ours
    #[command(subcommand)]
    Bench(bench::Args),
    /// List the rulesets, or print one as a file to edit
    Rules(rules::Args),
    /// Run scenarios without a screen, and print each result as JSON
    Simulate(simulate::Args),
    /// Print a script with which a shell completes these commands
    Completions(completions::Args),
    /// Print the manual page
    Man(man::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Replay(args) => args.run(),
            Self::Export(args) => args.run(),
            Self::Import(args) => args.run(),
            Self::Bench(args) => args.run(),
            Self::Rules(args) => args.run(),
            Self::Simulate(args) => args.run(),
            Self::Completions(args) => args.run(),
            Self::Man(args) => args.run(),
        }
    }
}

//! Linefall in the terminal, and its command-line tools.

mod commands;
mod disk;
mod files;
mod picture;
mod position;
mod socket;
mod stored;
mod tbp;
mod terminal;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

/// A falling-block game with exact classic rulesets, replays, a bot and a coach.
///
/// With no command, it opens the menu.
#[derive(Parser)]
#[command(name = "linefall", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<commands::Command>,
}

fn main() -> ExitCode {
    let menu = || terminal::run(|_| Ok(()));
    match Cli::parse().command.map_or_else(menu, commands::Command::run) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader, such as `head`, has all that it wants.
        Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            // A message can quote a file, and a file can hold escape codes.
            let message = format!("{error:#}").replace(char::is_control, " ");
            // `eprintln!` would panic if the terminal had been closed.
            let _ = writeln!(std::io::stderr(), "linefall: {message}");
            ExitCode::FAILURE
        }
    }
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    let io = error.downcast_ref::<std::io::Error>();
    io.is_some_and(|io| io.kind() == std::io::ErrorKind::BrokenPipe)
}

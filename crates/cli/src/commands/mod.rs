//! The subcommands, one to a file.

mod bench;
mod bot;
mod completions;
mod join;
mod leaderboards;
mod man;
mod opponent;
mod perft;
mod play;
mod puzzles;
mod referee;
mod replay;
mod review;
mod rules;
mod serve;
mod simulate;
mod solve;
mod transfer;
mod tune;
mod words;
mod work;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Start a game at once
    Play(play::Args),
    /// Play in an online room, or let a bot play there
    Join(join::Args),
    /// Host online rooms, leaderboards and the site
    Serve(serve::Serve),
    /// List or remove the entries of a server's leaderboards
    #[command(subcommand)]
    Leaderboards(leaderboards::Manage),
    /// List, watch, check and convert replays
    Replay(replay::Args),
    /// Show the costliest placements of a game, and better ones
    Review(review::Args),
    /// List the built-in puzzles, or make new ones
    Puzzles(puzzles::Args),
    /// Back up every game, the settings and your own files to one file
    Export(transfer::Export),
    /// Take in a backup, a replay or a link; nothing stored is lost
    Import(transfer::Import),
    /// Measure the bot in the classic benchmark, at digging or on the NES, or train it
    #[command(subcommand)]
    Bench(bench::Args),
    /// Find a perfect clear, using hold
    Solve(solve::Args),
    /// Count the ways to place a queue of pieces, to check and time move generation
    Perft(perft::Args),
    /// List the rulesets, or print one as a file to edit
    Rules(rules::Args),
    /// Run scenarios without a screen, and print each result as JSON
    Simulate(simulate::Args),
    /// Print a script with which a shell completes these commands
    Completions(completions::Args),
    /// Print the manual page
    Man(man::Args),
    /// Speak the Tetris Bot Protocol on standard input and output
    Bot(bot::Args),
    /// Referee duels between two bots that speak that protocol
    Match(referee::Args),
    /// Play such a bot against each built-in strength in turn, until one beats it
    Ladder(referee::ladder::Args),
    /// Learn the bot's weights from its own play
    Tune(tune::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Play(args) => args.run(),
            Self::Join(args) => args.run(),
            Self::Serve(args) => args.run(),
            Self::Leaderboards(args) => args.run(),
            Self::Replay(args) => args.run(),
            Self::Review(args) => args.run(),
            Self::Puzzles(args) => args.run(),
            Self::Export(args) => args.run(),
            Self::Import(args) => args.run(),
            Self::Bench(args) => args.run(),
            Self::Solve(args) => args.run(),
            Self::Perft(args) => args.run(),
            Self::Rules(args) => args.run(),
            Self::Simulate(args) => args.run(),
            Self::Completions(args) => args.run(),
            Self::Man(args) => args.run(),
            Self::Bot(args) => args.run(),
            Self::Match(args) => args.run(),
            Self::Ladder(args) => args.run(),
            Self::Tune(args) => args.run(),
        }
    }
}

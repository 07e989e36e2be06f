//! `linefall perft`, `bench dig` and `bench nes` against other programs, by turns, on one thread each.
//!
//! `cargo bench -p linefall --bench peers -- --cobra PROGRAM`
//! `cargo bench -p linefall --bench peers -- --blockfish PROGRAM`
//! `cargo bench -p linefall --bench peers -- --stack-rabbit PROGRAM`

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use wait4::Wait4;

const LINEFALL: &str = env!("CARGO_BIN_EXE_linefall");
const PERFT_TABLE: &str = include_str!("../../bot/tests/data/perft.tsv");

/// Boards of the perft table, and their queues.
const PERFTS: [(&str, &str); 12] = [
    ("empty", "IOLJSZT"),
    ("empty", "JOLITS"),
    ("empty", "TSZILO"),
    ("empty", "OLJSZI"),
    ("tsd-slot", "OLJSZT"),
    ("dt-cannon", "OLJSZT"),
    ("overhangs", "OLJSZT"),
    ("cheese", "OLJSZT"),
    ("deep-well", "OLJSZT"),
    ("four-wide", "OLJSZT"),
    ("floating-cells", "OLJSZ"),
    ("near-top-out", "JOLITSZT"),
];

#[derive(Parser)]
struct Args {
    /// cobra-movegen's `bench`, or fast-reachability's. A board other than the empty one is passed
    /// after the queue, and skipped if it is refused
    #[arg(long, visible_alias = "fast-reachability")]
    cobra: Option<PathBuf>,
    /// Blockfish's `blockfish-race`
    #[arg(long)]
    blockfish: Option<PathBuf>,
    /// A build of StackRabbit that plays from level 18 to 230 lines at 12 Hz, with the next box,
    /// and prints `Pieces: N`
    #[arg(long)]
    stack_rabbit: Option<PathBuf>,
    /// How often to run each; the fastest run counts, or in digging the mean
    #[arg(long, default_value = "3")]
    rounds: std::num::NonZero<u32>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

/// What a program printed, and the seconds of processor time that it took.
fn timed(command: &mut Command) -> Result<(String, f64)> {
    let name = command.get_program().display().to_string();
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().context(name)?;
    let mut text = Vec::new();
    child.stdout.take().context("no output")?.read_to_end(&mut text)?;
    let usage = child.wait4()?.rusage;
    Ok((String::from_utf8_lossy(&text).into(), (usage.utime + usage.stime).as_secs_f64()))
}

/// The digits that follow `label`.
fn number_after(text: &str, label: &str) -> Option<u64> {
    text.split_once(label)?.1.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

fn perft(cobra: &Path, rounds: u32) -> Result<()> {
    println!("board, queue, nodes; million nodes a second by Linefall and by the peer; ratio");
    'boards: for (name, queue) in PERFTS {
        let mut rows = PERFT_TABLE.lines().filter_map(|row| row.strip_prefix(name));
        let board = rows.find_map(|row| row.split('\t').nth(1)).context(name)?;
        let (mut nodes, mut ours, mut theirs) = (0, f64::MAX, f64::MAX);
        for _ in 0..rounds {
            let peer =
                timed(Command::new(cobra).arg(queue).args((name != "empty").then_some(board)))?;
            let Some(expected) = number_after(&peer.0, "Nodes: ") else {
                println!("{name:15} {queue:8} skipped: the peer gave no count");
                continue 'boards;
            };
            let own =
                timed(Command::new(LINEFALL).args(["perft", "--board", board, "--queue", queue]))?;
            nodes = own.0.trim().parse()?;
            ensure!(
                nodes == expected,
                "{name}, {queue}: we count {nodes}, and the peer {expected}"
            );
            (ours, theirs) = (ours.min(own.1), theirs.min(peer.1));
        }
        let [own, peer] = [ours, theirs].map(|seconds| nodes as f64 / seconds / 1e6);
        println!("{name:15} {queue:8} {nodes:11} {own:6.0} {peer:6.0} {:5.2}", own / peer);
    }
    Ok(())
}

/// Each round is one game of 100 rows. The two deal their own pieces, so the games differ.
fn dig(blockfish: &Path, rounds: u32) -> Result<()> {
    let mut ours = Digging::default();
    let mut theirs = Digging::default();
    for seed in (1..=rounds).map(|seed| seed.to_string()) {
        let options = ["bench", "dig", "--lines", "100", "--games", "1", "--json", "--seed", &seed];
        let (report, seconds) = timed(Command::new(LINEFALL).args(options))?;
        ours.pieces += number_after(&report, "\"mean_pieces\":").context("we gave no count")?;
        ours.seconds += seconds;

        let options = ["100", "-q", "-G", "4", "-s", &seed];
        let (report, seconds) = timed(Command::new(blockfish).args(options))?;
        theirs.pieces += report.split(' ').next().unwrap_or_default().parse::<u64>()?;
        theirs.seconds += seconds;
    }
    println!("pieces and seconds a game");
    let games = f64::from(rounds);
    for (name, Digging { pieces, seconds }) in [("Linefall", ours), ("Blockfish", theirs)] {
        println!("{name:9} {:6.1} {:6.2}", pieces as f64 / games, seconds / games);
    }
    Ok(())
}

#[derive(Default)]
struct Digging {
    pieces: u64,
    seconds: f64,
}

fn nes(stack_rabbit: &Path, rounds: u32) -> Result<()> {
    const GAMES: &str = "bench nes --level 18 --hz 12 --reaction 0 --lines 230 --games 10";
    let millis_a_piece = |command: &mut Command, label| -> Result<f64> {
        let (report, seconds) = timed(command)?;
        let pieces = number_after(&report, label).context("no count of pieces was printed")?;
        Ok(seconds * 1e3 / pieces as f64)
    };
    let mut ours = f64::MAX;
    let mut theirs = f64::MAX;
    for _ in 0..rounds {
        let mut own = Command::new(LINEFALL);
        ours = ours.min(millis_a_piece(own.args(GAMES.split(' ')).arg("--json"), "\"pieces\":")?);
        theirs = theirs.min(millis_a_piece(&mut Command::new(stack_rabbit), "Pieces: ")?);
    }
    println!("ms a piece by Linefall and by StackRabbit; ratio");
    println!("{ours:6.3} {theirs:6.3} {:6.3}", ours / theirs);
    Ok(())
}

fn main() -> Result<()> {
    let args = Args::parse();
    if args.cobra.is_none() && args.blockfish.is_none() && args.stack_rabbit.is_none() {
        println!("No peer to compare with: give --cobra, --blockfish or --stack-rabbit.");
    }
    if let Some(cobra) = &args.cobra {
        perft(cobra, args.rounds.get())?;
    }
    if let Some(blockfish) = &args.blockfish {
        dig(blockfish, args.rounds.get())?;
    }
    if let Some(stack_rabbit) = &args.stack_rabbit {
        nes(stack_rabbit, args.rounds.get())?;
    }
    Ok(())
}

//! Measures the analysis: how well it finds blunders that are planted in another bot's games, and
//! what accuracy it gives to that bot and to each of our strengths.
//!
//!     cargo run --release --example review_accuracy -- CMD
//!     cargo run --release --example review_accuracy -- CMD --untouched
//!     cargo run --release --example review_accuracy -- --strengths

#[path = "../src/tbp/mod.rs"]
#[allow(dead_code, unused_imports, reason = "only the seat is used")]
mod tbp;

use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Parser;
use linefall_bot::moves::Reach;
use linefall_bot::review::{Reviewer, accuracy};
use linefall_bot::{Aim, Choice, Pilot, Sight, Strength};
use linefall_engine::replay::{Note, Replay, Timeline};
use linefall_engine::{Board, Game, Log, Rng, Rules, Setup, Time};
use tbp::{Clock, Seat};

const PIECES: usize = 100;

#[derive(Parser)]
struct Args {
    /// A bot that speaks the Tetris Bot Protocol
    #[arg(required_unless_present = "strengths")]
    command: Option<String>,
    /// Give the accuracy of each of our strengths
    #[arg(long, conflicts_with_all = ["command", "untouched", "cells", "save"])]
    strengths: bool,
    /// Plant nothing, and give the bot's accuracy
    #[arg(long, conflicts_with = "cells")]
    untouched: bool,
    #[arg(long, default_value_t = 90)]
    games: u64,
    /// The first game's seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// A blunder is a random placement that covers at least this many more empty cells than the
    /// bot's own, and than were covered before. With 0 it is any other placement of the falling piece
    #[arg(long, default_value_t = 2)]
    cells: u32,
    /// Keep each game in this folder, named by its seed and the index of each blunder
    #[arg(long)]
    save: Option<PathBuf>,
}

fn main() -> Result<()> {
    let args = Args::parse();
    match &args.command {
        Some(command) => measure_bot(&args, command),
        None => measure_strengths(&args),
    }
}

fn analyse(timeline: &Timeline) -> Result<Reviewer> {
    let mut reviewer = Reviewer::new(timeline, Aim::of(timeline.game().goal()));
    while reviewer.step() {}
    Ok(reviewer)
}

/// The mean of `accuracies`, with its 95% interval.
fn summary(accuracies: &[f32]) -> String {
    let games = accuracies.len() as f32;
    let mean = accuracies.iter().sum::<f32>() / games;
    let variance = accuracies.iter().map(|it| (it - mean).powi(2)).sum::<f32>() / (games - 1.0);
    format!("{mean:.1} ± {:.1}", 1.96 * (variance / games).sqrt())
}

fn measure_strengths(args: &Args) -> Result<()> {
    for strength in Strength::ALL {
        let mut accuracies = Vec::new();
        for seed in args.seed..args.seed + args.games {
            let mut pilot = Pilot::new(strength, seed);
            let setup = Setup { seed, handling: pilot.handling(), ..Setup::default() };
            let mut timeline = Timeline::new(&Rules::builtin("modern")?, &setup)?;
            while timeline.placed().len() < PIECES && !timeline.game().is_over() {
                let to = timeline.game().now() + Time::from_millis(500);
                pilot.play(&mut timeline, Aim::of(setup.goal), to, &mut Log::new());
            }
            timeline.rewind(timeline.after_pieces(PIECES));
            accuracies.extend(accuracy(analyse(&timeline)?.judgements()));
        }
        println!("{}: accuracy {}", strength.name(), summary(&accuracies));
    }
    Ok(())
}

fn measure_bot(args: &Args, command: &str) -> Result<()> {
    let (mut blunders, mut found, mut untouched, mut marked) = (0, 0, 0, 0);
    let mut accuracies = Vec::new();
    for seed in args.seed..args.seed + args.games {
        let count = if args.untouched { 0 } else { 1 + seed % 3 };
        let (timeline, planted) = play(command, seed, count, args.cells)?;
        if let Some(folder) = &args.save {
            let indexes: String = planted.iter().map(|index| format!("-{index}")).collect();
            let bytes = Replay::new(Note::default(), &[&timeline]).to_bytes();
            std::fs::write(folder.join(format!("{seed}{indexes}")), bytes)?;
        }
        let reviewer = analyse(&timeline)?;
        accuracies.extend(accuracy(reviewer.judgements()));
        let mistakes = reviewer.review().mistakes;
        blunders += planted.len();
        found += mistakes.iter().take(3).filter(|found| planted.contains(&found.index)).count();
        untouched += timeline.placed().len() - planted.len();
        marked += mistakes.iter().filter(|found| !planted.contains(&found.index)).count();
        eprintln!("seed {seed}: {found} of {blunders} found, {marked} of {untouched} marked");
    }
    let share = |part, all| format!("{part} of {all} ({:.1}%)", 100.0 * part as f64 / all as f64);
    if args.untouched {
        println!("accuracy: {}", summary(&accuracies));
    } else {
        println!("blunders among the top three: {}", share(found, blunders));
    }
    println!("untouched placements marked:  {}", share(marked, untouched));
    Ok(())
}

/// A game with up to `count` blunders, and which pieces they were.
fn play(command: &str, seed: u64, count: u64, cells: u32) -> Result<(Timeline, Vec<usize>)> {
    let (mut pilot, mut rng) = (Pilot::new(Strength::FULL, seed), Rng::new(seed, 9));
    let setup = Setup { seed, handling: pilot.handling(), ..Setup::default() };
    let mut timeline = Timeline::new(&Rules::builtin("modern")?, &setup)?;
    let clock = Clock { think: Duration::from_millis(10), patience: Duration::from_secs(20) };
    let mut seat = Seat::new(command, clock, Stdio::inherit())?;
    seat.start(timeline.game())?;
    let mut due: Vec<usize> = (0..count).map(|_| rng.below(PIECES - 5)).collect();
    due.sort_by(|a, b| b.cmp(a));
    let mut planted = Vec::new();
    for index in 0..PIECES {
        let Some(sight) = Sight::of(timeline.game()) else { break };
        let Some(mut choice) = seat.choose(timeline.game().rules(), &sight)? else { break };
        if due.last().is_some_and(|&due| due <= index)
            && let Some(blunder) = blunder(timeline.game(), choice, cells, &mut rng)
        {
            due.pop();
            planted.push(index);
            choice = blunder;
        }
        let log = press(&mut timeline, &mut pilot, choice)?;
        let Some(log) = log.filter(|_| !timeline.game().is_over()) else {
            eprintln!("seed {seed}: the game stops at piece {index}");
            timeline.rewind(timeline.after_pieces(index));
            planted.retain(|&blunder| blunder < index);
            break;
        };
        seat.played(choice, &log, timeline.game());
    }
    Ok((timeline, planted))
}

fn blunder(game: &Game, own: Choice, cells: u32, rng: &mut Rng) -> Option<Choice> {
    let after = |choice: Choice| {
        let mut board = *game.board();
        board.place(choice.pose.piece(game.rules()));
        board.clear();
        covered(&board)
    };
    let least = after(own).max(covered(game.board())) + cells;
    let mut choices = Sight::of(game)?.choices(game.rules(), Reach::FREE);
    let (rules, own) = (game.rules(), own.pose.piece(game.rules()));
    choices.retain(|&choice| {
        let is_other = choice.pose.piece(rules).cells().ne(own.cells());
        !choice.hold && is_other && (cells == 0 || after(choice) >= least)
    });
    choices.get(rng.below(choices.len())).copied()
}

fn covered(board: &Board) -> u32 {
    let count =
        |(above, count): (u16, u32), row: &u16| (above | row, count + (above & !row).count_ones());
    board.rows().iter().rev().fold((0, 0), count).1
}

/// Plays `choice` with real keys, and gives what happened if they got there.
fn press(timeline: &mut Timeline, pilot: &mut Pilot, choice: Choice) -> Result<Option<Log>> {
    let (mut log, index) = (Log::new(), timeline.placed().len());
    while timeline.placed().len() == index {
        if pilot.question(timeline.game()).is_some() {
            pilot.answer(Some(choice));
        }
        let due = pilot.due(timeline.game()).context("the game ended")?;
        timeline.advance(due, &mut log);
        if let Some(input) = pilot.act(timeline.game()) {
            timeline.apply(due, input, &mut log);
        }
    }
    let (wanted, lock) =
        (choice.pose.piece(timeline.game().rules()), timeline.placed()[index].lock);
    Ok(lock.piece.cells().eq(wanted.cells()).then_some(log))
}

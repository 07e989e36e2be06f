//! `linefall bench nes` and `linefall bench train-nes`

use std::io::Write;
use std::num::{NonZeroU16, NonZeroU32};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use linefall_bot::nes::{Bot, Depth, Hands, Network, Trainer};
use linefall_engine::replay::{Player, Replay, Seat, Timeline};
use linefall_engine::{Game, Goal, Outcome, Rules, Setup};

use super::{Mean, processor_time, progress_bar, train_into};
use crate::files;

#[derive(Clone, Copy, clap::ValueEnum)]
enum DepthName {
    /// The falling piece
    Piece,
    /// The piece in the next box too
    NextBox,
    /// Also each piece that could come after that
    Beyond,
}

#[derive(clap::Args)]
pub struct Nes {
    /// The level to start at
    #[arg(long, default_value_t = 18)]
    level: u32,
    /// The most taps a second. A tap may shift and rotate at once
    #[arg(long, default_value_t = 12.0)]
    hz: f64,
    /// Move by holding a direction, and tap only slowly
    #[arg(long, conflicts_with = "hz")]
    das: bool,
    /// The frames for which a piece moves before the next box may be used
    #[arg(long, value_name = "FRAMES", default_value_t = 0)]
    reaction: u8,
    /// End each game at this many lines [default: when it is lost]
    #[arg(long)]
    lines: Option<NonZeroU16>,
    /// The games to play
    #[arg(long, default_value = "100")]
    games: NonZeroU32,
    /// The piece set of the first game. Each later game has the next
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// A ruleset of the console family, or a rules file
    #[arg(long, default_value = "nes")]
    rules: String,
    /// The pieces that the bot plays in its head
    #[arg(long, value_enum, ignore_case = true, default_value_t = DepthName::Beyond)]
    depth: DepthName,
    /// Play with this file from `bench train-nes`
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Leave a replay of each game in this folder
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// What the games came to.
#[derive(Default)]
struct Totals {
    scores: Vec<f64>,
    pieces: u64,
    lines: u64,
    quads: u64,
    lost: u32,
}

impl Totals {
    fn add(&mut self, game: &Game) {
        self.scores.push(game.score() as f64);
        self.pieces += u64::from(game.stats().pieces);
        self.lines += u64::from(game.lines());
        self.quads += u64::from(game.stats().clears[3]);
        self.lost += u32::from(game.outcome() == Some(Outcome::Lost));
    }
}

impl Nes {
    pub fn run(self) -> Result<()> {
        let rules = files::rules(&self.rules).context("--rules")?;
        let network = self.network.as_deref().map(read_network).transpose()?;
        let mut bot = self.bot(&rules)?;
        bot.network = network.as_ref().unwrap_or(Network::builtin());
        if let Some(folder) = &self.save {
            std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        }

        let start = Instant::now();
        let bar = progress_bar(self.games.get(), "games, {eta} left")?;
        let mut totals = Totals::default();
        for game in 0..self.games.get() {
            let timeline = self.play(&bot, &rules, self.seed.wrapping_add(game.into()))?;
            totals.add(timeline.game());
            bar.inc(1);
        }
        bar.finish_and_clear();
        let time = processor_time().unwrap_or(start.elapsed());
        Ok(writeln!(std::io::stdout(), "{}", self.report(&totals, bot.hands(), time))?)
    }

    fn bot(&self, rules: &Rules) -> Result<Bot<'static>> {
        ensure!((1.0..=30.0).contains(&self.hz), "--hz: a tap rate is from 1 to 30");
        let hands = match rules.frame_rate() {
            Some(rate) if !self.das => Hands::tapping(self.hz, rate),
            _ => Hands::DAS,
        };
        let Some(mut bot) = Bot::new(rules, hands.reacting_in(self.reaction)) else {
            bail!("--rules: the NES bot needs the console family, with its field and its pieces");
        };
        bot.depth = match self.depth {
            DepthName::Piece => Depth::Piece,
            DepthName::NextBox => Depth::NextBox,
            DepthName::Beyond => Depth::Beyond,
        };
        Ok(bot)
    }

    fn play(&self, bot: &Bot, rules: &Rules, seed: u64) -> Result<Timeline> {
        let goal = self.lines.map_or(Goal::Endless, |lines| Goal::Lines(lines.get()));
        let level = Some(self.level);
        let setup = Setup { seed, level, goal, piece_set: true, ..Setup::default() };
        let mut timeline = Timeline::new(rules, &setup).context("--level")?;
        bot.play(&mut timeline);
        if let Some(folder) = &self.save {
            let seat = Seat { name: "NES bot".into(), player: Player::Bot("nes".into()) };
            let note = crate::files::note_of_bots(seed, "endless", vec![seat])?;
            let bytes = Replay::new(note, &[&timeline]).to_bytes();
            crate::disk::write_numbered(folder, &format!("nes-{seed}.linefall"), &bytes)
                .with_context(|| folder.display().to_string())?;
        }
        Ok(timeline)
    }

    fn report(&self, totals: &Totals, hands: Hands, time: Duration) -> String {
        let Totals { pieces, lost, .. } = *totals;
        let games = totals.scores.len();
        let score = Mean::of(&totals.scores);
        let lines = totals.lines as f64 / games as f64;
        let quad_rate = 4.0 * totals.quads as f64 / totals.lines.max(1) as f64;
        let millis = 1000.0 * time.as_secs_f64() / pieces.max(1) as f64;
        if self.json {
            let report = serde_json::json!({
                "level": self.level, "tap_frames": hands.tap_frames, "das": hands.das,
                "reaction": hands.reaction, "games": games, "seed": self.seed,
                "mean_score": score.value, "interval_95": score.interval, "mean_lines": lines,
                "quad_rate": quad_rate, "lost": lost, "pieces": pieces, "ms_a_piece": millis,
            });
            return report.to_string();
        }
        let rows = [
            format!("games       {games}, of which {lost} were lost"),
            format!("pieces      {pieces}, at {millis:.3} ms of processor time each"),
            format!("mean lines  {lines:.1}, {:.1}% in quads", 100.0 * quad_rate),
            format!("mean score  {:.0}{}", score.value, score.plus_or_minus()),
        ];
        rows.join("\n")
    }
}

fn read_network(path: &Path) -> Result<Network> {
    let bytes = files::read(path, Network::BYTES)?;
    Network::from_bytes(&bytes).with_context(|| path.display().to_string())
}

#[derive(clap::Args)]
pub struct Train {
    /// The new file to write
    file: PathBuf,
    /// The steps of training, each on 128 pieces
    #[arg(long, default_value_t = 480_000)]
    steps: u32,
    /// Decides the first weights, and the games
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Train {
    pub fn run(self) -> Result<()> {
        let trainer = Trainer::new(self.seed, self.steps);
        train_into(&self.file, self.steps, trainer, Trainer::step, |it| it.network().to_bytes())
    }
}

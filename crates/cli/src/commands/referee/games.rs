//! Playing the games of a match between two programs.

use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use linefall_bot::Sight;
use linefall_bot::duel::{Duel, Verdict};
use linefall_engine::family::continuous::Spin;
use linefall_engine::replay::{self, Player};
use linefall_engine::{Game, Rules};

use super::Terms;
use super::score::{Fault, LETTERS, Score};
use super::watch::Watcher;
use crate::picture::{self, Picture};
use crate::tbp::{Clock, Overruled, Seat};
use crate::{disk, files};

pub struct Referee<'a> {
    pub terms: &'a Terms,
    pub commands: [String; 2],
    /// Each bot's time for a piece.
    pub think_ms: [u64; 2],
    /// How the names of its replays begin.
    pub title: &'a str,
    pub apart: bool,
    /// How long each piece is shown for, if the games are watched.
    pub watch: Option<Duration>,
}

/// One game. A side is 0 for the bot that moves first, and 1 for the other.
struct Table<'a> {
    seed: u64,
    duel: Duel,
    seats: [Seat; 2],
    /// Which bot plays each side.
    bots: [usize; 2],
    score: &'a mut Score,
    progress: &'a ProgressBar,
    watcher: Option<Watcher>,
}

impl Referee<'_> {
    /// Plays every game, and tells how they go on standard error.
    pub fn play(&self) -> Result<Score> {
        let games = self.terms.games;
        if let Some(folder) = &self.terms.save {
            std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        }
        let mut score = Score::default();
        let style = ProgressStyle::with_template("{bar:30} {msg}, {eta} left")?;
        let progress = match self.watch {
            Some(_) => ProgressBar::hidden(),
            None => ProgressBar::new(games.into()).with_style(style),
        };
        progress.set_message(score.standing(games));
        for game in 0..games {
            self.play_game(game, &mut score, &progress)?;
            progress.inc(1);
            progress.set_message(score.standing(games));
            if progress.is_hidden() {
                eprintln!("{}", score.standing(games));
            }
        }
        progress.finish_and_clear();
        Ok(score)
    }

    fn play_game(&self, game: u32, score: &mut Score, progress: &ProgressBar) -> Result<()> {
        let seed = self.terms.seed.wrapping_add(game.into());
        let bots = if game.is_multiple_of(2) { [0, 1] } else { [1, 0] };
        let clock = |bot: usize| Clock {
            think: Duration::from_millis(self.think_ms[bot]),
            patience: Duration::from_millis(self.terms.patience_ms),
        };
        let watcher = self.watch.map(|pause| Watcher::new(pause, game + 1)).transpose()?;
        let seat = |side: usize| {
            let errors = watcher.as_ref().map_or(Ok(Stdio::inherit()), Watcher::stdio)?;
            Seat::new(&self.commands[bots[side]], clock(bots[side]), errors)
        };
        let mut duel = Duel::new(&Rules::builtin("modern")?, seed)?;
        if self.apart {
            duel = duel.apart();
        }
        let seats = [seat(0)?, seat(1)?];
        let mut table = Table { seed, duel, seats, bots, score, progress, watcher };
        table.play();
        match &self.terms.save {
            Some(folder) => table.save(folder, &format!("{}-{seed}.linefall", self.title)),
            None => Ok(()),
        }
    }
}

impl Table<'_> {
    /// Plays to the verdict, and adds the game to the score.
    fn play(&mut self) {
        for side in 0..2 {
            if let Err(cause) = self.seats[side].start(self.duel.game(side)) {
                self.fault(side, &cause);
                break;
            }
        }
        while self.duel.verdict().is_none() {
            self.take_turn();
        }
        self.score.count_game(match self.duel.verdict() {
            Some(Verdict::Won(side)) => Some(self.bots[side]),
            _ => None,
        });
        for (side, seat) in self.seats.iter().enumerate() {
            self.score.count_play(self.bots[side], seat, self.duel.game(side).stats());
        }
    }

    fn take_turn(&mut self) {
        let side = self.duel.turn();
        let game = self.duel.game(side);
        let sight = Sight::of(game).expect("a game that goes on has a piece");
        let answer = self.seats[side].choose(game.rules(), &sight);
        if self.seats[side].overruled.is_some() {
            self.score.overruled[self.bots[side]] += 1;
        }
        match answer {
            Ok(Some(choice)) => {
                if let Some(Overruled { asked, .. }) = self.seats[side].overruled {
                    let cells = choice.pose.piece(game.rules()).cells();
                    let wanted = asked.placement(game.rules());
                    let cause = if wanted.is_some_and(|wanted| wanted.piece.cells().eq(cells)) {
                        format!("it claims {}, and earns {}", words(asked.spin), words(choice.spin))
                    } else {
                        "no keys reach its first suggestion".into()
                    };
                    self.report(side, &format!("is overruled: {cause}"));
                }
                let log = self.duel.play(choice);
                self.seats[side].played(choice, &log, self.duel.game(side));
                if let Some(watcher) = &mut self.watcher {
                    watcher.show(&self.duel, &self.seats, self.bots);
                }
            }
            Ok(None) => {
                self.report(side, "resigns: it suggests no move");
                self.score.resigned[self.bots[side]] += 1;
                self.duel.forfeit(side);
            }
            Err(cause) => self.fault(side, &cause),
        }
    }

    /// Makes `side` lose for breaking the protocol.
    fn fault(&mut self, side: usize, cause: &anyhow::Error) {
        let cause = format!("{cause:#}");
        self.report(side, &format!("loses: {cause}"));
        self.score.faults.push(Fault { seed: self.seed, bot: self.bots[side], cause });
        self.duel.forfeit(side);
    }

    /// Says what the bot of `side` has done, and draws its board.
    fn report(&mut self, side: usize, what: &str) {
        let game = self.duel.game(side);
        let mut lines =
            vec![format!("seed {}: bot {} {what}", self.seed, LETTERS[self.bots[side]])];
        let overruled = self.seats[side].overruled;
        // An empty board explains nothing.
        if overruled.is_some() || game.stats().pieces > 0 {
            lines.extend(boards(game, overruled));
        }
        if let Some(watcher) = &mut self.watcher {
            watcher.step_aside();
        }
        self.progress.suspend(|| eprintln!("{}", lines.join("\n")));
    }

    fn save(&self, folder: &Path, name: &str) -> Result<()> {
        let seats = self.seats.iter().map(|seat| replay::Seat {
            name: seat.name.clone(),
            player: Player::Bot(Player::PROGRAM.into()),
        });
        let note = files::note_of_bots(self.seed, "versus", seats.collect())?;
        let bytes = self.duel.replay(note).to_bytes();
        disk::write_numbered(folder, name, &bytes).with_context(|| folder.display().to_string())?;
        Ok(())
    }
}

fn words(spin: Spin) -> &'static str {
    match spin {
        Spin::None => "no spin",
        Spin::Mini => "a mini spin",
        Spin::Full => "a full spin",
    }
}

/// The board of `game`, with the move that was asked for and the one that was played.
fn boards(game: &Game, overruled: Option<Overruled>) -> Vec<String> {
    let rules = game.rules();
    let number = game.stats().pieces + 1;
    let Some(Overruled { asked, played }) = overruled else {
        let title = format!("Piece {number}");
        return picture::side_by_side(game, &[Picture { title: &title, piece: game.ghost() }]);
    };
    let title = format!("Piece {number}, as asked");
    let mut pictures =
        vec![Picture { title: &title, piece: asked.placement(rules).map(|it| it.piece) }];
    if let Some(choice) = played {
        pictures.push(Picture { title: "As played", piece: Some(choice.pose.piece(rules)) });
    }
    picture::side_by_side(game, &pictures)
}

//! `linefall match --watch`: both boards, drawn again after each piece.
//!
//! A frame is printed over the one before, on the normal screen. So the terminal needs no putting
//! right after Ctrl-C, and the last frame of each game stays to be read.

use std::io::{self, IsTerminal, stderr};
use std::process::Stdio;
use std::time::Duration;

use crossterm::cursor::MoveToPreviousLine;
use crossterm::style::{Color, Stylize};
use crossterm::terminal::{Clear, ClearType};
use linefall_bot::duel::Duel;
use linefall_engine::{Cell, Game, Rgb, Tile};

use super::score::LETTERS;
use crate::picture;
use crate::tbp::{Remarks, Seat};

/// The columns of text for one board.
const WIDTH: usize = 30;

pub struct Watcher {
    pause: Duration,
    /// Which game of the match it is, from 1.
    game: u32,
    /// The lines of the last frame, if the next is to replace it.
    drawn: u16,
    /// What the bots print. It is passed on between two frames, so that it stays above them.
    remarks: Remarks,
}

impl Watcher {
    pub fn new(pause: Duration, game: u32) -> io::Result<Self> {
        Ok(Self { pause, game, drawn: 0, remarks: Remarks::new()? })
    }

    /// The standard error to give a bot.
    pub fn stdio(&self) -> io::Result<Stdio> {
        self.remarks.stdio()
    }

    /// Makes way for something to be printed. The next frame goes under it.
    pub fn step_aside(&mut self) {
        eprint!("{}", self.erasing());
    }

    /// The text that erases the last frame, and puts the bots' remarks in its place.
    fn erasing(&mut self) -> String {
        let mut text = String::new();
        if stderr().is_terminal() && self.drawn > 0 {
            text =
                format!("{}{}", MoveToPreviousLine(self.drawn), Clear(ClearType::FromCursorDown));
        }
        self.drawn = 0;
        for line in self.remarks.take() {
            text += &format!("{line}\n");
        }
        text
    }

    /// Draws the duel, with bot A on the left. `bots` says which plays each side.
    pub fn show(&mut self, duel: &Duel, seats: &[Seat; 2], bots: [usize; 2]) {
        let is_terminal = stderr().is_terminal();
        let [left, right] = [0, 1].map(|bot| {
            let side = if bots[0] == bot { 0 } else { 1 };
            let title = format!("{}: {}", LETTERS[bot], seats[side].name);
            board(duel.game(side), &title, is_terminal)
        });
        let mut frame = self.erasing();
        let mut heading = Some(format!("Game {}", self.game));
        for (left, right) in left.iter().zip(&right) {
            let line = format!("{left}{right}{}", heading.take().unwrap_or_default());
            frame += &format!("{}\n", line.trim_end());
        }
        eprint!("{frame}");
        self.drawn = left.len() as u16;
        if is_terminal {
            std::thread::sleep(self.pause);
        }
    }
}

/// The lines for one board, each [`WIDTH`] columns wide. With 20 rows, they fit a window of 24.
fn board(game: &Game, title: &str, in_colour: bool) -> Vec<String> {
    let rules = game.rules();
    let stats = game.stats();
    let line = |text: &str| format!("{text:WIDTH$.most$}", most = WIDTH - 2);
    let incoming = game.garbage().map_or(0, |garbage| garbage.rows());
    let mut lines = vec![line(title)];
    for y in (0..rules.rows()).rev() {
        let mut row = String::from(if (y as u32) < incoming { "!|" } else { " |" });
        for x in 0..rules.columns() {
            row += &square(game, game.field().tile(Cell { x: x as i8, y: y as i8 }), in_colour);
        }
        lines.push(format!("{row}|{}", " ".repeat(WIDTH - 2 * rules.columns() - 3)));
    }
    lines.push(line(&picture::pieces(game)));
    lines.push(line(&format!("Pieces {}, attack {}", stats.pieces, stats.attack)));
    lines
}

fn square(game: &Game, tile: Tile, in_colour: bool) -> String {
    let text = match tile {
        Tile::Empty => " .",
        Tile::Piece(_) => "[]",
        _ => "##",
    };
    match game.rules().colour(tile) {
        Some(Rgb([r, g, b])) if in_colour => text.with(Color::Rgb { r, g, b }).to_string(),
        _ => text.into(),
    }
}

//! `modern` and `modern-plus`.

mod garbage;
mod handling;
mod pieces;
mod scoring;

use linefall_engine::Button::{self, Clockwise, HardDrop, Right};
use linefall_engine::{Handling, Setup, SoftDrop};

use crate::support::{Player, rules, setup};

/// Stands an I in the last column.
const INTO_THE_WELL: [Button; 6] = [Clockwise, Right, Right, Right, Right, HardDrop];
const WELL: &str = "#########.";

fn modern(board: &[&str], queue: &str) -> Player {
    Player::new("modern", board, queue)
}

fn handled(handling: Handling, board: &[&str], queue: &str) -> Player {
    Player::with(&rules("modern"), &Setup { handling, ..setup(board, queue) })
}

/// A game in which a tap of soft drop takes the piece to the ground.
fn instant(name: &str, board: &[&str], queue: &str) -> Player {
    let handling = Handling { soft_drop: SoftDrop::Instant, ..Handling::default() };
    Player::with(&rules(name), &Setup { handling, ..setup(board, queue) })
}

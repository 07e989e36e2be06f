//! The live boards. Each calls the engine, and tells what happened as a list of steps.

mod bag;
mod bench;
mod bot;
mod by_hand;
mod catalogue;
mod clock;
mod exercises;
mod frames;
mod key;
mod layers;
mod pictures;
mod replay;
mod rows;

pub use key::{Key, KeyButton};
use linefall_engine::{Cell, Field, Kind, Piece, Rules};

use super::live::{Step, Verdict};

pub trait Demo {
    fn buttons(&self) -> Vec<KeyButton>;

    /// What it shows before any key.
    fn opening(&self) -> Step;

    /// Acts on one of its keys, and returns at least one step. The last shows how it now stands.
    fn press(&mut self, key: Key) -> Vec<Step>;

    fn can_drag(&self) -> bool {
        false
    }

    fn verdict(&self) -> Verdict {
        Verdict::Open
    }

    /// Keys that solve it, if it is an exercise.
    fn answer(&self) -> &'static [Key] {
        &[]
    }
}

pub fn named(name: &str) -> Box<dyn Demo> {
    let found = catalogue::named(name).or_else(|| exercises::named(name));
    found.expect("a test opens every board that the guide names")
}

/// A built-in ruleset on a smaller field, whose pieces start in view and are not shown in advance.
fn small(name: &str, columns: usize, rows: usize) -> Rules {
    let original = Rules::builtin(name).expect("the guide names built-in rules");
    let narrowing = (original.columns() - columns) / 2;
    let mut text = String::new();
    for line in original.text().lines() {
        text += &match line.split_once(" = ") {
            Some(("columns", _)) => format!("columns = {columns}"),
            Some(("rows", _)) => format!("rows = {rows}"),
            Some((key @ ("rows_above" | "previews"), _)) => format!("{key} = 0"),
            Some(("column", column)) => {
                format!("column = {}", column.parse::<usize>().expect("a column") - narrowing)
            }
            _ => line.into(),
        };
        text += "\n";
    }
    Rules::parse(&text).expect("the pieces still fit")
}

fn field(rules: &Rules, rows: &[&str]) -> Field {
    Field::parse(rules, rows).expect("the guide's boards are well drawn")
}

fn spawn(rules: &Rules, letter: char) -> Piece {
    rules.spawn(rules.kind(letter).expect("the guide names the usual pieces"))
}

/// The kind after `kind` in the ruleset's list. After the last comes the first.
fn kind_after(rules: &Rules, kind: Kind) -> Kind {
    rules.kinds().cycle().nth(kind.index() + 1).unwrap_or(kind)
}

fn letter(rules: &Rules, piece: Piece) -> char {
    rules.piece(piece.kind()).letter()
}

/// As in `(3, -1)`.
fn place_of(cell: Cell) -> String {
    format!("({}, {})", cell.x, cell.y)
}

/// What fills `cell`, which is filled.
fn obstacle(rules: &Rules, cell: Cell) -> &'static str {
    if cell.y < 0 {
        "the floor"
    } else if cell.x < 0 || cell.x >= rules.columns() as i8 {
        "the wall"
    } else if cell.y >= rules.board().rows().len() as i8 {
        "the ceiling"
    } else {
        "a block"
    }
}

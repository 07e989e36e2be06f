//! The JavaScript article's test bench.

use linefall_engine::{Bench, BenchMove, Log, Rgb, Setup};

use super::{Page, Screen, page};
use crate::action::Do;
use crate::context::{Context, builtin_rules};
use crate::draw::Painter;
use crate::store::Value;
use crate::view::{Block, Card, Control, KeyHint, Picture, Role, Seat, Skin, Square, Stage, View};
use crate::{Key, Stroke};

/// Green, yellow, orange and red, so that each tile can be followed through a turn.
const TILES: [u32; 4] = [0x2DB84D, 0xFFE033, 0xFF9A1F, 0xEE2F35];
const HELP: &str = "Arrows move the piece, Space turns it, and 1 to 7 swap it.";
const MOVES: [(&str, &str, &str, BenchMove); 5] = [
    ("ArrowLeft", "←", "Left", BenchMove::Left),
    ("ArrowRight", "→", "Right", BenchMove::Right),
    ("ArrowUp", "↑", "Up", BenchMove::Up),
    ("ArrowDown", "↓", "Down", BenchMove::Down),
    ("Space", "Space", "Turn", BenchMove::Turn),
];

pub struct TestBench {
    bench: Bench,
    /// Whether the last key meant nothing.
    helping: bool,
}

pub fn card() -> Card {
    let tile = |((x, y), colour)| Square { x, y, colour: Rgb::new(colour), ..Square::default() };
    let squares = [(2, 3), (1, 2), (2, 2), (3, 2)].into_iter().zip(TILES).map(tile).collect();
    let (skin, label) = (Skin::Bench, String::new());
    let about = "The JavaScript tutorial's bench: nothing falls until you move it.";
    let picture = Picture { skin, columns: 6, rows: 5, framed: true, squares, label };
    Card { picture: Some(picture), ..Card::new("Test bench", about, Page::Bench) }
}

impl TestBench {
    pub fn new() -> Self {
        let bench = builtin_rules().find_map(|rules| Bench::new(&rules, &Setup::default()));
        Self { bench: bench.expect("a built-in ruleset glides"), helping: false }
    }

    fn apply(&mut self, step: BenchMove) {
        self.helping = false;
        self.bench.apply(step, &mut Log::new());
    }

    fn stage(&self, cx: &Context) -> Stage {
        let painter = Painter::new(self.bench.rules(), 0, &cx.settings);
        let mut well = painter.well(self.bench.field());
        (well.skin, well.sky) = (Skin::Bench, painter.spawn_rows());
        well.fall = painter.fall(self.bench.pixels_down());
        let piece = self.bench.piece().map(|piece| painter.piece(piece, Role::Block));
        let coloured = piece.into_iter().flatten().zip(TILES);
        well.piece =
            coloured.map(|(tile, colour)| Square { colour: Rgb::new(colour), ..tile }).collect();
        let mut keys = MOVES.map(|(_, key, does, _)| KeyHint::new(key, does)).to_vec();
        keys.push(KeyHint::new("1-7", "Swap"));
        let message = match self.bench.piece() {
            None => Some("The stack has reached the top. Press R to clear it.".into()),
            Some(_) => self.helping.then(|| HELP.into()),
        };
        Stage { seats: vec![Seat { well, ..Seat::default() }], keys, message, ..Stage::default() }
    }
}

impl Screen for TestBench {
    fn view(&self, cx: &Context) -> View {
        let rules = self.bench.rules();
        let swap = |(key, kind): (u8, _)| {
            let action = Do::Bench(BenchMove::Swap(kind));
            Control::new(rules.piece(kind).name(), action).key(&key.to_string())
        };
        let moves = MOVES.map(|(_, _, does, step)| Control::new(does, Do::Bench(step)));
        let first = if cx.touch { Block::Buttons(moves.into()) } else { Block::aside(HELP) };
        let blocks = vec![first, Block::Buttons((1..).zip(rules.kinds()).map(swap).collect())];
        let mut view = page("bench", "Test bench", blocks);
        view.bar.push(Control::new("Clear", Do::Pick(0)).key("R"));
        View { stage: Some(self.stage(cx)), playing: true, ..view }
    }

    fn act(&mut self, action: Do, _: Option<Value>, _: &mut Context) {
        match action {
            Do::Bench(step) => self.apply(step),
            _ => *self = Self::new(),
        }
    }

    fn key(&mut self, key: &Key, stroke: Stroke, _: &mut Context) -> bool {
        let code = match key.code.as_str() {
            "PadA" => "Space".into(),
            code => code.replace("Pad", "Arrow"),
        };
        let digit = code.strip_prefix("Digit").or(code.strip_prefix("Numpad"));
        let place = digit.and_then(|digit| digit.parse::<usize>().ok()?.checked_sub(1));
        let swap =
            place.and_then(|place| self.bench.rules().kinds().nth(place)).map(BenchMove::Swap);
        let step = MOVES.iter().find(|(known, ..)| *known == code).map(|&(.., step)| step).or(swap);
        match step {
            Some(BenchMove::Turn) if stroke == Stroke::Repeat => {}
            Some(step) => self.apply(step),
            None => self.helping = true,
        }
        step.is_some()
    }
}

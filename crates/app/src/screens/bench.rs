//! The JavaScript article's test bench.

use linefall_engine::{Bench, BenchMove, Log, Setup};

use super::Screen;
use super::parts::{number_keys, page};
use crate::draw::bench_field;
use crate::host::{Key, Stroke};
use crate::outbox::Outbox;
use crate::route::Route;
use crate::rulesets::builtin_rules;
use crate::state::State;
use crate::view::{self, Action, Block, Control, KeyHint, ScreenKind, SeatView, Stage, View};

const HELP: &str = "Arrows move the piece, Space rotates it, and 1 to 7 swap it.";
/// More steps down than any piece needs to land.
const STEPS_TO_LAND: usize = 1000;

/// A move, with the key and the pad button that make it.
struct BenchKey {
    codes: [&'static str; 2],
    label: &'static str,
    does: &'static str,
    step: BenchMove,
}

const KEYS: [BenchKey; 5] = [
    BenchKey { codes: ["ArrowLeft", "PadLeft"], label: "←", does: "Left", step: BenchMove::Left },
    BenchKey {
        codes: ["ArrowRight", "PadRight"],
        label: "→",
        does: "Right",
        step: BenchMove::Right,
    },
    BenchKey { codes: ["ArrowUp", "PadUp"], label: "↑", does: "Up", step: BenchMove::Up },
    BenchKey { codes: ["ArrowDown", "PadDown"], label: "↓", does: "Down", step: BenchMove::Down },
    BenchKey { codes: ["Space", "PadA"], label: "Space", does: "Rotate", step: BenchMove::Turn },
];

pub struct BenchScreen {
    bench: Bench,
    /// Whether the last key meant nothing. The article's bench then showed its help.
    is_helping: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Message {
    Move(BenchMove),
    /// Steps down until the piece sticks.
    Land,
    Clear,
}

impl view::Message for Message {}

impl BenchScreen {
    pub fn new() -> Self {
        let bench = builtin_rules().find_map(|rules| Bench::new(&rules, &Setup::default()));
        Self { bench: bench.expect("a built-in ruleset glides"), is_helping: false }
    }

    fn apply(&mut self, step: BenchMove) {
        self.is_helping = false;
        self.bench.apply(step, &mut Log::new());
    }

    fn land(&mut self) {
        let before = self.bench.field().clone();
        for _ in 0..STEPS_TO_LAND {
            if *self.bench.field() != before {
                break;
            }
            self.apply(BenchMove::Down);
        }
    }

    /// The swap that a digit asks for, on either set of digit keys.
    fn swap_for(&self, code: &str) -> Option<BenchMove> {
        let digit = code.strip_prefix("Digit").or(code.strip_prefix("Numpad"))?;
        let index = digit.parse::<usize>().ok()?.checked_sub(1)?;
        self.bench.rules().kinds().nth(index).map(BenchMove::Swap)
    }

    fn stage(&self, state: &State) -> Stage {
        let mut stage = Stage::default();
        let field = bench_field(&self.bench, &state.settings);
        stage.seats.push(SeatView { field, ..SeatView::default() });
        if !state.controls.touch {
            stage.keys.extend(KEYS.iter().map(|key| KeyHint::new(key.label, key.does)));
            stage.keys.push(KeyHint::new("1-7", "Swap"));
        }
        if self.bench.piece().is_none() {
            stage.message = Some("The stack has reached the top. Clear starts again.".into());
        } else if self.is_helping {
            stage.message = Some(HELP.into());
        }
        stage
    }
}

impl Screen for BenchScreen {
    fn route(&self) -> Route {
        Route::Bench
    }

    fn view(&self, state: &State) -> View {
        let mut blocks = Vec::new();
        let mut moves = Vec::new();
        if state.controls.touch {
            moves.extend(KEYS.iter().map(|key| Control::new(key.does, Message::Move(key.step))));
        } else {
            blocks.push(Block::aside(HELP));
        }
        moves.push(Control::new("Land it", Message::Land).letter('D'));
        blocks.push(Block::Buttons(moves));

        let rules = self.bench.rules();
        let swap =
            |kind| Control::new(rules.piece(kind).name(), Message::Move(BenchMove::Swap(kind)));
        let mut swaps: Vec<Control> = rules.kinds().map(swap).collect();
        number_keys(&mut swaps);
        blocks.push(Block::Buttons(swaps));

        let mut view = page(ScreenKind::Bench, "Test bench", blocks);
        view.bar.push(Control::new("Clear", Message::Clear).letter('R'));
        View { stage: Some(self.stage(state)), playing: true, ..view }
    }

    fn update(&mut self, action: &Action, _: &State, _: &mut Outbox) {
        match action.read() {
            Some(Message::Move(step)) => self.apply(step),
            Some(Message::Land) => self.land(),
            Some(Message::Clear) => *self = Self::new(),
            None => {}
        }
    }

    fn is_menu(&self) -> bool {
        false
    }

    fn key(&mut self, key: &Key, stroke: Stroke, _: &State, _: &mut Outbox) -> bool {
        if key.control {
            return false;
        }
        let own = KEYS.iter().find(|known| known.codes.contains(&key.code.as_str()));
        let Some(step) = own.map(|own| own.step).or_else(|| self.swap_for(&key.code)) else {
            self.is_helping = true;
            return false;
        };
        if step != BenchMove::Turn || stroke != Stroke::Repeat {
            self.apply(step);
        }
        true
    }
}

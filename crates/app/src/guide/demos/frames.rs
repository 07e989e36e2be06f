//! The Flash game, a frame at a time.

use linefall_engine::family::Family;
use linefall_engine::{Attempt, Button, Game, Input, Log, Piece, Probe, Setup};

use super::{Demo, Key, KeyButton, obstacle, small};
use crate::guide::diagram::row;
use crate::guide::live::Step;
use crate::view::{Diagram, Paint};

/// The places of the stepped family's counters.
const RIGHT_HELD: usize = 1;
const GRAVITY: usize = 2;

pub struct Frames {
    pub game: Game,
    keys: &'static [Key],
    /// Whether to step through the Right key's repeat, and not the whole frame.
    shows_repeat: bool,
    /// How many frames have run.
    pub frame: u32,
    pub first_landing: Option<u32>,
    pub target: Option<Piece>,
}

/// A game's field and piece, with its bars if they are on.
pub fn diagram(game: &Game, piece: Option<Piece>) -> Diagram {
    let rules = game.rules();
    let mut diagram = Diagram::of(rules, game.field());
    if let Some(piece) = piece {
        diagram = diagram.piece(rules, piece);
    }
    if let Some(clearing) = game.clearing()
        && let Family::Stepped(stepped) = rules.family()
        && (clearing.step / stepped.blink_frames).is_multiple_of(2)
    {
        for y in clearing.rows.iter() {
            diagram = diagram.cells(row(rules, y), Paint::Bar);
        }
    }
    diagram
}

impl Frames {
    pub fn new(
        columns: usize,
        rows: usize,
        board: &[&str],
        queue: &str,
        keys: &'static [Key],
    ) -> Self {
        let rules = small("flash", columns, rows);
        let game = Game::new(&rules, &Setup::position(board, queue)).expect("it suits the rules");
        Self { game, keys, shows_repeat: false, frame: 0, first_landing: None, target: None }
    }

    pub fn showing_repeat(self) -> Self {
        Self { shows_repeat: true, ..self }
    }

    /// The frames for which the last frame saw Right held.
    pub fn right_count(&self) -> i64 {
        self.game.counters()[RIGHT_HELD].value
    }

    fn step(&self, game: &Game, piece: Option<Piece>, says: impl Into<String>) -> Step {
        let counters = game.counters();
        let values = if self.shows_repeat {
            format!("frame {}, count = {}", self.frame, counters[RIGHT_HELD].value)
        } else {
            format!("frame {}, gravity = {}", self.frame, counters[GRAVITY].value)
        };
        let marks = self.target.into_iter().flat_map(Piece::cells);
        Step::new(diagram(game, piece).cells(marks, Paint::Target), says).values(values)
    }

    fn now(&self, says: impl Into<String>) -> Step {
        self.step(&self.game, self.game.piece(), says)
    }

    fn toggle(&mut self, button: Button) -> Step {
        let is_down = self.game.buttons_down().has(button);
        let input = if is_down { Input::Release(button) } else { Input::Press(button) };
        self.game.apply(self.game.now(), input, &mut Log::new());
        self.now(if is_down {
            "The key is up."
        } else {
            "The key is down. The next frame will see it."
        })
    }

    fn run_frame(&mut self) -> Vec<Step> {
        let before = self.game.clone();
        let mut log = Log::tracing();
        let Some(due) = self.game.next_deadline() else { return vec![self.opening()] };
        self.game.advance(due, &mut log);
        self.frame += 1;
        let has_landed = log.locks().next().is_some();
        if has_landed {
            self.first_landing.get_or_insert(self.frame);
        }
        let probes = log.probes.unwrap_or_default();
        if self.shows_repeat {
            self.tell_repeat(&before, &probes)
        } else {
            self.tell_frame(&before, probes, has_landed)
        }
    }

    /// Follows a frame through the tests that the engine made in it.
    fn tell_frame(&self, before: &Game, mut probes: Vec<Probe>, has_landed: bool) -> Vec<Step> {
        let is_flashing = before.clearing().is_some();
        let gravity = self.game.counters()[GRAVITY].value;
        if gravity == 0 && !is_flashing {
            // The last test was gravity's own, and not Down's.
            probes.pop();
        }
        let mut piece = before.piece();
        let mut key = |name: &str, is_its: fn(Attempt) -> bool, asked, acted| {
            let Some(probe) = probes.iter().find(|probe| is_its(probe.attempt)) else {
                return self
                    .step(before, piece, format!("{name} does not act."))
                    .at("frame", asked);
            };
            let says = match probe.blocker {
                Some(cell) => format!("{name} acts, but meets {}.", obstacle(before.rules(), cell)),
                None => {
                    piece = Some(probe.piece);
                    format!("{name} acts, and the piece fits.")
                }
            };
            self.step(before, piece, says).at("frame", acted)
        };
        let mut steps = vec![
            key("Left", |it| it == Attempt::Shift(-1), "self.left.acts", "play.shift(-1"),
            key("Right", |it| it == Attempt::Shift(1), "self.right.acts", "play.shift(1"),
            key("Up", |it| matches!(it, Attempt::Turn(..)), "pad.pressed", "play.turn("),
        ];
        if is_flashing {
            steps.push(match self.game.clearing() {
                Some(_) => self.now("Rows are flashing, so nothing falls.").at("frame", "return;"),
                None => {
                    self.now("The flash is over, and the rows go.").at("frame", "play.clear(log)")
                }
            });
            return steps;
        }
        steps.push(key("Down", |it| it == Attempt::Fall, "pad.held", "play.fall(log);"));
        if gravity > 0 {
            let says =
                format!("Gravity counts to {gravity}. It acts when the count comes round to 0.");
            steps.push(self.now(says).at("frame", "self.gravity = "));
            return steps;
        }
        steps.push(
            self.step(before, piece, "Gravity's count comes round to 0.")
                .at("frame", "self.gravity = "),
        );
        steps.push(if has_landed {
            self.now("The piece could not fall, so it landed, and a new one starts.")
                .at("frame", "self.land(")
        } else {
            self.now("The piece falls a row.").at("frame", "!play.fall(log)")
        });
        steps
    }

    fn tell_repeat(&self, before: &Game, probes: &[Probe]) -> Vec<Step> {
        let count = self.right_count();
        if count == 0 {
            return vec![self.now("Right is up, so its count is 0.").at("acts", "self.count = 0")];
        }
        let counted = if count > before.counters()[RIGHT_HELD].value {
            self.step(&self.game, before.piece(), "Right is held, so count the frame.")
                .at("acts", "self.count += 1")
        } else {
            let says = "The count is at 4, and need go no higher.";
            self.step(&self.game, before.piece(), says).at("acts", "self.count < ")
        };
        let says = match probes.iter().find(|probe| probe.attempt == Attempt::Shift(1)) {
            Some(probe) if probe.blocker.is_some() => "The key acts, but there is no room.".into(),
            Some(_) => format!("The count is {count}, so the piece moves."),
            None => format!("The count is {count}, so the piece waits."),
        };
        vec![counted, self.now(says).at("acts", "self.count == 1")]
    }
}

impl Demo for Frames {
    fn buttons(&self) -> Vec<KeyButton> {
        let mut buttons = KeyButton::all(self.keys);
        for button in &mut buttons {
            if let Key::Hold(held) = button.key {
                button.is_on = Some(self.game.buttons_down().has(held));
            }
        }
        buttons
    }

    fn opening(&self) -> Step {
        self.now("The game is stopped between two frames.")
    }

    fn press(&mut self, key: Key) -> Vec<Step> {
        match key {
            Key::Hold(button) => vec![self.toggle(button)],
            Key::Frames(count) => {
                for _ in 1..count {
                    self.run_frame();
                }
                self.run_frame()
            }
            _ => vec![self.opening()],
        }
    }
}

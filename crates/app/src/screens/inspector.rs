//! The inspector: a game that moves a frame at a time, and shows every test that the engine made.

use linefall_engine::{
    Attempt, Button, Cell, Game, Input, Log, Piece, Probe, Rules, Setup, SetupError, Time,
};

use super::{Screen, page};
use crate::Stroke;
use crate::action::Do;
use crate::context::{Context, Move, builtin_rules};
use crate::draw::Painter;
use crate::input::Command;
use crate::store::Value;
use crate::view::{Block, Control, Picture, Role, Row, Seat, Square, Tone, View};

/// A frame of a ruleset that has none of its own.
const FRAME: Time = Time::from_micros(16_667);
/// The most frames that one press may run.
const PATIENCE: usize = 600;
const TESTS_SHOWN: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Frame,
    NextTest,
    /// Holds the button down across frames, or lets it go.
    Latch(Button),
    NextRules(usize),
}

pub struct Inspector {
    setup: Setup,
    game: Game,
    frames: u64,
    /// The tests of the last frame that made any, and that frame's number.
    probes: (Vec<Probe>, u64),
    shown: usize,
}

impl Inspector {
    fn new(rules: &Rules, setup: Setup) -> Result<Self, SetupError> {
        let game = Game::new(rules, &setup)?;
        Ok(Self { setup, game, frames: 0, probes: (Vec::new(), 0), shown: 0 })
    }

    pub fn open(rules: &Rules, setup: Setup, cx: &mut Context) {
        match Self::new(rules, Setup { handling: cx.settings.handling(), ..setup }) {
            Ok(inspector) => cx.open(inspector),
            Err(error) => cx.tell(error),
        }
    }

    /// Applies `inputs`, and runs one frame. Returns whether anything was tested.
    fn frame(&mut self, inputs: &[Input]) -> bool {
        let mut log = Log::tracing();
        inputs.iter().for_each(|&input| self.game.apply(self.game.now(), input, &mut log));
        self.frames += 1;
        let rate = self.game.rules().frame_rate();
        let end = rate.map_or(self.game.now() + FRAME, |rate| rate.time_of(self.frames));
        self.game.advance(end, &mut log);
        let Some(probes) = log.probes.filter(|probes| !probes.is_empty()) else { return false };
        self.shown = probes.iter().position(|probe| probe.blocker.is_some()).unwrap_or(0);
        self.probes = (probes, self.frames);
        true
    }

    fn seat(&self, painter: &Painter) -> Seat {
        let (game, rules) = (&self.game, self.game.rules());
        let field = game.clearing().map_or(game.field(), |clearing| &clearing.field);
        let mut well = painter.well(field);
        if !well.border {
            well.sky = painter.spawn_rows().min(3);
        }
        painter.add_border(&mut well);
        let rows = &field.board().rows()[..rules.rows()];
        well.row_counts = rows.iter().map(|row| row.count_ones() as u8).collect();
        if let Some(piece) = game.piece() {
            well.piece = with_grid(piece, rules, painter);
            well.fall = painter.fall(game.pixels_down());
        }
        if let Some(probe) = self.probes.0.get(self.shown) {
            let passed = probe.piece.cells().filter(|&cell| probe.blocker != Some(cell));
            well.probes =
                passed.map(Square::tested).chain(probe.blocker.map(Square::blocker)).collect();
        }
        Seat { well, ..Seat::default() }
    }

    fn pictures(&self, piece: Piece, painter: &Painter) -> Block {
        let rules = self.game.rules();
        let own = rules.piece(piece.kind());
        let size = own.size();
        let corner = piece.moved((-piece.origin().x, size as i8 - 1 - piece.origin().y));
        let picture = |rotation: u8| {
            let label = format!("{}, picture {rotation}", own.name());
            let squares = with_grid(rules.rotated(corner, rotation), rules, painter);
            let now = if rotation == piece.rotation() { " now" } else { "" };
            let picture = Picture { columns: size, ..painter.board(squares, size, &label) };
            (format!("{rotation}{now}"), picture)
        };
        Block::Pictures((0..own.pictures().len() as u8).map(picture).collect())
    }

    fn tests(&self) -> Vec<Block> {
        let (probes, frame) = &self.probes;
        if probes.is_empty() {
            return vec![Block::aside("Press a game key to see which cells the engine tests.")];
        }
        let row = |(place, probe): (usize, &Probe)| Row {
            cells: vec![attempt(probe.attempt), verdict(probe, self.game.rules())],
            tone: if place == self.shown { Tone::Strong } else { Tone::Plain },
            controls: Vec::new(),
        };
        let first = self.shown / TESTS_SHOWN * TESTS_SHOWN;
        let rows = probes.iter().enumerate().skip(first).take(TESTS_SHOWN).map(row).collect();
        let mut blocks = vec![
            Block::heading(format!("Frame {frame}: test {} of {}", self.shown + 1, probes.len())),
            Block::Table(vec!["Tried", "Result"], rows),
        ];
        if probes.len() > 1 {
            let next = Do::Pick((self.shown + 1) % probes.len());
            blocks.push(Block::Buttons(vec![Control::new("Show the next test", next).key("T")]));
        }
        blocks
    }
}

/// A piece's squares, and the empty cells of its grid.
fn with_grid(piece: Piece, rules: &Rules, painter: &Painter) -> Vec<Square> {
    let (size, origin) = (rules.piece(piece.kind()).size() as i8, piece.origin());
    let blocks = painter.piece(piece, Role::Block);
    let cells =
        (0..size * size).map(|at| Cell { x: origin.x + at % size, y: origin.y - at / size });
    let empty = cells.filter(|&cell| piece.cells().all(|filled| filled != cell));
    let grid =
        empty.map(|Cell { x, y }| Square { x, y, role: Role::Grid, pattern: None, ..blocks[0] });
    grid.chain(blocks.iter().copied()).collect()
}

fn attempt(attempt: Attempt) -> String {
    match attempt {
        Attempt::Spawn => "New piece".into(),
        Attempt::Shift(..0) => "Left".into(),
        Attempt::Shift(_) => "Right".into(),
        Attempt::Fall => "Down".into(),
        Attempt::Lift => "Up".into(),
        Attempt::Turn(turn, 0) => Command::Game(turn.button()).label().into(),
        Attempt::Turn(_, kick) => format!("Kick {kick}"),
    }
}

fn verdict(probe: &Probe, rules: &Rules) -> String {
    let Some(cell) = probe.blocker else { return "fits".into() };
    let what = if rules.board().is_filled(cell) { "border" } else { "block" };
    format!("{what} at {},{}", cell.x, cell.y)
}

impl Screen for Inspector {
    fn view(&self, cx: &Context) -> View {
        let (game, rules) = (&self.game, self.game.rules());
        let painter = Painter::new(rules, game.level(), &cx.settings);
        let latch = |label, button| {
            Control::new(label, Act::Latch(button)).chosen(game.buttons_down().has(button))
        };
        let mut blocks = vec![Block::Buttons(vec![
            Control::new("Step", Act::Frame).key("."),
            Control::new("Run to a test", Act::NextTest).key("G"),
            latch("Hold left", Button::Left).key("J"),
            latch("Hold right", Button::Right).key("K"),
        ])];
        blocks.extend(game.piece().map(|piece| self.pictures(piece, &painter)));
        blocks.extend(game.counters().into_iter().map(|counter| {
            let done = counter.value as f32 / counter.limit.max(1) as f32;
            let label = format!("{}: {}/{}", counter.name, counter.value, counter.limit);
            Block::Progress(label, done.clamp(0.0, 1.0))
        }));
        blocks.extend(self.tests());
        let mut stage = cx.steering_stage(rules, &[Command::Restart]);
        stage.seats.push(self.seat(&painter));
        stage.banner = game.is_over().then(|| "Game over".into());
        let title = format!("Inspector: {}, frame {}", rules.title(), self.frames);
        let mut view = page("inspector", title, blocks);
        let next =
            builtin_rules().position(|other| other == *rules).map(|now| Act::NextRules(now + 1));
        view.bar.extend(next.map(|act| Control::new("Next rules", act).key("L")));
        View { stage: Some(stage), route: "#/lab?inspect=1".into(), ..view }
    }

    fn act(&mut self, action: Do, _: Option<Value>, _: &mut Context) {
        match action {
            Do::Pick(probe) => self.shown = probe,
            Do::Inspect(Act::Frame) => _ = self.frame(&[]),
            Do::Inspect(Act::NextTest) => _ = (0..PATIENCE).any(|_| self.frame(&[])),
            Do::Inspect(Act::Latch(button)) => {
                let down = self.game.buttons_down().has(button);
                self.frame(&[if down { Input::Release(button) } else { Input::Press(button) }]);
            }
            Do::Inspect(Act::NextRules(place)) => {
                let all: Vec<_> = builtin_rules().collect();
                let rules = &all[place % all.len()];
                // A board of another width cannot come along.
                let bare = Setup { handling: self.setup.handling, ..Setup::default() };
                if let Ok(fresh) = Self::new(rules, self.setup.clone()).or(Self::new(rules, bare)) {
                    *self = fresh;
                }
            }
            _ => {}
        }
    }

    fn steered(&self) -> Option<(&Rules, usize)> {
        Some((self.game.rules(), 1))
    }

    fn steer(&mut self, _: usize, button: Button, stroke: Stroke, _: &mut Context) {
        if stroke != Stroke::Up {
            // A frame with the button up must pass, or the press would look like the last one held.
            if self.game.would_merge(button) {
                self.frame(&[Input::Release(button)]);
            }
            self.frame(&[Input::Press(button)]);
        }
        if stroke != Stroke::Down {
            self.game.apply(self.game.now(), Input::Release(button), &mut Log::new());
        }
    }

    fn command(&mut self, command: Command, cx: &mut Context) {
        match (command, Self::new(self.game.rules(), self.setup.clone())) {
            (Command::Restart, Ok(fresh)) => *self = fresh,
            (Command::Pause, _) => cx.moves.push(Move::Back),
            _ => {}
        }
    }
}

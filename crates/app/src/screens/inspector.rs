//! The inspector: a game that moves a frame at a time, and shows every test that the engine made.

use linefall_engine::{
    Attempt, Button, Cell, Game, Input, Log, Probe, Rules, Setup, SetupError, Time,
};

use super::parts::page;
use super::{Screen, Steering};
use crate::draw::{Painter, hints};
use crate::guide;
use crate::host::{Key, Stroke};
use crate::keys::{Command, KeyGroup};
use crate::outbox::{Ask, Outbox};
use crate::route::{Position, Route};
use crate::rulesets::builtin_rules;
use crate::state::State;
use crate::view::{
    self, Action, Block, Control, Meter, Row, ScreenKind, SeatView, Square, Table, Tone, View,
};

/// A frame of a ruleset that has none of its own.
const FRAME: Time = Time::from_micros(16_667);
/// The most frames that one press may run.
const PATIENCE: usize = 600;
const TESTS_A_PAGE: usize = 5;

pub struct InspectorScreen {
    /// The position that it opened with, which every ruleset gets as much of as it can hold.
    position: Position,
    game: Game,
    frame: u64,
    /// The tests of the last frame that made any.
    tests: Vec<Probe>,
    tests_frame: u64,
    /// The place of the test that is marked on the board.
    shown: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Message {
    Step,
    RunToTest,
    ShowTest(usize),
    /// Holds the button down across frames, or lets it go.
    Latch(Button),
    NextRules,
}

impl view::Message for Message {}

impl InspectorScreen {
    pub fn new(position: Position, state: &State) -> Result<Self, SetupError> {
        let setup = Setup { handling: state.settings.handling(), ..position.setup() };
        let game = Game::new(&position.rules, &setup)?;
        Ok(Self { position, game, frame: 0, tests: Vec::new(), tests_frame: 0, shown: 0 })
    }

    /// The position under `rules`: all of it if it suits them, and otherwise an empty one.
    fn position_under(&self, rules: &Rules) -> Position {
        let whole = Position { rules: rules.clone(), ..self.position.clone() };
        if Game::new(rules, &whole.setup()).is_ok() { whole } else { Position::new(rules.clone()) }
    }

    fn restart(&mut self, rules: &Rules, state: &State) {
        if let Ok(fresh) = Self::new(self.position_under(rules), state) {
            *self = Self { position: self.position.clone(), ..fresh };
        }
    }

    /// The built-in ruleset after this one, if this is one.
    fn next_rules(&self) -> Option<Rules> {
        let all: Vec<Rules> = builtin_rules().collect();
        let place = all.iter().position(|rules| rules == self.game.rules())?;
        Some(all[(place + 1) % all.len()].clone())
    }

    /// Applies `input`, and runs one frame. Returns whether anything was tested.
    fn run_frame(&mut self, input: Option<Input>) -> bool {
        let mut log = Log::tracing();
        if let Some(input) = input {
            self.game.apply(self.game.now(), input, &mut log);
        }
        self.frame += 1;
        let end = match self.game.rules().frame_rate() {
            Some(rate) => rate.time_of(self.frame),
            None => self.game.now() + FRAME,
        };
        self.game.advance(end, &mut log);
        let tests = log.probes.unwrap_or_default();
        if tests.is_empty() {
            return false;
        }
        self.shown = tests.iter().position(|test| test.blocker.is_some()).unwrap_or(0);
        self.tests = tests;
        self.tests_frame = self.frame;
        true
    }

    fn seat(&self, painter: &Painter) -> SeatView {
        let game = &self.game;
        let stack = game.clearing().map_or(game.field(), |clearing| &clearing.field);
        let mut field = painter.field(stack);
        if !field.border {
            field.sky = painter.sky();
            painter.add_border(&mut field);
        }
        let rows = &stack.board().rows()[..game.rules().rows()];
        field.row_counts = rows.iter().map(|row| row.count_ones() as u8).collect();
        if let Some(piece) = game.piece() {
            field.piece = painter.piece_in_grid(piece);
            field.fall = painter.fall(game.pixels_down());
        }
        if let Some(test) = self.tests.get(self.shown) {
            // The border is drawn one cell thick, so a cell beyond it is marked on it.
            let columns = game.rules().columns() as i8;
            let drawn = |cell: Cell| Cell { x: cell.x.clamp(-1, columns), y: cell.y.max(-1) };
            let blocker = test.blocker.map(drawn);
            let passed = test.piece.cells().filter(|&cell| blocker != Some(drawn(cell)));
            field.probes.extend(passed.map(Square::tested));
            field.probes.extend(blocker.map(Square::blocker));
        }
        SeatView { field, ..SeatView::default() }
    }

    fn tests(&self) -> Vec<Block> {
        if self.tests.is_empty() {
            return vec![Block::aside("Press a game key to see which cells the engine tests.")];
        }
        let first = self.shown / TESTS_A_PAGE * TESTS_A_PAGE;
        let mut rows = Vec::new();
        for (place, test) in self.tests.iter().enumerate().skip(first).take(TESTS_A_PAGE) {
            rows.push(Row {
                cells: vec![attempt(test.attempt), verdict(test, self.game.rules())],
                tone: if place == self.shown { Tone::Strong } else { Tone::Plain },
                controls: Vec::new(),
            });
        }
        let count = self.tests.len();
        let heading = format!("Frame {}: test {} of {count}", self.tests_frame, self.shown + 1);
        let mut blocks = vec![
            Block::heading(heading),
            Block::Table(Table { columns: vec!["Tried", "Result"], rows }),
        ];
        if count > 1 {
            let next =
                Control::new("Show the next test", Message::ShowTest((self.shown + 1) % count));
            blocks.push(Block::Buttons(vec![next.letter('T')]));
        }
        blocks
    }

    /// The line of the engine at which the marked test ended, and the chapter that explains it.
    fn source(&self) -> Vec<Block> {
        let Some(test) = self.tests.get(self.shown) else { return Vec::new() };
        let (chapter, listing) = guide::explain(test, self.game.rules());
        let read = Control::new(
            format!("Read the guide: {}", chapter.title),
            Route::Guide(chapter.name.into()),
        );
        vec![Block::heading("In the source"), Block::Listing(listing), Block::Buttons(vec![read])]
    }

    fn controls(&self) -> Block {
        let latch = |label, button| {
            Control::new(label, Message::Latch(button)).chosen(self.game.buttons_down().has(button))
        };
        Block::Buttons(vec![
            Control::new("Step", Message::Step).letter('.'),
            Control::new("Run to a test", Message::RunToTest).letter('G'),
            latch("Hold left", Button::Left).letter('['),
            latch("Hold right", Button::Right).letter(']'),
        ])
    }
}

fn attempt(attempt: Attempt) -> String {
    match attempt {
        Attempt::Spawn => "New piece".into(),
        Attempt::Shift(columns) if columns < 0 => "Left".into(),
        Attempt::Shift(_) => "Right".into(),
        Attempt::Fall => "Down".into(),
        Attempt::Lift => "Up".into(),
        Attempt::Turn(turn, 0) => Command::Game(turn.button()).label().into(),
        Attempt::Turn(_, kick) => format!("Kick {}", kick + 1),
    }
}

fn verdict(test: &Probe, rules: &Rules) -> String {
    match test.blocker {
        None => "fits".into(),
        Some(cell) if rules.board().is_filled(cell) => format!("border at {},{}", cell.x, cell.y),
        Some(cell) => format!("block at {},{}", cell.x, cell.y),
    }
}

impl Screen for InspectorScreen {
    fn route(&self) -> Route {
        let whole = Position { rules: self.game.rules().clone(), ..self.position.clone() };
        let fits = whole.rules.columns() == self.position.rules.columns();
        Route::Inspector(if fits { whole } else { Position::new(whole.rules) })
    }

    fn view(&self, state: &State) -> View {
        let game = &self.game;
        let painter = Painter::of(game, &state.settings);
        let mut blocks = vec![self.controls()];
        blocks.extend(self.tests());
        for counter in game.counters() {
            let label = format!("{}: {}/{}", counter.name, counter.value, counter.limit);
            let done = counter.value as f32 / counter.limit.max(1) as f32;
            blocks.push(Block::Meter(Meter { label, done: done.clamp(0.0, 1.0) }));
        }
        blocks.extend(
            game.piece().map(|piece| {
                Block::Pictures(painter.rotations(piece.kind(), Some(piece.rotation())))
            }),
        );

        blocks.extend(self.source());

        let mut stage = hints::steering_stage(game.rules(), &[Command::Restart], state);
        stage.seats.push(self.seat(&painter));
        if game.is_over() {
            stage.message = Some("The game is over.".into());
        }
        let title = format!("Inspector: {}, frame {}", game.rules().title(), self.frame);
        let mut view = page(ScreenKind::Inspector, title, blocks);
        if self.next_rules().is_some() {
            view.bar.push(Control::new("Next rules", Message::NextRules).letter('M'));
        }
        View { stage: Some(stage), ..view }
    }

    fn update(&mut self, action: &Action, state: &State, _: &mut Outbox) {
        let Some(message) = action.read() else { return };
        match message {
            Message::Step => {
                self.run_frame(None);
            }
            Message::RunToTest => {
                for _ in 0..PATIENCE {
                    if self.run_frame(None) {
                        break;
                    }
                }
            }
            Message::ShowTest(place) => self.shown = place,
            Message::Latch(button) if self.game.buttons_down().has(button) => {
                self.run_frame(Some(Input::Release(button)));
            }
            Message::Latch(button) => {
                self.run_frame(Some(Input::Press(button)));
            }
            Message::NextRules => {
                if let Some(rules) = self.next_rules() {
                    self.restart(&rules, state);
                }
            }
        }
    }

    fn is_menu(&self) -> bool {
        false
    }

    /// While a game key is held, each of the system's repeats runs another frame.
    fn key(&mut self, key: &Key, stroke: Stroke, state: &State, _: &mut Outbox) -> bool {
        let command = state.settings.command(KeyGroup::of(self.game.rules()), &key.code);
        let is_held = stroke == Stroke::Repeat && matches!(command, Some(Command::Game(_)));
        if is_held {
            self.run_frame(None);
        }
        is_held
    }

    fn steering(&self) -> Option<Steering> {
        Some(Steering::alone(self.game.rules()))
    }

    fn steer(&mut self, _: usize, button: Button, stroke: Stroke, _: &State, _: &mut Outbox) {
        if stroke != Stroke::Up {
            // A frame with the button up must pass, or the press would look like the last one held.
            if self.game.would_merge(button) {
                self.run_frame(Some(Input::Release(button)));
            }
            self.run_frame(Some(Input::Press(button)));
        }
        if stroke != Stroke::Down {
            self.game.apply(self.game.now(), Input::Release(button), &mut Log::new());
        }
    }

    fn command(&mut self, command: Command, state: &State, outbox: &mut Outbox) {
        match command {
            Command::Restart => self.restart(&self.game.rules().clone(), state),
            Command::Pause => outbox.ask(Ask::Back),
            _ => {}
        }
    }
}

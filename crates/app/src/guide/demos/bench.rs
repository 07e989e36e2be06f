//! The second article's test bench: a piece that moves by pixels.

use linefall_engine::{Bench, BenchMove, Cell, Event, Log, Piece, Rgb, Rules, Setup};

use super::{Demo, Key, KeyButton, kind_after, obstacle, small};
use crate::guide::live::Step;
use crate::view::{Diagram, DiagramPoint, Paint};

/// Green, yellow, orange and red, as on the article's bench.
const TILE_COLOURS: [u32; 4] = [0x2E_B8_4B, 0xFF_E1_3B, 0xFF_99_00, 0xF0_30_30];

pub struct Gliding {
    pub bench: Bench,
    keys: &'static [Key],
    /// Whether it moves a pixel at a time and never sticks, so that it can be dragged.
    is_fine: bool,
    pub target: Vec<Cell>,
    pub has_stuck: bool,
}

impl Gliding {
    pub fn new(rows: &[&str], queue: &str, keys: &'static [Key]) -> Self {
        Self::under(&small("smooth", 6, 7), rows, queue, keys)
    }

    pub fn fine(rows: &[&str], queue: &str, keys: &'static [Key]) -> Self {
        let text = small("smooth", 6, 7).text().replace("drop_px = 15", "drop_px = 1");
        let rules = Rules::parse(&text).expect("a step may be one pixel");
        Self { is_fine: true, ..Self::under(&rules, rows, queue, keys) }
    }

    fn under(rules: &Rules, rows: &[&str], queue: &str, keys: &'static [Key]) -> Self {
        let bench = Bench::new(rules, &Setup::position(rows, queue)).expect("smooth glides");
        Self { bench, keys, is_fine: false, target: Vec::new(), has_stuck: false }
    }

    fn tile_height(&self) -> f32 {
        self.bench.rules().gliding().map_or(1.0, |gliding| gliding.tile_height.into())
    }

    fn lowered(&self) -> f32 {
        f32::from(self.bench.pixels_down()) / self.tile_height()
    }

    fn step(&self, says: impl Into<String>) -> Step {
        let mut diagram = Diagram::of(self.bench.rules(), self.bench.field());
        if let Some(piece) = self.bench.piece() {
            for (cell, colour) in piece.cells().zip(TILE_COLOURS) {
                diagram = diagram.lowered(cell, self.lowered(), Paint::Piece(Rgb::new(colour)));
            }
        }
        let diagram = diagram.cells(self.target.clone(), Paint::Target);
        Step::new(diagram, says).values(format!("pixels_down = {}", self.bench.pixels_down()))
    }

    /// The piece, and an outline round each cell that it overlaps.
    fn overlapping(&self, piece: Piece) -> Step {
        if self.bench.pixels_down() == 0 {
            let step = self.step("It is level with a row, so each tile covers one cell.");
            return Step { diagram: step.diagram.tried(piece, None), ..step };
        }
        let step = self.step("It is between two rows, so each tile overlaps two cells.");
        Step { diagram: step.diagram.tried(piece, None).tried(piece.moved((0, -1)), None), ..step }
    }

    fn apply(&mut self, step: BenchMove) -> Log {
        let mut log = Log::tracing();
        self.bench.apply(step, &mut log);
        log
    }

    /// A move that tests one row or two, and is made if all of them are clear.
    fn try_move(&mut self, step: BenchMove) -> Vec<Step> {
        let before = self.step("");
        let probes = self.apply(step).probes.unwrap_or_default();
        let mut steps = Vec::new();
        for (probe, (row, line)) in
            probes.iter().zip([("its row", "let upper"), ("the row below", "piece.moved")])
        {
            let says = match probe.blocker {
                Some(cell) => {
                    format!("Refused: in {row} it meets {}.", obstacle(self.bench.rules(), cell))
                }
                None => format!("Test the new place in {row}. It is clear."),
            };
            let diagram = before.diagram.clone().tried(probe.piece, probe.blocker);
            steps.push(Step { diagram, says, ..before.clone() }.at("blocker", line));
        }
        if probes.iter().all(|probe| probe.blocker.is_none()) {
            let line = if probes.len() == 1 { "return upper" } else { "piece.moved" };
            steps.push(self.step("Nothing is in the way, so it moves.").at("blocker", line));
        }
        if self.is_fine {
            return steps;
        }
        // The listing beside this board is `descend`, so only the result is shown, with no line marked.
        let last = steps.pop().expect("a move has at least one step");
        vec![Step { line: None, ..last }]
    }

    fn descend(&mut self) -> Vec<Step> {
        let test = if self.bench.pixels_down() == 0 {
            self.step("It is level with a row, so test the row below before entering it.")
        } else {
            self.step("It is already partly in the row below, so no test is needed.")
        };
        let mut steps = vec![test.at("descend", "!play.fits(below")];
        let log = self.apply(BenchMove::Down);
        if log.events.iter().any(|event| matches!(event, Event::Locked(_))) {
            self.has_stuck = true;
            steps.push(
                self.step("It could not move at all, so it stuck.").at("descend", "stick(play"),
            );
        } else if self.bench.pixels_down() == 0 {
            let says = "Two steps make 30 pixels, so it is level with the next row.";
            steps.push(self.step(says).at("descend", "play.piece = Some(below)"));
        } else {
            let says = "It moves 15 pixels, and is between two rows.";
            steps.push(self.step(says).at("descend", "self.pixels_down += "));
        }
        steps
    }

    /// Moves a pixel at a time, as far as there is room, without ever sticking.
    fn glide(&mut self, pixels_down: i32) {
        for _ in 0..pixels_down.abs() {
            let board = self.bench.field().board();
            let is_resting = self.bench.pixels_down() == 0
                && self.bench.piece().is_some_and(|piece| board.supports(piece));
            if pixels_down < 0 {
                self.apply(BenchMove::Up);
            } else if !is_resting {
                self.apply(BenchMove::Down);
            }
        }
    }

    /// Brings the piece's middle as near to `point` as it can go.
    fn drag(&mut self, piece: Piece, point: DiagramPoint) -> Vec<Step> {
        let middle = f32::from(piece.top() + piece.bottom() + 1) / 2.0 - self.lowered();
        let rows = self.bench.rules().rows() as f32;
        self.glide(((middle - point.y.clamp(0.0, rows)) * self.tile_height()).round() as i32);

        let middle = piece.cells().map(|cell| f32::from(cell.x) + 0.5).sum::<f32>() / 4.0;
        let columns = (point.x - middle).round().clamp(-8.0, 8.0) as i32;
        let mut steps = Vec::new();
        for _ in 0..columns.abs() {
            steps = self.try_move(if columns < 0 { BenchMove::Left } else { BenchMove::Right });
        }
        if steps.is_empty() {
            steps.push(self.opening());
        }
        steps
    }
}

impl Demo for Gliding {
    fn buttons(&self) -> Vec<KeyButton> {
        KeyButton::all(self.keys)
    }

    fn can_drag(&self) -> bool {
        self.is_fine
    }

    fn opening(&self) -> Step {
        match self.bench.piece() {
            Some(piece) if self.is_fine => self.overlapping(piece),
            Some(_) => self.step("Nothing moves until you press a button."),
            None => self.step("The stack has reached the top. Start again."),
        }
    }

    fn press(&mut self, key: Key) -> Vec<Step> {
        let Some(piece) = self.bench.piece() else { return vec![self.opening()] };
        match key {
            Key::Left => self.try_move(BenchMove::Left),
            Key::Right => self.try_move(BenchMove::Right),
            Key::Rotate => self.try_move(BenchMove::Turn),
            Key::NextPiece => {
                self.try_move(BenchMove::Swap(kind_after(self.bench.rules(), piece.kind())))
            }
            Key::Down => self.descend(),
            Key::Up => {
                self.apply(BenchMove::Up);
                vec![self.step("It rises by up to 15 pixels, but never above where it started.")]
            }
            Key::Pixels(down) => {
                self.glide(down.into());
                vec![self.opening()]
            }
            Key::Drag(point) => self.drag(piece, point),
            _ => vec![self.opening()],
        }
    }
}

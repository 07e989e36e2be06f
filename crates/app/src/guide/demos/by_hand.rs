//! A piece with no gravity, which the reader moves, rotates and lands.

use linefall_engine::{Cell, Field, Piece, RowSet, Rules, Tile, Turn};

use super::{Demo, Key, KeyButton, field, kind_after, letter, obstacle, place_of, spawn};
use crate::guide::live::Step;
use crate::view::{Diagram, Paint};

/// The function that is stepped through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    IsFilled,
    Cells,
    Blocker,
    Place,
    Kicks,
}

/// The last piece that landed.
pub struct Landed {
    pub piece: Piece,
    /// The field that it landed on.
    pub on: Field,
    pub rows: RowSet,
}

pub struct ByHand {
    pub rules: Rules,
    pub field: Field,
    pub piece: Piece,
    subject: Subject,
    keys: &'static [Key],
    /// Cells that are marked for the reader to cover.
    pub target: Vec<Cell>,
    pub left_presses: u32,
    /// The cell that refused the last rotation, if one did.
    pub refused_by: Option<Cell>,
    pub landed: Option<Landed>,
}

impl ByHand {
    pub fn new(
        rules: Rules,
        rows: &[&str],
        letter: char,
        subject: Subject,
        keys: &'static [Key],
    ) -> Self {
        Self {
            field: field(&rules, rows),
            piece: spawn(&rules, letter),
            rules,
            subject,
            keys,
            target: Vec::new(),
            left_presses: 0,
            refused_by: None,
            landed: None,
        }
    }

    /// Starts with the piece in picture `rotation`, and its grid's top-left cell at `x` and `y`.
    pub fn starting_at(mut self, rotation: u8, x: i8, y: i8) -> Self {
        self.piece = self.posed(rotation, x, y);
        self
    }

    /// Marks the cells of that same kind of position.
    pub fn aiming_at(mut self, rotation: u8, x: i8, y: i8) -> Self {
        self.target = self.posed(rotation, x, y).cells().collect();
        self
    }

    pub fn posed(&self, rotation: u8, x: i8, y: i8) -> Piece {
        let origin = self.piece.origin();
        self.rules.rotated(self.piece, rotation).moved((x - origin.x, y - origin.y))
    }

    pub fn is_on_target(&self) -> bool {
        self.piece.cells().eq(self.target.iter().copied())
    }

    fn diagram(&self) -> Diagram {
        let mut diagram = Diagram::of(&self.rules, &self.field);
        if self.subject == Subject::Cells {
            diagram = diagram.grid(&self.rules, self.piece);
        }
        diagram.piece(&self.rules, self.piece).cells(self.target.clone(), Paint::Target)
    }

    /// Moves the piece to `wanted` if it fits there.
    fn try_piece(&mut self, wanted: Piece) -> Vec<Step> {
        let blocker = self.field.board().blocker(wanted);
        let mut steps = Vec::new();
        for cell in wanted.cells() {
            steps.extend(self.test_of(cell, wanted));
            if Some(cell) == blocker {
                break;
            }
        }
        let ending = match blocker {
            Some(cell) => {
                let obstacle = obstacle(&self.rules, cell);
                let says = format!("Refused: {} is {obstacle}.", place_of(cell));
                let step = Step::new(self.diagram().tried(wanted, blocker), says);
                match self.subject {
                    Subject::Blocker => step.at("blocker", "return Some(cell)"),
                    Subject::IsFilled => Step { line: steps.last().and_then(|it| it.line), ..step },
                    _ => step,
                }
            }
            None => {
                self.piece = wanted;
                let step =
                    Step::new(self.diagram(), "All four cells are empty, so the piece moves.");
                match self.subject {
                    Subject::Blocker => step.at("blocker", "None"),
                    Subject::IsFilled => step.at("is_filled", "row & "),
                    Subject::Cells => return self.list_cells(),
                    _ => step,
                }
            }
        };
        steps.push(ending);
        steps
    }

    /// The steps that test one `cell` of `wanted`.
    fn test_of(&self, cell: Cell, wanted: Piece) -> Vec<Step> {
        let step = |says: &str| {
            let diagram = self.diagram().tried(wanted, None).cell(cell, Paint::Current);
            Step::new(diagram, says).values(format!("cell = {}", place_of(cell)))
        };
        let board = self.field.board();
        let answer = if board.is_filled(cell) { "It is filled." } else { "It is empty." };
        let is_border = board.is_filled(cell) && self.field.tile(cell) == Tile::Empty;
        match self.subject {
            Subject::Blocker => {
                vec![step(&format!("Test this cell. {answer}")).at("blocker", "self.is_filled")]
            }
            Subject::IsFilled if is_border => vec![
                step("Is this cell outside the board? Yes.").at("is_filled", "self.contains"),
                step("So it counts as filled.").at("is_filled", "return true"),
            ],
            Subject::IsFilled => vec![
                step("Is this cell outside the board? No.").at("is_filled", "self.contains"),
                step(&format!("Read its bit in its row. {answer}"))
                    .at("is_filled", "row & ")
                    .values(format!(
                        "cell = {}, row = {}",
                        place_of(cell),
                        board.rows()[cell.y as usize]
                    )),
            ],
            _ => Vec::new(),
        }
    }

    fn list_cells(&self) -> Vec<Step> {
        let origin = self.piece.origin();
        let values = format!("x = {}, y = {}", origin.x, origin.y);
        let corner = Step::new(
            self.diagram().cell(origin, Paint::Current),
            "This is the grid's top-left cell.",
        );
        let mut steps = vec![corner.at("Piece::cells", "self.origin").values(&values)];
        for ((column, row), cell) in self.piece.shape().cells().zip(self.piece.cells()) {
            let says = format!(
                "Column {column} of row {row} in the picture is cell {} of the board.",
                place_of(cell)
            );
            let step = Step::new(self.diagram().cell(cell, Paint::Current), says);
            steps.push(step.at("Piece::cells", ".map(").values(&values));
        }
        let cells: Vec<String> = self.piece.cells().map(place_of).collect();
        let says = format!("The {} covers {}.", letter(&self.rules, self.piece), cells.join(", "));
        steps.push(Step::new(self.diagram(), says).at("Piece::cells", ".map(").values(values));
        steps
    }

    fn rotate(&mut self, turn: Turn) -> Vec<Step> {
        let rotated = self.rules.turned(self.piece, turn);
        self.refused_by = self.field.board().blocker(rotated);
        if self.subject != Subject::Kicks {
            return self.try_piece(rotated);
        }
        let start = Step::new(
            self.diagram().tried(rotated, None),
            "Take the next picture, in the same place.",
        );
        let mut steps = vec![start.at("turn_with", "let rotated")];
        let turned = self.rules.turn(self.piece, turn, self.field.board());
        for (kick, &offset) in self.rules.kicks(self.piece, turn).iter().enumerate() {
            let kicked = rotated.moved(offset);
            let blocker = self.field.board().blocker(kicked);
            let says = match blocker {
                Some(cell) => format!("Kick {} meets {}.", kick + 1, obstacle(&self.rules, cell)),
                None => format!("Kick {} fits.", kick + 1),
            };
            let step = Step::new(self.diagram().tried(kicked, blocker), says);
            steps.push(
                step.at("turn_with", "let Some(cell)").values(format!("offset = {offset:?}")),
            );
            if blocker.is_none() {
                break;
            }
        }
        steps.push(match turned {
            Some(turned) => {
                self.piece = turned.piece;
                let says = match turned.kick {
                    0 => "It fitted where it was.".into(),
                    kick => format!("Kick {} was the first that fitted.", kick + 1),
                };
                let step = Step::new(self.diagram(), says).at("turn_with", "return Some(Turned");
                step.values(format!("offset = {:?}", turned.offset))
            }
            None => Step::new(self.diagram(), "No kick fits, so the rotation is refused."),
        });
        steps
    }

    fn land(&mut self) -> Vec<Step> {
        self.piece = self.field.board().dropped(self.piece);
        let before = self.field.clone();
        let mut after = before.clone();
        after.place(self.piece, &self.rules);

        let mut steps = Vec::new();
        let mut outcome = "Its four cells are part of the board now.".to_owned();
        for cell in self.piece.cells() {
            self.field.set(cell, after.tile(cell));
            let diagram = Diagram::of(&self.rules, &self.field).tried(self.piece, None);
            let diagram = diagram.cell(cell, Paint::Current);
            let own = self.rules.piece(self.piece.kind()).colour();
            let step = match (self.rules.colour(before.tile(cell)), after.tile(cell)) {
                (Some(under), Tile::Mixed(sum)) => {
                    outcome = format!("It landed inside the stack: {under} + {own} = {sum}.");
                    let says = format!("This cell was filled: {under} + {own} = {sum}.");
                    Step::new(diagram, says).at("place", "Tile::Mixed")
                }
                _ => Step::new(diagram, "This cell was empty, so it takes the piece's colour.")
                    .at("place", "Tile::Piece"),
            };
            steps.push(step.values(format!("cell = {}", place_of(cell))));
        }
        self.field = after;
        self.landed =
            Some(Landed { piece: self.piece, on: before, rows: self.field.board().full_rows() });
        // An exercise ends with its one piece.
        if self.subject != Subject::Place {
            return vec![Step::new(Diagram::of(&self.rules, &self.field), outcome)];
        }
        self.piece = self.rules.spawn(kind_after(&self.rules, self.piece.kind()));
        steps.push(Step::new(self.diagram(), outcome).at("place", "self.set("));
        steps
    }
}

impl Demo for ByHand {
    fn buttons(&self) -> Vec<KeyButton> {
        KeyButton::all(self.keys)
    }

    fn opening(&self) -> Step {
        Step::new(self.diagram(), "Nothing moves until you press a button.")
    }

    fn press(&mut self, key: Key) -> Vec<Step> {
        match key {
            Key::Left => {
                self.left_presses += 1;
                self.try_piece(self.piece.moved((-1, 0)))
            }
            Key::Right => self.try_piece(self.piece.moved((1, 0))),
            Key::Down => self.try_piece(self.piece.moved((0, -1))),
            Key::Up => self.try_piece(self.piece.moved((0, 1))),
            Key::Rotate => self.rotate(Turn::Clockwise),
            Key::RotateBack => self.rotate(Turn::CounterClockwise),
            Key::Land => self.land(),
            Key::NextPiece => {
                self.try_piece(self.rules.spawn(kind_after(&self.rules, self.piece.kind())))
            }
            _ => vec![self.opening()],
        }
    }
}

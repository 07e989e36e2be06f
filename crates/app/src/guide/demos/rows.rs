//! Rows: one as a number, finding the full ones, and removing them.

use linefall_engine::{Cell, Field, Piece, Rules, Tile};

use super::{Demo, Key, KeyButton, field, small, spawn};
use crate::guide::diagram::row;
use crate::guide::live::Step;
use crate::view::{Diagram, Paint};

/// One row, whose cells the reader fills.
pub struct RowNumber {
    rules: Rules,
    field: Field,
}

impl RowNumber {
    pub fn new() -> Self {
        let rules = small("flash", 6, 4);
        Self { field: Field::new(&rules), rules }
    }

    pub fn number(&self) -> u16 {
        self.field.board().rows()[0]
    }
}

impl Demo for RowNumber {
    fn buttons(&self) -> Vec<KeyButton> {
        let button = |cell: Cell| KeyButton {
            key: Key::Column(cell.x),
            is_on: Some(self.field.board().is_filled(cell)),
        };
        row(&self.rules, 0).map(button).collect()
    }

    fn opening(&self) -> Step {
        let diagram = Diagram::of(&self.rules, &self.field);
        Step::new(diagram, format!("The row is the number {}.", self.number()))
    }

    fn press(&mut self, key: Key) -> Vec<Step> {
        if let Key::Column(x) = key {
            let cell = Cell { x, y: 0 };
            let is_filled = self.field.board().is_filled(cell);
            self.field.set(cell, if is_filled { Tile::Empty } else { Tile::Garbage });
        }
        vec![self.opening()]
    }
}

/// An I over a gap. Each press starts from the same board.
pub struct FullRows {
    rules: Rules,
    field: Field,
    piece: Piece,
}

impl FullRows {
    pub fn new() -> Self {
        let rules = small("flash", 6, 8);
        Self {
            field: field(&rules, &["T.....", "TTL.JJ", "TLL.J.", "SSL.JO", "ZZ..OO"]),
            piece: spawn(&rules, 'I'),
            rules,
        }
    }

    fn landed(&self) -> Field {
        let mut field = self.field.clone();
        field.place(field.board().dropped(self.piece), &self.rules);
        field
    }

    /// `field`, with the number of filled cells beside each row.
    fn counted(&self, field: &Field) -> Diagram {
        let mut diagram = Diagram::of(&self.rules, field).with_margin(2);
        for (y, bits) in (0..).zip(field.board().rows()) {
            diagram = diagram.label(Cell { x: 7, y }, bits.count_ones().to_string());
        }
        diagram
    }
}

impl Demo for FullRows {
    fn buttons(&self) -> Vec<KeyButton> {
        KeyButton::all(&[Key::Land])
    }

    fn opening(&self) -> Step {
        Step::new(
            self.counted(&self.field).piece(&self.rules, self.piece),
            "No row has six cells yet.",
        )
    }

    fn press(&mut self, _: Key) -> Vec<Step> {
        let field = self.landed();
        let board = field.board();
        let full = board.full_rows();
        let mut found = self.counted(&field);
        let mut steps = Vec::new();
        for y in 0..board.height() {
            let values = format!(
                "y = {y}, rows[y] = {}, full_row() = {}",
                board.rows()[y],
                board.full_row()
            );
            let looking = found.clone().cells(row(&self.rules, y), Paint::Current);
            let says = if full.has(y) { "Is this row full? Yes." } else { "Is this row full? No." };
            steps.push(
                Step::new(looking, says).at("full_rows", "== self.full_row()").values(&values),
            );
            if full.has(y) {
                found = found.cells(row(&self.rules, y), Paint::Bar);
                steps.push(
                    Step::new(found.clone(), "Note it.").at("full_rows", "full.add").values(values),
                );
            }
        }
        let rows: Vec<String> = full.iter().map(|y| y.to_string()).collect();
        steps.push(
            Step::new(found, format!("Rows {} are full.", rows.join(" and ")))
                .at("full_rows", "full.add"),
        );
        steps
    }
}

/// The same board once the I has landed.
pub struct RemoveRows {
    rules: Rules,
    field: Field,
}

impl RemoveRows {
    pub fn new() -> Self {
        let rules = small("flash", 6, 6);
        Self { field: field(&rules, &["T.....", "TTLIJJ", "TLLIJ.", "SSLIJO", "ZZ.IOO"]), rules }
    }

    fn diagram(&self, field: &Field) -> Diagram {
        Diagram::of(&self.rules, field).with_margin(6)
    }

    fn step(&self, field: &Field, read: usize, write: usize, says: impl Into<String>) -> Step {
        let beside = |y: usize| Cell { x: 7, y: y as i8 };
        let mut diagram = self.diagram(field).cells(row(&self.rules, read), Paint::Current);
        if read == write {
            diagram = diagram.label(beside(read), "both");
        } else {
            diagram = diagram.cells(row(&self.rules, write), Paint::Tried);
            diagram = diagram.label(beside(read), "read").label(beside(write), "write");
        }
        Step::new(diagram, says).values(format!("read = {read}, write = {write}"))
    }
}

impl Demo for RemoveRows {
    fn buttons(&self) -> Vec<KeyButton> {
        KeyButton::all(&[Key::RemoveRows])
    }

    fn opening(&self) -> Step {
        Step::new(self.diagram(&self.field), "Rows 1 and 3 are full.")
    }

    fn press(&mut self, _: Key) -> Vec<Step> {
        let mut cleared = self.field.clone();
        let full = cleared.clear();
        // The engine keeps no pictures of its work, so they are made by doing the same copies.
        let mut field = self.field.clone();
        let mut steps = Vec::new();
        let mut write = 0;
        for read in 0..self.rules.rows() {
            if full.has(read) {
                let says = "This row is full, so skip it. Write waits.";
                steps.push(self.step(&field, read, write, says).at("remove_from", "continue"));
                continue;
            }
            let says = "Is this row full? No.";
            steps.push(self.step(&field, read, write, says).at("remove_from", "self.has(read)"));
            for (from, to) in row(&self.rules, read).zip(row(&self.rules, write)) {
                field.set(to, field.tile(from));
            }
            let says = format!("Copy row {read} to row {write}.");
            steps.push(self.step(&field, read, write, says).at("remove_from", "= rows[read]"));
            write += 1;
        }
        let says = format!(
            "{} rows have gone, and the rows left over at the top are emptied.",
            full.len()
        );
        let last = Step::new(self.diagram(&cleared), says).at("remove_from", ".fill(empty)");
        steps.push(last.values(format!("write = {write}")));
        steps
    }
}

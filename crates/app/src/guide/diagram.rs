//! Drawing the live boards.

use linefall_engine::{Cell, Field, Look, Piece, Rgb, Rules};

use crate::view::{Diagram, DiagramCell, DiagramLabel, Paint};

impl Diagram {
    /// An empty drawing, in the colours of `rules`.
    pub(super) fn blank(rules: &Rules, from: Cell, to: Cell) -> Self {
        let (background, ink) = match rules.look() {
            Look::Flat => (0xDD_DD_DD, 0x33_33_44),
            Look::Snow => (0x1F_3F_C8, 0xFF_FF_FF),
            Look::Modern | Look::Console => (0x08_0A_1C, 0xD8_DA_F0),
        };
        let cell_width = match rules.gliding() {
            Some(tile) => 100 * u16::from(tile.tile_width) / u16::from(tile.tile_height),
            None => 100,
        };
        Self {
            from,
            to,
            cell_width,
            background: Rgb::new(background),
            ink: Rgb::new(ink),
            cells: Vec::new(),
            labels: Vec::new(),
        }
    }

    /// `field` in its border, with its rows and columns numbered.
    pub(super) fn of(rules: &Rules, field: &Field) -> Self {
        let columns = rules.columns() as i8;
        let rows = rules.rows() as i8;
        let mut diagram = Self::blank(rules, Cell { x: -2, y: -2 }, Cell { x: columns, y: rows });
        for x in 0..columns {
            diagram = diagram.label(Cell { x, y: -2 }, x.to_string());
        }
        for y in 0..rows {
            diagram = diagram.label(Cell { x: -2, y }, y.to_string());
        }
        diagram.field(rules, field)
    }

    /// Adds the blocks of `field`, and its border.
    pub(super) fn field(mut self, rules: &Rules, field: &Field) -> Self {
        let border = Rgb::new(match rules.look() {
            Look::Flat => 0x00_00_01,
            Look::Snow => 0x0C_17_55,
            Look::Modern | Look::Console => 0x3A_40_70,
        });
        for y in -1..=rules.rows() as i8 {
            for x in -1..=rules.columns() as i8 {
                let cell = Cell { x, y };
                if let Some(colour) = rules.colour(field.tile(cell)) {
                    self = self.cell(cell, Paint::Block(colour));
                } else if field.board().is_filled(cell) {
                    self = self.cell(cell, Paint::Border(border));
                }
            }
        }
        self
    }

    /// Makes room to the right for labels of `letters` letters.
    pub(super) fn with_margin(mut self, letters: i8) -> Self {
        self.to.x += (letters + 1) / 2;
        self
    }

    pub(super) fn cell(self, cell: Cell, paint: Paint) -> Self {
        self.lowered(cell, 0.0, paint)
    }

    /// A cell outside the drawing is left out.
    pub(super) fn lowered(mut self, cell: Cell, lowered: f32, paint: Paint) -> Self {
        if (self.from.x..=self.to.x).contains(&cell.x)
            && (self.from.y..=self.to.y).contains(&cell.y)
        {
            self.cells.push(DiagramCell { cell, lowered, paint });
        }
        self
    }

    pub(super) fn cells(mut self, cells: impl IntoIterator<Item = Cell>, paint: Paint) -> Self {
        for cell in cells {
            self = self.cell(cell, paint);
        }
        self
    }

    pub(super) fn piece(self, rules: &Rules, piece: Piece) -> Self {
        self.cells(piece.cells(), Paint::Piece(rules.piece(piece.kind()).colour()))
    }

    /// Adds the whole grid of `piece`, filled or not.
    pub(super) fn grid(mut self, rules: &Rules, piece: Piece) -> Self {
        let size = rules.piece(piece.kind()).size() as i8;
        let origin = piece.origin();
        for row in 0..size {
            for column in 0..size {
                self = self.cell(Cell { x: origin.x + column, y: origin.y - row }, Paint::Grid);
            }
        }
        self
    }

    /// Adds a place that was tried, and the cell that refused it if one did.
    pub(super) fn tried(self, piece: Piece, blocker: Option<Cell>) -> Self {
        self.cells(piece.cells(), Paint::Tried).cells(blocker, Paint::Blocker)
    }

    pub(super) fn label(mut self, cell: Cell, text: impl Into<String>) -> Self {
        self.labels.push(DiagramLabel { cell, text: text.into() });
        self
    }
}

/// The cells of row `y`, from the left.
pub(super) fn row(rules: &Rules, y: usize) -> impl Iterator<Item = Cell> + use<> {
    (0..rules.columns() as i8).map(move |x| Cell { x, y: y as i8 })
}

//! Cutting rectangles. Each result lies within what it was cut from, and may be empty.

use ratatui::layout::Rect;

pub trait Cut {
    /// One of its rows.
    fn row(self, index: u16) -> Rect;
    /// Its first `columns`.
    fn first(self, columns: u16) -> Rect;
    /// What is left after its first `columns`.
    fn after(self, columns: u16) -> Rect;
    /// Its first `rows`.
    fn upper(self, rows: u16) -> Rect;
    /// What is left below its first `rows`.
    fn below(self, rows: u16) -> Rect;
    /// The `columns` in its middle.
    fn middle(self, columns: u16) -> Rect;
}

impl Cut for Rect {
    fn row(self, index: u16) -> Rect {
        self.below(index).upper(1)
    }

    fn first(self, columns: u16) -> Rect {
        Rect { width: columns.min(self.width), ..self }
    }

    fn after(self, columns: u16) -> Rect {
        let columns = columns.min(self.width);
        Rect { x: self.x + columns, width: self.width - columns, ..self }
    }

    fn upper(self, rows: u16) -> Rect {
        Rect { height: rows.min(self.height), ..self }
    }

    fn below(self, rows: u16) -> Rect {
        let rows = rows.min(self.height);
        Rect { y: self.y + rows, height: self.height - rows, ..self }
    }

    fn middle(self, columns: u16) -> Rect {
        self.after(self.width.saturating_sub(columns) / 2).first(columns)
    }
}

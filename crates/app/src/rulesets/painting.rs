//! One picture of a piece, as the piece painter holds it.

use linefall_engine::limits;

/// A square grid of cells, top row first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drawing {
    pub rows: Vec<Vec<bool>>,
}

impl Drawing {
    /// The first picture in the text of a piece's `pictures`.
    pub fn parse(pictures: &str) -> Self {
        let first_pictures = pictures.lines().filter_map(|line| line.split_whitespace().next());
        let cells = |row: &str| row.chars().map(|cell| cell == '#').collect();
        let drawing = Self { rows: first_pictures.map(cells).collect() };
        drawing.resized(drawing.size())
    }

    pub fn size(&self) -> usize {
        self.rows.len().clamp(1, limits::GRID)
    }

    /// The same drawing on a grid of `size`. Cells that no longer fit are lost.
    pub fn resized(&self, size: usize) -> Self {
        let mut rows = self.rows.clone();
        rows.resize(size, Vec::new());
        for row in &mut rows {
            row.resize(size, false);
        }
        Self { rows }
    }

    pub fn toggled(&self, row: usize, column: usize) -> Self {
        let mut drawing = self.clone();
        if let Some(cell) = drawing.rows.get_mut(row).and_then(|row| row.get_mut(column)) {
            *cell = !*cell;
        }
        drawing
    }

    /// As a rules file has it: a line of `#` and `.` for each row.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for row in &self.rows {
            text.extend(row.iter().map(|&is_filled| if is_filled { '#' } else { '.' }));
            text.push('\n');
        }
        text
    }
}

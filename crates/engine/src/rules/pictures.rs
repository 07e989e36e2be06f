//! Reading a piece's pictures, drawn side by side.

use crate::Shape;
use crate::limits::GRID;

/// A piece's pictures, and the side of their square grid.
#[derive(Debug)]
pub(crate) struct Pictures {
    pub shapes: Vec<Shape>,
    pub size: u8,
}

impl Pictures {
    /// Adds pictures until there are `count`. Each is the one before it, rotated clockwise.
    pub fn rotate_up_to(&mut self, count: usize) {
        for index in self.shapes.len()..count {
            self.shapes.push(rotated(self.shapes[index - 1], self.size as i8));
        }
    }
}

/// A grid rotated clockwise: its top row becomes its right column.
fn rotated(shape: Shape, size: i8) -> Shape {
    let mut rotated = Shape::default();
    for (column, row) in shape.cells() {
        rotated = rotated.with((size - 1 - row) as usize, column as usize);
    }
    rotated
}

/// What is wrong with a drawing.
#[derive(Debug)]
pub(crate) struct Mistake {
    /// The line of the drawing, from 0.
    pub line: usize,
    pub cause: String,
}

pub(crate) fn parse(text: &str) -> Result<Pictures, Mistake> {
    let lines: Vec<_> =
        text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()).collect();
    let size = lines.len();
    if !(1..=GRID).contains(&size) {
        let cause = format!("a picture has from 1 to {GRID} rows, and this has {size}");
        return Err(Mistake { line: 0, cause });
    }
    let (first_line, top_row) = lines[0];
    let count = top_row.split_whitespace().count();
    if ![1, 2, 4].contains(&count) {
        let cause = format!("a piece has 1, 2 or 4 pictures, and this has {count}");
        return Err(Mistake { line: first_line, cause });
    }
    let mut shapes = vec![Shape::default(); count];
    for (row, &(line, text)) in lines.iter().enumerate() {
        let found = text.split_whitespace().count();
        if found != count {
            let cause = format!("this row has {found} pictures, but the first has {count}");
            return Err(Mistake { line, cause });
        }
        for (shape, cells) in shapes.iter_mut().zip(text.split_whitespace()) {
            *shape = with_row(*shape, row, cells, size).map_err(|cause| Mistake { line, cause })?;
        }
    }
    if let Some(empty) = shapes.iter().position(|&shape| shape == Shape::default()) {
        let cause = format!("picture {} has no filled cell", empty + 1);
        return Err(Mistake { line: first_line, cause });
    }
    Ok(Pictures { shapes, size: size as u8 })
}

fn with_row(mut shape: Shape, row: usize, cells: &str, size: usize) -> Result<Shape, String> {
    if let Some(found) = cells.chars().find(|cell| !matches!(cell, '#' | '.')) {
        return Err(format!("{found:?} is not a cell; draw with `#` and `.`"));
    }
    if cells.len() != size {
        return Err(format!(
            "a picture is square, so `{cells}` needs {size} cells for {size} rows"
        ));
    }
    for (column, _) in cells.match_indices('#') {
        shape = shape.with(column, row);
    }
    Ok(shape)
}

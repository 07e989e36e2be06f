//! Reading a piece's pictures, drawn side by side.

use crate::Shape;
use crate::limits::GRID;

/// A piece's pictures, and the side of their square grid.
#[derive(Debug)]
pub(crate) struct Pictures {
    pub shapes: Vec<Shape>,
    pub size: u8,
}

/// Reads `text`. An error says which of its lines is wrong, from 0, and why.
pub(crate) fn parse(text: &str) -> Result<Pictures, (usize, String)> {
    let lines: Vec<_> = text.lines().enumerate().filter(|(_, l)| !l.trim().is_empty()).collect();
    let size = lines.len();
    let Some(&(first, top)) = lines.first().filter(|_| size <= GRID) else {
        return Err((0, format!("a picture has from 1 to {GRID} rows, and this has {size}")));
    };
    let count = top.split_whitespace().count();
    if ![1, 2, 4].contains(&count) {
        return Err((first, format!("a piece has 1, 2 or 4 pictures, and this has {count}")));
    }
    let mut shapes = vec![Shape::default(); count];
    for (row, &(line, text)) in lines.iter().enumerate() {
        let found = text.split_whitespace().count();
        if found != count {
            return Err((
                line,
                format!("this row has {found} pictures, but the first has {count}"),
            ));
        }
        for (shape, cells) in shapes.iter_mut().zip(text.split_whitespace()) {
            *shape = with_row(*shape, row, cells, size).map_err(|cause| (line, cause))?;
        }
    }
    match shapes.iter().position(|&shape| shape == Shape::default()) {
        Some(empty) => Err((first, format!("picture {} has no filled cell", empty + 1))),
        None => Ok(Pictures { shapes, size: size as u8 }),
    }
}

fn with_row(shape: Shape, row: usize, cells: &str, size: usize) -> Result<Shape, String> {
    if let Some(found) = cells.chars().find(|cell| !matches!(cell, '#' | '.')) {
        return Err(format!("{found:?} is not a cell; draw with `#` and `.`"));
    }
    if cells.len() != size {
        return Err(format!(
            "a picture is square, so `{cells}` needs {size} cells for {size} rows"
        ));
    }
    Ok(cells.match_indices('#').fold(shape, |shape, (column, _)| shape.with(column, row)))
}

//! A piece as one shape: for the joined skin, and for the ghost.

use linefall_app::view::Square;
use linefall_engine::Joins;

use super::{Canvas, Grid};
use crate::stage::colour::{BLACK, lighter};
use crate::stage::geometry::Area;

/// Where a square runs on into the rest of its piece.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Outline {
    joins: Joins,
    /// Which corners lie in the midst of the piece, as in an O. Clockwise from the top left.
    inner_corners: [bool; 4],
}

impl Outline {
    /// That of `square`, which is one of `squares`.
    pub fn of(square: &Square, squares: &[Square]) -> Self {
        let joins_of_neighbour = |is_joined: bool, y: i8| {
            if !is_joined {
                return Joins::default();
            }
            let neighbour = squares.iter().find(|other| other.x == square.x && other.y == y);
            neighbour.map(|other| other.joins).unwrap_or_default()
        };
        let joins = square.joins;
        let above = joins_of_neighbour(joins.up, square.y + 1);
        let below = joins_of_neighbour(joins.down, square.y - 1);
        let inner_corners = [
            joins.left && above.left,
            joins.right && above.right,
            joins.right && below.right,
            joins.left && below.left,
        ];
        Self { joins, inner_corners }
    }

    /// Adds to the path this cell's part of a shape that keeps `margin` from the piece's edge.
    pub fn trace(self, canvas: &Canvas, cell: Area, margin: f64) {
        let body = cell.inset(margin);
        canvas.trace_rounded(body, (cell.height * 0.22 - margin).max(0.0));

        let sides = [
            (self.joins.left, cell.at(0.0, 0.5)),
            (self.joins.right, cell.at(1.0, 0.5)),
            (self.joins.up, cell.at(0.5, 0.0)),
            (self.joins.down, cell.at(0.5, 1.0)),
        ];
        let corners = self.inner_corners.into_iter().zip(cell.corners());
        for (is_joined, place) in sides.into_iter().chain(corners) {
            if is_joined {
                canvas.trace_rounded(Area::around(place, body.width, body.height), 0.0);
            }
        }
    }
}

/// Draws a ghost on a blank canvas. As sprites it would need four new ones for each rotation.
pub fn draw_ghost(canvas: &Canvas, grid: Grid, squares: &[Square]) {
    let Some(first) = squares.first() else { return };
    let fill = |margin: f64| {
        canvas.pen.begin_path();
        for square in squares {
            Outline::of(square, squares).trace(canvas, grid.cell(square.x, square.y), margin);
        }
        canvas.pen.fill();
    };
    canvas.colour(lighter(first.colour, 0.15), 0.9);
    fill(grid.hairline());
    canvas.colour(BLACK, 0.82);
    canvas.rub_out(|| fill(grid.hairline() * 3.0));
}

//! Passing effects. Each is a function of its age, so it looks the same at any frame rate.

use linefall_app::view::{Flourish, Skin, Square};
use linefall_engine::{Rgb, Rng};

use super::{Canvas, Grid, WHITE};

const AMBER: Rgb = Rgb::new(0xFF_B9_38);

/// Draws `flourish` at `age`, which runs from 0 to 1.
pub fn draw(canvas: &Canvas, grid: Grid, flourish: &Flourish, age: f64) {
    let left = 1.0 - age;
    match flourish {
        Flourish::Lock(squares) => canvas.fill(WHITE, 0.6 * left, || {
            for square in squares {
                let (x, y) = grid.corner(square.x.into(), square.y.into());
                canvas.rounded([x, y, grid.width, grid.height], grid.height * 0.16);
            }
        }),
        Flourish::Trail(squares, rows) => {
            let is_top =
                |it: &&Square| !squares.iter().any(|other| other.x == it.x && other.y > it.y);
            for square in squares.iter().filter(is_top) {
                let (x, y) = grid.corner(square.x.into(), square.y.into());
                let length = f64::from(*rows).min(12.0) * grid.height * left;
                let colours = [&format!("{}00", square.colour)[..], &square.colour.to_string()];
                canvas.shade([x, y - length, grid.width, length], &colours, 0.35 * left);
            }
        }
        Flourish::Clear(rows) => {
            // The row is a line of light that closes, and throws off sparks.
            let open = left * left * left;
            let slit = |&row: &u8| {
                let [x, y, width, height] = grid.row(row);
                canvas.rectangle([x, y + height * (1.0 - open) / 2.0, width, height * open]);
            };
            canvas.fill(AMBER, left, || rows.iter().for_each(slit));
            canvas.fill(WHITE, open * 0.8, || rows.iter().for_each(slit));
            canvas.fill(AMBER, left, || fragments(canvas, grid, rows, 1, age * 0.35, 0.2 * left));
        }
        Flourish::Burst(rows) => {
            let size = 0.5 - 0.25 * age;
            canvas.fill(Skin::LAVENDER, 1.0 - age * age, || {
                fragments(canvas, grid, rows, 4, age, size)
            });
        }
    }
}

/// Traces `each` fragments for every cell of `rows`, `flight` of the way through their arcs.
fn fragments(canvas: &Canvas, grid: Grid, rows: &[u8], each: u8, flight: f64, size: f64) {
    for &row in rows {
        let mut rng = Rng::new(row.into(), 0);
        for fragment in 0..grid.columns as u8 * each {
            let [across, up] = [(); 2].map(|()| rng.below(1000) as f64 / 1000.0);
            let (column, quarter) = (fragment / each, fragment % each);
            let x =
                f64::from(column) + f64::from(quarter % 2) / 2.0 + (across - 0.5) * 7.0 * flight;
            let y = f64::from(row) - f64::from(quarter / 2) / 2.0
                + (4.0 + 16.0 * up - 15.0 * flight) * flight;
            let (x, y) = grid.corner(x, y);
            canvas.rectangle([x, y, grid.width * size, grid.height * size]);
        }
    }
}

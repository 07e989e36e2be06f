//! What lies behind the squares.

use linefall_app::view::Skin;
use linefall_engine::{Rgb, Rng};

use super::canvas::Point;
use super::{Canvas, Grid, SLATE, WHITE};

/// The mountains, back to front, in hundredths of the picture. The snow is in twilight, so that
/// white tiles show against it.
#[rustfmt::skip]
const SLOPES: [(u32, &[(u8, u8)]); 7] = [
    (0x6A54AC, &[(0, 70), (9, 63), (17, 67), (26, 60), (70, 66), (83, 58), (91, 64), (100, 60), (100, 100), (0, 100)]),
    (0x4A3D8C, &[(0, 84), (14, 73), (24, 68), (35, 56), (41, 53), (52, 41), (60, 50), (65, 52), (78, 66), (100, 80), (100, 100), (0, 100)]),
    (0x372C70, &[(52, 41), (60, 50), (65, 52), (78, 66), (100, 80), (100, 100), (66, 100), (54, 80), (58, 68), (51, 55)]),
    (0xCFC8F2, &[(52, 41), (51, 55), (55, 63), (48, 60), (44, 68), (39, 62), (31, 69), (30, 65), (24, 68), (35, 56), (41, 53)]),
    (0x958BD0, &[(52, 41), (60, 50), (65, 52), (76, 64), (69, 61), (68, 68), (61, 61), (55, 63), (51, 55)]),
    (0x2B2260, &[(0, 88), (16, 84), (38, 91), (62, 87), (84, 92), (100, 86), (100, 100), (0, 100)]),
    (0x1E1748, &[(0, 95), (28, 93), (55, 97), (80, 94), (100, 96), (100, 100), (0, 100)]),
];

pub fn backdrop(canvas: &Canvas, grid: Grid) {
    canvas.start(grid);
    match (grid.skin, grid.skin.background()) {
        (_, Some(colour)) => canvas.fill(colour, 1.0, || canvas.rectangle(grid.interior())),
        (Skin::Snow, _) => snowy_peak(canvas, grid),
        _ => {}
    }
    if matches!(grid.skin, Skin::Modern | Skin::Bench) {
        lines(canvas, grid);
    }
}

fn lines(canvas: &Canvas, grid: Grid) {
    let (left, top) = grid.corner(0.0, grid.rows - 1.0);
    let (width, height) = (grid.columns * grid.width, grid.rows * grid.height);
    let thick = (grid.height / 40.0).round().max(1.0);
    canvas.fill(SLATE, if grid.skin == Skin::Bench { 0.35 } else { 0.11 }, || {
        for x in 1..grid.columns as u8 {
            canvas.rectangle([left + f64::from(x) * grid.width, top, thick, height]);
        }
        for y in 0..grid.rows as u8 {
            canvas.rectangle([left, top + f64::from(y) * grid.height, width, thick]);
        }
    });
}

fn snowy_peak(canvas: &Canvas, grid: Grid) {
    let area @ [left, top, width, height] = grid.interior();
    let at = |(x, y): Point| (left + x * width / 100.0, top + y * height / 100.0);
    canvas.shade(area, &["#1b1147", "#43268f", "#8a55c4", "#e09bc8", "#e09bc8"], 1.0);
    let mut rng = Rng::new(2009, 0);
    for _ in 0..48 {
        let [x, y, size] = [100, 42, 10].map(|range| rng.below(range) as f64);
        canvas.fill(WHITE, 0.75 - y / 70.0, || {
            canvas.disc(at((x, y)), width * (0.0012 + size / 3500.0))
        });
    }
    for (opacity, radius) in [(0.06, 0.11), (0.08, 0.08), (0.85, 0.052)] {
        canvas
            .fill(Rgb::new(0xF3_E6_FF), opacity, || canvas.disc(at((80.0, 24.0)), width * radius));
    }
    for (colour, outline) in SLOPES {
        let points = outline.iter().map(|&(x, y)| at((x.into(), y.into())));
        canvas.fill(Rgb::new(colour), 1.0, || canvas.lines(points));
    }
}

//! What lies behind the squares. The dark of our own skins comes from the stylesheet.

use linefall_app::view::Skin;
use linefall_engine::Rgb;

use super::{Canvas, Grid, SLATE};
use crate::stage::colour::WHITE;
use crate::stage::geometry::Area;
use crate::stage::scatter::Scatter;

const VIOLET_SKY: [Rgb; 5] = [
    Rgb::new(0x1B1147),
    Rgb::new(0x43268F),
    Rgb::new(0x8A55C4),
    Rgb::new(0xE09BC8),
    Rgb::new(0xE09BC8),
];
const MOON: Rgb = Rgb::new(0xF3E6FF);

/// A part of Smooth's mountain. Its corners are in hundredths of the picture, across and down.
struct Slope {
    colour: u32,
    corners: &'static [[u8; 2]],
}

/// From back to front. The snow is in twilight, so that white tiles show against it.
#[rustfmt::skip]
const SLOPES: [Slope; 7] = [
    Slope { colour: 0x6A54AC, corners: &[[0, 70], [9, 63], [17, 67], [26, 60], [70, 66], [83, 58], [91, 64], [100, 60], [100, 100], [0, 100]] },
    Slope { colour: 0x4A3D8C, corners: &[[0, 84], [14, 73], [24, 68], [35, 56], [41, 53], [52, 41], [60, 50], [65, 52], [78, 66], [100, 80], [100, 100], [0, 100]] },
    Slope { colour: 0x372C70, corners: &[[52, 41], [60, 50], [65, 52], [78, 66], [100, 80], [100, 100], [66, 100], [54, 80], [58, 68], [51, 55]] },
    Slope { colour: 0xCFC8F2, corners: &[[52, 41], [51, 55], [55, 63], [48, 60], [44, 68], [39, 62], [31, 69], [30, 65], [24, 68], [35, 56], [41, 53]] },
    Slope { colour: 0x958BD0, corners: &[[52, 41], [60, 50], [65, 52], [76, 64], [69, 61], [68, 68], [61, 61], [55, 63], [51, 55]] },
    Slope { colour: 0x2B2260, corners: &[[0, 88], [16, 84], [38, 91], [62, 87], [84, 92], [100, 86], [100, 100], [0, 100]] },
    Slope { colour: 0x1E1748, corners: &[[0, 95], [28, 93], [55, 97], [80, 94], [100, 96], [100, 100], [0, 100]] },
];

pub fn draw(canvas: &Canvas, grid: Grid) {
    let field = grid.field();
    let with_sky = Area { top: 0.0, height: field.bottom(), ..field };
    if let Some(colour) = grid.skin.background() {
        canvas.colour(colour, 1.0);
        canvas.rectangle(with_sky);
    }
    match grid.skin {
        Skin::Soft | Skin::Gem | Skin::Joined | Skin::Arcade => lines(canvas, grid, 0.1),
        Skin::Bench => lines(canvas, grid, 0.35),
        Skin::Snow => snowy_peak(canvas, with_sky),
        Skin::Flat | Skin::Console => {}
    }
}

fn lines(canvas: &Canvas, grid: Grid, opacity: f64) {
    let field = grid.field();
    canvas.colour(SLATE, opacity);
    for x in 1..grid.columns as u8 {
        canvas.rectangle(Area { left: grid.cell(x, 0).left, width: grid.hairline(), ..field });
    }
    for y in 0..grid.rows as u8 {
        canvas.rectangle(Area { height: grid.hairline(), ..grid.row(y) });
    }
    // Where there is sky, a clearer line marks the top of the field.
    if grid.margins.top > 0.0 {
        canvas.colour(SLATE, 0.35);
        canvas.rectangle(Area { height: grid.hairline(), ..field });
    }
}

fn snowy_peak(canvas: &Canvas, area: Area) {
    canvas.shade(area, &VIOLET_SKY);
    canvas.rectangle(area);

    let mut scatter = Scatter::new(2009);
    for _ in 0..48 {
        let down = scatter.between(0.0, 0.42);
        let star = area.at(scatter.between(0.0, 1.0), down);
        canvas.colour(WHITE, 0.75 - 1.4 * down);
        canvas.disc(star, area.width * scatter.between(0.0012, 0.004));
    }

    let moon = area.at(0.8, 0.24);
    canvas.colour(MOON, 0.07);
    canvas.disc(moon, area.width * 0.11);
    canvas.disc(moon, area.width * 0.08);
    canvas.colour(MOON, 0.85);
    canvas.disc(moon, area.width * 0.052);

    for slope in SLOPES {
        let place = |&[x, y]: &[u8; 2]| area.at(f64::from(x) / 100.0, f64::from(y) / 100.0);
        let corners: Vec<_> = slope.corners.iter().map(place).collect();
        canvas.colour(Rgb::new(slope.colour), 1.0);
        canvas.polygon(&corners);
    }
}

//! The pictures on the cards of modes: a part of the landscape, with an emblem made of blocks.

use linefall_app::view::Art;
use linefall_engine::Rgb;

use super::svg::{Fill, Svg, stop};
use super::{Land, Scene};
use crate::stage::colour::{WHITE, darker, lighter};
use crate::stage::geometry::{Area, Point};

/// The two parts of the landscape that cards show: its landmarks, and the sun.
const WEST: Area = Area::new(0.0, 190.0, 1000.0, 620.0);
const EAST: Area = Area::new(600.0, 150.0, 1000.0, 620.0);
/// The side of an emblem's block.
const BLOCK: f64 = 68.0;

struct Design {
    land: Land,
    time: f64,
    window: Area,
    /// Rows of blocks, from the top. A letter is a piece's colour, `#` is garbage, `=` is light,
    /// and `+` is a ghost.
    emblem: &'static [&'static str],
}

fn design(art: Art) -> Design {
    let design = |land, time, window, emblem| Design { land, time, window, emblem };
    match art {
        Art::Marathon => design(Land::Falls, 0.0, EAST, &["....L", "..LLL", ".SSOO", "SS.OO"]),
        Art::Endless => design(Land::Peaks, 0.86, WEST, &["JJ.ZZ", "J.I.Z", "JJ.ZZ"]),
        Art::Sprint => design(Land::Canyon, 0.5, EAST, &["..==I.", "===III", "..==I."]),
        Art::Ultra => design(Land::Canyon, 0.68, WEST, &["ZZZ", ".O.", ".=.", "OOO"]),
        Art::Dig => design(Land::Canyon, 0.56, WEST, &["..I..", "..I..", "##.##", "##.##"]),
        Art::Survival => design(Land::Peaks, 0.7, EAST, &["..Z..", ".ZZ..", "#Z###", "###.#"]),
        Art::Daily => design(Land::Meadows, 0.18, WEST, &["=..=", ".OO.", ".OO.", "=..="]),
        Art::Zen => design(Land::Peaks, 1.0, EAST, &["..=..", ".SSS.", "IIIII"]),
        Art::Practice => design(Land::Meadows, 0.0, EAST, &[".SS", "SS.", ".++", "++."]),
        Art::Versus => design(Land::Coast, 0.66, EAST, &["I.....Z", "II.=.ZZ", "I.....Z"]),
        Art::Bot => design(Land::Coast, 0.82, WEST, &["..I..", "JJJJJ", "J=J=J", "JJJJJ"]),
        Art::Learn => design(Land::Meadows, 0.33, EAST, &[".TTT.", "..T..", "L+++O", "LL+OO"]),
        Art::Puzzles => design(Land::Coast, 0.25, WEST, &["JJ...", "J+++S", "JL+SS"]),
        Art::Openers => design(Land::Falls, 0.2, WEST, &["L..ZZ.", "L...ZZ", "LL.OO.", "IIIIOO"]),
        Art::Habits => design(Land::Peaks, 0.4, EAST, &["....=", "...II", "Z.SII", "ZOSII"]),
        Art::Lab => design(Land::Falls, 0.9, WEST, &[".+.", ".+.", "SSS", "SSS"]),
    }
}

/// The text of the SVG picture for `art`.
pub fn artwork(art: Art) -> String {
    let Design { land, time, window, emblem } = design(art);
    let mut svg = Scene { land, time }.draw();
    draw_emblem(&mut svg, emblem, window.at(0.5, 0.47));
    svg.finish(window)
}

fn draw_emblem(svg: &mut Svg, rows: &[&str], centre: Point) {
    const SHADOW: Rgb = Rgb::new(0x100C30);
    let shadow = svg.glow(&[stop(0.0, SHADOW, 0.24), stop(1.0, SHADOW, 0.0)]);
    svg.ellipse(centre, 12.0 * BLOCK, 9.0 * BLOCK, &shadow);

    let whole = Area::around(centre, rows[0].len() as f64 * BLOCK, rows.len() as f64 * BLOCK);
    for (y, row) in rows.iter().enumerate() {
        for (x, letter) in row.chars().enumerate() {
            let left = whole.left + x as f64 * BLOCK;
            let top = whole.top + y as f64 * BLOCK;
            let block = Area::new(left, top, BLOCK, BLOCK).inset(2.0);
            if letter == '+' {
                svg.rounded(block, 11.0, &Fill::sheer(WHITE, 0.35));
            } else if let Some(colour) = colour(letter) {
                svg.rounded(block, 11.0, &Fill::plain(darker(colour, 0.3)));
                let shades = [stop(0.0, lighter(colour, 0.35), 1.0), stop(1.0, colour, 1.0)];
                let face = svg.fade(block.top, block.bottom(), &shades);
                svg.rounded(Area { height: block.height - 6.0, ..block }, 11.0, &face);
            }
        }
    }
}

fn colour(letter: char) -> Option<Rgb> {
    let colour = match letter {
        'I' => 0x35CFE8,
        'J' => 0x4C7BF4,
        'L' => 0xFA9A3C,
        'O' => 0xF7D046,
        'S' => 0x5BD46B,
        'T' => 0xB36BF2,
        'Z' => 0xF2566A,
        '#' => 0x6B7085,
        '=' => 0xFFF4D8,
        _ => return None,
    };
    Some(Rgb::new(colour))
}

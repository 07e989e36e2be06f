//! A small picture for each kind of card.

use linefall_app::view::Art;
use linefall_engine::Rgb;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use crate::terminal::draw::area::Cut;
use crate::terminal::draw::canvas::{Canvas, Dot};
use crate::terminal::draw::colours::{AMBER, GREY, RED, TEAL, VIOLET};
use crate::terminal::draw::look::Look;

/// The characters that each picture covers, at the smallest scale.
pub const SIZE: Size = Size::new(10, 3);

/// The rows of dots, top first. Each letter is the first of a colour's name.
#[rustfmt::skip]
fn dots(art: Art) -> [&'static str; 6] {
    match art {
        Art::Marathon => [
            "       aa ",
            "   v   aa ",
            "  vvv     ",
            " vvvvv t  ",
            "vvvvvvttt ",
            "vvvvvttttt",
        ],
        Art::Endless => [
            "          ",
            " vvv  ttt ",
            "v   vt   t",
            "v   tv   t",
            " vvt  vtt ",
            "          ",
        ],
        Art::Sprint => [
            "      aa  ",
            "ttt  aa   ",
            "    aaaaa ",
            " ttt  aa  ",
            "     aa   ",
            "     a    ",
        ],
        Art::Ultra => [
            "  gggggg  ",
            "   aaaa   ",
            "    aa    ",
            "    gg    ",
            "   gaag   ",
            "  gggggg  ",
        ],
        Art::Dig => [
            "    t     ",
            "    t     ",
            "    t     ",
            "gggg ggggg",
            "gg ggggggg",
            "ggggggg gg",
        ],
        Art::Survival => [
            "  r    r  ",
            " rrr  rrr ",
            "          ",
            "ggg gggggg",
            "gggggg ggg",
            "g gggggggg",
        ],
        Art::Daily => [
            "    aa    ",
            " a      a ",
            "   aaaa   ",
            "  aaaaaa  ",
            "vvvvvvvvvv",
            "  vvvvvv  ",
        ],
        Art::Zen => [
            "    vv    ",
            "          ",
            "   tttt   ",
            "          ",
            " gggggggg ",
            "  gggggg  ",
        ],
        Art::Practice => [
            "   rrrr   ",
            "  r    r  ",
            "  r aa r  ",
            "  r aa r  ",
            "  r    r  ",
            "   rrrr   ",
        ],
        Art::Versus => [
            "          ",
            "t   aa   r",
            "tt      rr",
            "tt  aa rrr",
            "ttt    rrr",
            "ttt    rrr",
        ],
        Art::Bot => [
            "    aa    ",
            " gggggggg ",
            " gttggttg ",
            " gggggggg ",
            " gg    gg ",
            " gggggggg ",
        ],
        Art::Learn => [
            "   vvv    ",
            "    v     ",
            "          ",
            "          ",
            "ttt   tttt",
            "tttt ttttt",
        ],
        Art::Puzzles => [
            "          ",
            "ggg       ",
            "ggg    ggg",
            "ggvvvvvvgg",
            "ggggvvgggg",
            "ggggvvgggg",
        ],
        Art::Openers => [
            "          ",
            "a  rr     ",
            "a   rr t  ",
            "aa     tt ",
            "v  ttt taa",
            "vvv ttttaa",
        ],
        Art::Habits => [
            "        aa",
            "      t aa",
            "      t aa",
            "    v t aa",
            "r v v t aa",
            "r v v t aa",
        ],
        Art::Lab => [
            "   gggg   ",
            "    gg    ",
            "   g  g   ",
            "  gttttg  ",
            " gttttttg ",
            " gggggggg ",
        ],
    }
}

fn colour(letter: char) -> Option<Rgb> {
    match letter {
        'a' => Some(AMBER),
        'g' => Some(GREY),
        'r' => Some(RED),
        't' => Some(TEAL),
        'v' => Some(VIOLET),
        _ => None,
    }
}

/// Draws `art` at the top of `area`, in the middle.
pub fn draw(buffer: &mut Buffer, area: Rect, art: Art, look: &Look) {
    let mut canvas = Canvas::new(look, SIZE, 1);
    for (y, row) in (0..).zip(dots(art).iter().rev()) {
        for (x, letter) in (0..).zip(row.chars()) {
            if let Some(colour) = colour(letter) {
                canvas.fill(canvas.cell(x, y), Dot::solid(colour));
            }
        }
    }
    canvas.show(buffer, area.middle(SIZE.width));
}

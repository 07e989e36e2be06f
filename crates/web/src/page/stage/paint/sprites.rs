//! Each look of a square is drawn once, on a small canvas of its own, and then copied.

use std::cell::RefCell;
use std::collections::HashMap;

use linefall_app::view::{Skin, Square};

use super::outline::Outline;
use super::squares::{self, Look};
use super::{Canvas, Grid};

/// Each new size of the window makes new sprites, so past this many they are all dropped.
const MOST_SPRITES: usize = 600;

thread_local! {
    static SPRITES: RefCell<HashMap<Key, Option<Canvas>>> = RefCell::default();
}

#[derive(PartialEq, Eq, Hash)]
struct Key {
    skin: Skin,
    width: u32,
    height: u32,
    look: Look,
}

/// A look, in a cell.
#[derive(Clone, Copy, PartialEq)]
pub struct Sprite {
    pub x: i8,
    pub y: i8,
    look: Look,
}

pub fn of(squares: &[Square], skin: Skin) -> Vec<Sprite> {
    let sprite = |square: &Square| {
        let outline = match skin {
            Skin::Joined => Outline::of(square, squares),
            _ => Outline::default(),
        };
        let Square { x, y, colour, role, pattern, .. } = *square;
        Sprite { x, y, look: Look { colour, role, pattern, outline } }
    };
    squares.iter().map(sprite).collect()
}

/// Draws `sprites`, lowered by `fall` rows.
pub fn draw(canvas: &Canvas, grid: Grid, sprites: &[Sprite], fall: f64) {
    if sprites.is_empty() {
        return;
    }
    canvas.pen.set_global_alpha(1.0);
    SPRITES.with_borrow_mut(|drawn| {
        if drawn.len() > MOST_SPRITES {
            drawn.clear();
        }
        for &Sprite { x, y, look } in sprites {
            let width = grid.cell_width as u32;
            let height = grid.cell_height as u32;
            let key = Key { skin: grid.skin, width, height, look };
            if let Some(sprite) = drawn.entry(key).or_insert_with(|| squares::draw(grid, look)) {
                canvas.stamp(sprite, grid.cell(x, f64::from(y) - fall));
            }
        }
    });
}

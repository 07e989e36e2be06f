//! Each look of a square is drawn once, on a small canvas of its own, and then copied.

use std::cell::RefCell;
use std::collections::HashMap;

use linefall_app::view::{Role, Skin, Square};
use linefall_engine::Joins;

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
        let mut look = Look {
            colour: square.colour,
            role: square.role,
            pattern: square.pattern,
            joins: Joins::default(),
            inner_corners: [false; 4],
        };
        if skin == Skin::Joined || square.role == Role::Ghost {
            look.joins = square.joins;
            look.inner_corners = inner_corners(square, squares);
        }
        Sprite { x: square.x, y: square.y, look }
    };
    squares.iter().map(sprite).collect()
}

fn inner_corners(square: &Square, squares: &[Square]) -> [bool; 4] {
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
    [
        joins.left && above.left,
        joins.right && above.right,
        joins.right && below.right,
        joins.left && below.left,
    ]
}

/// Draws `sprites`, lowered by `fall` rows.
pub fn draw(canvas: &Canvas, grid: Grid, sprites: &[Sprite], fall: f64) {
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

//! Light is measured in cells, from the field's bottom left corner. As on any canvas `y` counts
//! downwards, so the field lies above zero.

use linefall_app::view::Square;

use crate::stage::geometry::Area;

// How far light reaches beyond the field. The stylesheet's `.light` agrees.
pub const BESIDE: f64 = 4.0;
pub const ABOVE: f64 = 2.0;
pub const BELOW: f64 = 3.0;

pub fn cell_area(square: &Square) -> Area {
    Area::new(square.x.into(), -f64::from(square.y) - 1.0, 1.0, 1.0)
}

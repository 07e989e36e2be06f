//! A piece or a small board, on a canvas of its own.

use linefall_app::view::Picture;

use super::Tag;
use crate::paint::{self, Canvas};

/// `cell` is a cell's height in device pixels. Without one, it is drawn large and the stylesheet
/// fits it.
pub fn picture(parent: &mut Tag, picture: &Picture, cell: Option<u32>) {
    let tag = parent.add("canvas").set("role", "img").set("aria-label", &picture.label);
    tag.set_if(picture.framed, "class", "framed");
    tag.set_if(picture.label.is_empty(), "aria-hidden", "true");
    let drawn = tag.state::<(Picture, Option<Option<u32>>)>();
    if (&drawn.0, drawn.1) == (picture, Some(cell)) {
        return;
    }
    *drawn = (picture.clone(), Some(cell));
    if let Some(canvas) = Canvas::of(tag.element()) {
        let large = (24.0 * paint::pixel_ratio().max(2.0)) as u32;
        paint::picture(&canvas, picture, cell.unwrap_or(large));
        if cell.is_some() {
            canvas.show_pixel_for_pixel();
        }
    }
}

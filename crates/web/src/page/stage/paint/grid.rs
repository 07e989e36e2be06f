//! Where cells lie on a canvas.

use linefall_app::view::{FieldView, Picture, Skin};

use crate::stage::geometry::Area;

/// How many cells lie beyond each side of a field: its border, the sky and the rows' labels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Margins {
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
}

impl Margins {
    pub fn of(field: &FieldView) -> Self {
        let border = if field.border { 1.0 } else { 0.0 };
        let labels = if field.row_counts.is_empty() { 0.0 } else { 1.0 };
        let sky = f64::from(field.sky);
        Self { left: border, right: border + labels, top: sky.max(border), bottom: border }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    pub skin: Skin,
    pub columns: f64,
    pub rows: f64,
    /// A cell's size, in whole pixels of the canvas, so that edges are sharp.
    pub cell_width: f64,
    pub cell_height: f64,
    pub margins: Margins,
}

impl Grid {
    pub fn of_field(field: &FieldView, cell_height: f64) -> Self {
        Self {
            skin: field.skin,
            columns: field.columns.into(),
            rows: field.rows.into(),
            cell_width: cell_width(field.cell_width, cell_height),
            cell_height,
            margins: Margins::of(field),
        }
    }

    pub fn of_picture(picture: &Picture, cell_height: f64) -> Self {
        Self {
            skin: picture.skin,
            columns: picture.columns.into(),
            rows: picture.rows.into(),
            cell_width: cell_width(picture.cell_width, cell_height),
            cell_height,
            margins: Margins::default(),
        }
    }

    /// The canvas's width.
    pub fn width(self) -> f64 {
        (self.margins.left + self.columns + self.margins.right) * self.cell_width
    }

    /// The canvas's height.
    pub fn height(self) -> f64 {
        (self.margins.top + self.rows + self.margins.bottom) * self.cell_height
    }

    /// The cell in column `x` and row `y`. Rows count up from the floor.
    pub fn cell(self, x: impl Into<f64>, y: impl Into<f64>) -> Area {
        let left = (self.margins.left + x.into()) * self.cell_width;
        let top = (self.margins.top + self.rows - 1.0 - y.into()) * self.cell_height;
        Area::new(left.round(), top.round(), self.cell_width, self.cell_height)
    }

    pub fn row(self, y: impl Into<f64>) -> Area {
        Area { width: self.columns * self.cell_width, ..self.cell(0, y) }
    }

    /// The field, without its margins.
    pub fn field(self) -> Area {
        Area { height: self.rows * self.cell_height, ..self.row(self.rows - 1.0) }
    }

    /// The width of the thinnest line that shows at this size.
    pub fn hairline(self) -> f64 {
        (self.cell_height / 32.0).round().max(1.0)
    }
}

fn cell_width(hundredths: u16, cell_height: f64) -> f64 {
    (cell_height * f64::from(hundredths) / 100.0).round().max(1.0)
}

//! A canvas, and where cells lie on it.

use gloo_utils::window;
use linefall_app::view::{Picture, Skin, Well};
use linefall_engine::Rgb;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

pub type Point = (f64, f64);
/// Left, top, width and height.
pub type Area = [f64; 4];

pub fn pixel_ratio() -> f64 {
    window().device_pixel_ratio()
}

pub fn css_length(pixels: f64) -> String {
    let thousandths = (pixels * 1000.0).round() as u32;
    format!("{}.{:03}px", thousandths / 1000, thousandths % 1000)
}

/// A field of cells, with margins for a border, the sky and labels.
#[derive(Clone, Copy, PartialEq)]
pub struct Grid {
    pub skin: Skin,
    /// A cell's size in device pixels.
    pub width: f64,
    pub height: f64,
    pub columns: f64,
    pub rows: f64,
    /// Cells beyond the field on the left and below, on the right, and above.
    margins: [f64; 3],
}

impl Grid {
    fn new(skin: Skin, cell: u32, [columns, rows]: [u8; 2], margins: [u8; 3]) -> Self {
        let height = f64::from(cell);
        let width = (height * f64::from(skin.aspect())).round();
        Self {
            skin,
            width,
            height,
            columns: columns.into(),
            rows: rows.into(),
            margins: margins.map(f64::from),
        }
    }

    pub fn of_well(well: &Well, cell: u32) -> Self {
        let (border, labels) = (u8::from(well.border), u8::from(!well.row_counts.is_empty()));
        Self::new(
            well.skin,
            cell,
            [well.columns, well.rows],
            [border, border + labels, well.sky.max(border)],
        )
    }

    pub fn of_picture(picture: &Picture, cell: u32) -> Self {
        Self::new(picture.skin, cell, [picture.columns, picture.rows], [0; 3])
    }

    pub fn size(self) -> Point {
        let [border, right, sky] = self.margins;
        ((border + self.columns + right) * self.width, (border + self.rows + sky) * self.height)
    }

    /// The top left corner of the cell at column `x` and row `y`.
    pub fn corner(self, x: f64, y: f64) -> Point {
        let [border, _, sky] = self.margins;
        ((x + border) * self.width, (self.rows + sky - 1.0 - y) * self.height)
    }

    pub fn row(self, y: u8) -> Area {
        let (left, top) = self.corner(0.0, y.into());
        [left, top, self.columns * self.width, self.height]
    }

    /// The field and the sky above it.
    pub fn interior(self) -> Area {
        let (left, bottom) = self.corner(0.0, -1.0);
        [left, 0.0, self.columns * self.width, bottom]
    }
}

/// The browser refuses a drawing call only for numbers that are not finite, so errors are dropped.
pub struct Canvas {
    element: HtmlCanvasElement,
    pub pen: CanvasRenderingContext2d,
}

impl Canvas {
    pub fn of(element: &HtmlCanvasElement) -> Option<Self> {
        Some(Self {
            pen: element.get_context("2d").ok()??.unchecked_into(),
            element: element.clone(),
        })
    }

    /// Makes it blank, and the size of `grid`.
    pub fn start(&self, grid: Grid) {
        let (width, height) = grid.size();
        if (self.element.width(), self.element.height()) == (width as u32, height as u32) {
            self.pen.clear_rect(0.0, 0.0, width, height);
        } else {
            self.element.set_width(width as u32);
            self.element.set_height(height as u32);
        }
    }

    pub fn show_pixel_for_pixel(&self) {
        let width = css_length(f64::from(self.element.width()) / pixel_ratio());
        _ = self.element.style().set_property("width", &width);
    }

    pub fn fill_with(&self, colour: Rgb, opacity: f64) {
        self.pen.set_global_alpha(opacity);
        self.pen.set_fill_style_str(&colour.to_string());
    }

    /// Fills all the shapes that `trace` adds.
    pub fn fill(&self, colour: Rgb, opacity: f64, trace: impl FnOnce()) {
        self.fill_with(colour, opacity);
        self.pen.begin_path();
        trace();
        self.pen.fill();
    }

    pub fn stroke(&self, colour: Rgb, opacity: f64, width: f64, trace: impl FnOnce()) {
        self.pen.set_global_alpha(opacity);
        self.pen.set_stroke_style_str(&colour.to_string());
        self.pen.set_line_width(width);
        self.pen.begin_path();
        trace();
        self.pen.stroke();
    }

    /// Fills `area` with colours that run evenly from its top to its bottom.
    pub fn shade(&self, [left, top, width, height]: Area, colours: &[&str], opacity: f64) {
        let gradient = self.pen.create_linear_gradient(0.0, top, 0.0, top + height);
        for (place, colour) in colours.iter().enumerate() {
            _ = gradient.add_color_stop(place as f32 / (colours.len() - 1) as f32, colour);
        }
        self.pen.set_global_alpha(opacity);
        self.pen.set_fill_style_canvas_gradient(&gradient);
        self.pen.fill_rect(left, top, width, height);
    }

    pub fn rectangle(&self, [left, top, width, height]: Area) {
        self.pen.rect(left, top, width, height);
    }

    pub fn rounded(&self, [left, top, width, height]: Area, radius: f64) {
        _ = self.pen.round_rect_with_f64(left, top, width, height, radius);
    }

    pub fn disc(&self, (x, y): Point, radius: f64) {
        self.rounded([x - radius, y - radius, 2.0 * radius, 2.0 * radius], radius);
    }

    pub fn lines(&self, points: impl IntoIterator<Item = Point>) {
        for (place, (x, y)) in points.into_iter().enumerate() {
            if place == 0 { self.pen.move_to(x, y) } else { self.pen.line_to(x, y) }
        }
    }

    /// Writes `text`, centred on a point.
    pub fn write(&self, text: &str, (x, y): Point, size: f64) {
        self.pen.set_font(&format!("600 {} system-ui, sans-serif", css_length(size)));
        self.pen.set_text_align("center");
        self.pen.set_text_baseline("middle");
        _ = self.pen.fill_text(text, x, y);
    }
}

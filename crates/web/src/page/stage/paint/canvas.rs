//! A canvas, with plainer drawing calls than the browser's.

use gloo_utils::document;
use linefall_engine::Rgb;
use wasm_bindgen::JsCast;
use web_sys::{CanvasGradient, CanvasRenderingContext2d, HtmlCanvasElement};

use crate::stage::geometry::{Area, Point};

/// The browser refuses a drawing call only for numbers that make no sense, such as a negative
/// radius. Such a shape is left out, and so these methods return no errors.
#[derive(Clone)]
pub struct Canvas {
    pub element: HtmlCanvasElement,
    pub pen: CanvasRenderingContext2d,
}

impl Canvas {
    /// `None` if the browser has no memory left for canvases.
    pub fn of(element: HtmlCanvasElement) -> Option<Self> {
        let pen = element.get_context("2d").ok()??.unchecked_into();
        Some(Self { element, pen })
    }

    /// A blank canvas that is not on the page.
    pub fn new(width: f64, height: f64) -> Option<Self> {
        let canvas = Self::of(document().create_element("canvas").ok()?.unchecked_into())?;
        canvas.reset(width, height);
        Some(canvas)
    }

    /// Makes it blank, and of this size.
    pub fn reset(&self, width: f64, height: f64) {
        if self.element.width() == width as u32 && self.element.height() == height as u32 {
            self.pen.clear_rect(0.0, 0.0, width, height);
        } else {
            self.element.set_width(width as u32);
            self.element.set_height(height as u32);
        }
    }

    pub fn erase(&self, area: Area) {
        self.pen.clear_rect(area.left, area.top, area.width, area.height);
    }

    /// Chooses the colour of the shapes that follow.
    pub fn colour(&self, colour: Rgb, opacity: f64) {
        self.pen.set_global_alpha(opacity);
        self.pen.set_fill_style_str(&colour.to_string());
    }

    /// Chooses colours for the shapes that follow, which run evenly down `area`.
    pub fn shade(&self, area: Area, colours: &[Rgb]) {
        let gradient = self.pen.create_linear_gradient(0.0, area.top, 0.0, area.bottom());
        for (place, colour) in colours.iter().enumerate() {
            let share = place as f32 / (colours.len() - 1) as f32;
            _ = gradient.add_color_stop(share, &colour.to_string());
        }
        self.pen.set_global_alpha(1.0);
        self.pen.set_fill_style_canvas_gradient(&gradient);
    }

    /// A colour that is clear at `from` and solid at `to`.
    pub fn fade(&self, from: Point, to: Point, colour: Rgb) -> CanvasGradient {
        let gradient = self.pen.create_linear_gradient(from.x, from.y, to.x, to.y);
        _ = gradient.add_color_stop(0.0, &format!("{colour}00"));
        _ = gradient.add_color_stop(1.0, &colour.to_string());
        gradient
    }

    pub fn rectangle(&self, area: Area) {
        self.pen.fill_rect(area.left, area.top, area.width, area.height);
    }

    pub fn rounded(&self, area: Area, radius: f64) {
        self.pen.begin_path();
        self.trace_rounded(area, radius);
        self.pen.fill();
    }

    pub fn disc(&self, centre: Point, radius: f64) {
        self.rounded(Area::around(centre, 2.0 * radius, 2.0 * radius), radius);
    }

    pub fn polygon(&self, corners: &[Point]) {
        self.pen.begin_path();
        self.trace_line(corners);
        self.pen.fill();
    }

    /// Adds a rounded rectangle to the current path.
    pub fn trace_rounded(&self, area: Area, radius: f64) {
        _ = self.pen.round_rect_with_f64(area.left, area.top, area.width, area.height, radius);
    }

    /// Adds a line through `points` to the current path.
    pub fn trace_line(&self, points: &[Point]) {
        let Some((first, others)) = points.split_first() else { return };
        self.pen.move_to(first.x, first.y);
        for point in others {
            self.pen.line_to(point.x, point.y);
        }
    }

    /// Draws along the current path.
    pub fn stroke(&self, colour: Rgb, opacity: f64, width: f64) {
        self.pen.set_stroke_style_str(&colour.to_string());
        self.stroke_again(opacity, width);
    }

    /// Draws along it once more, in the same colour.
    pub fn stroke_again(&self, opacity: f64, width: f64) {
        self.pen.set_global_alpha(opacity);
        self.pen.set_line_width(width);
        self.pen.stroke();
    }

    /// Draws another canvas, stretched over `area`.
    pub fn stamp(&self, other: &Canvas, area: Area) {
        let Area { left, top, width, height } = area;
        let source = &other.element;
        _ = self
            .pen
            .draw_image_with_html_canvas_element_and_dw_and_dh(source, left, top, width, height);
    }

    /// Makes the shapes that `draw` makes rub out what is under them.
    pub fn rub_out(&self, draw: impl FnOnce()) {
        _ = self.pen.set_global_composite_operation("destination-out");
        draw();
        _ = self.pen.set_global_composite_operation("source-over");
    }
}

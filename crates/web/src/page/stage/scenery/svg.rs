//! Writes an SVG picture. Coordinates are rounded, which keeps the text short.

use linefall_engine::Rgb;

use crate::stage::geometry::{Area, Point};

/// One colour of a gradient, `at` a share of the way along it.
#[derive(Clone, Copy)]
pub struct Stop {
    at: f64,
    colour: Rgb,
    opacity: f64,
}

pub fn stop(at: f64, colour: Rgb, opacity: f64) -> Stop {
    Stop { at, colour, opacity }
}

/// What fills a shape, as SVG attributes.
pub struct Fill(String);

impl Fill {
    pub fn plain(colour: Rgb) -> Self {
        Self(format!("fill='{colour}'"))
    }

    pub fn sheer(colour: Rgb, opacity: f64) -> Self {
        Self(format!("fill='{colour}' opacity='{}%'", percent(opacity)))
    }
}

fn percent(share: f64) -> i32 {
    whole(share * 100.0)
}

fn whole(number: f64) -> i32 {
    number.round() as i32
}

/// Shapes, from back to front.
#[derive(Default)]
pub struct Svg {
    text: String,
    gradients: u32,
}

impl Svg {
    /// A fill that changes from the height `top` down to the height `bottom`.
    pub fn fade(&mut self, top: f64, bottom: f64, stops: &[Stop]) -> Fill {
        let (top, bottom) = (whole(top), whole(bottom));
        let line = format!("gradientUnits='userSpaceOnUse' x2='0' y1='{top}' y2='{bottom}'");
        self.gradient("linearGradient", &line, stops)
    }

    /// A fill that changes from the middle of a shape to its edge.
    pub fn glow(&mut self, stops: &[Stop]) -> Fill {
        self.gradient("radialGradient", "", stops)
    }

    fn gradient(&mut self, tag: &str, attributes: &str, stops: &[Stop]) -> Fill {
        self.gradients += 1;
        let id = self.gradients;
        self.text += &format!("<{tag} id='g{id}' {attributes}>");
        for Stop { at, colour, opacity } in stops {
            let (at, opacity) = (percent(*at), percent(*opacity));
            self.text +=
                &format!("<stop offset='{at}%' stop-color='{colour}' stop-opacity='{opacity}%'/>");
        }
        self.text += &format!("</{tag}>");
        Fill(format!("fill='url(#g{id})'"))
    }

    pub fn polygon(&mut self, corners: &[Point], Fill(fill): &Fill) {
        self.text += "<path d='M";
        for corner in corners {
            self.text += &format!("{} {} ", whole(corner.x), whole(corner.y));
        }
        self.text += &format!("' {fill}/>");
    }

    pub fn rectangle(&mut self, area: Area, fill: &Fill) {
        self.rounded(area, 0.0, fill);
    }

    pub fn rounded(&mut self, area: Area, radius: f64, Fill(fill): &Fill) {
        let [x, y, width, height, radius] =
            [area.left, area.top, area.width, area.height, radius].map(whole);
        let size = format!("width='{width}' height='{height}'");
        self.text += &format!("<rect x='{x}' y='{y}' {size} rx='{radius}' {fill}/>");
    }

    pub fn ellipse(&mut self, centre: Point, width: f64, height: f64, Fill(fill): &Fill) {
        let (x, y) = (whole(centre.x), whole(centre.y));
        let (across, down) = (whole(width / 2.0), whole(height / 2.0));
        self.text += &format!("<ellipse cx='{x}' cy='{y}' rx='{across}' ry='{down}' {fill}/>");
    }

    /// Draws `outline`, which is SVG path data 100 high, `height` high and standing at `foot`.
    pub fn stamp(&mut self, outline: &str, foot: Point, height: f64, Fill(fill): &Fill) {
        let (x, y, height) = (whole(foot.x), whole(foot.y), whole(height));
        let place = format!("translate({x} {y})scale({height}e-2)");
        self.text += &format!("<path d='{outline}' transform='{place}' {fill}/>");
    }

    /// Draws `shapes`, and names them for [`Self::reflect`].
    pub fn group(&mut self, name: &str, shapes: impl FnOnce(&mut Self)) {
        self.text += &format!("<g id='{name}'>");
        shapes(self);
        self.text += "</g>";
    }

    /// Draws a group again, upside down and squashed, below the height `surface`.
    pub fn reflect(&mut self, name: &str, surface: f64) {
        let shift = whole(surface * 1.6);
        self.text += &format!("<use href='#{name}' transform='matrix(1 0 0 -.6 0 {shift})'/>");
    }

    /// The whole file, for a picture of what lies in `window`.
    pub fn finish(self, window: Area) -> String {
        let [x, y, width, height] =
            [window.left, window.top, window.width, window.height].map(whole);
        let size = format!("width='{width}' height='{height}' viewBox='{x} {y} {width} {height}'");
        format!("<svg xmlns='http://www.w3.org/2000/svg' {size}>{}</svg>", self.text)
    }
}

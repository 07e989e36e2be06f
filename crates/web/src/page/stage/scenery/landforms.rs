//! The shapes that lands are made of.

use linefall_engine::Rgb;

use super::light::Light;
use super::svg::{Fill, Svg, stop};
use super::{HEIGHT, SHORE, SUN_X, WIDTH};
use crate::stage::colour::{WHITE, between, mix};
use crate::stage::geometry::{Point, point};
use crate::stage::scatter::Scatter;

// Outlines for `Svg::stamp`.
pub const PINE: &str = "M0-100l9 24-4-1 11 22-6-1 13 22-8-1 14 23-26-2v24h-6v-24l-26 2 14-23-8 1 \
    13-22-6 1 11-22-4 1z";
pub const POPLAR: &str = "M-2 10v-22c-22-4-17-52 2-88c19 36 24 84 2 88v22z";
pub const CACTUS: &str = "M-7 10v-42q-22 0-22-20v-16a5 5 0 0 1 11 0v14q0 10 11 10v-49a7 7 0 0 1 14 0\
    v38q10 0 10-9v-14a5 5 0 0 1 11 0v16q0 19-21 19v53z";
pub const GRASS: &str = "M-14 10q-4-50-36-76q34 18 44 60q-4-56-16-94q22 40 24 90q8-50 34-76\
    q-20 40-22 80q14-30 42-42q-30 26-34 58z";
const LIGHTHOUSE: &str = "M-14 8l6-76h-4v-4h5v-14h-3l10-14 10 14h-3v14h5v4h-4l5 56h14l8 8v12z";

/// Draws land in one light. `depth` runs from 0 for the furthest land to 1 for the nearest.
pub struct Terrain<'a> {
    pub svg: &'a mut Svg,
    pub light: &'a Light,
    pub scatter: Scatter,
}

impl Terrain<'_> {
    /// Land that fades into mist from the height `top` down to the shore.
    fn misty(&mut self, top: f64, depth: f64) -> Fill {
        let colours =
            [stop(0.0, self.light.land(depth), 1.0), stop(1.0, self.light.mist(depth), 1.0)];
        self.svg.fade(top, SHORE, &colours)
    }

    /// Sunlight that is strongest at the height `top`.
    fn sunlight(&mut self, top: f64, strength: f64) -> Fill {
        let colour = mix(self.light.sun, self.light.horizon, 0.5);
        self.svg.fade(top, SHORE, &[stop(0.0, colour, strength), stop(0.85, colour, 0.0)])
    }

    /// A rough line from `from` to `to`, made by moving the middle of each part again and again.
    fn rough(&mut self, from: Point, to: Point, roughness: f64) -> Vec<Point> {
        let mut line = vec![from, to];
        let mut reach = roughness;
        for _ in 0..4 {
            let mut finer = vec![from];
            for pair in line.windows(2) {
                let x = between(pair[0].x, pair[1].x, 0.5) + self.scatter.within(reach);
                let y = between(pair[0].y, pair[1].y, 0.5) + self.scatter.within(reach / 2.0);
                finer.extend([point(x, y), pair[1]]);
            }
            line = finer;
            reach *= 0.6;
        }
        line
    }

    /// A mountain with one face in the sun. Snow covers the top `snow` share of it.
    pub fn mountain(&mut self, x: f64, height: f64, depth: f64, snow: f64) {
        let peak = point(x, SHORE - height);
        let left = self.rough(peak, point(x - height * 1.3, SHORE), height * 0.11);
        let right = self.rough(peak, point(x + height * 1.3, SHORE), height * 0.11);
        let spine = self.rough(peak, point(x + height * 0.1, SHORE), height * 0.2);

        let fill = self.misty(peak.y, depth);
        self.svg.polygon(&enclose(&left, &right), &fill);
        if snow > 0.0 {
            let count = (left.len() as f64 * snow) as usize;
            self.snow_cap(&left[..count], &right[..count], height);
        }
        let sunny_side = if x < SUN_X { &right } else { &left };
        let fill = self.sunlight(peak.y, 0.42 + snow * 0.7);
        self.svg.polygon(&enclose(&spine, sunny_side), &fill);
    }

    fn snow_cap(&mut self, left: &[Point], right: &[Point], height: f64) {
        let mut outline = enclose(left, right);
        let from = outline[outline.len() - 1];
        let to = outline[0];
        for tooth in 1..10 {
            let share = f64::from(tooth) / 10.0;
            let way = if tooth % 2 == 0 { 0.6 } else { -1.0 };
            let reach = way * height * self.scatter.between(0.02, 0.1);
            let x = between(from.x, to.x, share) + self.scatter.within(height * 0.02);
            outline.push(point(x, between(from.y, to.y, share) + reach));
        }
        self.svg.polygon(&outline, &Fill::sheer(mix(self.light.sun, self.light.sky, 0.3), 0.5));
    }

    /// Rolling hills across the whole picture, lowest under the sun, with `trees` along them.
    pub fn hills(&mut self, height: f64, depth: f64, trees: Option<&str>) {
        let phase = self.scatter.between(0.0, 100.0);
        let top = |x: f64| {
            let waves = 0.2 * (x / 150.0 + phase).sin() + 0.07 * (x / 61.0 + 2.0 * phase).sin();
            let valley = ((x - SUN_X + 150.0).abs() / 600.0).min(1.0);
            SHORE - height * (0.75 + waves) * (0.4 + 0.6 * valley)
        };
        let fill = self.misty(SHORE - height, depth);
        self.svg.polygon(&ground(top, SHORE), &fill);

        let Some(tree) = trees else { return };
        for _ in 0..12 {
            let grove = self.scatter.between(0.0, WIDTH);
            for _ in 0..6 {
                let x = grove + self.scatter.within(60.0);
                let size = self.scatter.between(45.0, 85.0) * depth;
                // A tree has the colour of the ground at its foot.
                let lowness = (top(x) - SHORE + height) / height;
                let colour = mix(self.light.land(depth), self.light.mist(depth), lowness);
                self.svg.stamp(tree, point(x, top(x) + size * 0.2), size, &Fill::plain(colour));
            }
        }
    }

    /// A flat-topped rock with sheer sides, which stands on a slope of scree.
    pub fn mesa(&mut self, x: f64, width: f64, height: f64, depth: f64) {
        let top = SHORE - height;
        let left = self.cliff(point(x - width / 2.0, top), -1.0);
        let right = self.cliff(point(x + width / 2.0, top), 1.0);
        let fill = self.misty(top, depth);
        self.svg.polygon(&enclose(&left, &right), &fill);

        // Clefts run down its face.
        let shadow = Fill::sheer(self.light.near, 0.06 + 0.16 * depth);
        for _ in 0..(width / 36.0) as u32 {
            let start = point(x + self.scatter.within(width * 0.45), top);
            let end = point(start.x, top + height * self.scatter.between(0.3, 0.9));
            let one_side = self.rough(start, end, 9.0);
            let other_side = self.rough(point(start.x + 16.0, top), end, 9.0);
            self.svg.polygon(&enclose(&one_side, &other_side), &shadow);
        }

        let (sunny_side, way) = if x < SUN_X { (&right, 1.0) } else { (&left, -1.0) };
        let corner = point(x + way * width * 0.24, top);
        let edge = self.rough(corner, point(corner.x, SHORE), 16.0);
        let fill = self.sunlight(top, 0.36 * (1.0 - depth));
        self.svg.polygon(&enclose(&edge, sunny_side), &fill);
    }

    /// One side of a mesa, from its top `corner` down. `way` is -1 on the left and 1 on the right.
    fn cliff(&mut self, corner: Point, way: f64) -> Vec<Point> {
        /// How far out and down each ledge is, in shares of the height.
        const LEDGES: [Point; 8] = [
            point(0.04, 0.03),
            point(0.05, 0.2),
            point(0.1, 0.23),
            point(0.12, 0.5),
            point(0.28, 0.64),
            point(0.38, 0.67),
            point(0.42, 0.76),
            point(0.85, 1.0),
        ];
        let height = SHORE - corner.y;
        let spread = self.scatter.between(0.7, 1.15);
        let mut line = vec![corner];
        for ledge in LEDGES {
            let y = corner.y + height * ledge.y.powf(spread);
            line.push(point(corner.x + way * height * ledge.x * spread, y));
        }
        line
    }

    /// Threads of bright water that fall from `height` into the lake.
    pub fn waterfall(&mut self, x: f64, height: f64) {
        let top = SHORE - height;
        let water = mix(self.light.sun, WHITE, 0.4);
        let fill = self.svg.fade(top, SHORE, &[stop(0.0, water, 0.6), stop(1.0, water, 0.2)]);
        for _ in 0..9 {
            let offset = self.scatter.within(13.0);
            let width = self.scatter.between(2.0, 7.0);
            let foot = x + offset * 1.7;
            let corners = [
                point(x + offset, top),
                point(x + offset + width, top),
                point(foot + width, SHORE),
                point(foot, SHORE),
            ];
            self.svg.polygon(&corners, &fill);
        }
        let spray = self.svg.glow(&[stop(0.0, water, 0.6), stop(1.0, water, 0.0)]);
        self.svg.ellipse(point(x, SHORE - 14.0), 210.0, 90.0, &spray);
    }

    /// Trees that stand in a row, around `centre`.
    pub fn grove(&mut self, tree: &str, centre: Point, width: f64, depth: f64) {
        let fill = Fill::plain(self.light.land(depth));
        for _ in 0..(width / 10.0) as u32 {
            let foot = point(centre.x + self.scatter.within(width / 2.0), centre.y + 7.0);
            self.svg.stamp(tree, foot, self.scatter.between(28.0, 64.0), &fill);
        }
    }

    pub fn lighthouse(&mut self, foot: Point, depth: f64) {
        const LAMP: Rgb = Rgb::new(0xFFF0B0);
        self.svg.stamp(LIGHTHOUSE, foot, 110.0, &Fill::plain(self.light.land(depth)));
        let glow =
            self.svg.glow(&[stop(0.0, LAMP, 1.0), stop(0.1, LAMP, 0.5), stop(1.0, LAMP, 0.0)]);
        let lamp = point(foot.x, foot.y - 87.0);
        self.svg.ellipse(lamp, 90.0, 90.0, &glow);
        self.svg.ellipse(lamp, 460.0, 14.0, &glow);
    }

    /// The near bank, which rises at both sides to frame the picture, with `plants` on it.
    pub fn bank(&mut self, plant: &str, tallest: f64) {
        let outwards = |x: f64| ((x - WIDTH / 2.0).abs() / (WIDTH / 2.0)).powi(3);
        let top = |x: f64| HEIGHT - 14.0 - 110.0 * outwards(x) + 6.0 * (x / 57.0).sin();
        let fill = Fill::plain(self.light.near);
        self.svg.polygon(&ground(top, HEIGHT), &fill);
        for step in 0..8 {
            let from_edge = f64::from(step) * 42.0;
            for x in [from_edge, WIDTH - from_edge * 0.7] {
                let x = x + self.scatter.within(20.0);
                let height = tallest * outwards(x).powi(2) * self.scatter.between(0.5, 1.0);
                self.svg.stamp(plant, point(x, top(x) + 4.0), height, &fill);
            }
        }
    }
}

/// The shape between two lines that both run downwards.
fn enclose(left: &[Point], right: &[Point]) -> Vec<Point> {
    left.iter().rev().chain(right).copied().collect()
}

/// The shape between the curve `top` and the height `bottom`, across the whole picture.
fn ground(top: impl Fn(f64) -> f64, bottom: f64) -> Vec<Point> {
    let mut outline = vec![point(0.0, bottom)];
    for step in 0..=80 {
        let x = f64::from(step) * WIDTH / 80.0;
        outline.push(point(x, top(x)));
    }
    outline.push(point(WIDTH, bottom));
    outline
}

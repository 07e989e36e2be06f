//! How each skin draws a square.

use linefall_app::view::{Role, Skin, Square};
use linefall_engine::Rgb;

use super::canvas::{Area, Point};
use super::{BLACK, Canvas, Grid, WHITE};

const SNOW_EDGE: Rgb = Rgb::new(0x3A_2A_7A);
const SNOW_SHADOW: Rgb = Rgb::new(0xD6_D2_F2);

/// Seven marks, as strokes across a cell of side 1.
const PATTERNS: [&[&[Point]]; 7] = [
    &[&[(0.25, 0.5), (0.75, 0.5)]],
    &[&[(0.5, 0.25), (0.5, 0.75)]],
    &[&[(0.3, 0.3), (0.3, 0.7), (0.7, 0.7)]],
    &[&[(0.32, 0.32), (0.68, 0.32), (0.68, 0.68), (0.32, 0.68), (0.32, 0.28)]],
    &[&[(0.28, 0.72), (0.72, 0.28)]],
    &[&[(0.25, 0.5), (0.75, 0.5)], &[(0.5, 0.25), (0.5, 0.75)]],
    &[&[(0.3, 0.3), (0.7, 0.7)], &[(0.3, 0.7), (0.7, 0.3)]],
];

fn inset([left, top, width, height]: Area, by: f64) -> Area {
    [left + by, top + by, width - 2.0 * by, height - 2.0 * by]
}

/// Draws `squares`, lowered by `fall` rows. Those that look alike are one path, which is quicker.
pub fn draw(canvas: &Canvas, grid: Grid, squares: &[Square], fall: f64) {
    let mut batches: Vec<(Square, Vec<Area>)> = Vec::new();
    for &square in squares {
        let (left, top) = grid.corner(square.x.into(), f64::from(square.y) - fall);
        let (look, area) =
            (Square { x: 0, y: 0, ..square }, [left, top.round(), grid.width, grid.height]);
        match batches.iter_mut().find(|(other, _)| *other == look) {
            Some((_, areas)) => areas.push(area),
            None => batches.push((look, vec![area])),
        }
    }
    for (look, areas) in &batches {
        Batch { canvas, grid, areas, unit: (grid.height / 28.0).round().max(1.0) }.draw(*look);
    }
}

struct Batch<'a> {
    canvas: &'a Canvas,
    grid: Grid,
    areas: &'a [Area],
    /// The width of a hairline.
    unit: f64,
}

impl Batch<'_> {
    fn radius(&self) -> f64 {
        if self.grid.skin == Skin::Modern { self.grid.height * 0.16 } else { 0.0 }
    }

    fn fill(&self, colour: Rgb, opacity: f64, radius: f64, shape: impl Fn(Area) -> Area) {
        let trace = || self.areas.iter().for_each(|&area| self.canvas.rounded(shape(area), radius));
        self.canvas.fill(colour, opacity, trace);
    }

    fn outline(&self, colour: Rgb, opacity: f64, width: f64) {
        let edge =
            |&area| self.canvas.rounded(inset(area, self.unit + width / 2.0), self.radius() * 0.8);
        self.canvas.stroke(colour, opacity, width, || self.areas.iter().for_each(edge));
    }

    fn draw(&self, Square { colour, role, pattern, .. }: Square) {
        let (unit, radius) = (self.unit, self.radius());
        let tint = |opacity| self.fill(colour, opacity, radius, |area| inset(area, unit));
        match role {
            Role::Block | Role::Hollow => self.block(colour, role == Role::Hollow),
            Role::Faded => tint(0.35),
            Role::Ghost => {
                tint(0.14);
                self.outline(colour, 0.75, unit * 1.5);
            }
            Role::Hint => {
                tint(0.3);
                self.outline(Rgb::new(0xFF_B9_38), 1.0, unit * 2.0);
                self.fill(colour, 1.0, self.grid.height, |area| {
                    inset(area, self.grid.width * 0.38)
                });
            }
            Role::Border if self.grid.skin == Skin::Flat => {
                self.fill(colour, 1.0, 0.0, |area| area)
            }
            Role::Border => tint(0.55),
            Role::Grid => self.outline(super::SLATE, 0.7, unit),
            Role::Tested => self.outline(colour, 1.0, unit * 2.0),
            Role::Blocker => {
                tint(1.0);
                self.mark(WHITE, 1.0, PATTERNS[6]);
            }
        }
        if let (Some(pattern), Role::Block | Role::Hollow | Role::Faded) = (pattern, role) {
            let dark =
                role == Role::Block && colour.0.iter().map(|&it| u32::from(it)).sum::<u32>() < 300;
            self.mark(if dark { WHITE } else { BLACK }, 0.6, PATTERNS[usize::from(pattern) % 7]);
        }
    }

    fn block(&self, colour: Rgb, hollow: bool) {
        let (unit, radius, cell) = (self.unit, self.radius(), self.grid.height);
        match self.grid.skin {
            Skin::Flat => self.fill(colour, 1.0, 0.0, |area| area),
            Skin::Modern => {
                self.fill(colour, 1.0, radius, |area| inset(area, unit));
                let shine = |[x, y, width, _]: Area| {
                    [x + cell * 0.18, y + cell * 0.14, width - cell * 0.36, cell * 0.13]
                };
                self.fill(WHITE, 0.3, cell * 0.07, shine);
            }
            Skin::Snow | Skin::Bench => {
                let white = colour == WHITE;
                self.fill(SNOW_EDGE, 1.0, 0.0, |area| area);
                self.fill(if white { SNOW_SHADOW } else { colour }, 1.0, 0.0, |area| {
                    inset(area, unit)
                });
                let face = |[x, y, width, height]: Area| {
                    [x + unit, y + unit, width - 4.0 * unit, height - 4.0 * unit]
                };
                self.fill(WHITE, if white { 1.0 } else { 0.12 }, 0.0, face);
            }
            // The console's cells are 8 dots across, with one left dark between them.
            Skin::Console => {
                let dots = |from: f64, across: f64| {
                    let [from, to] = [from, from + across].map(|dots| (cell * dots / 8.0).round());
                    move |[x, y, ..]: Area| [x + from, y + from, to - from, to - from]
                };
                self.fill(colour, 1.0, 0.0, dots(0.0, 7.0));
                self.fill(WHITE, 1.0, 0.0, dots(0.0, 1.0));
                self.fill(WHITE, 1.0, 0.0, dots(1.0, if hollow { 5.0 } else { 1.5 }));
            }
        }
    }

    fn mark(&self, colour: Rgb, opacity: f64, strokes: &[&[Point]]) {
        self.canvas.stroke(colour, opacity, self.grid.height * 0.1, || {
            for &[left, top, width, height] in self.areas {
                for stroke in strokes {
                    self.canvas
                        .lines(stroke.iter().map(|&(x, y)| (left + x * width, top + y * height)));
                }
            }
        });
    }
}

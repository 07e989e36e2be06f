//! How each skin draws one square.

use linefall_app::view::{Role, Skin};
use linefall_engine::Rgb;

use super::outline::Outline;
use super::{Canvas, Grid, SLATE};
use crate::stage::colour::{BLACK, GOLD, WHITE, darker, lighter};
use crate::stage::geometry::{Area, Point, point};

const SNOW_EDGE: Rgb = Rgb::new(0x3A2A7A);
const SNOW_SHADOW: Rgb = Rgb::new(0xD6D2F2);

/// A mark is made of lines across a cell whose sides are 1 long.
type Mark = &'static [&'static [Point]];

const DASH: &[Point] = &[point(0.25, 0.5), point(0.75, 0.5)];
const BAR: &[Point] = &[point(0.5, 0.25), point(0.5, 0.75)];
const SLASH: &[Point] = &[point(0.3, 0.7), point(0.7, 0.3)];
const BACKSLASH: &[Point] = &[point(0.3, 0.3), point(0.7, 0.7)];
const BOTTOM_LEFT: &[Point] = &[point(0.32, 0.32), point(0.32, 0.68), point(0.68, 0.68)];
const TOP_RIGHT: &[Point] = &[point(0.32, 0.32), point(0.68, 0.32), point(0.68, 0.68)];
const CROSS: Mark = &[SLASH, BACKSLASH];
const PATTERNS: [Mark; 7] =
    [&[DASH], &[BAR], &[BOTTOM_LEFT], &[BOTTOM_LEFT, TOP_RIGHT], &[SLASH], &[DASH, BAR], CROSS];

/// All that decides how a square is drawn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Look {
    pub colour: Rgb,
    pub role: Role,
    pub pattern: Option<u8>,
    pub outline: Outline,
}

/// Draws a square on a new canvas, which has the size of one of `grid`'s cells.
pub fn draw(grid: Grid, look: Look) -> Option<Canvas> {
    let canvas = Canvas::new(grid.cell_width, grid.cell_height)?;
    let cell = Area::new(0.0, 0.0, grid.cell_width, grid.cell_height);
    Brush { canvas: &canvas, skin: grid.skin, cell, hairline: grid.hairline(), look }.square();
    Some(canvas)
}

struct Brush<'a> {
    canvas: &'a Canvas,
    skin: Skin,
    cell: Area,
    hairline: f64,
    look: Look,
}

impl Brush<'_> {
    fn square(&self) {
        let colour = self.look.colour;
        match self.look.role {
            Role::Block | Role::Hollow => self.block(),
            Role::Faded => {
                self.block();
                self.canvas.colour(BLACK, 0.6);
                self.canvas.rub_out(|| self.canvas.rectangle(self.cell));
            }
            // Only in a picture. A field's ghost is drawn whole.
            Role::Ghost => {
                self.tint(0.16);
                self.edge(colour, 0.9, 2.0);
            }
            Role::Hint => {
                self.tint(0.3);
                self.edge(GOLD, 1.0, 2.0);
                self.canvas.colour(colour, 1.0);
                self.canvas.disc(self.cell.centre(), self.cell.width * 0.12);
            }
            Role::Border if self.skin == Skin::Flat => self.flat(),
            Role::Border => self.tint(0.55),
            Role::Grid => self.edge(SLATE, 0.7, 1.0),
            Role::Tested => self.edge(colour, 1.0, 2.0),
            Role::Blocker => {
                self.tint(1.0);
                self.mark(CROSS, WHITE, 1.0);
            }
        }
    }

    fn block(&self) {
        match self.skin {
            Skin::Soft => self.soft(),
            Skin::Gem => self.gem(),
            Skin::Joined => self.joined(),
            Skin::Arcade => self.arcade(),
            Skin::Flat => self.flat(),
            Skin::Snow | Skin::Bench => self.tile(),
            Skin::Console => self.console(),
        }
        if let Some(pattern) = self.look.pattern {
            let brightness: u32 = self.look.colour.0.into_iter().map(u32::from).sum();
            let is_dark = self.look.role != Role::Hollow && brightness < 300;
            let ink = if is_dark { WHITE } else { BLACK };
            self.mark(PATTERNS[usize::from(pattern) % PATTERNS.len()], ink, 0.65);
        }
    }

    fn soft(&self) {
        let colour = self.look.colour;
        let radius = self.cell.height * 0.17;
        let body = self.cell.inset(self.hairline);
        self.canvas.shade(body, &[lighter(colour, 0.55), colour, darker(colour, 0.3)]);
        self.canvas.rounded(body, radius);
        let face = body.inset(self.cell.height * 0.05);
        self.canvas.shade(face, &[lighter(colour, 0.2), colour, darker(colour, 0.1)]);
        self.canvas.rounded(face, radius * 0.75);
    }

    fn gem(&self) {
        let colour = self.look.colour;
        let body = Area {
            width: self.cell.width - self.hairline,
            height: self.cell.height - self.hairline,
            ..self.cell
        };
        let table = body.inset((self.cell.width * 0.2).round());
        self.canvas.colour(colour, 1.0);
        self.canvas.rectangle(body);

        let facets =
            [lighter(colour, 0.5), darker(colour, 0.2), darker(colour, 0.42), lighter(colour, 0.2)];
        let outer = body.corners();
        let inner = table.corners();
        for (side, facet) in facets.into_iter().enumerate() {
            let next = (side + 1) % 4;
            self.canvas.colour(facet, 1.0);
            self.canvas.polygon(&[outer[side], outer[next], inner[next], inner[side]]);
        }
        self.canvas.shade(table, &[darker(colour, 0.12), lighter(colour, 0.2)]);
        self.canvas.rectangle(table);
        self.canvas.colour(WHITE, 0.22);
        self.canvas.polygon(&[inner[0], inner[1], inner[3]]);
    }

    fn joined(&self) {
        self.canvas.colour(lighter(self.look.colour, 0.45), 1.0);
        self.part_of_piece(self.hairline);
        self.canvas.colour(self.look.colour, 1.0);
        self.part_of_piece(self.hairline * 3.0);
        // A dimple keeps the cells countable.
        if self.look.pattern.is_none() {
            self.canvas.colour(BLACK, 0.1);
            self.canvas.rounded(self.cell.inset(self.cell.width * 0.34), self.cell.width * 0.08);
        }
    }

    fn part_of_piece(&self, margin: f64) {
        self.canvas.pen.begin_path();
        self.look.outline.trace(self.canvas, self.cell, margin);
        self.canvas.pen.fill();
    }

    /// A lit button of an arcade cabinet: a dark rim, and a face with scan lines.
    fn arcade(&self) {
        let colour = self.look.colour;
        self.canvas.shade(self.cell, &[lighter(colour, 0.3), darker(colour, 0.6)]);
        self.canvas.rectangle(self.cell);
        let face = self.cell.inset(self.hairline * 2.0);
        self.canvas.shade(face, &[darker(colour, 0.35), colour, lighter(colour, 0.3)]);
        self.canvas.rectangle(face);
        self.canvas.colour(BLACK, 0.16);
        for line in 1..5 {
            let top = face.at(0.0, f64::from(line) / 5.0).y.round();
            self.canvas.rectangle(Area { top, height: self.hairline, ..face });
        }
    }

    fn flat(&self) {
        self.canvas.colour(self.look.colour, 1.0);
        self.canvas.rectangle(self.cell);
    }

    fn tile(&self) {
        let is_white = self.look.colour == WHITE;
        self.canvas.colour(SNOW_EDGE, 1.0);
        self.canvas.rectangle(self.cell);
        let body = self.cell.inset(self.hairline);
        self.canvas.colour(if is_white { SNOW_SHADOW } else { self.look.colour }, 1.0);
        self.canvas.rectangle(body);
        let face = body.inset(self.hairline);
        self.canvas.colour(WHITE, if is_white { 1.0 } else { 0.12 });
        self.canvas.rectangle(Area { left: body.left, top: body.top, ..face });
    }

    /// The console's cells are 8 dots across, with one left dark between them.
    fn console(&self) {
        let dots = |first: f64, count: f64| {
            let from = (self.cell.height * first / 8.0).round();
            let to = (self.cell.height * (first + count) / 8.0).round();
            Area::new(from, from, to - from, to - from)
        };
        self.canvas.colour(self.look.colour, 1.0);
        self.canvas.rectangle(dots(0.0, 7.0));
        self.canvas.colour(WHITE, 1.0);
        self.canvas.rectangle(dots(0.0, 1.0));
        self.canvas.rectangle(dots(1.0, if self.look.role == Role::Hollow { 5.0 } else { 1.5 }));
    }

    fn radius(&self) -> f64 {
        if self.skin.is_ours() { self.cell.height * 0.14 } else { 0.0 }
    }

    fn tint(&self, opacity: f64) {
        self.canvas.colour(self.look.colour, opacity);
        self.canvas.rounded(self.cell.inset(self.hairline), self.radius());
    }

    fn edge(&self, colour: Rgb, opacity: f64, hairlines: f64) {
        let width = hairlines * self.hairline;
        self.canvas.pen.begin_path();
        self.canvas.trace_rounded(self.cell.inset(self.hairline + width / 2.0), self.radius());
        self.canvas.stroke(colour, opacity, width);
    }

    fn mark(&self, mark: Mark, colour: Rgb, opacity: f64) {
        self.canvas.pen.begin_path();
        for line in mark {
            let points: Vec<_> = line.iter().map(|it| self.cell.at(it.x, it.y)).collect();
            self.canvas.trace_line(&points);
        }
        self.canvas.pen.set_line_cap("round");
        self.canvas.stroke(colour, opacity, self.cell.height * 0.1);
    }
}

//! Draws the landscape, as the text of an SVG picture. Nothing here needs a browser.
//!
//! A board stands in the middle of a wide screen, so the landmarks are at the sides. A phone shows
//! only the part around the sun.

mod artwork;
mod landforms;
mod light;
mod sky;
mod svg;

pub use artwork::artwork;
use landforms::{CACTUS, GRASS, PINE, POPLAR, Terrain};
use light::Light;
use svg::{Fill, Svg, stop};

use super::geometry::{Area, point};
use super::scatter::Scatter;

pub const WIDTH: f64 = 1600.0;
pub const HEIGHT: f64 = 900.0;
/// How far down the picture the land meets the lake.
const SHORE: f64 = 690.0;
const SUN_X: f64 = 1270.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Land {
    Falls,
    Meadows,
    Canyon,
    Coast,
    Peaks,
}

/// A land at a time of day.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scene {
    pub land: Land,
    /// From 0 at dawn to 1 at night.
    pub time: f64,
}

impl Scene {
    /// The scene at `progress` along the journey, from 0 to 1.
    pub fn along(progress: f64) -> Self {
        let land = match progress {
            ..0.2 => Land::Falls,
            ..0.42 => Land::Meadows,
            ..0.6 => Land::Canyon,
            ..0.8 => Land::Coast,
            _ => Land::Peaks,
        };
        Self { land, time: progress }
    }

    /// The text of its SVG picture.
    pub fn svg(self) -> String {
        self.draw().finish(Area::new(0.0, 0.0, WIDTH, HEIGHT))
    }

    fn draw(self) -> Svg {
        let light = Light::at(self.time);
        let seed = self.land as u64 + 11;
        let mut svg = Svg::default();
        svg.group("view", |svg| {
            sky::draw(svg, &light, seed);
            self.land.draw(&mut Terrain { svg, light: &light, scatter: Scatter::new(seed) });
        });
        svg.reflect("view", SHORE);
        lake(&mut svg, &light);

        let mut near = Terrain { svg: &mut svg, light: &light, scatter: Scatter::new(seed) };
        match self.land {
            Land::Falls | Land::Peaks => near.bank(PINE, 400.0),
            Land::Meadows => near.bank(POPLAR, 330.0),
            Land::Canyon => near.bank(CACTUS, 170.0),
            Land::Coast => near.bank(GRASS, 120.0),
        }
        svg
    }
}

impl Land {
    /// Draws all that lies beyond the lake, from back to front.
    fn draw(self, terrain: &mut Terrain) {
        match self {
            Self::Falls => {
                terrain.mountain(820.0, 300.0, 0.0, 0.0);
                terrain.mountain(1560.0, 330.0, 0.02, 0.0);
                terrain.mountain(1060.0, 250.0, 0.06, 0.0);
                terrain.mountain(430.0, 430.0, 0.1, 0.36);
                terrain.hills(210.0, 0.26, None);
                terrain.hills(140.0, 0.42, Some(PINE));
                terrain.mesa(170.0, 340.0, 250.0, 0.62);
                terrain.grove(PINE, point(110.0, SHORE - 250.0), 220.0, 0.62);
                terrain.grove(PINE, point(308.0, SHORE - 250.0), 44.0, 0.62);
                terrain.waterfall(255.0, 250.0);
                terrain.hills(56.0, 0.7, Some(PINE));
            }
            Self::Meadows => {
                terrain.mountain(260.0, 370.0, 0.0, 0.3);
                terrain.mountain(1400.0, 260.0, 0.0, 0.0);
                terrain.hills(290.0, 0.14, None);
                terrain.hills(210.0, 0.3, Some(POPLAR));
                terrain.hills(140.0, 0.48, Some(POPLAR));
                terrain.hills(64.0, 0.68, Some(POPLAR));
            }
            Self::Canyon => {
                terrain.mesa(720.0, 300.0, 200.0, 0.0);
                terrain.mesa(1180.0, 130.0, 180.0, 0.04);
                terrain.mesa(450.0, 50.0, 300.0, 0.18);
                terrain.mesa(1390.0, 26.0, 270.0, 0.24);
                terrain.hills(100.0, 0.26, None);
                terrain.mesa(1560.0, 150.0, 310.0, 0.42);
                terrain.mesa(150.0, 260.0, 360.0, 0.48);
                terrain.waterfall(190.0, 360.0);
                terrain.hills(44.0, 0.62, None);
            }
            Self::Coast => {
                terrain.mountain(640.0, 140.0, 0.0, 0.0);
                terrain.mountain(420.0, 220.0, 0.1, 0.0);
                terrain.mountain(1560.0, 130.0, 0.1, 0.0);
                terrain.mesa(1120.0, 14.0, 80.0, 0.45);
                terrain.mesa(1420.0, 26.0, 130.0, 0.55);
                terrain.mesa(130.0, 320.0, 210.0, 0.68);
                terrain.lighthouse(point(235.0, SHORE - 210.0), 0.68);
                terrain.waterfall(130.0, 210.0);
            }
            Self::Peaks => {
                terrain.mountain(800.0, 360.0, 0.0, 0.42);
                terrain.mountain(1520.0, 340.0, 0.05, 0.42);
                terrain.mountain(1220.0, 390.0, 0.12, 0.48);
                terrain.mountain(20.0, 340.0, 0.12, 0.42);
                terrain.mountain(310.0, 470.0, 0.22, 0.48);
                terrain.hills(140.0, 0.5, Some(PINE));
                terrain.hills(60.0, 0.72, Some(PINE));
            }
        }
    }
}

/// Darkens the reflection into water, and lays a path of light across it.
fn lake(svg: &mut Svg, light: &Light) {
    let depth = HEIGHT - SHORE;
    let water = svg.fade(SHORE, HEIGHT, &[stop(0.0, light.sky, 0.4), stop(1.0, light.zenith, 0.8)]);
    svg.rectangle(Area::new(0.0, SHORE, WIDTH, depth), &water);
    svg.rectangle(Area::new(0.0, SHORE - 1.0, WIDTH, 2.0), &Fill::sheer(light.horizon, 0.5));

    let mut scatter = Scatter::new(3);
    for ripple in 0..22 {
        let nearness = f64::from(ripple) / 22.0;
        let y = SHORE + 5.0 + depth * nearness.powf(1.4);
        let glint = point(SUN_X + scatter.within(14.0 + 50.0 * nearness), y);
        let width = scatter.between(40.0, 150.0);
        svg.ellipse(glint, width, 3.0, &Fill::sheer(light.sun, 0.7 * (1.0 - nearness)));
        let elsewhere = point(scatter.between(0.0, WIDTH), y);
        svg.ellipse(elsewhere, width * 2.0, 2.0, &Fill::sheer(light.horizon, 0.22));
    }
}

//! The sky, and all that is in it.

use linefall_engine::Rgb;

use super::light::Light;
use super::svg::{Fill, Svg, stop};
use super::{SHORE, SUN_X, WIDTH};
use crate::stage::colour::{WHITE, mix};
use crate::stage::geometry::{Area, Point, point};
use crate::stage::scatter::Scatter;

const MOON: Point = point(SUN_X, 190.0);
const AURORA: Rgb = Rgb::new(0x4CF0B4);

/// A cloud with a flat base, 100 high.
const CLOUD: &str = "M-330 0q20-22 70-20q16-30 66-24q20-44 76-30q40-44 100-16q30 4 44 34\
    q50-16 78 16q60-10 80 18q70-4 126 22z";

pub fn draw(svg: &mut Svg, light: &Light, seed: u64) {
    let colours =
        [stop(0.0, light.zenith, 1.0), stop(0.52, light.sky, 1.0), stop(0.88, light.horizon, 1.0)];
    let fill = svg.fade(0.0, SHORE, &colours);
    svg.rectangle(Area::new(0.0, 0.0, WIDTH, SHORE), &fill);

    if light.stars > 0.0 {
        stars(svg, light.stars);
    }
    if light.stars > 0.8 {
        aurora(svg, (light.stars - 0.8) * 5.0);
    }
    if light.sun_y < SHORE {
        disc(svg, point(SUN_X, light.sun_y), 104.0, light.sun, 1.0);
    } else {
        disc(svg, MOON, 64.0, mix(light.sun, WHITE, 0.6), 0.4);
    }
    clouds(svg, light, seed);
}

fn stars(svg: &mut Svg, clearness: f64) {
    let mut scatter = Scatter::new(1);
    for _ in 0..110 {
        let place = point(scatter.between(0.0, WIDTH), scatter.between(0.0, 440.0));
        let size = scatter.between(1.0, 3.3);
        let opacity = clearness * scatter.between(0.4, 1.0) * (1.0 - place.y / 480.0);
        svg.ellipse(place, size, size, &Fill::sheer(WHITE, opacity));
    }
}

/// A curtain of soft upright glows, hung along a wave.
fn aurora(svg: &mut Svg, strength: f64) {
    let fill = svg.glow(&[stop(0.0, AURORA, 0.2 * strength), stop(1.0, AURORA, 0.0)]);
    let mut scatter = Scatter::new(2);
    for ray in 0..64 {
        let x = f64::from(ray) * WIDTH / 64.0;
        let hem = 330.0 + 70.0 * (x / 170.0).sin() - x / 14.0;
        let height = scatter.between(150.0, 340.0);
        svg.ellipse(point(x, hem - height / 3.0), scatter.between(50.0, 130.0), height, &fill);
    }
}

/// The sun or the moon, in its halo.
fn disc(svg: &mut Svg, centre: Point, size: f64, colour: Rgb, strength: f64) {
    let halo = svg.glow(&[
        stop(0.0, colour, 0.8 * strength),
        stop(0.16, colour, 0.4 * strength),
        stop(0.45, colour, 0.12 * strength),
        stop(1.0, colour, 0.0),
    ]);
    svg.ellipse(centre, size * 11.0, size * 8.0, &halo);
    svg.ellipse(centre, size * 1.5, size * 1.5, &Fill::sheer(colour, 0.18 * strength));
    svg.ellipse(centre, size, size, &Fill::plain(mix(colour, WHITE, 0.4)));
}

fn clouds(svg: &mut Svg, light: &Light, seed: u64) {
    let mut scatter = Scatter::new(seed);
    let colour = mix(light.horizon, light.sun, 0.5);
    for cloud in 0..7 {
        let x = (f64::from(cloud) + scatter.between(0.0, 1.0)) * WIDTH / 7.0;
        let y = scatter.between(130.0, 400.0);
        let opacity = scatter.between(0.2, 0.5) * (1.0 - 0.9 * light.stars);
        svg.stamp(CLOUD, point(x, y), scatter.between(22.0, 56.0), &Fill::sheer(colour, opacity));
    }
}

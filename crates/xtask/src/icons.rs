//! Draws the mark as the PNG files that an installed app needs.

use anyhow::{Context, Result};
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

use crate::site::Site;

/// The colour of the mark's own square.
const INK: [u8; 3] = [0x12, 0x14, 0x1f];

/// A system crops a maskable icon to its own shape, so the mark keeps to this share of the side.
const SAFE_SHARE: f32 = 0.8;

pub fn add_to(site: &mut Site) -> Result<()> {
    let mark = Tree::from_data(site.file("icon.svg")?, &Options::default(), &Resolvers::default())
        .context("icon.svg")?;
    let ink = Color::from_rgba8(INK[0], INK[1], INK[2], u8::MAX);
    site.add("icon-192.png", draw(&mark, 192, 1.0, Color::TRANSPARENT)?);
    site.add("icon-512.png", draw(&mark, 512, 1.0, Color::TRANSPARENT)?);
    site.add("icon-maskable.png", draw(&mark, 192, SAFE_SHARE, ink)?);
    Ok(())
}

fn draw(mark: &Tree, side: u32, share: f32, ground: Color) -> Result<Vec<u8>> {
    let mut picture = Pixmap::new(side, side).context("an icon cannot be empty")?;
    picture.fill(ground);
    let scale = side as f32 * share / mark.size().width();
    let margin = side as f32 * (1.0 - share) / 2.0;
    let place = Transform::from_scale(scale, scale).post_translate(margin, margin);
    resvg::render(mark, place, &mut picture.as_mut());
    Ok(picture.encode_png()?)
}

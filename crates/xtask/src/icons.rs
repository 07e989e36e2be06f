//! Draws the mark as the PNG file that an installed app needs.

use anyhow::{Context, Result};
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

use crate::site::Site;

const SIDE: u32 = 320;

/// The colour of the mark's own square.
const INK: [u8; 3] = [0x0e, 0x10, 0x26];

/// A system crops a maskable icon to its own shape, so the mark keeps to this share of the side.
const SAFE_SHARE: f32 = 0.8;

pub fn add_to(site: &mut Site) -> Result<()> {
    let mark = Tree::from_data(site.file("icon.svg")?, &Options::default(), &Resolvers::default())
        .context("icon.svg")?;
    let mut picture = Pixmap::new(SIDE, SIDE).context("an icon cannot be empty")?;
    picture.fill(Color::from_rgba8(INK[0], INK[1], INK[2], u8::MAX));
    let scale = SIDE as f32 * SAFE_SHARE / mark.size().width();
    let margin = SIDE as f32 * (1.0 - SAFE_SHARE) / 2.0;
    let place = Transform::from_scale(scale, scale).post_translate(margin, margin);
    resvg::render(&mark, place, &mut picture.as_mut());
    site.add("icon.png", picture.encode_png()?);
    Ok(())
}

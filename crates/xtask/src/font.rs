//! Makes the font of the logo, headings and figures from the pen strokes in `glyphs.txt`.

use anyhow::{Context, Result, anyhow};
use kurbo::{Affine, BezPath, CubicBez, PathEl, Stroke, StrokeOpts};
use write_fonts::FontBuilder;
use write_fonts::tables::cmap::Cmap;
use write_fonts::tables::glyf::{GlyfLocaBuilder, SimpleGlyph};
use write_fonts::tables::head::Head;
use write_fonts::tables::hhea::Hhea;
use write_fonts::tables::hmtx::{Hmtx, LongMetric};
use write_fonts::tables::maxp::Maxp;
use write_fonts::tables::name::{Name, NameRecord};
use write_fonts::tables::os2::Os2;
use write_fonts::tables::post::Post;
use write_fonts::types::{GlyphId, NameId};

// These are in the units of `glyphs.txt`.
const PEN_WIDTH: f64 = 14.0;
const GAP: f64 = 10.0;
const BASELINE: f64 = 60.0;
const SPACE_WIDTH: f64 = 4.0;

/// Font units in one unit of `glyphs.txt`.
const SCALE: f64 = 10.0;

// These are in font units. Capitals are 740 tall, so they stand in the middle of the line.
const EM: u16 = 1000;
const ASCENT: i16 = 920;
const DESCENT: i16 = 180;
const TOLERANCE: f64 = 1.0;

struct Glyph {
    character: char,
    width: f64,
    strokes: BezPath,
}

/// The font, as a TrueType file.
pub fn build() -> Result<Vec<u8>> {
    // A font's first glyph stands for a missing character.
    let blank = |character| Glyph { character, width: SPACE_WIDTH, strokes: BezPath::new() };
    let mut glyphs = vec![blank('\0'), blank(' ')];
    for line in include_str!("glyphs.txt").lines().filter(|line| !line.starts_with("//")) {
        glyphs.push(parse(line).with_context(|| format!("glyphs.txt: {line}"))?);
    }

    let mut outlines = GlyfLocaBuilder::new();
    let mut metrics = Vec::new();
    let mut characters = Vec::new();
    let mut points = 0;
    let mut contours = 0;
    for (id, glyph) in (0..).map(GlyphId::new).zip(&glyphs) {
        let outline = SimpleGlyph::from_bezpath(&glyph.outline())
            .map_err(|error| anyhow!("the glyph {}: {error:?}", glyph.character))?;
        let advance = (glyph.width + PEN_WIDTH + GAP) * SCALE;
        metrics.push(LongMetric::new(advance as u16, outline.bbox.x_min));
        outlines.add_glyph(&outline)?;
        points = points.max(outline.contours.iter().map(|contour| contour.len() as u16).sum());
        contours = contours.max(outline.contours.len() as u16);
        characters.push((glyph.character, id));
        characters.push((glyph.character.to_ascii_lowercase(), id));
    }
    let (glyf, loca, loca_format) = outlines.build();
    let count = glyphs.len() as u16;

    let mut font = FontBuilder::new();
    font.add_table(&Head {
        units_per_em: EM,
        x_max: EM as i16,
        y_min: -DESCENT,
        y_max: ASCENT,
        index_to_loc_format: loca_format as i16,
        ..Head::default()
    })?;
    font.add_table(&Hhea {
        ascender: ASCENT.into(),
        descender: (-DESCENT).into(),
        advance_width_max: EM.into(),
        caret_slope_rise: 1,
        number_of_h_metrics: count,
        ..Hhea::default()
    })?;
    font.add_table(&Os2 {
        us_weight_class: 700,
        s_typo_ascender: ASCENT,
        s_typo_descender: -DESCENT,
        us_win_ascent: ASCENT as u16,
        us_win_descent: DESCENT as u16,
        ..Os2::default()
    })?;
    font.add_table(&limits(count, points, contours))?;
    font.add_table(&Hmtx::new(metrics, Vec::new()))?;
    font.add_table(&Cmap::from_mappings(characters)?)?;
    font.add_table(&names())?;
    font.add_table(&Post::new_v2(glyphs.iter().map(|_| ".notdef")))?;
    font.add_table(&glyf)?;
    font.add_table(&loca)?;
    Ok(font.build())
}

fn parse(line: &str) -> Result<Glyph> {
    let (character, rest) = line.split_once(' ').context("it has no width")?;
    let (width, path) = rest.split_once(' ').context("it has no path")?;
    Ok(Glyph {
        character: character.parse()?,
        width: width.parse()?,
        strokes: BezPath::from_svg(path)?,
    })
}

/// Firefox refuses a TrueType font unless it states every one of these.
fn limits(glyphs: u16, points: u16, contours: u16) -> Maxp {
    Maxp {
        num_glyphs: glyphs,
        max_points: Some(points),
        max_contours: Some(contours),
        max_composite_points: Some(0),
        max_composite_contours: Some(0),
        max_zones: Some(1),
        max_twilight_points: Some(0),
        max_storage: Some(0),
        max_function_defs: Some(0),
        max_instruction_defs: Some(0),
        max_stack_elements: Some(0),
        max_size_of_instructions: Some(0),
        max_component_elements: Some(0),
        max_component_depth: Some(0),
    }
}

fn names() -> Name {
    const WINDOWS: u16 = 3;
    const UNICODE: u16 = 1;
    const ENGLISH: u16 = 0x409;
    let record =
        |id, text: &str| NameRecord::new(WINDOWS, UNICODE, ENGLISH, id, text.to_owned().into());
    Name::new(vec![
        record(NameId::FAMILY_NAME, "Linefall"),
        record(NameId::SUBFAMILY_NAME, "Regular"),
        record(NameId::FULL_NAME, "Linefall"),
        record(NameId::POSTSCRIPT_NAME, "Linefall"),
    ])
}

impl Glyph {
    /// The edge of the ink, in font units, in which y goes up.
    fn outline(&self) -> BezPath {
        let margin = (PEN_WIDTH + GAP) / 2.0;
        let to_font = Affine::translate((margin, -BASELINE - PEN_WIDTH / 2.0))
            .then_scale_non_uniform(SCALE, -SCALE);
        let pen = Stroke::new(PEN_WIDTH * SCALE);
        let edge = kurbo::stroke(to_font * &self.strokes, &pen, &StrokeOpts::default(), TOLERANCE);
        without_cubics(&edge)
    }
}

/// TrueType has only lines and quadratic curves.
fn without_cubics(path: &BezPath) -> BezPath {
    let mut result = BezPath::new();
    for element in path {
        if let (PathEl::CurveTo(first, second, end), Some(start)) =
            (element, result.current_position())
        {
            for (_, _, quad) in CubicBez::new(start, first, second, end).to_quads(TOLERANCE) {
                result.quad_to(quad.p1, quad.p2);
            }
        } else {
            result.push(element);
        }
    }
    result
}

//! Line and bar charts, as SVG that stretches to its box.

use linefall_app::view::Chart;

use super::Tag;

/// Whole thousandths, which are short to write and fine enough to draw.
pub fn thousandths(fraction: f32) -> u32 {
    (fraction * 1000.0) as u32
}

fn percent(thousandths: u32) -> String {
    format!("{}.{}%", thousandths / 10, thousandths % 10)
}

/// A drawing whose `view_box` is stretched to fill its place.
pub fn stretched<'a>(parent: &'a mut Tag, kind: &'static str, view_box: &str) -> &'a mut Tag {
    parent.add(kind).set("viewBox", view_box).set("preserveAspectRatio", "none")
}

pub fn chart(parent: &mut Tag, chart: &Chart) {
    let last = chart.values.len().saturating_sub(1).max(1) as f32;
    let point = |place: usize| {
        let value = chart.values.get(place).copied().unwrap_or(0.0);
        (thousandths(place as f32 / last), thousandths(1.0 - value))
    };
    let places = 0..chart.values.len();
    let (line, area) = if chart.bars.is_empty() {
        let points: String = places.map(point).map(|(x, y)| format!(" {x} {y}")).collect();
        (format!("M{points}"), format!("M0 1000{points}V1000z"))
    } else {
        let width = 1000 / chart.values.len().max(1);
        let bar = |place| {
            format!(
                "M{} 1000V{}h{}V1000z",
                place * width + width / 5,
                point(place).1,
                width * 3 / 5
            )
        };
        (String::new(), places.map(bar).collect())
    };

    let figure =
        parent.add(if chart.bars.is_empty() { "figure chart" } else { "figure chart bars" });
    figure.add("figcaption").text(&chart.title);
    if chart.bars.is_empty() {
        spans(figure.add("div scale"), &chart.scale);
    }
    let plot = figure.add("svg plot").decorative();
    let shapes = stretched(plot, "svg", "0 0 1000 1000");
    shapes.add("path area").set("d", &area);
    shapes.add("path line").set("d", &line);
    for (place, label) in &chart.marks {
        let (x, y) = point(*place);
        let mark = plot.add("svg mark").set("x", &percent(x)).set("y", &percent(y));
        let fits = label.len() <= 2;
        mark.add("circle").set("r", if fits { "9" } else { "4" });
        mark.add("text").text(if fits { label } else { "" });
    }
    spans(figure.add("div captions"), &chart.bars);
}

pub fn spans(parent: &mut Tag, texts: &[String]) {
    for text in texts {
        parent.add("span").text(text);
    }
}

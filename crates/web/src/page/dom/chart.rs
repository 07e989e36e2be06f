//! Line and bar charts, as SVG that stretches to its box.

use linefall_app::view::Chart;
use yew::prelude::*;

/// Whole thousandths, which are short to write and fine enough to draw.
fn thousandths(fraction: f32) -> u32 {
    (fraction * 1000.0) as u32
}

fn percent(thousandths: u32) -> String {
    format!("{}.{}%", thousandths / 10, thousandths % 10)
}

pub fn chart(chart: &Chart) -> Html {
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
    let mark = |(place, label): &(usize, String)| {
        let (x, y) = point(*place);
        let radius = if label.len() > 2 { "4" } else { "9" };
        html! {
            <svg class="mark" x={percent(x)} y={percent(y)}>
                <circle r={radius} />
                if label.len() <= 2 {
                    <text>{ label }</text>
                }
            </svg>
        }
    };
    let [least, most] = &chart.scale;
    html! {
        <figure class={if chart.bars.is_empty() { "chart" } else { "chart bars" }}>
            <figcaption>{ &chart.title }</figcaption>
            if chart.bars.is_empty() {
                <div class="scale"><span>{ most }</span><span>{ least }</span></div>
            }
            <svg class="plot" aria-hidden="true">
                <svg viewBox="0 0 1000 1000" preserveAspectRatio="none">
                    <path class="area" d={area} />
                    <path class="line" d={line} />
                </svg>
                { chart.marks.iter().map(mark).collect::<Html>() }
            </svg>
            <div class="captions">
                { chart.bars.iter().map(|caption| html! { <span>{ caption }</span> }).collect::<Html>() }
            </div>
        </figure>
    }
}

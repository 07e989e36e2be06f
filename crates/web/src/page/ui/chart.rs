//! Line and bar charts, as SVG that stretches to its box.

use linefall_app::view::{Chart, ChartMark};
use yew::prelude::*;

/// The longest label that fits inside a mark.
const MARK_LETTERS: usize = 2;

/// A place on the plot, in hundredths of its width and height from the top left.
struct Point {
    x: f32,
    y: f32,
}

pub fn chart(chart: &Chart) -> Html {
    let is_line = chart.bars.is_empty();
    html! {
        <figure class="chart">
            <figcaption>{&chart.title}</figcaption>
            <div class="scale"><span>{&chart.top}</span><span>{&chart.bottom}</span></div>
            <svg class="plot" aria-hidden="true">
                <svg viewBox="0 0 100 100" preserveAspectRatio="none">
                    {if is_line { line(chart) } else { bars(chart) }}
                </svg>
                {for chart.marks.iter().map(|it| mark(chart, it))}
            </svg>
            <div class="captions">
                for caption in &chart.bars {
                    <span>{caption}</span>
                }
            </div>
        </figure>
    }
}

fn point(chart: &Chart, index: usize) -> Point {
    let count = chart.values.len() as f32;
    let across = if chart.bars.is_empty() && count > 1.0 {
        index as f32 / (count - 1.0)
    } else {
        (index as f32 + 0.5) / count
    };
    let value = chart.values.get(index).copied().unwrap_or_default();
    Point { x: 100.0 * across, y: 100.0 * (1.0 - value) }
}

fn line(chart: &Chart) -> Html {
    let mut points = String::new();
    for index in 0..chart.values.len() {
        let Point { x, y } = point(chart, index);
        points += &format!("{x:.1},{y:.1} ");
    }
    if let [only] = chart.values[..] {
        points = format!("0,{y:.1} 100,{y:.1} ", y = 100.0 * (1.0 - only));
    }
    html! {
        <>
            <polygon class="area" points={format!("0,100 {points}100,100")} />
            <polyline class="line" {points} />
        </>
    }
}

fn bars(chart: &Chart) -> Html {
    let width = 60.0 / chart.values.len() as f32;
    let mut path = String::new();
    for index in 0..chart.values.len() {
        let Point { x, y } = point(chart, index);
        path += &format!("M{:.1} 100V{y:.1}h{width:.1}V100z", x - width / 2.0);
    }
    html! { <path class="columns" d={path} /> }
}

fn mark(chart: &Chart, mark: &ChartMark) -> Html {
    let Point { x, y } = point(chart, mark.index);
    html! {
        <svg class="mark" x={format!("{x:.1}%")} y={format!("{y:.1}%")}>
            if (1..=MARK_LETTERS).contains(&mark.label.chars().count()) {
                <circle r="10" />
                <text>{&mark.label}</text>
            } else {
                <circle r="4" />
            }
        </svg>
    }
}

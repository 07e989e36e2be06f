//! A live board's diagram, as SVG. A cell is 100 units high.

use linefall_app::HostEvent;
use linefall_app::view::{Diagram, DiagramCell, DiagramLabel, DiagramPoint, Edit, Paint};
use linefall_engine::Cell;
use web_sys::Element;
use yew::prelude::*;

use crate::host;

const CELL_HEIGHT: f32 = 100.0;

pub fn diagram(diagram: &Diagram, says: &str, drag: Option<Edit<DiagramPoint>>) -> Html {
    let (left, top) = corner(diagram, Cell { x: diagram.from.x, y: diagram.to.y });
    let width = f32::from(diagram.to.x - diagram.from.x + 1) * f32::from(diagram.cell_width);
    let height = f32::from(diagram.to.y - diagram.from.y + 1) * CELL_HEIGHT;
    let class = classes!("diagram", drag.is_some().then_some("draggable"));
    let on_pointer = drag.map(|drag| dragging(diagram, drag));
    html! {
        <svg
            {class}
            role="img"
            aria-label={format!("The live board. {says}")}
            viewBox={format!("{left} {top} {width} {height}")}
            width={width.to_string()}
            height={height.to_string()}
            color={diagram.ink.to_string()}
            onpointerdown={on_pointer.clone()}
            onpointermove={on_pointer}
        >
            <rect
                x={left.to_string()}
                y={top.to_string()}
                width={width.to_string()}
                height={height.to_string()}
                fill={diagram.background.to_string()}
            />
            {for diagram.cells.iter().map(|it| square(diagram, it))}
            {for diagram.labels.iter().map(|it| label(diagram, it))}
        </svg>
    }
}

/// The top-left corner of `cell`. SVG counts downwards.
fn corner(diagram: &Diagram, cell: Cell) -> (f32, f32) {
    (f32::from(cell.x) * f32::from(diagram.cell_width), -f32::from(cell.y + 1) * CELL_HEIGHT)
}

fn square(diagram: &Diagram, square: &DiagramCell) -> Html {
    // An outline is drawn inside its cell, so that two on one cell can both be seen.
    let (class, fill, inset) = match square.paint {
        Paint::Empty(colour) => ("empty", Some(colour), 0.0),
        Paint::Border(colour) => ("border", Some(colour), 0.0),
        Paint::Block(colour) => ("block", Some(colour), 2.0),
        Paint::Piece(colour) => ("piece", Some(colour), 4.0),
        Paint::Faded(colour) => ("faded", Some(colour), 2.0),
        Paint::Bar => ("bar-cell", None, 0.0),
        Paint::Grid => ("grid-cell", None, 2.0),
        Paint::Target => ("target", None, 20.0),
        Paint::Tried => ("tried", None, 7.0),
        Paint::Current => ("current", None, 7.0),
        Paint::Blocker => ("blocker", None, 7.0),
    };
    let (x, y) = corner(diagram, square.cell);
    html! {
        <rect
            {class}
            x={(x + inset).to_string()}
            y={(y + inset + square.lowered * CELL_HEIGHT).to_string()}
            width={(f32::from(diagram.cell_width) - 2.0 * inset).to_string()}
            height={(CELL_HEIGHT - 2.0 * inset).to_string()}
            fill={fill.map(|colour| colour.to_string())}
        />
    }
}

fn label(diagram: &Diagram, label: &DiagramLabel) -> Html {
    let (left, top) = corner(diagram, label.cell);
    let is_short = label.text.len() <= 2;
    let x = left + if is_short { f32::from(diagram.cell_width) / 2.0 } else { 15.0 };
    html! {
        <text
            class={if is_short { "short" } else { "long" }}
            x={x.to_string()}
            y={(top + CELL_HEIGHT / 2.0).to_string()}
        >
            {&label.text}
        </text>
    }
}

/// Tells the app where a pointer is, for as long as it is down.
fn dragging(diagram: &Diagram, drag: Edit<DiagramPoint>) -> Callback<PointerEvent> {
    let Diagram { from, to, .. } = *diagram;
    Callback::from(move |event: PointerEvent| {
        if event.buttons() == 0 {
            return;
        }
        // The stylesheet lets no pointer reach the shapes, so the target is the whole diagram.
        let svg: Element = event.target_unchecked_into();
        _ = svg.set_pointer_capture(event.pointer_id());
        let area = svg.get_bounding_client_rect();
        let across = (f64::from(event.client_x()) - area.left()) / area.width();
        let up = (area.bottom() - f64::from(event.client_y())) / area.height();
        let point = DiagramPoint {
            x: f32::from(from.x) + across as f32 * f32::from(to.x - from.x + 1),
            y: f32::from(from.y) + up as f32 * f32::from(to.y - from.y + 1),
        };
        host::send(HostEvent::Change(drag.action(point)));
    })
}

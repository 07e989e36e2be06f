//! A field on the page: its canvases, its garbage meter and the words that stand on it.

use std::rc::Rc;

use linefall_app::view::{FieldView, Incoming, Stage};
use yew::prelude::*;

use super::dom::{use_height, use_numbers};
use super::hints::Gestures;
use super::paint::{Canvas, FieldPainter, Grid, Layers, Margins};

/// The field at one seat of a stage. Sharing the stage saves copying the field in every frame.
#[derive(Properties)]
pub struct WellProps {
    pub stage: Rc<Stage>,
    pub index: usize,
}

impl WellProps {
    fn field(&self) -> &FieldView {
        &self.stage.seats[self.index].field
    }
}

/// Yew renders a component again only if its properties differ. A clock that runs, or a move on
/// another board, is no difference.
impl PartialEq for WellProps {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
            && self.field() == other.field()
            && self.stage.countdown == other.stage.countdown
            && self.stage.gestures == other.stage.gestures
    }
}

#[derive(Clone, Default)]
struct LayerNodes {
    backdrop: NodeRef,
    stack: NodeRef,
    piece: NodeRef,
}

impl LayerNodes {
    fn layers(&self) -> Option<Layers> {
        Some(Layers {
            backdrop: Canvas::of(self.backdrop.cast()?)?,
            stack: Canvas::of(self.stack.cast()?)?,
            piece: Canvas::of(self.piece.cast()?)?,
        })
    }
}

/// The effects find `.light` and `.words` here, and fill them.
#[component]
pub fn Well(props: &WellProps) -> Html {
    let field = props.field();
    let well = use_node_ref();
    let nodes = use_memo((), |()| LayerNodes::default());
    let painter = use_mut_ref(|| None::<FieldPainter>);
    let grid = grid_of_height(field, use_height(&well));
    use_effect({
        let nodes = nodes.clone();
        let stage = props.stage.clone();
        let index = props.index;
        move || {
            let mut painter = painter.borrow_mut();
            if painter.as_ref().map(FieldPainter::grid) != grid {
                *painter = grid.and_then(|grid| Some(FieldPainter::new(nodes.layers()?, grid)));
            }
            if let Some(painter) = painter.as_mut() {
                painter.show(&stage.seats[index].field);
            }
        }
    });

    html! {
        <div ref={well} class="well" data-danger={field.danger.then_some("")}>
            <div class="floor" role="img" aria-label="The board" />
            <canvas ref={nodes.backdrop.clone()} class="backdrop" />
            <canvas ref={nodes.stack.clone()} class="stack" />
            <canvas ref={nodes.piece.clone()} class="piece" />
            <canvas class="light" hidden=true />
            <div class="words" aria-hidden="true" />
            if let Some(incoming) = field.incoming {
                <Meter {incoming} />
            }
            if let Some(beats) = props.stage.countdown {
                <p class="countdown" data-beats={beats.to_string()}>{ beats }</p>
            }
            if props.index == 0 && !props.stage.gestures.is_empty() {
                <Gestures hints={props.stage.gestures.clone()} />
            }
        </div>
    }
}

/// The grid that fills a well which is `height` pixels high, unless that is too small to draw.
fn grid_of_height(field: &FieldView, height: f64) -> Option<Grid> {
    let margins = Margins::of(field);
    let cell = (height / (margins.top + f64::from(field.rows) + margins.bottom)).round();
    (cell >= 1.0).then(|| Grid::of_field(field, cell))
}

#[derive(Properties, PartialEq)]
struct MeterProps {
    incoming: Incoming,
}

#[component]
fn Meter(MeterProps { incoming }: &MeterProps) -> Html {
    let meter = use_node_ref();
    let numbers = vec![("--waiting", incoming.rows.into()), ("--ready", incoming.ready.into())];
    use_numbers(&meter, numbers);
    let label = match incoming.rows {
        1 => "1 row of garbage is coming".to_string(),
        rows => format!("{rows} rows of garbage are coming"),
    };
    html! { <div ref={meter} class="garbage-meter" role="img" aria-label={label} /> }
}

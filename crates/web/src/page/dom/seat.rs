//! One board with its queue and figures, as large as its share of the stage allows.

use linefall_app::view::{Picture, Seat, Square, Tone, Well};
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{HtmlElement, ResizeObserver};
use yew::prelude::*;

use super::blocks::{figures, group};
use super::picture::PictureCanvas;
use crate::paint::{self, Canvas, Grid};

/// The least and the most width of a column beside the board, in cells.
const SIDE: (f64, f64) = (2.9, 6.2);
/// A seat that is narrower than this, in CSS pixels, shows its board alone.
const NARROWEST: f64 = 200.0;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub seat: Seat,
    pub banner: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
struct Layout {
    grid: Grid,
    /// The width of each side column, in cells.
    side: f64,
    ratio: f64,
}

pub struct SeatView {
    slot: NodeRef,
    /// The backdrop, the stack, and all that moves. Each is drawn only when it changes.
    layers: [NodeRef; 3],
    room: (f64, f64),
    observer: Option<(ResizeObserver, Closure<dyn Fn()>)>,
    laid_out: Option<Layout>,
    stack: Vec<Square>,
}

impl SeatView {
    fn layout(&self, seat: &Seat) -> Layout {
        let (width, height) = self.room;
        let (across, down) = Grid::of_well(&seat.well, 1000).size();
        let (across, down) =
            (across / 1000.0, down / 1000.0 + if seat.name.is_some() { 1.2 } else { 0.2 });
        let bare = seat.hold.is_none() && seat.next.is_empty() && seat.figures.is_empty();
        let least = if bare || width < NARROWEST { 0.0 } else { SIDE.0 };
        let cell = (height / down).min(width / (across + 2.0 * least + 0.2));
        let side =
            if least == 0.0 { 0.0 } else { ((width / cell - across) / 2.0 - 0.1).min(SIDE.1) };
        let ratio = paint::pixel_ratio();
        Layout { grid: Grid::of_well(&seat.well, ((cell * ratio) as u32).max(2)), side, ratio }
    }

    fn apply(&self, Layout { grid, side, ratio }: Layout, well: &Well) {
        let Some(slot) = self.slot.cast::<HtmlElement>() else { return };
        let (width, height) = grid.size();
        let (left, _) = grid.corner(0.0, 0.0);
        let lengths = [
            ("--cell", grid.height),
            ("--side", (side * grid.height).floor()),
            ("--well-width", width),
            ("--well-height", height),
            ("--left", left),
            ("--top", grid.corner(0.0, f64::from(well.rows) - 1.0).1),
            ("--field-width", f64::from(well.columns) * grid.width),
            ("--field-height", f64::from(well.rows) * grid.height),
        ];
        // The content security policy allows this, and not a style attribute.
        for (name, pixels) in lengths {
            _ = slot.style().set_property(name, &paint::css_length(pixels / ratio));
        }
    }
}

impl Component for SeatView {
    type Message = ();
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        let (slot, layers, room, stack) = Default::default();
        Self { slot, layers, room, observer: None, laid_out: None, stack }
    }

    /// The slot has changed size.
    fn update(&mut self, _: &Context<Self>, (): ()) -> bool {
        if let Some(slot) = self.slot.cast::<HtmlElement>() {
            self.room = (slot.client_width().into(), slot.client_height().into());
        }
        true
    }

    fn view(&self, cx: &Context<Self>) -> Html {
        let Props { seat, banner } = cx.props();
        let layout = self.layout(seat);
        let width = match layout.side {
            ..0.1 => "bare",
            ..4.8 => "narrow",
            _ => "wide",
        };
        let small = layout.grid.height * ((layout.side - 0.9) / 4.0).clamp(0.1, 0.8);
        let piece = |picture: &Picture, scale: f64| {
            html! { <PictureCanvas picture={picture.clone()} cell={Some((small * scale).max(1.0) as u32)} /> }
        };
        let tray = |name: &'static str, pieces: &[Picture]| {
            let places = pieces.iter().map(|picture| group("place", piece(picture, 1.0)));
            html! { if !pieces.is_empty() { <div class="tray"><p>{ name }</p>{ places.collect::<Html>() }</div> } }
        };
        let dealt = |(picture, count): &(Picture, u32)| html! { <li>{ piece(picture, 0.62) }{ count }</li> };
        let toned = |quiet: bool| {
            figures(&mut seat.figures.iter().filter(|it| (it.tone == Tone::Quiet) == quiet))
        };
        // A long queue fills the right-hand side.
        let queued = seat.next.len() > 1;
        html! {
            <div class="slot" ref={&self.slot}>
                <div class={classes!("seat", width)}>
                    if let Some(name) = &seat.name {
                        <p class="name">{ name }</p>
                    }
                    <div class="side left">
                        { tray("Hold", seat.hold.as_slice()) }
                        if !seat.dealt.is_empty() {
                            <ul class="dealt" aria-label="Pieces dealt">{ seat.dealt.iter().map(dealt).collect::<Html>() }</ul>
                        }
                        if queued {
                            { toned(false) }
                        }
                        { toned(true) }
                    </div>
                    { self.well(seat, banner.as_deref()) }
                    <div class="side right">
                        { tray("Next", &seat.next) }
                        if !queued {
                            { toned(false) }
                        }
                    </div>
                </div>
            </div>
        }
    }

    fn rendered(&mut self, cx: &Context<Self>, first: bool) {
        if first && let Some(slot) = self.slot.cast::<HtmlElement>() {
            let link = cx.link().clone();
            let resized = Closure::<dyn Fn()>::new(move || link.send_message(()));
            let observer = ResizeObserver::new(resized.as_ref().unchecked_ref()).ok();
            self.observer =
                observer.inspect(|observer| observer.observe(&slot)).map(|it| (it, resized));
            return;
        }
        let [Some(back), Some(stack), Some(live)] = self.layers.each_ref().map(Canvas::of) else {
            return;
        };
        let (well, layout) = (&cx.props().seat.well, self.layout(&cx.props().seat));
        let fresh = self.laid_out.replace(layout) != Some(layout);
        if fresh {
            self.apply(layout, well);
            paint::backdrop(&back, layout.grid);
        }
        if fresh || self.stack != well.stack {
            self.stack.clone_from(&well.stack);
            paint::stack(&stack, layout.grid, well);
        }
        paint::live(&live, layout.grid, well);
    }

    fn destroy(&mut self, _: &Context<Self>) {
        if let Some((observer, _)) = &self.observer {
            observer.disconnect();
        }
    }
}

impl SeatView {
    fn well(&self, seat: &Seat, banner: Option<&str>) -> Html {
        let well = &seat.well;
        let [back, stack, live] = &self.layers;
        let class =
            classes!("well", well.danger.then_some("danger"), well.border.then_some("bordered"));
        let meter = |(rows, ready): (u32, u32)| {
            let height = u32::from(well.rows);
            let bar = |rows: u32| format!("M0 {height}v-{}h1V{height}z", rows.min(height));
            html! {
                <svg
                    class="meter" viewBox={format!("0 0 1 {height}")} preserveAspectRatio="none" role="img"
                    aria-label={format!("{rows} rows of junk are coming")}
                >
                    <path d={bar(rows)} /><path class="ready" d={bar(ready)} />
                </svg>
            }
        };
        let line = |line: &String| html! { <span>{ line }</span> };
        let callout = seat.callout.iter().map(|it| {
            html! { <p class="callout" key={it.number}>{ it.lines.iter().map(line).collect::<Html>() }</p> }
        });
        let banner =
            banner.into_iter().map(|text| html! { <p class="banner" key={text}>{ text }</p> });
        html! {
            <div {class} data-skin={paint::skin_name(well.skin)}>
                <div class="floor" role="img" aria-label="The board" />
                <canvas ref={back} /><canvas ref={stack} /><canvas ref={live} />
                { well.incoming.map(meter).unwrap_or_default() }
                { callout.collect::<Html>() }
                { banner.collect::<Html>() }
            </div>
        }
    }
}

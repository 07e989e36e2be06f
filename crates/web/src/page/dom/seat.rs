//! One board with its queue and figures, as large as its share of the stage allows.

use std::cell::Cell;
use std::rc::Rc;

use linefall_app::view::{Picture, Seat, Square, Tone, Well};
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{HtmlElement, ResizeObserver};

use super::Tag;
use super::blocks::figures;
use super::chart::{spans, stretched};
use super::picture::picture;
use crate::host;
use crate::paint::{self, Canvas, Grid};

/// The least and the most width of a column beside the board, in cells.
const SIDE: (f64, f64) = (2.9, 6.2);
/// A seat that is narrower than this, in CSS pixels, shows its board alone.
const NARROWEST: f64 = 200.0;
/// With cells smaller than this, in CSS pixels, there is room only for the main figures.
const CRAMPED: f64 = 17.0;

#[derive(Clone, Copy, PartialEq)]
struct Layout {
    grid: Grid,
    /// The width of each side column, in cells.
    side: f64,
    ratio: f64,
}

impl Layout {
    fn new(seat: &Seat, (width, height): (f64, f64)) -> Self {
        let (across, down) = Grid::of_well(&seat.well, 1000).size();
        let (across, down) =
            (across / 1000.0, down / 1000.0 + if seat.name.is_some() { 1.2 } else { 0.2 });
        let bare = seat.hold.is_none() && seat.next.is_empty() && seat.figures.is_empty();
        let least = if bare || width < NARROWEST { 0.0 } else { SIDE.0 };
        let cell = (height / down).min(width / (across + 2.0 * least + 0.2));
        let side =
            if least == 0.0 { 0.0 } else { ((width / cell - across) / 2.0 - 0.1).min(SIDE.1) };
        let ratio = paint::pixel_ratio();
        Self { grid: Grid::of_well(&seat.well, ((cell * ratio) as u32).max(2)), side, ratio }
    }

    fn apply(self, slot: &HtmlElement) {
        let Self { grid, side, ratio } = self;
        let ((width, height), (left, top)) = (grid.size(), grid.corner(0.0, grid.rows - 1.0));
        let lengths = [
            ("--cell", grid.height),
            ("--side", (side * grid.height).floor()),
            ("--well-width", width),
            ("--well-height", height),
            ("--left", left),
            ("--top", top),
            ("--field-width", grid.columns * grid.width),
            ("--field-height", grid.rows * grid.height),
        ];
        // The content security policy allows this, and not a style attribute.
        for (name, pixels) in lengths {
            _ = slot.style().set_property(name, &paint::css_length(pixels / ratio));
        }
    }
}

/// What a slot remembers from one view to the next.
#[derive(Default)]
struct Slot {
    room: Rc<Cell<(f64, f64)>>,
    observer: Option<(ResizeObserver, Closure<dyn Fn()>)>,
    layout: Option<Layout>,
}

impl Slot {
    fn observe(&mut self, slot: &HtmlElement) {
        let (room, element) = (self.room.clone(), slot.clone());
        let resized = Closure::<dyn Fn()>::new(move || {
            room.set((element.client_width().into(), element.client_height().into()));
            host::redraw();
        });
        let observer = ResizeObserver::new(resized.as_ref().unchecked_ref()).ok();
        self.observer = observer.inspect(|observer| observer.observe(slot)).map(|it| (it, resized));
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        if let Some((observer, _)) = &self.observer {
            observer.disconnect();
        }
    }
}

pub fn seat(slot: &mut Tag, seat: &Seat, banner: Option<&str>) {
    let element = slot.element::<HtmlElement>().clone();
    let state = slot.state::<Slot>();
    if state.observer.is_none() {
        // The observer reports the first size before the frame is painted.
        return state.observe(&element);
    }
    let layout = Layout::new(seat, state.room.get());
    let fresh = state.layout.replace(layout) != Some(layout);
    if fresh {
        layout.apply(&element);
    }
    let width = match layout.side {
        ..0.1 => "bare",
        ..4.8 => "narrow",
        _ => "wide",
    };
    let cramped = layout.grid.height / layout.ratio < CRAMPED;
    let tag = slot.add("div").classes(&[("seat", true), (width, true), ("cramped", cramped)]);
    if let Some(name) = &seat.name {
        tag.add("p name").text(name);
    }
    let cell = layout.grid.height * ((layout.side - 0.9) / 4.0).clamp(0.1, 0.8);
    // A long queue fills the right-hand side.
    let queued = seat.next.len() > 1;

    let left = tag.add("div side left");
    tray(left, "Hold", seat.hold.as_slice(), cell);
    if !seat.dealt.is_empty() {
        let list = left.add("ul dealt").set("aria-label", "Pieces dealt");
        for (piece, count) in &seat.dealt {
            let item = list.add("li");
            picture(item, piece, Some((cell * 0.62).max(1.0) as u32));
            item.text(&count.to_string());
        }
    }
    if queued {
        figures(left, &seat.figures, |tone| tone != Tone::Quiet);
    }
    figures(left, &seat.figures, |tone| tone == Tone::Quiet);

    let middle = tag.add("div");
    well(middle, &seat.well, layout.grid, fresh);
    if let Some(callout) = &seat.callout {
        spans(middle.keyed("p callout", &callout.number.to_string()), &callout.lines);
    }
    if let Some(banner) = banner {
        middle.keyed("p banner", banner).text(banner);
    }

    let right = tag.add("div side right");
    tray(right, "Next", &seat.next, cell);
    if !queued {
        figures(right, &seat.figures, |tone| tone != Tone::Quiet);
    }
}

fn tray(side: &mut Tag, name: &str, pieces: &[Picture], cell: f64) {
    if !pieces.is_empty() {
        let tray = side.add("div tray");
        tray.add("p").text(name);
        for piece in pieces {
            // Keyed, so that a queue which moves up has only its newest piece drawn.
            picture(tray.keyed("div place", &piece.label), piece, Some(cell.max(1.0) as u32));
        }
    }
}

/// Three canvases: the backdrop, the stack, and all that moves. Each is drawn only if it changes.
fn well(tag: &mut Tag, well: &Well, grid: Grid, fresh: bool) {
    tag.classes(&[("well", true), ("danger", well.danger), ("bordered", well.border)]);
    tag.set("data-skin", paint::skin_name(well.skin));
    tag.add("div floor").set("role", "img").set("aria-label", "The board");
    let drawn = tag.state::<Vec<Square>>();
    let before =
        (fresh || *drawn != well.stack).then(|| std::mem::replace(drawn, well.stack.clone()));
    let mut layer = |stale: bool| {
        Some(tag.add("canvas")).filter(|_| stale).and_then(|it| Canvas::of(it.element()))
    };
    if let Some(canvas) = layer(fresh) {
        paint::backdrop(&canvas, grid);
    }
    if let Some(canvas) = layer(before.is_some()) {
        paint::stack(&canvas, grid, well, before.as_deref().filter(|_| !fresh));
    }
    if let Some(canvas) = layer(true) {
        paint::live(&canvas, grid, well);
    }

    if let Some((rows, ready)) = well.incoming {
        let height = u32::from(well.rows);
        let bar = |rows: u32| format!("M0 {height}v-{}h1V{height}z", rows.min(height));
        let meter = stretched(tag, "svg meter", &format!("0 0 1 {height}")).set("role", "img");
        meter.set("aria-label", &format!("{rows} rows of junk are coming"));
        meter.add("path").set("d", &bar(rows));
        meter.add("path ready").set("d", &bar(ready));
    }
}

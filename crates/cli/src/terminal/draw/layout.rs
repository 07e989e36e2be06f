//! Fitting the boards, and the panel beside them, into the window.

use linefall_app::view::{Page, Stage, View};
use ratatui::layout::{Rect, Size};

use super::area::Cut;
use super::field;
use super::look::Look;
use super::seat::Breadth::{self, Bare, Narrow, Slim, Wide};
use super::seat::SeatSize;

const LARGEST_SCALE: u16 = 8;
/// The columns between the boards and the panel, and those after it for its scroll bar.
const PANEL_MARGINS: u16 = 3;
/// A panel beside a small board is still this tall, if the window is.
const PANEL_ROWS: u16 = 21;

/// The widths of a panel, with its margins.
struct PanelWidths {
    /// Beside boards of the smallest scale.
    least: u16,
    /// Beside larger boards.
    usual: u16,
    most: u16,
}

impl PanelWidths {
    fn of(page: &Page) -> Self {
        match page {
            Page::None => Self { least: 0, usual: 0, most: 0 },
            Page::Results(_) => Self { least: 46, usual: 52, most: 76 },
            _ => Self { least: 27, usual: 36, most: 62 },
        }
    }
}

/// One way to size the seats. The others stand in a grid beside the first.
#[derive(Clone, Copy)]
struct Arrangement {
    first: SeatSize,
    others: SeatSize,
    /// The rows in which the others may stand one above another.
    rows: u16,
}

impl Arrangement {
    /// Those with the first field at `scale`, best first.
    fn all(scale: u16, view: &View, seats: usize, rows: u16) -> Vec<Self> {
        let pair = |first: Breadth, others: Breadth, other_scale: u16| Self {
            first: SeatSize { scale, breadth: first },
            others: SeatSize { scale: other_scale, breadth: others },
            rows,
        };
        if matches!(view.page, Page::Results(_)) {
            return vec![pair(Bare, Bare, scale), pair(Bare, Bare, half(scale))];
        }
        let mut all = vec![pair(Wide, Wide, scale), pair(Narrow, Narrow, scale)];
        // Larger squares are not worth the loss of the hold box and the figures.
        if scale <= 2 {
            all.push(pair(Narrow, Slim, scale));
            all.push(pair(Slim, Slim, scale));
        }
        if seats > 2 || scale <= 2 {
            all.push(pair(Narrow, Bare, scale));
            all.push(pair(Narrow, Bare, half(scale)));
        }
        if scale <= 2 {
            all.push(pair(Slim, Bare, half(scale)));
            // Only a board that is being watched can do without its coming pieces.
            if view.page != Page::None && (!view.playing || scale == 1) {
                all.push(pair(Bare, Bare, scale));
            }
        }
        all
    }

    /// The places of the seats, from the top left corner of the first.
    fn place(self, stage: &Stage, gap: u16) -> Vec<SeatPlace> {
        let mut places: Vec<SeatPlace> = Vec::new();
        for seat in &stage.seats {
            let size = if places.is_empty() { self.first } else { self.others };
            let Size { width, height } = size.of(seat);
            let so_far = bounds(&places);
            let area = match &places[..] {
                [] => Rect::new(0, 0, width, height),
                [_, .., last] if last.area.bottom() + height <= self.rows => {
                    Rect::new(last.area.x, last.area.bottom(), width, height)
                }
                _ => Rect::new(so_far.width + gap, 0, width, height),
            };
            places.push(SeatPlace { area, size });
        }
        places
    }
}

/// About half of `scale`, but never an odd scale that spelt squares could not have.
fn half(scale: u16) -> u16 {
    if scale >= 4 { 2 } else { 1 }
}

fn bounds(places: &[SeatPlace]) -> Size {
    let width = places.iter().map(|place| place.area.right()).max().unwrap_or(0);
    let height = places.iter().map(|place| place.area.bottom()).max().unwrap_or(0);
    Size { width, height }
}

/// Where a seat goes, and how large it is there.
pub struct SeatPlace {
    pub area: Rect,
    pub size: SeatSize,
}

/// Where everything on a stage goes.
pub struct StageLayout {
    pub seats: Vec<SeatPlace>,
    /// Empty if there is no panel.
    pub panel: Rect,
    /// Spare columns to the right of the boards.
    pub margin: Rect,
    /// The rows below the boards.
    pub foot: Rect,
}

impl StageLayout {
    /// The largest layout that fits `window`, or else the size that the smallest needs.
    pub fn new(stage: &Stage, view: &View, window: Size, look: &Look) -> Result<Self, Size> {
        let panel = PanelWidths::of(&view.page);
        // A field with a ceiling has no sky, and shares its top row with the heading.
        let header = u16::from(!stage.seats.iter().all(|seat| field::has_ceiling(&seat.field)));
        let mut needed = Size::ZERO;
        for scale in (1..=LARGEST_SCALE).rev() {
            // An odd scale cuts characters in half.
            if look.spells_squares() && scale > 1 && scale % 2 == 1 {
                continue;
            }
            // These layouts need every row of 80x24, and so have one for the footer.
            let footer = if scale == 2 || stage.seats.len() > 2 { 1 } else { 2 };
            let rows = window.height.saturating_sub(header + footer);
            for arrangement in Arrangement::all(scale, view, stage.seats.len(), rows) {
                let boards = bounds(&arrangement.place(stage, 0));
                let width = boards.width + if scale == 1 { panel.least } else { panel.usual };
                needed = Size::new(width, header + boards.height + footer);
                if needed.width <= window.width && needed.height <= window.height {
                    return Ok(Self::place(stage, arrangement, panel.most, header, window));
                }
            }
        }
        Err(needed)
    }

    fn place(
        stage: &Stage,
        arrangement: Arrangement,
        widest_panel: u16,
        header: u16,
        window: Size,
    ) -> Self {
        let packed = bounds(&arrangement.place(stage, 0));
        let panel_width = widest_panel.min(window.width - packed.width);
        let spare = window.width - packed.width - panel_width;
        let gap = (spare / (stage.seats.len() as u16 + 1)).min(6);
        let mut seats = arrangement.place(stage, gap);
        let boards = bounds(&seats);

        let spare = window.width - boards.width - panel_width;
        let mut left = spare / 2;
        if let [seat] = &stage.seats[..]
            && panel_width == 0
        {
            // The field itself goes in the middle.
            let size = arrangement.first;
            left = ((spare + size.right(seat)).saturating_sub(size.left(seat)) / 2).min(spare);
        }
        let spare_rows = window.height - header - boards.height;
        let mut top = header + spare_rows.saturating_sub(1) / 3;
        let mut bottom = top + boards.height;
        if panel_width > 0 {
            let tallest = window.height.saturating_sub(header + 2);
            let height = boards.height.max(PANEL_ROWS.min(tallest));
            top = header + (window.height - header - height).saturating_sub(1) / 2;
            bottom = top + height;
        }
        for seat in &mut seats {
            seat.area.x += left;
            seat.area.y += top;
        }

        let whole = Rect::new(0, 0, window.width, window.height);
        let beside = whole.upper(bottom).after(left + boards.width + 2);
        Self {
            seats,
            panel: beside.below(top.max(2)).first(panel_width.saturating_sub(PANEL_MARGINS)),
            margin: if panel_width == 0 { beside.below(top) } else { Rect::ZERO },
            foot: whole.below(bottom),
        }
    }
}

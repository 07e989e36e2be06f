//! The general parts of forms, panels and dialogs.

use linefall_app::view::{Block, Captioned, CellGrid, GestureHint, Meter};
use wasm_bindgen::JsCast;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::{
    cards, chart, controls, entry, figures, icons, keyed, listing, medals, table, tone_class,
};
use crate::stage::PictureView;

/// The blocks, one below another.
pub fn blocks(all: &[Block]) -> Html {
    html! { <div class="blocks">{keyed(all, name, block)}</div> }
}

/// What tells a block from those around it.
fn name(block: &Block) -> &str {
    match block {
        Block::Entry(entry) => &entry.label,
        Block::Buttons(_) | Block::Menu(_) => "buttons",
        Block::Tabs(_) => "tabs",
        Block::Cards(_) => "cards",
        Block::Grid(_) => "grid",
        Block::Table(_) => "table",
        _ => "other",
    }
}

fn block(block: &Block) -> Html {
    match block {
        Block::Heading(text) => html! { <h2>{text}</h2> },
        Block::Text(text, tone) => html! { <p class={tone_class(*tone)}>{text}</p> },
        Block::Selectable(text) => selectable(text),
        Block::Listing(it) => listing::listing(it),
        Block::Buttons(all) => controls::buttons("buttons", all),
        Block::Menu(all) => controls::buttons("menu", all),
        Block::Tabs(all) => controls::buttons("tabs", all),
        Block::Cards(all) => cards::cards(all),
        Block::Entry(it) => entry::entry(it),
        Block::Grid(it) => grid(it),
        Block::Figures(all) => figures::explained(all),
        Block::Chart(it) => chart::chart(it),
        Block::Table(it) => table::table(it),
        Block::Pictures(all) => {
            html! { <div class="pictures">{for all.iter().map(captioned)}</div> }
        }
        Block::Meter(it) => meter(it),
        Block::Gestures(all) => gestures(all),
        Block::Achievements(all) => medals::achievements(all),
    }
}

fn selectable(text: &str) -> Html {
    let select_all = |event: FocusEvent| {
        if let Some(target) = event.target() {
            target.unchecked_into::<HtmlTextAreaElement>().select();
        }
    };
    html! {
        <textarea
            class="selectable"
            aria-label="Text to copy"
            readonly=true
            rows="4"
            value={text.to_owned()}
            onfocus={select_all}
        />
    }
}

fn captioned(it: &Captioned) -> Html {
    html! {
        <figure class={if it.picture.framed { "board" } else { "piece" }}>
            <PictureView picture={it.picture.clone()} />
            <figcaption>{&it.caption}</figcaption>
        </figure>
    }
}

pub fn meter(meter: &Meter) -> Html {
    html! {
        <label class="meter">
            <span>{&meter.label}</span>
            <progress value={meter.done.to_string()} />
        </label>
    }
}

fn gestures(hints: &[GestureHint]) -> Html {
    html! {
        <ul class="gesture-list" aria-label="Gestures">
            for hint in hints {
                <li>{icons::gesture(hint.gesture)}{hint.text}</li>
            }
        </ul>
    }
}

fn grid(grid: &CellGrid) -> Html {
    html! {
        <div class="cell-grid" role="group" aria-label={grid.label.clone()}>
            for (row, cells) in grid.rows.iter().enumerate() {
                <div>
                    for (column, cell) in cells.iter().enumerate() {
                        <button
                            type="button"
                            aria-label={format!("Row {}, column {}", row + 1, column + 1)}
                            aria-pressed={cell.filled.to_string()}
                            onclick={controls::press(&cell.toggle)}
                        >
                            <svg viewBox="0 0 10 10" aria-hidden="true">
                                <rect width="10" height="10" rx="2" fill={grid.colour.to_string()} />
                            </svg>
                        </button>
                    }
                </div>
            }
        </div>
    }
}

//! A live board or an exercise: the diagram, its buttons, and the source that it runs.

use linefall_app::view::{Listing, LiveBoard, Tone};
use yew::prelude::*;

use super::diagram::diagram;
use super::prose;
use crate::ui::{controls, listing, tone_class};

/// On a phone, a longer listing runs out of view, so its running line is repeated above it.
const IN_VIEW: usize = 8;

pub fn board(board: &LiveBoard) -> Html {
    let label = if board.is_exercise { "Exercise" } else { "Live board" };
    let lines: usize = board.sources.iter().map(|source| source.code.lines().count()).sum();
    let class = classes!(
        "live",
        board.is_exercise.then_some("exercise"),
        (board.tone == Tone::Good).then_some("solved"),
    );
    html! {
        <div {class} role="group" aria-label={label}>
            <p class="prompt"><strong>{label}{"."}</strong>{prose(&board.prompt)}</p>
            <div class="side">
                {diagram(&board.diagram, &board.says, board.drag.clone())}
                {controls::buttons("buttons keys", &board.keys)}
            </div>
            <div class="side">
                <div class="stepper">
                    {controls::buttons("buttons", &board.steps)}
                    <span class="quiet">{&board.progress}</span>
                </div>
                <div class="telling" aria-live="polite">
                    <p class={tone_class(board.tone)}>{&board.says}</p>
                    <p class="values">{&board.values}</p>
                </div>
                if lines > IN_VIEW {
                    <p class="echo" aria-hidden="true">{board.sources.iter().find_map(running_line)}</p>
                }
                if lines > 0 {
                    <div class="sources">{for board.sources.iter().map(listing::listing)}</div>
                }
            </div>
        </div>
    }
}

fn running_line(listing: &Listing) -> Option<&'static str> {
    listing.code.lines().nth(listing.running?).map(str::trim)
}

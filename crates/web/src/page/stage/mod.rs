//! The boards, all that stands around them, and the landscape behind every screen.
//!
//! The components here say what there is, and `stage.css` decides where it goes and how large a
//! cell is. `paint` draws squares on canvases, `scenery` draws the landscape, and `effects`
//! animates what happens.

mod colour;
mod dom;
mod effects;
mod figures;
mod geometry;
mod hints;
mod landscape;
mod paint;
mod pictures;
mod pointer;
mod scatter;
mod scenery;
mod seat;
mod share;
mod well;

use std::rc::Rc;

pub use effects::animate;
use hints::Keys;
pub use landscape::{Artwork, Landscape};
use linefall_app::view::{RoundScore, Stage};
pub use pictures::PictureView;
use pointer::TouchButtons;
use seat::Seat;
pub use share::result_picture;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct StageProps {
    pub stage: Rc<Stage>,
}

/// Any number of boards, as large as the box around them allows.
#[component]
pub fn StageView(StageProps { stage }: &StageProps) -> Html {
    let root = use_node_ref();
    let seats = use_node_ref();
    pointer::use_pointer(&seats, stage);
    effects::use_effects(&root, stage);

    // Once a game has shown a message it keeps the room, or the board would jump with each hint.
    let last_with_message = use_mut_ref(|| None);
    if stage.message.is_some() {
        last_with_message.replace(Some(stage.id));
    }
    let has_message_room = *last_with_message.borrow() == Some(stage.id);

    let company = match stage.seats.len() {
        0 | 1 => "solo",
        2 => "duel",
        _ => "crowd",
    };
    html! {
        <div ref={root} class="stage" data-company={company}>
            if has_message_room {
                <div class="message-room">
                    if let Some(message) = &stage.message {
                        <p class="stage-message">{ message }</p>
                    }
                </div>
            }
            <div ref={seats} class="seats" data-pointer={stage.pointer.then_some("")}>
                <div class="slots">
                    for index in 0..stage.seats.len() {
                        <Seat stage={stage.clone()} {index} />
                    }
                    if let Some(score) = &stage.score {
                        <Score score={score.clone()} />
                    }
                </div>
            </div>
            if !stage.touch.is_empty() {
                <TouchButtons buttons={stage.touch.clone()} />
            }
            if !stage.keys.is_empty() {
                <Keys hints={stage.keys.clone()} />
            }
            <div class="flights" aria-hidden="true" />
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct ScoreProps {
    score: RoundScore,
}

/// The score that stands between two boards. Among more, each name has its wins beside it.
#[component]
fn Score(ScoreProps { score }: &ScoreProps) -> Html {
    let [left, right] = score.wins[..] else { return Html::default() };
    html! {
        <p class="round-score">
            <b>{ format!("{left} : {right}") }</b>
            <small>{ format!("First to {}", score.first_to) }</small>
        </p>
    }
}

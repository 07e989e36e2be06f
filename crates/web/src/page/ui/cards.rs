//! Large buttons that show what they lead to.

use linefall_app::view::Card;
use yew::prelude::*;

use super::{controls, keyed, medals};
use crate::stage::{Artwork, PictureView};

pub fn cards(all: &[Card]) -> Html {
    let cards = keyed(all, |it| &it.control.label, |it| card(it, Html::default()));
    html! { <div class="cards">{cards}</div> }
}

/// A card, with `extra` at the end of its words.
pub fn card(card: &Card, extra: Html) -> Html {
    let control = &card.control;
    let class = classes!(
        "card",
        control.primary.then_some("primary"),
        card.art.map(|_| "with-art"),
        card.picture.as_ref().map(|_| "with-picture"),
    );
    html! {
        <button
            type="button"
            {class}
            aria-pressed={control.chosen.map(|chosen| chosen.to_string())}
            onclick={controls::press(&control.action)}
        >
            if let Some(picture) = &card.picture {
                <span class="art" aria-hidden="true"><PictureView picture={picture.clone()} /></span>
            } else if let Some(art) = card.art {
                <span class="art" aria-hidden="true"><Artwork {art} /></span>
            }
            <span class="words">
                <span class="title">{&control.label}</span>
                <span class="about">{&card.about}</span>
                if let Some(best) = &card.best {
                    <span class="best">
                        if card.marks.is_some() {
                            <span class="sr">{"Your best: "}</span>
                        }
                        {best}
                    </span>
                }
                if let Some(marks) = &card.marks {
                    {medals::marks(marks)}
                }
                {extra}
            </span>
        </button>
    }
}

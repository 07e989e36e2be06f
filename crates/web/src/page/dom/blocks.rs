//! Buttons, cards, tables and the other parts of a page.

use linefall_app::Event;
use linefall_app::view::{Block, Card, Control, Figure, Picture, Row, Tone};
use yew::prelude::*;

use super::picture::PictureCanvas;
use super::{chart, field};
use crate::host;

pub fn all(blocks: &[Block]) -> Html {
    blocks.iter().enumerate().map(|(place, it)| block(it, place)).collect()
}

fn block(block: &Block, place: usize) -> Html {
    match block {
        Block::Heading(text) => html! { <h2>{ text }</h2> },
        Block::Text(text, mood) => html! { <p class={tone(*mood)}>{ text }</p> },
        Block::Hero(control, about) => {
            button_with(control, "hero", Html::default(), html! { <small>{ about }</small> })
        }
        Block::Buttons(controls) => group("buttons", controls.iter().map(button).collect()),
        Block::Menu(controls) => group("menu", controls.iter().map(button).collect()),
        Block::Tabs(controls) => group("tabs", controls.iter().map(button).collect()),
        Block::Cards(cards) => group("cards", cards.iter().map(card).collect()),
        Block::Field(it) => field::field(it, place),
        Block::Figures(all) => figures(&mut all.iter()),
        Block::Chart(it) => chart::chart(it),
        Block::Table(head, rows) => table(head, rows),
        Block::Pictures(pictures) => group("pictures", pictures.iter().map(captioned).collect()),
        Block::Progress(label, done) => html! {
            <label class="progress">
                { label }<progress max="1000" value={((done * 1000.0) as u32).to_string()} />
            </label>
        },
    }
}

pub fn group(class: &'static str, children: Html) -> Html {
    html! { <div {class}>{ children }</div> }
}

fn tone(tone: Tone) -> &'static str {
    match tone {
        Tone::Plain => "plain",
        Tone::Quiet => "quiet",
        Tone::Strong => "strong",
        Tone::Good => "good",
        Tone::Bad => "bad",
    }
}

pub fn button(control: &Control) -> Html {
    button_with(control, "button", Html::default(), Html::default())
}

fn button_with(control: &Control, class: &'static str, before: Html, after: Html) -> Html {
    let action = control.action.clone();
    html! {
        <button
            type="button"
            class={classes!(class, control.primary.then_some("primary"))}
            aria-pressed={control.chosen.map(|chosen| chosen.to_string())}
            onclick={move |_| host::send(Event::Press(action.clone()))}
        >
            { before }
            <span>{ &control.label }</span>
            if let Some(key) = &control.key {
                <kbd aria-hidden="true">{ key }</kbd>
            }
            { after }
        </button>
    }
}

fn card(card: &Card) -> Html {
    let about = html! {
        <>
            if let Some(badge) = &card.badge {
                <b>{ badge }</b>
            }
            <small>{ &card.about }</small>
        </>
    };
    button_with(
        &card.control,
        "card",
        card.picture.as_ref().map(picture).unwrap_or_default(),
        about,
    )
}

pub fn picture(picture: &Picture) -> Html {
    html! { <PictureCanvas picture={picture.clone()} /> }
}

fn captioned((caption, it): &(String, Picture)) -> Html {
    html! { <figure>{ picture(it) }<figcaption>{ caption }</figcaption></figure> }
}

pub fn figures(figures: &mut dyn Iterator<Item = &Figure>) -> Html {
    let figure = |figure: &Figure| {
        html! { <div class={tone(figure.tone)}><dt>{ &figure.label }</dt><dd>{ &figure.value }</dd></div> }
    };
    html! { <dl class="figures">{ figures.map(figure).collect::<Html>() }</dl> }
}

fn table(head: &[&'static str], rows: &[Row]) -> Html {
    let row = |row: &Row| {
        html! {
            <tr class={tone(row.tone)}>
                { row.cells.iter().map(|cell| html! { <td>{ cell }</td> }).collect::<Html>() }
                if !row.controls.is_empty() {
                    <td class="actions">{ row.controls.iter().map(button).collect::<Html>() }</td>
                }
            </tr>
        }
    };
    html! {
        <table>
            <thead>
                <tr>
                    { head.iter().map(|name| html! { <th scope="col">{ *name }</th> }).collect::<Html>() }
                    if rows.iter().any(|row| !row.controls.is_empty()) {
                        <th scope="col"><span class="unseen">{ "Actions" }</span></th>
                    }
                </tr>
            </thead>
            <tbody>{ rows.iter().map(row).collect::<Html>() }</tbody>
        </table>
    }
}

//! The guide's pages.

mod diagram;
mod live;

use linefall_app::view::{ChapterLink, Guide, GuidePart, Language, Listing, Span, SpanStyle};
use yew::prelude::*;

use super::{controls, listing};

pub fn guide(guide: &Guide) -> Html {
    html! {
        <article class="guide">
            if let Some(place) = &guide.place {
                <p class="place">{place}</p>
            }
            {for guide.parts.iter().map(part)}
            {controls::buttons("buttons onward", &guide.onward)}
        </article>
    }
}

fn part(part: &GuidePart) -> Html {
    match part {
        GuidePart::Heading(text) => html! { <h2>{*text}</h2> },
        GuidePart::Paragraph(spans) => html! { <p>{prose(spans)}</p> },
        GuidePart::List { is_numbered, items } => html! {
            <@{if *is_numbered { "ol" } else { "ul" }} class="points">
                for item in items {
                    <li>{prose(item)}</li>
                }
            </@>
        },
        GuidePart::Table(rows) => table(rows),
        GuidePart::Listing(it) if is_aside(it) => html! {
            <details>
                <summary>{it.caption}</summary>
                {listing::listing(&Listing { caption: "", ..*it })}
            </details>
        },
        GuidePart::Listing(it) => listing::listing(it),
        GuidePart::Contents(chapters) => contents(chapters),
        GuidePart::Live(board) => live::board(board),
    }
}

/// Rust that is not our own source shows how to call the engine, which few readers want.
fn is_aside(listing: &Listing) -> bool {
    listing.language == Language::Rust && !listing.is_source
}

fn prose(spans: &[Span]) -> Html {
    spans.iter().map(span).collect()
}

fn span(span: &Span) -> Html {
    let words = match span.style {
        SpanStyle::Plain => html! { {span.text} },
        SpanStyle::Strong => html! { <strong>{span.text}</strong> },
        SpanStyle::Emphasis => html! { <em>{span.text}</em> },
        SpanStyle::Code => html! { <code>{span.text}</code> },
    };
    match &span.link {
        Some(address) => html! { <a href={address.clone()}>{words}</a> },
        None => words,
    }
}

fn table(rows: &[Vec<Vec<Span>>]) -> Html {
    let Some((heading, body)) = rows.split_first() else { return Html::default() };
    html! {
        <table>
            <thead>
                <tr>
                    for cell in heading {
                        <th scope="col">{prose(cell)}</th>
                    }
                </tr>
            </thead>
            <tbody>
                for row in body {
                    <tr>
                        for cell in row {
                            <td>{prose(cell)}</td>
                        }
                    </tr>
                }
            </tbody>
        </table>
    }
}

fn contents(chapters: &[ChapterLink]) -> Html {
    html! {
        <ol class="contents">
            for (index, chapter) in chapters.iter().enumerate() {
                <li>
                    <button
                        type="button"
                        class={classes!(chapter.is_done.then_some("done"))}
                        onclick={controls::press(&chapter.control.action)}
                    >
                        <span class="number" aria-hidden="true">{index + 1}</span>
                        <span class="title">{&chapter.control.label}</span>
                        if chapter.is_done {
                            <span class="good">{" Solved "}</span>
                        }
                        <span class="about">{" "}{chapter.about}</span>
                    </button>
                </li>
            }
        </ol>
    }
}

//! Labelled numbers.

use linefall_app::view::{Figure, Rank};
use yew::prelude::*;

use super::tone_class;

/// The figures, with their meanings folded away below them if any is for experts.
pub fn explained(figures: &[Figure]) -> Html {
    html! {
        <div>
            <dl class="figures">{for figures.iter().map(figure)}</dl>
            if figures.iter().any(|figure| figure.rank == Rank::Expert) {
                {meanings(figures)}
            }
        </div>
    }
}

/// One item of a `dl`.
pub fn figure(figure: &Figure) -> Html {
    let class = classes!((figure.rank == Rank::Main).then_some("main"), tone_class(figure.tone));
    html! {
        <div {class} title={figure.stat.meaning()}>
            <dt>{figure.stat.label()}</dt>
            <dd>{figure.amount.to_string()}</dd>
        </div>
    }
}

pub fn meanings(figures: &[Figure]) -> Html {
    html! {
        <details class="meanings">
            <summary>{"What these mean"}</summary>
            for figure in figures {
                <p><b>{figure.stat.label()}</b>{" "}{figure.stat.meaning()}</p>
            }
        </details>
    }
}

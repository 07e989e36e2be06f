//! The live figures beside a board.

use linefall_app::view::{Amount, Figure, Rank, Stat, Tone};
use yew::prelude::*;

use super::dom::use_numbers;

#[derive(Properties, PartialEq)]
pub struct FiguresProps {
    pub class: &'static str,
    pub figures: Vec<Figure>,
}

#[component]
pub fn Figures(FiguresProps { class, figures }: &FiguresProps) -> Html {
    if figures.is_empty() {
        return Html::default();
    }
    html! {
        <dl class={classes!("plate", *class)}>
            for figure in figures {
                <Reading
                    stat={figure.stat}
                    text={figure.amount.to_string()}
                    fill={fill(&figure.amount)}
                    rank={figure.rank}
                    tone={figure.tone}
                />
            }
        </dl>
    }
}

/// How full a meter is, from 0 to 1.
fn fill(amount: &Amount) -> Option<f64> {
    let Amount::Meter { value, most } = *amount else { return None };
    Some(f64::from(value) / f64::from(most))
}

/// A figure as text, so that a clock is rendered only when it reads differently.
#[derive(Properties, PartialEq)]
struct ReadingProps {
    stat: Stat,
    text: String,
    fill: Option<f64>,
    rank: Rank,
    tone: Tone,
}

/// The stylesheet shows its meaning while it is pointed at or has the focus, and shrinks a long
/// number to fit.
#[component]
fn Reading(ReadingProps { stat, text, fill, rank, tone }: &ReadingProps) -> Html {
    let node = use_node_ref();
    use_numbers(
        &node,
        vec![("--length", text.chars().count() as f64), ("--fill", fill.unwrap_or(0.0))],
    );
    let tone = match tone {
        Tone::Good => "good",
        Tone::Bad => "bad",
        Tone::Plain | Tone::Quiet | Tone::Strong => "plain",
    };
    html! {
        <div
            ref={node}
            class="reading"
            tabindex="0"
            aria-description={stat.meaning()}
            data-tone={tone}
            data-meter={fill.map(|_| "")}
            data-expert={(*rank == Rank::Expert).then_some("")}
        >
            <dt>{ stat.label() }</dt>
            <dd>{ text }</dd>
        </div>
    }
}

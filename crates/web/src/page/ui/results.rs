//! What came of a game: the one number, how it compares, and what to do next.

use linefall_app::view::{Comparison, Mood, Results, Side};
use yew::prelude::*;

use super::{blocks, controls, figures, icons, medals, tone_class};

pub fn results(results: &Results) -> Html {
    let mood = match results.mood {
        Mood::Record => "record",
        Mood::Won => "won",
        Mood::Neutral => "neutral",
        Mood::Lost => "lost",
    };
    html! {
        <section class="results" data-mood={mood} aria-labelledby="outcome">
            {outcome(results)}
            {controls::buttons("next-steps", &results.next)}
            {controls::buttons("other-steps", &results.more)}
            if !results.new_achievements.is_empty() {
                {medals::achievements(&results.new_achievements)}
            }
            {sides_table(&results.sides)}
            {blocks::blocks(&results.detail)}
        </section>
    }
}

fn outcome(results: &Results) -> Html {
    html! {
        <div class="outcome">
            <h2 id="outcome">{&results.heading}</h2>
            if let Some(headline) = &results.headline {
                <dl class="headline">{figures::figure(headline)}</dl>
            }
            if !results.sides.is_empty() {
                <dl class="sides">{for results.sides.iter().map(side)}</dl>
            }
            for remark in &results.remarks {
                <p class={tone_class(remark.tone)}>{&remark.text}</p>
            }
            if !results.comparisons.is_empty() {
                <dl class="comparisons">{for results.comparisons.iter().map(comparison)}</dl>
            }
            if let Some(medal) = results.new_medal {
                <p class="new-medal">{medals::medal(medal, true)}{medal.name()}{" medal"}</p>
            }
            // A new gold medal leaves the marks with nothing to add.
            if let Some(marks) = results.marks.as_ref().filter(|it| it.next.is_some() || results.new_medal.is_none()) {
                {medals::marks(marks)}
            }
        </div>
    }
}

fn comparison(comparison: &Comparison) -> Html {
    let other = &comparison.other;
    html! {
        <div title={other.stat.meaning()}>
            <dt>{other.stat.label()}</dt>
            <dd>{other.amount.to_string()}</dd>
            if let Some(gap) = &comparison.gap {
                <dd class={classes!("gap", tone_class(gap.tone))}>{gap.amount.to_string()}</dd>
            }
        </div>
    }
}

/// A player's name, and the rounds that they have won.
fn side(side: &Side) -> Html {
    html! {
        <div class={side.won.then_some("winner")}>
            <dt>
                if side.won {
                    {icons::drawing(icons::STAR)}
                }
                {&side.name}
            </dt>
            <dd>{side.wins}</dd>
        </div>
    }
}

/// Every player's figures, with a column for each player.
fn sides_table(sides: &[Side]) -> Html {
    let Some(first) = sides.first() else { return Html::default() };
    html! {
        <div class="table">
            <table>
                <thead>
                    <tr>
                        <td />
                        for side in sides {
                            <th scope="col">{&side.name}</th>
                        }
                    </tr>
                </thead>
                <tbody>
                    for (row, figure) in first.figures.iter().enumerate() {
                        <tr>
                            <th scope="row">{figure.stat.label()}</th>
                            for figure in sides.iter().filter_map(|side| side.figures.get(row)) {
                                <td>{figure.amount.to_string()}</td>
                            }
                        </tr>
                    }
                </tbody>
            </table>
            {figures::meanings(&first.figures)}
        </div>
    }
}

//! The coach's review.

use linefall_app::view::{Analysis, Mistake};
use yew::prelude::*;

use super::{blocks, chart, controls};
use crate::stage::PictureView;

pub fn analysis(analysis: &Analysis) -> Html {
    html! {
        <div class="analysis">
            {controls::buttons("tabs", &analysis.players)}
            if let Some(shown) = &analysis.shown {
                <section class="mistake">
                    <div class="heading">
                        <h2>{&shown.title}</h2>
                        {controls::buttons("compact", &analysis.steps)}
                    </div>
                    {mistake(shown)}
                </section>
            }
            <section class="overview">
                <p class="strong">{&analysis.summary}</p>
                {chart::chart(&analysis.chart)}
                {controls::buttons("buttons", &analysis.mistakes)}
            </section>
        </div>
    }
}

fn mistake(mistake: &Mistake) -> Html {
    html! {
        <>
            <div class="pictures">
                {blocks::captioned(&mistake.played)}
                {blocks::captioned(&mistake.better)}
            </div>
            <div class="advice">
                <div class="in-hand">
                    if let Some(hold) = &mistake.hold {
                        <div role="group" aria-label="Hold">
                            <span aria-hidden="true">{"Hold"}</span>
                            <PictureView picture={hold.clone()} />
                        </div>
                    }
                    if !mistake.next.is_empty() {
                        <div role="group" aria-label="Next">
                            <span aria-hidden="true">{"Next"}</span>
                            for picture in &mistake.next {
                                <PictureView picture={picture.clone()} />
                            }
                        </div>
                    }
                </div>
                <div aria-live="polite">
                    for reason in &mistake.reasons {
                        <p>{reason}</p>
                    }
                </div>
                {controls::button(&mistake.retry)}
            </div>
        </>
    }
}

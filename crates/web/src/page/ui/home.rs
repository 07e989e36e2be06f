//! The first screen: the logo, one large way to play, and pictures of other things to do.

use linefall_app::view::{Card, Daily, Home, Icon};
use yew::prelude::*;

use super::{cards, controls, icons};

/// How far the light falls from each block of the logo's line.
const FALLS: [u8; 10] = [16, 30, 21, 44, 27, 52, 34, 22, 38, 18];

/// The name, standing on a cleared line that pours away as light.
pub fn logo() -> Html {
    html! {
        <div class="logo">
            <h1>{"Linefall"}</h1>
            <svg viewBox="0 0 200 60" aria-hidden="true">
                <linearGradient id="logo-fall" x2="0" y2="1">
                    <stop offset="0" stop-opacity="0.75" />
                    <stop offset="1" stop-opacity="0" />
                </linearGradient>
                for (column, fall) in FALLS.into_iter().enumerate() {
                    <g transform={format!("translate({})", 20 * column + 1)}>
                        <rect class="fall" y="4" width="18" height={fall.to_string()} fill="url(#logo-fall)" />
                        <rect class="block" width="18" height="6" rx="2" />
                    </g>
                }
            </svg>
        </div>
    }
}

pub fn home(home: &Home) -> Html {
    html! {
        <div class="home">
            <div class="starts">
                if let Some(resume) = &home.resume {
                    {start(resume)}
                }
                {start(&home.play)}
            </div>
            <div class="tiles">
                {cards::card(&home.daily.card, week(&home.daily))}
                for mode in &home.modes {
                    {cards::card(mode, Html::default())}
                }
            </div>
            <section class="originals">
                <h2>{"Where it began"}</h2>
                {cards::cards(&home.originals)}
            </section>
            <nav aria-label="More">{controls::buttons("dock", &home.more)}</nav>
        </div>
    }
}

/// A large button that starts a game at once.
fn start(card: &Card) -> Html {
    let class = classes!("button", "start", card.control.primary.then_some("primary"));
    html! {
        <button type="button" {class} onclick={controls::press(&card.control.action)}>
            {icons::icon(Icon::Play)}
            <span class="words">
                <span class="title">{&card.control.label}</span>
                <span class="about">{&card.about}</span>
            </span>
        </button>
    }
}

/// The last seven days of the daily game, and the streak.
fn week(daily: &Daily) -> Html {
    html! {
        <span class="week">
            <span class="days" aria-hidden="true">
                for is_played in daily.week {
                    <span class={is_played.then_some("played")}>{icons::drawing(icons::TICK)}</span>
                }
            </span>
            if let Some(streak) = &daily.streak_text {
                <span class="streak">{icons::drawing(icons::FLAME)}{streak}</span>
            }
        </span>
    }
}

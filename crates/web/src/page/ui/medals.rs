//! Medals and achievements.

use linefall_app::view::{Achievement, Marks, Medal};
use yew::prelude::*;

use super::{controls, icons};

/// A medal. It has one, two or three bars, so that colour is not all that tells them apart.
pub fn medal(medal: Medal, is_earned: bool) -> Html {
    let (class, bars) = match medal {
        Medal::Bronze => ("bronze", "M12 8.5v7"),
        Medal::Silver => ("silver", "M10 8.5v7M14 8.5v7"),
        Medal::Gold => ("gold", "M8.3 8.5v7M12 8.5v7M15.7 8.5v7"),
    };
    html! {
        <svg
            class={classes!("medal", class, is_earned.then_some("earned"))}
            viewBox="0 0 24 24"
            aria-hidden="true"
        >
            <path class="disc" d="M12 1.5l9.1 5.2v10.6L12 22.5l-9.1-5.2V6.7z" />
            <path class="bars" d={bars} />
        </svg>
    }
}

/// The medals that a player has in a mode, and how near the next one is.
pub fn marks(marks: &Marks) -> Html {
    html! {
        <span class="marks">
            <span class="medals">
                for it in Medal::ALL {
                    {medal(it, Some(it) <= marks.earned)}
                }
            </span>
            if let Some(earned) = marks.earned {
                <span class={marks.next.as_ref().map(|_| "sr")}>{earned.name()}{" medal "}</span>
            }
            if let Some(next) = &marks.next {
                <span class="next-mark">{&next.text}</span>
                <progress aria-hidden="true" value={next.progress.to_string()} />
            }
        </span>
    }
}

pub fn achievements(all: &[Achievement]) -> Html {
    html! { <ul class="achievements">{for all.iter().map(achievement)}</ul> }
}

fn achievement(it: &Achievement) -> Html {
    html! {
        <li class={it.earned.then_some("earned")}>
            <span class="badge">{icons::drawing(if it.earned { icons::STAR } else { icons::LOCK })}</span>
            <span class="words">
                <b>{it.title}</b>
                <span class="sr">{if it.earned { "Earned." } else { "Not earned yet." }}</span>
                <span class="about">{it.about}</span>
            </span>
            if let Some(attempt) = &it.attempt {
                {controls::button(attempt)}
            }
        </li>
    }
}

//! What lies over a screen: a dialog, and notices.

use linefall_app::HostEvent;
use linefall_app::view::{Dialog, DialogKind, Icon, Notice, View};
use web_sys::Element;
use yew::prelude::*;

use super::{blocks, controls, icons, tone_class};
use crate::{focus, host};

pub fn dialog(dialog: &Dialog) -> Html {
    let kind = match dialog.kind {
        DialogKind::Ready => "ready",
        DialogKind::Paused => "paused",
        DialogKind::Question => "question",
    };
    let onclick = dialog.backdrop.clone().map(|action| {
        // A game that is ready starts at a tap anywhere, even on the dialog's own words.
        let inside = if dialog.kind == DialogKind::Ready { focus::CONTROLS } else { ".dialog" };
        move |event: MouseEvent| {
            if event.target_unchecked_into::<Element>().closest(inside) == Ok(None) {
                host::send(HostEvent::Press(action.clone()));
            }
        }
    });
    html! {
        <div key={kind} class={classes!("scrim", kind)} {onclick}>
            <div class="dialog" role="dialog" aria-modal="true" aria-labelledby="dialog-title">
                <h2 id="dialog-title">{&dialog.title}</h2>
                {blocks::blocks(&dialog.blocks)}
            </div>
        </div>
    }
}

pub fn messages(view: &View) -> Html {
    html! {
        <aside class="messages" aria-label="Messages">
            <p class="sr" role="status">{&view.announcement}</p>
            <div aria-live="polite">
                if let Some(warning) = &view.warning {
                    <p class="warning">{warning}</p>
                }
                {for view.notices.iter().map(notice)}
            </div>
        </aside>
    }
}

fn notice(notice: &Notice) -> Html {
    html! {
        <div class={classes!("notice", tone_class(notice.tone))}>
            <p>{&notice.text}</p>
            if let Some(offer) = &notice.offer {
                {controls::button(offer)}
            }
            <button
                type="button"
                class="dismiss"
                aria-label={notice.dismiss.label.clone()}
                onclick={controls::press(&notice.dismiss.action)}
            >
                {icons::icon(Icon::Close)}
            </button>
        </div>
    }
}

//! Buttons.

use linefall_app::HostEvent;
use linefall_app::view::{Action, Control, Icon};
use yew::prelude::*;

use super::{icons, keyed};
use crate::host;

/// Sends `action` to the app at a click.
pub fn press(action: &Action) -> Callback<MouseEvent> {
    let action = action.clone();
    Callback::from(move |_| host::send(HostEvent::Press(action.clone())))
}

/// A group of buttons, which `class` lays out.
pub fn buttons(class: &'static str, controls: &[Control]) -> Html {
    html! {
        if !controls.is_empty() {
            <div {class}>{keyed(controls, |control| &control.label, button)}</div>
        }
    }
}

pub fn button(control: &Control) -> Html {
    let class = classes!(
        "button",
        control.primary.then_some("primary"),
        control.icon.map(|_| "with-icon"),
        (control.icon == Some(Icon::Back)).then_some("back"),
    );
    let shortcut = control.shortcut.as_ref().map(|shortcut| shortcut.label.clone());
    // A button may show its icon alone.
    let title = control.icon.map(|_| match &shortcut {
        Some(key) => format!("{} ({key})", control.label),
        None => control.label.clone(),
    });
    html! {
        <button
            type="button"
            {class}
            {title}
            aria-pressed={control.chosen.map(|chosen| chosen.to_string())}
            onclick={press(&control.action)}
        >
            if let Some(icon) = control.icon {
                {icons::icon(icon)}
            }
            if let Some(colour) = control.swatch {
                <svg class="swatch" viewBox="0 0 10 10" aria-hidden="true">
                    <rect width="10" height="10" rx="2" fill={colour.to_string()} />
                </svg>
            }
            <span class="label">{&control.label}</span>
            if let Some(key) = shortcut {
                <kbd aria-hidden="true">{key}</kbd>
            }
        </button>
    }
}

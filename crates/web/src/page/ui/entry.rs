//! Switches, sliders, lists and text boxes, as the browser's own controls.

use linefall_app::HostEvent;
use linefall_app::view::{Action, Choice, Edit, Entry, Slider, Widget};
use web_sys::{HtmlInputElement, HtmlSelectElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::controls;
use crate::host;

/// A list is shown whole, as a row of buttons, if its labels have no more letters than this.
const ROW_LETTERS: usize = 26;
const ROW_CHOICES: usize = 4;

/// Lines past this many have no number beside them.
const NUMBERED_LINES: usize = 2000;

/// The ids by which an entry's parts name each other.
#[derive(Clone, PartialEq)]
struct Ids {
    control: AttrValue,
    label: AttrValue,
    /// The help and the error.
    notes: AttrValue,
}

fn change(action: Action) {
    host::send(HostEvent::Change(action));
}

pub fn entry(entry: &Entry) -> Html {
    let name = entry.label.replace(char::is_whitespace, "-");
    let ids = Ids {
        control: format!("entry-{name}").into(),
        label: format!("label-{name}").into(),
        notes: format!("notes-{name}").into(),
    };
    let is_invalid = entry.error.is_some();
    let (class, widget) = match &entry.widget {
        Widget::Switch { on, toggle } => ("switch", switch(&ids, *on, toggle)),
        Widget::Slider(it) => ("slider", slider(&ids, it)),
        Widget::List(choices) if fits_in_a_row(choices) => ("choices", row(&ids, choices)),
        Widget::List(choices) => {
            ("list", html! { <List ids={ids.clone()} choices={choices.clone()} /> })
        }
        Widget::Line { text, edit } => ("line", line(&ids, text, edit, entry)),
        Widget::Code { text, wrong_line, edit } => {
            ("code", editor(&ids, text, edit, *wrong_line, is_invalid))
        }
    };
    html! {
        <div class={classes!("entry", class)}>
            <label id={&ids.label} for={&ids.control}>{&entry.label}</label>
            {widget}
            <div class="notes" id={&ids.notes} aria-live="polite">
                if let Some(error) = &entry.error {
                    <p class="error">{error}</p>
                }
                if !entry.help.is_empty() {
                    <p>{&entry.help}</p>
                }
            </div>
        </div>
    }
}

fn switch(ids: &Ids, on: bool, toggle: &Action) -> Html {
    let toggle = toggle.clone();
    html! {
        <button
            type="button"
            role="switch"
            id={&ids.control}
            aria-describedby={&ids.notes}
            aria-checked={on.to_string()}
            onclick={move |_| change(toggle.clone())}
        />
    }
}

/// Tells the app of each new value of `slider`.
pub fn slide(slider: &Slider) -> Callback<InputEvent> {
    let edit = slider.edit.clone();
    Callback::from(move |event: InputEvent| {
        let input: HtmlInputElement = event.target_unchecked_into();
        change(edit.action(input.value_as_number() as i64));
    })
}

fn slider(ids: &Ids, slider: &Slider) -> Html {
    let oninput = slide(slider);
    let length = (slider.most - slider.least).max(1) as f64;
    let mut ticks = String::new();
    for tick in &slider.ticks {
        let x = 100.0 * (tick.at - slider.least) as f64 / length;
        ticks += &format!("M{x:.1} 4v-{}", tick.weight);
    }
    html! {
        <>
            <span class="value" aria-hidden="true">{&slider.text}</span>
            <div class="track">
                <svg viewBox="0 0 100 4" preserveAspectRatio="none" aria-hidden="true">
                    <path d={ticks} />
                </svg>
                <input
                    type="range"
                    id={&ids.control}
                    aria-describedby={&ids.notes}
                    aria-valuetext={slider.text.clone()}
                    min={slider.least.to_string()}
                    max={slider.most.to_string()}
                    data-step={slider.step.to_string()}
                    value={slider.value.to_string()}
                    {oninput}
                />
            </div>
        </>
    }
}

fn fits_in_a_row(choices: &[Choice]) -> bool {
    let letters: usize = choices.iter().map(|choice| choice.label.chars().count()).sum();
    choices.len() <= ROW_CHOICES && letters <= ROW_LETTERS
}

fn row(ids: &Ids, choices: &[Choice]) -> Html {
    html! {
        <div class="segments" role="group" aria-labelledby={&ids.label} aria-describedby={&ids.notes}>
            for choice in choices {
                <button
                    type="button"
                    aria-pressed={choice.chosen.to_string()}
                    onclick={controls::press(&choice.action)}
                >
                    {&choice.label}
                </button>
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct ListProps {
    ids: Ids,
    choices: Vec<Choice>,
}

#[component]
fn List(ListProps { ids, choices }: &ListProps) -> Html {
    // Once a player has used a list, the browser ignores its options' `selected` attributes.
    let node = use_node_ref();
    let chosen = choices.iter().position(|choice| choice.chosen);
    use_effect({
        let node = node.clone();
        move || {
            if let Some(list) = node.cast::<HtmlSelectElement>() {
                list.set_selected_index(chosen.map_or(-1, |index| index as i32));
            }
        }
    });
    let actions: Vec<Action> = choices.iter().map(|choice| choice.action.clone()).collect();
    let oninput = move |event: InputEvent| {
        let list: HtmlSelectElement = event.target_unchecked_into();
        if let Some(action) = actions.get(list.selected_index() as usize) {
            change(action.clone());
        }
    };
    html! {
        <select ref={node} id={&ids.control} aria-describedby={&ids.notes} {oninput}>
            for choice in choices {
                <option>{&choice.label}</option>
            }
        </select>
    }
}

fn line(ids: &Ids, text: &str, edit: &Edit<String>, entry: &Entry) -> Html {
    let is_invalid = entry.error.is_some();
    let submit = entry.submit.clone();
    let onkeydown = move |event: KeyboardEvent| {
        if let Some(action) =
            submit.clone().filter(|_| event.key() == "Enter" && !event.is_composing())
        {
            host::send(HostEvent::Press(action));
        }
    };
    let edit = edit.clone();
    let oninput = move |event: InputEvent| {
        let input: HtmlInputElement = event.target_unchecked_into();
        change(edit.action(input.value()));
    };
    html! {
        <input
            type="text"
            id={&ids.control}
            aria-describedby={&ids.notes}
            aria-invalid={is_invalid.to_string()}
            autocomplete="off"
            autocapitalize="off"
            spellcheck="false"
            value={text.to_owned()}
            {oninput}
            {onkeydown}
        />
    }
}

/// A text box with line numbers, and the wrong line marked.
fn editor(
    ids: &Ids,
    text: &str,
    edit: &Edit<String>,
    wrong_line: Option<usize>,
    is_invalid: bool,
) -> Html {
    let edit = edit.clone();
    let oninput = move |event: InputEvent| {
        let area: HtmlTextAreaElement = event.target_unchecked_into();
        change(edit.action(area.value()));
    };
    let lines = text.split('\n').count();
    let numbered = lines.min(NUMBERED_LINES);
    let numbers = |first: usize, last: usize| -> String {
        (first..=last).map(|number| format!("{number}\n")).collect()
    };
    html! {
        <div class="editor">
            <pre aria-hidden="true">
                if let Some(wrong) = wrong_line.filter(|wrong| (1..=numbered).contains(wrong)) {
                    {numbers(1, wrong - 1)}
                    <mark>{wrong}</mark>
                    {numbers(wrong + 1, numbered)}
                } else {
                    {numbers(1, numbered)}
                }
            </pre>
            <textarea
                id={&ids.control}
                aria-describedby={&ids.notes}
                aria-invalid={is_invalid.to_string()}
                rows={(lines + 1).to_string()}
                wrap="off"
                autocapitalize="off"
                spellcheck="false"
                value={text.to_owned()}
                {oninput}
            />
        </div>
    }
}

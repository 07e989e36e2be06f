//! Switches, sliders, lists and text boxes, as the browser's own controls.

use linefall_app::store::Value;
use linefall_app::view::{Field, Input};
use linefall_app::{Direction, Event};
use web_sys::{HtmlInputElement, HtmlSelectElement, HtmlTextAreaElement};
use yew::prelude::*;

use crate::host::{self, focus};

fn input(event: &InputEvent) -> HtmlInputElement {
    event.target_unchecked_into()
}

/// `place` tells the field from the others on its page.
pub fn field(field: &Field, place: usize) -> Html {
    let (id, help_id) = (format!("field-{place}"), format!("help-{place}"));
    let described = (!field.help.is_empty()).then(|| help_id.clone());
    let on = |read: fn(&InputEvent) -> Value| {
        let action = field.action.clone();
        Callback::from(move |event| host::send(Event::Set(action.clone(), read(&event))))
    };
    let (class, control) = match &field.input {
        Input::Switch(checked) => (
            "switch",
            html! {
                <input
                    type="checkbox" role="switch" id={id.clone()} aria-describedby={described} checked={*checked}
                    oninput={on(|event| Value::Bool(input(event).checked()))}
                />
            },
        ),
        Input::Slider { value, range, step, text, marks } => (
            "slider",
            html! {
                <>
                    <span class="value" aria-hidden="true">{ text }</span>
                    { ticks(marks, range.1) }
                    <input
                        type="range" id={id.clone()} aria-describedby={described} aria-valuetext={text.clone()}
                        min={range.0.to_string()} max={range.1.to_string()} data-step={step.to_string()}
                        value={value.to_string()} onkeydown={step_by_arrows}
                        oninput={on(|event| Value::Number(input(event).value_as_number() as i64))}
                    />
                </>
            },
        ),
        Input::Choice(labels, chosen) => (
            "choice",
            html! {
                <select id={id.clone()} aria-describedby={described} oninput={on(chosen_place)}>
                    { labels.iter().enumerate().map(|(at, label)| option(label, at == *chosen)).collect::<Html>() }
                </select>
            },
        ),
        Input::Line(text) => (
            "line",
            html! {
                <input
                    type="text" id={id.clone()} value={text.clone()} autocomplete="off" spellcheck="false"
                    oninput={on(|event| Value::Text(input(event).value()))}
                />
            },
        ),
        Input::Code(text, wrong) => ("code", editor(&id, text, *wrong, on(typed_text))),
    };
    html! {
        // Keyed, so that no control is reused for another field with its old state.
        <div class={classes!("field", class)} key={field.label.clone()}>
            <label for={id}>{ &field.label }</label>
            { control }
            if !field.help.is_empty() {
                <small id={help_id}>{ &field.help }</small>
            }
        </div>
    }
}

fn option(label: &str, selected: bool) -> Html {
    html! { <option {selected} key={format!("{label}{selected}")}>{ label }</option> }
}

fn chosen_place(event: &InputEvent) -> Value {
    Value::Number(event.target_unchecked_into::<HtmlSelectElement>().selected_index().into())
}

fn typed_text(event: &InputEvent) -> Value {
    Value::Text(event.target_unchecked_into::<HtmlTextAreaElement>().value())
}

/// A slider takes any value from a pointer, and moves by its own step for an arrow.
fn step_by_arrows(event: KeyboardEvent) {
    let direction = match event.key().as_str() {
        "ArrowLeft" => Direction::Left,
        "ArrowRight" => Direction::Right,
        _ => return,
    };
    event.prevent_default();
    focus::steer(direction);
}

/// Marks along a slider, taller for more weight.
fn ticks(marks: &[(i64, u8)], most: i64) -> Html {
    let tick = |&(at, weight): &(i64, u8)| format!("M{} 4v-{weight}", at * 1000 / most.max(1));
    html! {
        if !marks.is_empty() {
            <svg viewBox="0 0 1000 4" preserveAspectRatio="none" aria-hidden="true">
                <path d={marks.iter().map(tick).collect::<String>()} />
            </svg>
        }
    }
}

/// A text box with line numbers, and the wrong line marked.
fn editor(id: &str, text: &str, wrong: Option<usize>, oninput: Callback<InputEvent>) -> Html {
    let lines = text.split('\n').count().min(2000);
    let numbers = |from, to| (from..=to).map(|line: usize| format!("{line}\n")).collect::<String>();
    let wrong = wrong.filter(|&wrong| wrong <= lines);
    html! {
        <div class="editor">
            <pre aria-hidden="true">
                { numbers(1, wrong.map_or(lines, |wrong| wrong.saturating_sub(1))) }
                if let Some(wrong) = wrong {
                    <mark>{ wrong }</mark>{ numbers(wrong + 1, lines) }
                }
            </pre>
            <textarea
                id={id.to_owned()} value={text.to_owned()} rows={(lines + 1).to_string()} wrap="off"
                spellcheck="false" autocapitalize="off" aria-invalid={wrong.is_some().to_string()} {oninput}
            />
        </div>
    }
}

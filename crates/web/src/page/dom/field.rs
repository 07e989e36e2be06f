//! Switches, sliders, lists and text boxes, as the browser's own controls.

use linefall_app::store::Value;
use linefall_app::view::{Field, Input};
use linefall_app::{Direction, Event};
use wasm_bindgen::JsCast;
use web_sys::{
    EventTarget, HtmlInputElement, HtmlSelectElement, HtmlTextAreaElement, KeyboardEvent,
};

use super::Tag;
use crate::host::{self, focus};

/// A control, and how to read what it has been set to.
type Control<'a> = (&'a mut Tag, fn(&EventTarget) -> Value);

fn input(target: &EventTarget) -> &HtmlInputElement {
    target.unchecked_ref()
}

/// `place` tells the field from the others on its page.
pub fn field(parent: &mut Tag, field: &Field, place: usize) {
    let (id, help_id) = (format!("field-{place}"), format!("help-{place}"));
    let row = match field.input {
        Input::Switch(_) => parent.add("div field switch"),
        Input::Slider { .. } => parent.add("div field slider"),
        Input::Choice(..) => parent.add("div field choice"),
        // Keyed, so that no box is given another's history of edits.
        Input::Line(_) => parent.keyed("div field line", &field.label),
        Input::Code(..) => parent.add("div field code"),
    };
    row.add("label").set("for", &id).text(&field.label);
    let (control, read) = match &field.input {
        Input::Switch(on) => switch(row, *on),
        Input::Slider { value, range, step, text, marks } => {
            row.add("span value").decorative().text(text);
            ticks(row, marks, range.1);
            slider(row, [*value, range.0, range.1, *step], text)
        }
        Input::Choice(labels, chosen) => list(row, labels, *chosen),
        Input::Line(text) => line(row, text),
        Input::Code(text, wrong) => editor(row.add("div editor"), text, *wrong),
    };
    let (action, helped) = (field.action.clone(), !field.help.is_empty());
    control.set("id", &id).set_if(helped, "aria-describedby", &help_id);
    control.on("input", move |event: &web_sys::Event| {
        if let Some(target) = event.target() {
            host::send(Event::Set(action.clone(), read(&target)));
        }
    });
    if helped {
        row.add("small").set("id", &help_id).text(&field.help);
    }
}

fn switch(row: &mut Tag, on: bool) -> Control<'_> {
    let switch = row.add("input").set("type", "checkbox").set("role", "switch");
    switch.element::<HtmlInputElement>().set_checked(on);
    (switch, |target| Value::Bool(input(target).checked()))
}

fn slider<'a>(row: &'a mut Tag, numbers: [i64; 4], text: &str) -> Control<'a> {
    let [value, least, most, step] = numbers.map(|number| number.to_string());
    let slider = row.add("input").set("type", "range").set("aria-valuetext", text);
    slider.set("min", &least).set("max", &most).set("data-step", &step);
    slider.on("keydown", step_by_arrows).element::<HtmlInputElement>().set_value(&value);
    (slider, |target| Value::Number(input(target).value_as_number() as i64))
}

/// A slider takes any value from a pointer, and moves by its own step for an arrow.
fn step_by_arrows(event: &KeyboardEvent) {
    let direction = match event.key().as_str() {
        "ArrowLeft" => Direction::Left,
        "ArrowRight" => Direction::Right,
        _ => return,
    };
    event.prevent_default();
    focus::steer(direction);
}

/// Marks along a slider, taller for more weight.
fn ticks(row: &mut Tag, marks: &[(i64, u8)], most: i64) {
    let tick = |&(at, weight): &(i64, u8)| format!("M{} 4v-{weight}", at * 1000 / most.max(1));
    if !marks.is_empty() {
        let ticks = super::chart::stretched(row, "svg", "0 0 1000 4").decorative();
        ticks.add("path").set("d", &marks.iter().map(tick).collect::<String>());
    }
}

fn list<'a>(row: &'a mut Tag, labels: &[String], chosen: usize) -> Control<'a> {
    let list = row.add("select");
    for label in labels {
        list.add("option").text(label);
    }
    list.element::<HtmlSelectElement>().set_selected_index(chosen as i32);
    (list, |target| {
        Value::Number(target.unchecked_ref::<HtmlSelectElement>().selected_index().into())
    })
}

fn line<'a>(row: &'a mut Tag, text: &str) -> Control<'a> {
    let line = row.add("input").set("type", "text");
    line.set("autocomplete", "off").set("spellcheck", "false");
    line.element::<HtmlInputElement>().set_value(text);
    (line, |target| Value::Text(input(target).value()))
}

/// A text box with line numbers, and the wrong line marked.
fn editor<'a>(editor: &'a mut Tag, text: &str, wrong: Option<usize>) -> Control<'a> {
    let lines = text.split('\n').count().min(2000);
    let numbers = |from, to| (from..=to).map(|line: usize| format!("{line}\n")).collect::<String>();
    let wrong = wrong.filter(|&wrong| wrong <= lines);
    let margin = editor.add("pre").decorative();
    margin.text(&numbers(1, wrong.map_or(lines, |wrong| wrong.saturating_sub(1))));
    if let Some(wrong) = wrong {
        margin.add("mark").text(&wrong.to_string());
        margin.text(&numbers(wrong + 1, lines));
    }
    let area = editor.add("textarea").set("rows", &(lines + 1).to_string()).set("wrap", "off");
    area.set("spellcheck", "false").set("autocapitalize", "off");
    area.set_if(wrong.is_some(), "aria-invalid", "true");
    area.element::<HtmlTextAreaElement>().set_value(text);
    (area, |target| Value::Text(target.unchecked_ref::<HtmlTextAreaElement>().value()))
}

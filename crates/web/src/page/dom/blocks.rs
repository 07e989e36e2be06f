//! Buttons, cards, tables and the other parts of a page.

use linefall_app::Event;
use linefall_app::view::{Block, Card, Control, Figure, Picture, Row, Tone};

use super::picture::picture;
use super::{Tag, chart, field};
use crate::host;

pub fn all(parent: &mut Tag, blocks: &[Block]) {
    for (place, it) in blocks.iter().enumerate() {
        block(parent, it, place);
    }
}

fn block(parent: &mut Tag, block: &Block, place: usize) {
    match block {
        Block::Heading(text) => _ = parent.add("h2").text(text),
        // Keyed, so that a line which comes and goes is not taken for one after the next field.
        Block::Text(text, mood) => _ = toned(parent.keyed("p", tone(*mood)), *mood).text(text),
        Block::Hero(control, about) => {
            label(button(parent, control, "hero"), control).add("small").text(about);
        }
        Block::Buttons(controls) => buttons(parent.add("div buttons"), controls),
        Block::Menu(controls) => buttons(parent.add("div menu"), controls),
        Block::Tabs(controls) => buttons(parent.add("div tabs"), controls),
        Block::Cards(all) => cards(parent.add("div cards"), all),
        Block::Field(it) => field::field(parent, it, place),
        Block::Figures(all) => figures(parent, all, |_| true),
        Block::Chart(it) => chart::chart(parent, it),
        Block::Table(head, rows) => table(parent.add("table"), head, rows),
        Block::Pictures(all) => pictures(parent.add("div pictures"), all),
        Block::Progress(text, done) => {
            let bar = parent.add("label progress").text(text).add("progress");
            bar.set("max", "1000").set("value", &chart::thousandths(*done).to_string());
        }
    }
}

fn tone(tone: Tone) -> &'static str {
    match tone {
        Tone::Plain => "plain",
        Tone::Quiet => "quiet",
        Tone::Strong => "strong",
        Tone::Good => "good",
        Tone::Bad => "bad",
    }
}

fn toned(tag: &mut Tag, mood: Tone) -> &mut Tag {
    tag.set("class", tone(mood))
}

pub fn buttons(parent: &mut Tag, controls: &[Control]) {
    for control in controls {
        label(button(parent, control, "button"), control);
    }
}

/// An empty button.
fn button<'a>(parent: &'a mut Tag, control: &Control, class: &str) -> &'a mut Tag {
    let button = parent.add("button").set("type", "button");
    button.classes(&[(class, true), ("primary", control.primary)]);
    if let Some(chosen) = control.chosen {
        button.set("aria-pressed", if chosen { "true" } else { "false" });
    }
    let action = control.action.clone();
    button.on("click", move |_: &web_sys::Event| host::send(Event::Press(action.clone())))
}

fn label<'a>(button: &'a mut Tag, control: &Control) -> &'a mut Tag {
    if let Some(colour) = control.swatch {
        let swatch = button.add("svg swatch").set("viewBox", "0 0 1 1").decorative();
        swatch.add("path").set("d", "M0 0h1v1h-1z").set("fill", &colour.to_string());
    }
    button.add("span").text(&control.label);
    if let Some(key) = &control.key {
        button.add("kbd").decorative().text(key);
    }
    button
}

fn cards(parent: &mut Tag, cards: &[Card]) {
    for card in cards {
        let button = button(parent, &card.control, "card");
        if let Some(it) = &card.picture {
            picture(button, it, None);
        }
        label(button, &card.control);
        if let Some(badge) = &card.badge {
            button.add("b").text(badge);
        }
        button.add("small").text(&card.about);
    }
}

fn pictures(parent: &mut Tag, pictures: &[(String, Picture)]) {
    for (caption, it) in pictures {
        let figure = parent.add("figure");
        figure.add("figcaption").text(caption);
        picture(figure, it, None);
    }
}

/// The figures whose tone is `wanted`.
pub fn figures(parent: &mut Tag, figures: &[Figure], wanted: fn(Tone) -> bool) {
    let list = parent.add("dl figures");
    for figure in figures.iter().filter(|figure| wanted(figure.tone)) {
        let item = toned(list.add("div"), figure.tone);
        item.add("dt").text(&figure.label);
        item.add("dd").text(&figure.value);
    }
}

fn table(table: &mut Tag, head: &[&str], rows: &[Row]) {
    let top = table.add("thead").add("tr");
    for name in head {
        top.add("th").set("scope", "col").text(name);
    }
    if rows.iter().any(|row| !row.controls.is_empty()) {
        top.add("th").set("scope", "col").add("span unseen").text("Actions");
    }
    let body = table.add("tbody");
    for row in rows {
        let line = toned(body.add("tr"), row.tone);
        for cell in &row.cells {
            line.add("td").text(cell);
        }
        if !row.controls.is_empty() {
            let cell = line.add("td actions");
            for control in &row.controls {
                // Every row has the same buttons, so a screen reader names the row too.
                let name = format!("{} {}", control.label, row.cells.join(", "));
                label(button(cell, control, "button"), control).set("aria-label", &name);
            }
        }
    }
}

//! A view as DOM. The stylesheet does the rest.

mod blocks;
mod chart;
mod field;
mod picture;
mod seat;
mod stage;
mod tag;

use gloo_utils::body;
use linefall_app::view::{Block, View};
use linefall_app::{Contact, Event};
use tag::Tag;
use wasm_bindgen::JsCast;
use web_sys::Element;

use crate::host::{self, focus};

const MOTTO: &str =
    "Falling blocks, played exactly. Every game kept, and a coach to show you more.";

/// The whole page.
pub struct Page {
    body: Tag,
    /// What the focus was last placed for.
    arrived: Option<(&'static str, bool, bool)>,
}

impl Default for Page {
    fn default() -> Self {
        Self { body: Tag::new(body().into(), "body", ""), arrived: None }
    }
}

impl Page {
    pub fn show(&mut self, view: &View) {
        if view.name.is_empty() {
            return;
        }
        screen(&mut self.body, view);
        if !view.dialog.is_empty() {
            dialog(&mut self.body, view);
        }
        messages(&mut self.body, view);
        self.body.finish();

        let here = Some((view.name, view.dialog.is_empty(), view.playing));
        if std::mem::replace(&mut self.arrived, here) != here || focus::is_lost() {
            if view.playing { focus::rest() } else { focus::arrive() }
        }
    }
}

fn screen(body: &mut Tag, view: &View) {
    // A board keeps its canvases from the countdown to the results; a page starts at its top.
    let screen = match view.stage {
        Some(_) => body.add("div screen staged"),
        None => body.keyed("div screen paged", view.name),
    };
    screen.set("data-name", view.name).set_if(!view.dialog.is_empty(), "inert", "");
    header(screen.add("header"), view);
    let main = screen.add("main").set("tabindex", "-1");
    if let Some(stage) = &view.stage {
        stage::stage(main, stage);
    }
    if !view.blocks.is_empty() {
        blocks::all(main.add("div blocks"), &view.blocks);
    }
}

fn header(header: &mut Tag, view: &View) {
    if let Some(title) = &view.title {
        header.add("h1").text(title);
    } else {
        let brand = header.add("div brand");
        brand.add("img").set("src", "icon.svg").set("alt", "");
        brand.add("h1").text("Linefall");
        brand.add("p").text(MOTTO);
    }
    blocks::buttons(header.add("div bar"), &view.bar);
}

fn dialog(body: &mut Tag, view: &View) {
    let scrim = body.keyed("div scrim", view.name).set("data-name", view.name);
    // A title screen is answered by a click anywhere.
    scrim.on("click", |event: &web_sys::Event| {
        let target = event.target().map(JsCast::unchecked_into::<Element>);
        if let Some(Ok(None)) = target.map(|target| target.closest("button")) {
            host::send(Event::Pointer(Contact::Up, 0.0, 0.0));
        }
    });
    let dialog = scrim.add("div dialog blocks").set("role", "dialog").set("aria-modal", "true");
    if let Some(Block::Heading(heading)) = view.dialog.first() {
        dialog.set("aria-label", heading);
    }
    blocks::all(dialog, &view.dialog);
}

fn messages(body: &mut Tag, view: &View) {
    let messages = body.add("aside messages").set("aria-label", "Messages");
    messages.add("p unseen").set("role", "status").text(&view.announcement);
    let notices = messages.add("div").set("aria-live", "polite");
    if let Some(warning) = &view.warning {
        notices.add("p warning").text(warning);
    }
    blocks::buttons(notices, &view.notices);
}

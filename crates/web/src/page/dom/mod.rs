//! A view as DOM. The stylesheet does the rest.

mod blocks;
mod chart;
mod field;
mod picture;
mod seat;
mod stage;

use std::rc::Rc;

use linefall_app::view::{Block, View};
use linefall_app::{Contact, Event};
use web_sys::Element;
use yew::prelude::*;

use crate::host::{self, focus};

/// The whole page.
pub struct Page {
    view: Rc<View>,
    /// What the focus was last placed for.
    arrived: Option<(&'static str, bool, bool)>,
}

impl Component for Page {
    type Message = Rc<View>;
    type Properties = ();

    fn create(cx: &Context<Self>) -> Self {
        host::start(cx.link().callback(|view| view));
        Self { view: Rc::default(), arrived: None }
    }

    fn update(&mut self, _: &Context<Self>, view: Rc<View>) -> bool {
        self.view = view;
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        let view = &self.view;
        if view.name.is_empty() {
            return Html::default();
        }
        let covered = !view.dialog.is_empty();
        // A board keeps its canvases from the countdown to the results; a page starts at its top.
        let (layout, key) =
            if view.stage.is_some() { ("staged", "stage") } else { ("paged", view.name) };
        html! {
            <>
                <div class={classes!("screen", layout)} data-name={view.name} inert={covered}>
                    { header(view) }
                    <main {key} tabindex="-1">
                        { view.stage.as_ref().map(stage::stage).unwrap_or_default() }
                        if !view.blocks.is_empty() {
                            <div class="blocks">{ blocks::all(&view.blocks) }</div>
                        }
                    </main>
                </div>
                if covered {
                    { dialog(view) }
                }
                { messages(view) }
            </>
        }
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        let view = &self.view;
        let here = Some((view.name, view.dialog.is_empty(), view.playing));
        if std::mem::replace(&mut self.arrived, here) != here || focus::is_lost() {
            if view.playing { focus::rest() } else { focus::arrive() }
        }
    }
}

fn header(view: &View) -> Html {
    let title = match &view.title {
        Some(title) => html! { <h1>{ title }</h1> },
        None => html! {
            <div class="brand">
                <img src="icon.svg" alt="" />
                <h1>{ "Linefall" }</h1>
                <p>{ "Falling blocks, played exactly. Every game kept, and a coach to show you more." }</p>
            </div>
        },
    };
    html! {
        <header>
            { title }
            <div class="bar">{ view.bar.iter().map(blocks::button).collect::<Html>() }</div>
        </header>
    }
}

fn dialog(view: &View) -> Html {
    let label = match view.dialog.first() {
        Some(Block::Heading(heading)) => heading.clone(),
        _ => String::new(),
    };
    // A title screen is answered by a click anywhere.
    let onclick = |event: MouseEvent| {
        if let Ok(None) = event.target_unchecked_into::<Element>().closest("button") {
            host::send(Event::Pointer(Contact::Up, 0.0, 0.0));
        }
    };
    html! {
        <div class="scrim" data-name={view.name} {onclick}>
            <div class="dialog blocks" role="dialog" aria-modal="true" aria-label={label}>
                { blocks::all(&view.dialog) }
            </div>
        </div>
    }
}

fn messages(view: &View) -> Html {
    html! {
        <aside class="messages" aria-label="Messages">
            <p class="unseen" role="status">{ &view.announcement }</p>
            <div aria-live="polite">
                if let Some(warning) = &view.warning {
                    <p class="warning">{ warning }</p>
                }
                { view.notices.iter().map(blocks::button).collect::<Html>() }
            </div>
        </aside>
    }
}

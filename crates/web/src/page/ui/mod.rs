//! Shows the app's views, with Yew. Each function here turns one part of a view into HTML, and the
//! stylesheets in `static/` do the rest.

mod analysis;
mod arrival;
mod blocks;
mod cards;
mod chart;
mod controls;
mod entry;
mod figures;
mod guide;
mod home;
mod icons;
mod listing;
mod medals;
mod overlays;
mod results;
mod room;
mod table;

use std::collections::HashMap;
use std::rc::Rc;

use gloo_utils::document;
use linefall_app::view::{Page, ScreenKind, Stage, Tone, View};
use yew::prelude::*;

use self::arrival::Arrivals;
pub use self::arrival::Scene;
use crate::stage::{Landscape, StageView};

/// The page. It is empty until the app has something to show.
#[derive(Default)]
pub struct Ui {
    root: Option<AppHandle<Root>>,
    scene: Scene,
}

impl Ui {
    /// Shows `view`. Yew makes the changes in a microtask, so they are drawn in this same frame.
    pub fn show(&mut self, mut view: View) {
        self.scene = Scene::of(&view);
        let stage = view.stage.take().map(Rc::new);
        let props = Props { view, stage };
        match &mut self.root {
            Some(root) => root.update(props),
            None if props.view.kind == ScreenKind::Loading => {}
            None => {
                let place = document().get_element_by_id("app").expect("index.html has an app");
                self.root = Some(yew::Renderer::with_root_and_props(place, props).render());
            }
        }
    }

    /// What the player is looking at.
    pub fn scene(&self) -> Scene {
        self.scene
    }
}

#[derive(PartialEq, Properties)]
struct Props {
    view: View,
    /// The view's stage, taken out so that components can share it.
    stage: Option<Rc<Stage>>,
}

#[derive(Default)]
struct Root {
    arrivals: Arrivals,
}

impl Component for Root {
    type Message = ();
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn changed(&mut self, context: &Context<Self>, _: &Props) -> bool {
        self.arrivals.before(&context.props().view);
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let props = context.props();
        let view = &props.view;
        html! {
            <>
                <Landscape journey={view.journey} theme={view.style.theme} />
                {screen(props)}
                if let Some(dialog) = &view.dialog {
                    {overlays::dialog(dialog)}
                }
                {overlays::messages(view)}
            </>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        self.arrivals.after(&context.props().view);
    }
}

fn screen(Props { view, stage }: &Props) -> Html {
    // A game's panel comes and goes, and must not move the board.
    let layout = if stage.is_none() {
        "paged"
    } else if view.page == Page::None || view.kind == ScreenKind::Game {
        "staged whole"
    } else {
        "staged split"
    };
    html! {
        <div
            class={classes!("screen", layout, view.playing.then_some("playing"))}
            data-screen={view.kind.name()}
            inert={view.dialog.is_some()}
        >
            {header(view)}
            <main tabindex="-1">
                if let Some(stage) = stage {
                    <div class="boards">
                        <StageView stage={stage.clone()} />
                    </div>
                }
                if view.page != Page::None {
                    <div class="page" key={view.visit}>{page(view)}</div>
                }
            </main>
        </div>
    }
}

fn header(view: &View) -> Html {
    html! {
        <header>
            if view.kind == ScreenKind::Home {
                {home::logo()}
            } else {
                <h1>{&view.title}</h1>
            }
            {controls::buttons("bar", &view.bar)}
        </header>
    }
}

fn page(view: &View) -> Html {
    match &view.page {
        Page::None => Html::default(),
        Page::Blocks(all) => blocks::blocks(all),
        Page::Home(page) => home::home(page),
        Page::Results(page) => results::results(page),
        Page::Guide(page) => guide::guide(page),
        Page::Analysis(page) => analysis::analysis(page),
        Page::Room(page) => room::room(page),
    }
}

/// Shows each of `items`, with a key made of its name. Yew then keeps an item's elements while
/// others come and go, so a text box keeps its caret, and a button never changes under a finger.
fn keyed<T>(items: &[T], name: fn(&T) -> &str, show: fn(&T) -> Html) -> Html {
    let mut counts = HashMap::new();
    let mut shown = Vec::new();
    for item in items {
        // Keys must differ, even if names do not.
        let count = counts.entry(name(item)).or_insert(0);
        *count += 1;
        shown.push(html! { <key={format!("{} {count}", name(item))}>{show(item)}</> });
    }
    shown.into_iter().collect()
}

/// The class that gives words a tone.
fn tone_class(tone: Tone) -> Option<&'static str> {
    match tone {
        Tone::Plain => None,
        Tone::Quiet => Some("quiet"),
        Tone::Strong => Some("strong"),
        Tone::Good => Some("good"),
        Tone::Bad => Some("bad"),
    }
}

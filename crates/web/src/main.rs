//! Linefall in the browser.

use yew::prelude::*;

#[component]
fn Page() -> Html {
    html! { <main><h1>{ "Linefall" }</h1></main> }
}

fn main() {
    yew::Renderer::<Page>::new().render();
}

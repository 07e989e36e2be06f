//! Linefall in the browser.

use linefall_web::{Updates, worker};
use yew::prelude::*;

#[component]
fn Page() -> Html {
    use_memo((), |()| Updates::new());
    html! { <main><h1>{ "Linefall" }</h1></main> }
}

fn main() {
    if !worker::is_inside() {
        yew::Renderer::<Page>::new().render();
    }
}

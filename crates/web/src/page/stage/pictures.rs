//! Pieces and small boards, each on a canvas.

use linefall_app::view::Picture;
use yew::prelude::*;

use super::dom::use_height;
use super::paint::{self, Canvas};

/// Gives a node for a canvas, and calls `draw` on that canvas whenever `subject` changes.
#[hook]
fn use_canvas<T>(subject: T, draw: fn(&Canvas, &T)) -> NodeRef
where
    T: PartialEq + 'static,
{
    let node = use_node_ref();
    let target = node.clone();
    // WebKit can show a canvas as blank after the stylesheet resizes it, until it is drawn again.
    let height = use_height(&node);
    use_effect_with((subject, height), move |(subject, _)| {
        if let Some(canvas) = target.cast().and_then(Canvas::of) {
            draw(&canvas, subject);
        }
    });
    node
}

#[derive(Properties, PartialEq)]
pub struct PictureProps {
    pub picture: Picture,
}

/// A piece or a board. The stylesheet gives it its size.
#[component]
pub fn PictureView(PictureProps { picture }: &PictureProps) -> Html {
    let node = use_canvas(picture.clone(), paint::picture);
    html! {
        <canvas
            ref={node}
            class={classes!("picture", picture.framed.then_some("framed"))}
            role="img"
            aria-label={picture.label.clone()}
            aria-hidden={picture.label.is_empty().then_some("true")}
        />
    }
}

#[derive(Properties, PartialEq)]
pub struct TrayProps {
    pub class: &'static str,
    pub title: &'static str,
    pub pieces: Vec<Picture>,
}

/// The held piece, or the coming ones.
#[component]
pub fn Tray(TrayProps { class, title, pieces }: &TrayProps) -> Html {
    let node = use_canvas(pieces.clone(), |canvas, pieces| paint::tray(canvas, pieces));
    let names: Vec<&str> = pieces.iter().map(|piece| piece.label.as_str()).collect();
    html! {
        <div class={classes!("plate", "tray", *class)}>
            <p aria-hidden="true">{ *title }</p>
            <canvas ref={node} role="img" aria-label={format!("{title}: {}", names.join(", "))} />
        </div>
    }
}

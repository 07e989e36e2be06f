//! A piece or a small board, on a canvas of its own.

use linefall_app::view::Picture;
use yew::prelude::*;

use crate::paint::{self, Canvas};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub picture: Picture,
    /// A cell's height in device pixels. Without one, it is drawn large and the stylesheet fits it.
    #[prop_or_default]
    pub cell: Option<u32>,
}

pub struct PictureCanvas(NodeRef);

impl Component for PictureCanvas {
    type Message = ();
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self(NodeRef::default())
    }

    fn view(&self, cx: &Context<Self>) -> Html {
        let Picture { label, framed, .. } = &cx.props().picture;
        html! {
            <canvas
                ref={&self.0} class={framed.then_some("framed")} role="img" aria-label={label.clone()}
                aria-hidden={label.is_empty().to_string()}
            />
        }
    }

    fn rendered(&mut self, cx: &Context<Self>, _: bool) {
        let Props { picture, cell } = cx.props();
        if let Some(canvas) = Canvas::of(&self.0) {
            let large = (24.0 * paint::pixel_ratio().max(2.0)) as u32;
            paint::picture(&canvas, picture, cell.unwrap_or(large));
            if cell.is_some() {
                canvas.show_pixel_for_pixel();
            }
        }
    }
}

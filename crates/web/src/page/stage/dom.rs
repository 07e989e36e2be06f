//! The little that the stage asks of the page's elements directly.

use gloo_utils::{document, window};
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, HtmlElement, ResizeObserver, ResizeObserverEntry};
use yew::prelude::*;

/// How many of the screen's pixels make one CSS pixel.
pub fn pixel_ratio() -> f64 {
    window().device_pixel_ratio()
}

/// Sets a CSS property. The content security policy allows this, and not a style attribute.
pub fn set_style(element: &HtmlElement, property: &str, value: impl ToString) {
    _ = element.style().set_property(property, &value.to_string());
}

pub fn find(parent: &Element, selector: &str) -> Option<HtmlElement> {
    Some(parent.query_selector(selector).ok()??.unchecked_into())
}

/// Adds a `span` that Yew knows nothing of. Whoever adds it must remove it.
pub fn add_span(parent: &Element, class: &str, text: &str) -> Option<HtmlElement> {
    let span: HtmlElement = document().create_element("span").ok()?.unchecked_into();
    span.set_class_name(class);
    span.set_text_content(Some(text));
    parent.append_child(&span).ok()?;
    Some(span)
}

/// The height of `node` in the screen's pixels. It is 0 at first, but the true height is known
/// before the browser paints.
#[hook]
pub fn use_height(node: &NodeRef) -> f64 {
    let height = use_state_eq(|| 0.0);
    let setter = height.setter();
    use_effect_with(node.clone(), move |node| {
        let on_resize = Closure::<dyn Fn(_)>::new(move |entries: js_sys::Array| {
            let entry: ResizeObserverEntry = entries.get(0).unchecked_into();
            setter.set(entry.content_rect().height() * pixel_ratio());
        });
        let observer = ResizeObserver::new(on_resize.as_ref().unchecked_ref()).ok();
        if let (Some(observer), Some(element)) = (&observer, node.cast::<Element>()) {
            observer.observe(&element);
        }
        move || {
            if let Some(observer) = observer {
                observer.disconnect();
            }
            drop(on_resize);
        }
    });
    *height
}

/// Gives the stylesheet numbers to work with, as custom properties of `node`.
#[hook]
pub fn use_numbers(node: &NodeRef, numbers: Vec<(&'static str, f64)>) {
    let node = node.clone();
    use_effect_with(numbers, move |numbers| {
        if let Some(element) = node.cast::<HtmlElement>() {
            for (property, number) in numbers {
                set_style(&element, property, number);
            }
        }
    });
}

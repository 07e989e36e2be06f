//! Keeps the DOM in step with a description that is given afresh for each view.
//!
//! A framework would do the same, and be an eighth of the download. Elements are never moved, so
//! the focus and what a canvas shows both stay.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use gloo_utils::document;
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{Element, Event, Node};

const TEXT: &str = "#text";
const SVG: [&str; 4] = ["svg", "path", "circle", "text"];

type Handler = Rc<RefCell<Box<dyn Fn(&Event)>>>;

/// A node of the page, with what it was last given.
pub struct Tag {
    node: Node,
    kind: &'static str,
    key: String,
    /// Each with whether it has been given for this view. A text node keeps its text here.
    attributes: Vec<(&'static str, String, bool)>,
    handlers: Vec<(EventListener, Handler)>,
    children: Vec<Tag>,
    /// How many of the children have been given for this view.
    given: usize,
    state: Option<Box<dyn Any>>,
}

impl Tag {
    pub fn new(node: Node, kind: &'static str, key: &str) -> Self {
        let (attributes, handlers, children) = Default::default();
        Self { node, kind, key: key.into(), attributes, handlers, children, given: 0, state: None }
    }

    /// Its element, which must be a `T`.
    pub fn element<T: JsCast>(&self) -> &T {
        self.node.unchecked_ref()
    }

    /// The next child. `kind` is a tag's name, then any classes, as in `div field switch`.
    pub fn add(&mut self, kind: &'static str) -> &mut Self {
        self.keyed(kind, "")
    }

    /// As [`Self::add`], but an element is kept only for the same `key`.
    pub fn keyed(&mut self, kind: &'static str, key: &str) -> &mut Self {
        let place = self.given;
        self.given += 1;
        let rest = &self.children[place..];
        match rest.iter().position(|child| child.kind == kind && child.key == key) {
            Some(skipped) => self.remove(place, place + skipped),
            None => {
                let node = create(kind);
                _ = self.node.insert_before(&node, rest.first().map(|child| &child.node));
                self.children.insert(place, Self::new(node, kind, key));
            }
        }
        &mut self.children[place]
    }

    fn remove(&mut self, from: usize, to: usize) {
        for child in self.children.drain(from..to) {
            _ = self.node.remove_child(&child.node);
        }
    }

    /// Adds text, which is never read as markup.
    pub fn text(&mut self, text: &str) -> &mut Self {
        let child = self.add(TEXT);
        if child.changes(TEXT, text) {
            child.node.set_node_value(Some(text));
        }
        self
    }

    pub fn set(&mut self, name: &'static str, value: &str) -> &mut Self {
        if self.changes(name, value) {
            _ = self.element::<Element>().set_attribute(name, value);
        }
        self
    }

    pub fn set_if(&mut self, wanted: bool, name: &'static str, value: &str) -> &mut Self {
        if wanted { self.set(name, value) } else { self }
    }

    /// Sets its classes, for a `kind` that names none. They can change without a new element.
    pub fn classes(&mut self, classes: &[(&str, bool)]) -> &mut Self {
        let names: Vec<_> = classes.iter().filter(|(_, on)| *on).map(|&(name, _)| name).collect();
        self.set("class", &names.join(" "))
    }

    /// Hides it from screen readers.
    pub fn decorative(&mut self) -> &mut Self {
        self.set("aria-hidden", "true")
    }

    fn changes(&mut self, name: &'static str, value: &str) -> bool {
        let Some((_, old, given)) = self.attributes.iter_mut().find(|old| old.0 == name) else {
            self.attributes.push((name, value.into(), true));
            return true;
        };
        *given = true;
        let changes = old != value;
        if changes {
            *old = value.into();
        }
        changes
    }

    /// Handles its events called `name`, which must be `E`s.
    pub fn on<E: JsCast>(
        &mut self,
        name: &'static str,
        handle: impl Fn(&E) + 'static,
    ) -> &mut Self {
        self.listen(name, Box::new(move |event| handle(event.unchecked_ref())));
        self
    }

    fn listen(&mut self, name: &'static str, handle: Box<dyn Fn(&Event)>) {
        if let Some((_, handler)) = self.handlers.iter().find(|old| old.0.event_type() == name) {
            return *handler.borrow_mut() = handle;
        }
        let handler = Rc::new(RefCell::new(handle));
        let (options, latest) = (EventListenerOptions::enable_prevent_default(), handler.clone());
        let call = move |event: &Event| latest.borrow()(event);
        let listener = EventListener::new_with_options(&self.node, name, options, call);
        self.handlers.push((listener, handler));
    }

    /// A value that lives as long as the element.
    pub fn state<T: Default + 'static>(&mut self) -> &mut T {
        let state = self.state.get_or_insert_with(|| Box::new(T::default()));
        state.downcast_mut().expect("a kind of element has one kind of state")
    }

    /// Ends a view: removes all that it did not give.
    pub fn finish(&mut self) {
        let given = std::mem::take(&mut self.given);
        self.remove(given, self.children.len());
        self.attributes.retain_mut(|(name, _, given)| {
            if !*given {
                _ = self.node.unchecked_ref::<Element>().remove_attribute(name);
            }
            std::mem::take(given)
        });
        self.children.iter_mut().for_each(Self::finish);
    }
}

fn create(kind: &str) -> Node {
    let (name, classes) = kind.split_once(' ').unwrap_or((kind, ""));
    let element = match name {
        TEXT => return document().create_text_node("").into(),
        _ if SVG.contains(&name) => {
            document().create_element_ns(Some("http://www.w3.org/2000/svg"), name)
        }
        _ => document().create_element(name),
    };
    let element = element.unwrap_throw();
    if !classes.is_empty() {
        _ = element.set_attribute("class", classes);
    }
    element.into()
}

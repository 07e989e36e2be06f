//! Animates what happens on the stage.
//!
//! Effects only decorate: the game never waits for one. Each is a function of its age, so it looks
//! the same at any frame rate. They ask for frames while any is showing, and then for none.
//! They work on the page's elements directly, as a render for every frame would cost too much.

mod board;
mod cells;
mod fall;
mod light;
mod lights;
mod passing;
mod sway;

use std::cell::RefCell;
use std::rc::Rc;

use board::{BoardEffects, Moment};
use gloo_render::{AnimationFrame, request_animation_frame};
use gloo_utils::document_element;
use linefall_app::view::{BoardEvent, Stage, StageEvent};
use passing::Passing;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::dom::find;
use crate::host;

thread_local! {
    static EFFECTS: RefCell<Effects> = RefCell::default();
}

/// Shows `event`, from the next frame on.
pub fn animate(event: StageEvent) {
    EFFECTS.with_borrow_mut(|effects| {
        if matches!(event, StageEvent::Attack { .. }) {
            // An attack measures the page, which is quick only until the next view changes it.
            effects.start(event, host::now() / 1000.0);
        } else {
            effects.waiting.push(event);
        }
        effects.ask_for_frame();
    });
}

/// Makes `root`, which shows `stage`, the place where effects appear.
#[hook]
pub fn use_effects(root: &NodeRef, stage: &Rc<Stage>) {
    // Effects end with their game, and with any change to the fields that they were made for.
    let sizes: Vec<_> = stage.seats.iter().map(|it| [it.field.columns, it.field.rows]).collect();
    use_effect_with((stage.id, sizes), |_| || EFFECTS.with_borrow_mut(Effects::stop));
    let place = Place { root: root.clone(), stage: stage.clone() };
    use_effect(|| EFFECTS.with_borrow_mut(|effects| effects.place = Some(place)));
}

#[derive(Clone)]
struct Place {
    root: NodeRef,
    stage: Rc<Stage>,
}

#[derive(Default)]
struct Effects {
    place: Option<Place>,
    waiting: Vec<StageEvent>,
    /// Those of the boards on which something has happened.
    boards: Vec<BoardEffects>,
    /// Attacks in flight, the mark of an ending, and a record's celebration.
    passing: Vec<Passing>,
    frame: Option<AnimationFrame>,
}

impl Effects {
    fn ask_for_frame(&mut self) {
        if self.frame.is_none() {
            let on_frame = |millis: f64| EFFECTS.with_borrow_mut(|it| it.draw(millis / 1000.0));
            self.frame = Some(request_animation_frame(on_frame));
        }
    }

    /// `now` is in seconds, as every time in this module is.
    fn draw(&mut self, now: f64) {
        self.frame = None;
        for event in std::mem::take(&mut self.waiting) {
            self.start(event, now);
        }
        self.passing.retain(|passing| passing.lasts(now));
        for board in &mut self.boards {
            board.draw(now);
        }
        if !self.passing.is_empty() || self.boards.iter().any(BoardEffects::is_showing) {
            self.ask_for_frame();
        }
    }

    /// Does nothing if the stage has gone since the event.
    fn start(&mut self, event: StageEvent, now: f64) -> Option<()> {
        let Place { root, stage } = self.place.clone()?;
        let root: Element = root.cast()?;
        let may_move = !document_element().class_list().contains("still");
        match event {
            StageEvent::Board { seat, event } => {
                let field = &stage.seats.get(seat)?.field;
                if may_move && matches!(event, BoardEvent::KnockedOut | BoardEvent::Finished) {
                    self.passing.extend(passing::ending(&root, now));
                }
                let has_rivals = stage.seats.len() > 1;
                let moment = Moment { now, field, may_move, has_rivals };
                self.board(&root, &stage, seat)?.start(event, moment);
            }
            StageEvent::Go if stage.seats.first()?.field.skin.is_ours() => {
                self.board(&root, &stage, 0)?.call_out("Go!", "go", now);
            }
            StageEvent::Attack { from, to, rows } if may_move => {
                let from = find_in_seat(&root, from, ".floor")?;
                let to = find_in_seat(&root, to, ".garbage-meter")?;
                let flights = find(&root, ".flights")?;
                self.passing.extend(passing::attack(&flights, &from, &to, rows, now));
            }
            StageEvent::Record if may_move => self.passing.extend(passing::celebration(now)),
            StageEvent::Jumped => self.stop(),
            StageEvent::Go | StageEvent::Attack { .. } | StageEvent::Record => {}
        }
        Some(())
    }

    fn board(&mut self, root: &Element, stage: &Stage, seat: usize) -> Option<&mut BoardEffects> {
        if !self.boards.iter().any(|board| board.seat == seat) {
            let well = find_in_seat(root, seat, ".well")?;
            self.boards.push(BoardEffects::new(seat, well, &stage.seats.get(seat)?.field)?);
        }
        self.boards.iter_mut().find(|board| board.seat == seat)
    }

    /// Each effect tidies the page as it is dropped.
    fn stop(&mut self) {
        self.boards.clear();
        self.passing.clear();
    }
}

fn find_in_seat(root: &Element, seat: usize, selector: &str) -> Option<HtmlElement> {
    find(root, &format!(".slot:nth-child({}) {selector}", seat + 1))
}

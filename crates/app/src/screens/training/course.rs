//! The list of the course's lessons.

use linefall_bot::course::{self, Lesson};

use super::pictures::board_picture;
use crate::route::Route;
use crate::screens::Screen;
use crate::screens::parts::page;
use crate::state::State;
use crate::view::{Block, Card, Control, Meter, ScreenKind, View};

pub struct CourseScreen;

impl Screen for CourseScreen {
    fn route(&self) -> Route {
        Route::Course
    }

    fn view(&self, state: &State) -> View {
        let lessons = course::lessons();
        let is_done = |lesson: &&Lesson| state.training.has_finished(&lesson.id);
        let done = lessons.iter().filter(is_done).count();
        let next = lessons.iter().find(|lesson| !is_done(lesson));

        let label = format!("{done} of {} lessons done", lessons.len());
        let mut blocks =
            vec![Block::Meter(Meter { label, done: done as f32 / lessons.len() as f32 })];
        if let Some(next) = next {
            let label = if done == 0 { "Start" } else { "Go on" };
            let control = Control::new(format!("{label}: {}", next.title), lesson_route(&next.id));
            blocks.push(Block::Buttons(vec![control.letter('G').primary()]));
        }
        for part in lessons.chunk_by(|a, b| a.part == b.part) {
            blocks.push(Block::heading(&part[0].part));
            blocks.push(Block::Cards(part.iter().map(|it| lesson_card(it, state)).collect()));
        }
        page(ScreenKind::Course, "Course", blocks)
    }
}

pub fn lesson_route(id: &str) -> Route {
    Route::CourseLesson { id: id.into(), round: 0 }
}

fn lesson_card(lesson: &Lesson, state: &State) -> Card {
    let mut card = Card::new(Control::new(&lesson.title, lesson_route(&lesson.id)), &lesson.about);
    let first = &lesson.rounds[0];
    card.picture = Some(board_picture(&first.task.board, Some(first.steps[0].choice), state));
    if state.training.has_finished(&lesson.id) {
        card.best = Some("Done".into());
    }
    card
}

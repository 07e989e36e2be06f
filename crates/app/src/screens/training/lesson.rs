//! One lesson of the course, a round at a time.

use linefall_bot::course::{self, Lesson, Round};
use linefall_engine::task::Standing;

use super::course::lesson_route;
use super::drill::{Attempt, Drill, DrillError, DrillScreen, Help, keyed};
use super::hint::{Hint, Shown};
use super::puzzle::pieces_left;
use crate::modes;
use crate::outbox::{Ask, Outbox};
use crate::play::{Coach, TaskBoard};
use crate::route::Route;
use crate::rulesets::default_rules;
use crate::sound::Sound;
use crate::state::State;
use crate::training::Event;
use crate::view::{Block, Control, Icon, Tone};

struct LessonDrill {
    /// The lesson's place in the course.
    index: usize,
    round: usize,
    /// Why the last move was taken back.
    correction: Option<String>,
    /// How many keys had been pressed by then.
    keys_at_correction: u32,
}

pub fn lesson_screen(id: &str, round: usize, state: &State) -> Result<DrillScreen, DrillError> {
    let index = course::lessons().iter().position(|lesson| lesson.id == id);
    let index = index.ok_or(DrillError::Unknown("lesson"))?;
    let round = round.min(course::lessons()[index].rounds.len() - 1);
    let drill = LessonDrill { index, round, correction: None, keys_at_correction: 0 };

    let Round { task, steps, .. } = drill.round();
    let solution = steps.iter().map(|step| step.choice).collect();
    let mut attempt =
        Attempt::new(TaskBoard::new(&default_rules(), task.clone(), solution, state)?);
    drill.guide(&mut attempt, Shown::Place);
    Ok(DrillScreen::new(drill, attempt))
}

impl LessonDrill {
    fn lesson(&self) -> &'static Lesson {
        &course::lessons()[self.index]
    }

    fn round(&self) -> &'static Round {
        &self.lesson().rounds[self.round]
    }

    fn is_last_round(&self) -> bool {
        self.round + 1 == self.lesson().rounds.len()
    }

    /// In a guided round, shows at least so much of the next move.
    fn guide(&self, attempt: &mut Attempt, shown: Shown) {
        if self.round().guided {
            attempt.hint = Hint::showing(attempt.hint.shown.max(shown), &attempt.board);
        }
    }

    /// Takes back a move that the round does not allow, and returns why.
    fn correct(&self, attempt: &mut Attempt, state: &State, outbox: &mut Outbox) -> Option<String> {
        let board = &mut attempt.board;
        let has_held = !board.game().can_hold();
        if self.round().guided && !board.is_on_plan() && board.standing() != Standing::Solved {
            board.undo(state, outbox);
            // After a miss, the way there is spelt out.
            self.guide(attempt, if has_held { Shown::Place } else { Shown::Way });
            return Some(if has_held { "This piece needs no hold." } else { "Not quite." }.into());
        }
        if self.round().finesse && !has_held {
            let mut coach = Coach::new(modes::Help::Finesse);
            let before = coach.judge(board.timeline(), state.can_hold_keys())?;
            board.jump(before, state, outbox);
            return coach.message(board.game()).map(String::from);
        }
        None
    }

    fn instructions(&self, Attempt { board, hint, .. }: &Attempt, state: &State) -> Vec<Block> {
        let round = self.round();
        let mut blocks = Vec::new();
        if round.guided {
            blocks.push(Block::Text(round.steps[board.played().len()].text.clone(), Tone::Strong));
        } else {
            blocks.push(Block::Text(round.text.clone(), Tone::Strong));
        }
        let mut hint_words = hint.words(board, state);
        // A guided round's own words go with the outline.
        if round.guided && hint.shown < Shown::Way && board.next_move().is_none_or(|it| !it.hold) {
            hint_words = None;
        }
        // Advice on finesse is needed all the while. Any other is stale once the piece moves.
        let mut correction = self.correction.as_ref();
        if !round.finesse && board.game().stats().keys != self.keys_at_correction {
            correction = None;
        }
        blocks.push(match (correction, hint_words) {
            (Some(correction), Some(Block::Text(words, _))) => {
                Block::Text(format!("{correction} {words}"), Tone::Bad)
            }
            (Some(correction), _) => Block::Text(correction.clone(), Tone::Bad),
            (None, Some(words)) => words,
            (None, None) => Block::aside(pieces_left(board)),
        });
        blocks
    }

    fn onward(&self, state: &State) -> Vec<Control> {
        let next = |label: String, route| {
            keyed(Control::new(label, Ask::Replace(route)).icon(Icon::Next).primary(), "N", state)
        };
        if !self.is_last_round() {
            let round = self.round + 1;
            let label = if self.round().guided && !self.lesson().rounds[round].guided {
                "Now by yourself"
            } else {
                "Next"
            };
            let route = Route::CourseLesson { id: self.lesson().id.clone(), round };
            return vec![next(label.into(), route)];
        }
        match course::lessons().get(self.index + 1) {
            Some(lesson) => vec![next(format!("Next: {}", lesson.title), lesson_route(&lesson.id))],
            None => vec![next("On to the puzzles".into(), Route::Puzzles)],
        }
    }
}

impl Drill for LessonDrill {
    fn route(&self) -> Route {
        Route::CourseLesson { id: self.lesson().id.clone(), round: self.round }
    }

    fn title(&self) -> String {
        format!("{} · {}/{}", self.lesson().title, self.round + 1, self.lesson().rounds.len())
    }

    fn panel(&self, attempt: &Attempt, state: &State) -> Vec<Block> {
        let mut blocks = vec![Block::heading(attempt.board.task().objective.to_string())];
        match attempt.board.standing() {
            Standing::Open => {
                blocks.extend(self.instructions(attempt, state));
                let help = [Help::Hint, Help::Undo, Help::Restart];
                blocks.push(Block::Buttons(help.map(|help| help.control(state)).into()));
            }
            Standing::Solved if self.is_last_round() => {
                blocks[0] = Block::heading("Lesson done");
                blocks.push(Block::Text(self.lesson().moral.clone(), Tone::Good));
                blocks.push(Block::Buttons(self.onward(state)));
            }
            Standing::Solved => {
                blocks.push(Block::Text("That is it.".into(), Tone::Good));
                blocks.push(Block::Buttons(self.onward(state)));
            }
            Standing::Failed => {
                blocks.push(Block::Text(
                    "Not this time. Try again, with a hint if you like.".into(),
                    Tone::Bad,
                ));
                let again = Control { label: "Try again".into(), ..Help::Restart.control(state) };
                blocks.push(Block::Buttons(vec![again.primary(), Help::Undo.control(state)]));
            }
        }
        blocks
    }

    fn moved(&mut self, attempt: &mut Attempt, state: &State, outbox: &mut Outbox) {
        self.correction = self.correct(attempt, state, outbox);
        self.keys_at_correction = attempt.board.game().stats().keys;
        self.guide(attempt, Shown::Place);
        match attempt.board.standing() {
            Standing::Solved => {
                outbox.sound(Sound::Won);
                if self.is_last_round() && !state.training.has_finished(&self.lesson().id) {
                    outbox.log(Event::Lesson { id: self.lesson().id.clone() });
                }
            }
            Standing::Failed => outbox.sound(Sound::Fault),
            Standing::Open if self.correction.is_some() => outbox.sound(Sound::Fault),
            Standing::Open => {}
        }
    }

    fn shows_gestures(&self, _: &State) -> bool {
        true
    }

    fn went_back(&mut self, attempt: &mut Attempt) {
        self.correction = None;
        self.guide(attempt, Shown::Place);
    }
}

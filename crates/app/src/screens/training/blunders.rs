//! Leads to the next blunder that is due, once the recent games have been analysed.

use super::puzzle::new_puzzle;
use super::survey::{Survey, due_blunders};
use crate::job::{Answer, JobId};
use crate::outbox::{Ask, Outbox};
use crate::route::{PuzzleRoute, Route};
use crate::screens::Screen;
use crate::screens::parts::page;
use crate::state::State;
use crate::store::Reply;
use crate::view::{Block, Control, ScreenKind, View};

pub struct BlundersScreen {
    survey: Survey,
}

impl BlundersScreen {
    pub fn new(state: &State, outbox: &mut Outbox) -> Self {
        if let Some(puzzle) = next_due(state) {
            outbox.replace(puzzle);
        }
        Self { survey: Survey::start(state, outbox) }
    }
}

fn next_due(state: &State) -> Option<Route> {
    let blunder = *due_blunders(state).first()?;
    Some(Route::Puzzle(PuzzleRoute::Blunder { game: blunder.game, piece: blunder.piece }))
}

impl Screen for BlundersScreen {
    fn route(&self) -> Route {
        Route::Blunders
    }

    fn view(&self, state: &State) -> View {
        let mut blocks = Vec::from_iter(self.survey.meter());
        if let Some(puzzle) = next_due(state) {
            blocks.push(Block::text("Find a better move than you did in the game."));
            blocks
                .push(Block::Buttons(vec![Control::new("Start", Ask::Replace(puzzle)).primary()]));
        } else if self.survey.is_done() {
            blocks.push(Block::heading("None is due today"));
            blocks.push(Block::text(
                "The worst moves of your modern games come back here from the day after. \
                One that you solve comes back once more, a week later.",
            ));
            let puzzles = Control::new("Rated puzzles", Ask::Replace(new_puzzle(None)));
            blocks.push(Block::Buttons(vec![puzzles.primary()]));
        }
        page(ScreenKind::Habits, "Your blunders", blocks)
    }

    fn stored(&mut self, reply: &Reply, state: &State, outbox: &mut Outbox) {
        self.survey.stored(reply, state, outbox);
    }

    fn worked(&mut self, id: JobId, answer: &Answer, outbox: &mut Outbox) {
        self.survey.worked(id, answer, outbox);
    }

    fn work_failed(&mut self, _: &mut Outbox) {
        self.survey.stop();
    }
}

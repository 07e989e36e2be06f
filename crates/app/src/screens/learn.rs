//! The ways to learn.

use super::Screen;
use super::parts::{mode_card, page};
use crate::modes::Mode;
use crate::plan::Plan;
use crate::route::{Position, RecordsTab, Route};
use crate::rulesets::default_rules;
use crate::state::State;
use crate::view::{Art, Block, Card, Control, ScreenKind, View};

pub struct LearnScreen;

impl Screen for LearnScreen {
    fn route(&self) -> Route {
        Route::Learn
    }

    fn view(&self, state: &State) -> View {
        let rules = default_rules();
        let lesson = Control::new("Lesson", Route::Lesson).primary();
        let mut playing =
            vec![Card::new(lesson, "Learn the controls in under a minute.").art(Art::Learn)];
        for mode in Mode::offered(&rules).into_iter().filter(|mode| mode.help.is_some()) {
            playing.push(mode_card(Plan::new(rules.clone(), mode), state));
        }
        let review = Control::new("Review a game", Route::Records(RecordsTab::History));
        playing.push(Card::new(review, "Pick a game, and see where it went wrong.").art(Art::Bot));

        let inspector =
            Control::new("Inspector", Route::Inspector(Position::new(state.last_rules())));
        let guide = Control::new("How it works", Route::Guide(String::new()));
        let building = vec![
            Card::new(guide, "Build the game yourself, a chapter at a time, with live boards.")
                .art(Art::Learn),
            Card::new(inspector, "Step a frame at a time, and see each cell tested.").art(Art::Lab),
        ];
        let blocks = vec![
            Block::heading("Play better"),
            Block::Cards(playing),
            Block::heading("See how it is built"),
            Block::Cards(building),
        ];
        page(ScreenKind::Learn, "Learn", blocks)
    }
}

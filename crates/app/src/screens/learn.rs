//! The ways to learn.

use linefall_bot::course;

use super::Screen;
use super::parts::{mode_card, number_keys, page};
use crate::modes::Mode;
use crate::plan::Plan;
use crate::route::{Position, PuzzleRoute, RecordsTab, Route};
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
        let controls = Control::new("The controls", Route::Lesson);
        let mut drills =
            vec![Card::new(controls, "Learn them in under a minute.").art(Art::Marathon)];
        for mode in Mode::offered(&rules).into_iter().filter(|mode| mode.help.is_some()) {
            drills.push(mode_card(Plan::new(rules.clone(), mode), state));
        }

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
            Block::Cards(coach(state)),
            Block::heading("Practise"),
            Block::Cards(drills),
            Block::heading("See how it is built"),
            Block::Cards(building),
        ];
        page(ScreenKind::Learn, "Learn", blocks)
    }
}

fn coach(state: &State) -> Vec<Card> {
    let card = |title, route, about, art| Card::new(Control::new(title, route), about).art(art);
    let lessons = course::lessons();
    let done = lessons.iter().filter(|lesson| state.training.has_finished(&lesson.id)).count();

    let mut course =
        card("Course", Route::Course, "Short lessons, from a flat stack to T-spins.", Art::Learn);
    course.control.primary = true;
    course.best = Some(format!("{done}/{}", lessons.len()));
    let mut puzzles =
        card("Puzzles", Route::Puzzles, "Spins, combos, digging and perfect clears.", Art::Puzzles);
    if let [_, .., rating] = state.training.ratings() {
        puzzles.best = Some(rating.to_string());
    }
    let daily_route = Route::Puzzle(PuzzleRoute::Daily);
    let mut daily = card("Daily puzzle", daily_route, "The same for everyone today.", Art::Daily);
    if state.training.has_solved_daily(state.today()) {
        daily.best = Some("Solved".into());
    }

    let history = Route::Records(RecordsTab::History);
    let mut cards = vec![
        course,
        puzzles,
        daily,
        card("Openers", Route::Openers, "Strong starts, for the bag that you get.", Art::Openers),
        card("Your habits", Route::Habits, "What costs you most, and how to mend it.", Art::Habits),
        card(
            "Analyse a game",
            history,
            "Pick one from your history, and see every move graded.",
            Art::Bot,
        ),
    ];
    number_keys(cards.iter_mut().map(|card| &mut card.control));
    cards
}

//! The list of openers.

use linefall_bot::openers::{self, Opener};

use super::pictures::board_picture;
use crate::route::Route;
use crate::screens::Screen;
use crate::screens::parts::{number_keys, page};
use crate::state::State;
use crate::training::Guidance;
use crate::view::{Block, Card, Control, ScreenKind, View};

/// The orders in which seven pieces can come.
const BAGS: f32 = 5040.0;

pub struct OpenersScreen;

impl Screen for OpenersScreen {
    fn route(&self) -> Route {
        Route::Openers
    }

    fn view(&self, state: &State) -> View {
        let mut cards: Vec<Card> = openers::openers().iter().map(|it| card(it, state)).collect();
        number_keys(cards.iter_mut().map(|card| &mut card.control));
        let any = Control::new("Deal a bag", Route::Opener { id: None, seed: None });
        let blocks = vec![
            Block::text(
                "An opener is a known way to stack the first seven pieces, which make one bag. \
                Choose one to learn, or deal a bag and see which it can build. \
                The guide goes away as you get it right.",
            ),
            Block::Buttons(vec![any.letter('D').primary()]),
            Block::Cards(cards),
        ];
        page(ScreenKind::Openers, "Openers", blocks)
    }
}

fn card(opener: &Opener, state: &State) -> Card {
    let route = Route::Opener { id: Some(opener.id.clone()), seed: None };
    let share = (100.0 * f32::from(opener.bags) / BAGS).floor();
    let about = format!("{} {share}% of bags can build it.", opener.about);
    let mut card = Card::new(Control::new(&opener.title, route), about);
    card.picture = Some(board_picture(&opener.picture, None, state));
    card.best = match state.training.guidance(&opener.id) {
        Guidance::Pieces => None,
        Guidance::Shape => Some("Learning".into()),
        Guidance::Nothing => Some("Learnt".into()),
    };
    card
}

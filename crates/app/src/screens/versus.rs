//! Choosing an opponent.

use linefall_bot::Strength;
use linefall_engine::Rules;

use super::Screen;
use super::parts::{number_keys, page, rules_list, setting_entry};
use crate::modes::{Mode, is_console};
use crate::outbox::Outbox;
use crate::plan::{Opponent, Plan};
use crate::progress::Category;
use crate::route::Route;
use crate::rulesets::default_rules;
use crate::settings::{CONSOLE_LEVEL, LINE_CAP, OPPONENT_LEVEL, ROUNDS};
use crate::state::State;
use crate::view::{self, Action, Art, Block, Card, Control, ScreenKind, View};

pub struct VersusScreen {
    rules: Rules,
}

#[derive(Clone, Debug, PartialEq)]
enum Message {
    Choose(Rules),
}

// This lets a control carry it.
impl view::Message for Message {}

impl VersusScreen {
    pub fn new(rules: Rules) -> Self {
        Self { rules: if has_matches(&rules) { rules } else { default_rules() } }
    }

    fn cards(&self, state: &State) -> Vec<Card> {
        let plan = Plan::new(self.rules.clone(), Mode::for_two(&self.rules));
        let against = |opponent| Route::Play(Plan { opponent, ..plan.clone() });
        let category = Category::of_plan(&plan, &state.settings);
        let best = category.and_then(|category| state.history.best(&category));
        // The record is the strongest bot beaten, counted from 1 for the weakest.
        let beaten = best.map_or(0, |best| best.value as usize);

        let mut cards = Vec::new();
        for strength in Strength::ALL {
            let control = Control::new(strength.name(), against(Opponent::Bot(strength)));
            let about =
                if is_console(&self.rules) { strength.about_console() } else { strength.about() };
            cards.push(Card::new(control, about).art(Art::Bot));
        }
        if beaten > 0 {
            cards[beaten - 1].best = Some("Beaten".into());
        }
        let next = beaten.min(cards.len() - 1);
        cards[next].control.primary = true;
        if has_room_for_two(state) {
            let control = Control::new("A friend", against(Opponent::Friend));
            cards.push(
                Card::new(control, "Two people here, on one keyboard or on pads.").art(Art::Versus),
            );
        }
        number_keys(cards.iter_mut().map(|card| &mut card.control));
        cards
    }
}

fn has_matches(rules: &Rules) -> bool {
    Mode::for_two(rules).suits(rules)
}

/// Without releases, one player's key would stop the other's. A touch screen has controls for one.
fn has_room_for_two(state: &State) -> bool {
    state.host.releases && (!state.controls.touch || state.controls.pad)
}

impl Screen for VersusScreen {
    fn route(&self) -> Route {
        Route::Versus(self.rules.clone())
    }

    fn view(&self, state: &State) -> View {
        let mode = Mode::for_two(&self.rules);
        let mut rulesets = state.stored.variants.with_builtins();
        rulesets.retain(has_matches);
        let mut introduction = mode.about.clone();
        if is_console(&self.rules) {
            // Its entry is below the cards, and may be out of sight.
            introduction +=
                &format!(" You start at level {}.", state.settings.number(CONSOLE_LEVEL));
            if let Ok(level) = state.settings.text(OPPONENT_LEVEL).parse::<u32>() {
                introduction += &format!(" Your opponent starts at level {level}.");
            }
        }
        introduction += " Choose a bot to play against.";
        let mut blocks = vec![
            Block::aside(introduction),
            Block::Cards(self.cards(state)),
            rules_list(rulesets, &self.rules, Message::Choose),
            setting_entry(ROUNDS, state),
        ];
        if is_console(&self.rules) {
            let settings = [CONSOLE_LEVEL, OPPONENT_LEVEL, LINE_CAP];
            blocks.extend(settings.map(|setting| setting_entry(setting, state)));
        }
        page(ScreenKind::Versus, &mode.title, blocks)
    }

    fn update(&mut self, action: &Action, _: &State, _: &mut Outbox) {
        if let Some(Message::Choose(rules)) = action.read::<Message>() {
            self.rules = rules;
        }
    }
}

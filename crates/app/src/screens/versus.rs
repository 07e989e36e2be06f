//! Choosing an opponent.

use linefall_bot::Strength;
use linefall_engine::Rules;

use super::{Screen, page, place};
use crate::action::Do;
use crate::context::{Context, builtin_rules};
use crate::modes::VERSUS;
use crate::play::{Company, Plan, Session};
use crate::settings::ROUNDS;
use crate::store::Value;
use crate::view::{Block, Card, Input, View};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Rules,
    Bot(Strength),
    Friend,
}

/// The place of the chosen ruleset among those that suit.
#[derive(Default)]
pub struct Versus(usize);

fn rulesets() -> impl Iterator<Item = Rules> {
    builtin_rules().filter(|rules| VERSUS.suits(rules))
}

impl Screen for Versus {
    fn view(&self, cx: &Context) -> View {
        let bots =
            Strength::ALL.iter().map(|&bot| Card::new(bot.name(), bot.about(), Act::Bot(bot)));
        let mut cards: Vec<_> = bots.collect();
        cards[0].control.primary = true;
        // Without releases, one player's key would stop the other's from repeating.
        if cx.host.releases {
            let about = "Two people here, on one keyboard or on pads.";
            cards.push(Card::new("A friend", about, Act::Friend));
        }
        let titles = rulesets().map(|rules| rules.title().into()).collect();
        let blocks = vec![
            Block::aside(VERSUS.about),
            Block::field("Rules", Input::Choice(titles, self.0), Act::Rules),
            cx.settings.field(ROUNDS),
            Block::Cards(cards),
        ];
        page("versus", "Versus", blocks)
    }

    fn act(&mut self, action: Do, value: Option<Value>, cx: &mut Context) {
        let company = match action {
            Do::Versus(Act::Bot(strength)) => Company::Bot(strength),
            Do::Versus(Act::Friend) => Company::Friend,
            _ => return self.0 = place(value).unwrap_or(self.0),
        };
        if let Some(rules) = rulesets().nth(self.0) {
            Session::start(Plan { company, ..Plan::new(rules, VERSUS) }, cx);
        }
    }

    fn is_menu(&self) -> bool {
        true
    }
}

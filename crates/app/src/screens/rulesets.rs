//! Every ruleset: the built-in ones, the player's variants, and the examples.

use linefall_engine::Rules;

use super::Screen;
use super::parts::{number_keys, page, rules_card};
use crate::host::Effect;
use crate::outbox::{Ask, Outbox};
use crate::route::Route;
use crate::rulesets::{builtin_rules, default_rules};
use crate::state::State;
use crate::view::{self, Action, Block, Card, Control, ScreenKind, View};
use crate::words;

pub struct RulesetsScreen;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Message {
    OpenFile,
}

impl view::Message for Message {}

impl Screen for RulesetsScreen {
    fn route(&self) -> Route {
        Route::Rulesets
    }

    fn view(&self, state: &State) -> View {
        let card = |rules: Rules| rules_card(&rules, Route::Modes(rules.clone()), state);
        let mut builtins: Vec<Card> = builtin_rules().map(card).collect();
        builtins[0].control.primary = true;
        number_keys(builtins.iter_mut().map(|card| &mut card.control));

        let mut variants = Vec::new();
        for variant in state.stored.variants.all() {
            variants.push(match &variant.rules {
                Ok(rules) => card(rules.clone()),
                Err(error) => {
                    let control = Control::new(&variant.name, Route::Variant(variant.name.clone()));
                    Card::new(control, words::sentence(error))
                }
            });
        }
        let examples = Rules::examples().into_iter();
        variants
            .extend(examples.filter(|it| state.stored.variants.holding(it).is_none()).map(card));

        let mut buttons =
            vec![Control::new("Make a variant", Ask::MakeVariant(default_rules())).letter('M')];
        if state.in_browser() {
            buttons.push(Control::new("Open a rules file", Message::OpenFile));
        }
        let blocks = vec![
            Block::Cards(builtins),
            Block::heading("Variants"),
            Block::aside(
                "Change the size, the pieces or the gravity, and it is a game of its own.",
            ),
            Block::Buttons(buttons),
            Block::Cards(variants),
        ];
        page(ScreenKind::Rulesets, "Rulesets", blocks)
    }

    fn update(&mut self, action: &Action, _: &State, outbox: &mut Outbox) {
        if let Some(Message::OpenFile) = action.read() {
            outbox.effect(Effect::ChooseFile);
        }
    }
}

//! One ruleset's modes.

use linefall_engine::{Goal, Rules};

use super::Screen;
use super::parts::{mode_card, page, setting_entry};
use crate::modes::{Mode, is_console};
use crate::outbox::Ask;
use crate::outbox::Outbox;
use crate::plan::{Plan, level_setting};
use crate::route::Route;
use crate::settings::{GARBAGE_HEIGHT, LINE_CAP};
use crate::state::State;
use crate::store::UserFile;
use crate::view::{Art, Block, Card, Control, Icon, ScreenKind, View};

pub struct ModesScreen {
    rules: Rules,
    /// The file of the player's variant that has these rules, once that is known.
    variant: Option<String>,
}

impl ModesScreen {
    pub fn new(rules: Rules, state: &State) -> Self {
        let variant = state.stored.variants.holding(&rules).map(|variant| variant.name.clone());
        Self { rules, variant }
    }

    /// The rules, as the editor may since have left them.
    fn rules<'a>(&'a self, state: &'a State) -> &'a Rules {
        let variant = self.variant.as_ref().and_then(|name| state.stored.variants.get(name));
        variant.and_then(|variant| variant.rules.as_ref().ok()).unwrap_or(&self.rules)
    }
}

impl Screen for ModesScreen {
    fn route(&self) -> Route {
        Route::Modes(self.rules.clone())
    }

    fn advance(&mut self, state: &State, _: &mut Outbox) {
        // The address holds the rules, so it must follow the editor too.
        self.rules = self.rules(state).clone();
    }

    fn view(&self, state: &State) -> View {
        let rules = self.rules(state);
        let modes = Mode::offered(rules);
        let mut blocks = Vec::new();
        if !rules.about().is_empty() {
            blocks.push(Block::aside(rules.about()));
        }
        if rules.name().is_none() {
            blocks.push(variant_buttons(rules, state));
        }
        blocks.extend(level_setting(rules).map(|setting| setting_entry(setting, state)));
        if is_console(rules) {
            blocks.push(setting_entry(LINE_CAP, state));
        }
        if modes.iter().any(|mode| matches!(mode.goal, Goal::TypeB(_))) {
            blocks.push(setting_entry(GARBAGE_HEIGHT, state));
        }

        let mut games = Vec::new();
        let mut practice = Vec::new();
        for mode in modes {
            let list = if mode.help.is_some() { &mut practice } else { &mut games };
            list.push(mode_card(Plan::new(rules.clone(), mode), state));
        }
        games[0].control.primary = true;
        let demo = Control::new("Watch the bot", Route::Play(Plan::demo(rules)));
        practice.push(Card::new(demo, "It plays through real key presses.").art(Art::Bot));
        blocks.extend([Block::Cards(games), Block::heading("With help"), Block::Cards(practice)]);

        if rules.name().is_some() {
            let make = Control::new("Make a variant of this", Ask::MakeVariant(rules.clone()));
            blocks.push(Block::Buttons(vec![make.letter('M')]));
        }
        page(ScreenKind::Modes, rules.title(), blocks)
    }
}

fn variant_buttons(rules: &Rules, state: &State) -> Block {
    let variants = &state.stored.variants;
    let keep = match variants.holding(rules) {
        Some(variant) => Control::new("Edit", Route::Variant(variant.name.clone())).letter('E'),
        None => {
            let file = UserFile::Variant(variants.free_name(rules.title()));
            Control::new("Save to my rulesets", Ask::Write(file, Some(rules.text().into())))
                .letter('E')
        }
    };
    let share = Ask::ShareLink(Route::Modes(rules.clone()), "Try my variant of Linefall.");
    Block::Buttons(vec![keep, Control::new("Share", share).icon(Icon::Share).letter('C')])
}

//! The menus of modes: one ruleset's, and those for learning.

use linefall_engine::Rules;

use super::{Page, Screen, page};
use crate::action::Do;
use crate::context::{Context, default_rules};
use crate::modes::{Mode, Purpose};
use crate::play;
use crate::records::Contest;
use crate::view::{Block, Card, View};

fn mode_card(rules: &Rules, mode: &'static Mode, cx: &Context) -> Card {
    let best = |contest: Contest| contest.best(&cx.history).map(|game| contest.measure.text(game));
    let card = Card::new(mode.title, mode.about, Do::Start(rules.clone(), mode));
    Card { badge: Contest::new(rules, mode).and_then(best), ..card }
}

pub struct Modes(pub Rules);

impl Screen for Modes {
    fn view(&self, cx: &Context) -> View {
        let rules = &self.0;
        let modes = Mode::offered(rules).filter(|mode| mode.purpose != Purpose::Versus);
        let mut cards: Vec<_> = modes.map(|mode| mode_card(rules, mode, cx)).collect();
        cards[0].control.primary = true;
        let demo = Page::Demo(rules.clone());
        cards.push(Card::new("Watch the bot", "It plays through real key presses.", demo));
        let mut blocks = vec![Block::aside(rules.about())];
        blocks.extend(play::start_settings(rules).iter().map(|setting| cx.settings.field(setting)));
        blocks.push(Block::Cards(cards));
        let route = rules.name().map_or("#/".into(), |name| format!("#/modes?rules={name}"));
        View { route, ..page("modes", rules.title(), blocks) }
    }

    fn is_menu(&self) -> bool {
        self.0.name().is_some()
    }
}

pub struct Learn;

impl Screen for Learn {
    fn view(&self, cx: &Context) -> View {
        let rules = default_rules();
        let mut cards =
            vec![Card::new("Lesson", "Learn the keys in under a minute.", Page::Lesson)];
        cards[0].control.primary = true;
        let drills = Mode::offered(&rules).filter(|mode| mode.help().is_some());
        cards.extend(drills.map(|mode| mode_card(&rules, mode, cx)));
        cards.extend([
            Card::new("Review a game", "Pick a game, and see where it went wrong.", Page::Records),
            Card::new(
                "Inspector",
                "Step a frame at a time, and see each cell tested.",
                Page::Inspector,
            ),
        ]);
        let note =
            Block::aside("Games with help set no records. Every ruleset has a Practice mode.");
        page("learn", "Learn", vec![note, Block::Cards(cards)])
    }

    fn is_menu(&self) -> bool {
        true
    }
}

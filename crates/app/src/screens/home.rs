//! The first screen.

use linefall_engine::{Field, Look, Rules};

use super::{Page, Screen, bench};
use crate::action::Do;
use crate::context::{Context, builtin_rules};
use crate::draw::Painter;
use crate::modes::{self, Mode};
use crate::settings::{LAST_MODE, LESSON};
use crate::view::{Block, Card, Control, Picture, View};
use crate::{play, words};

/// A corner of a game for each ruleset's card, in turn.
const CORNERS: [[&str; 5]; 4] = [
    ["..TTT.", "...T..", "L...S.", "LOO.SS", "LOOJJS"],
    [".SS...", "SS....", "...ZZ.", "J.OOZZ", "JJOO.L"],
    [".....I", ".....I", "T....I", "TTZZ.I", "TLLZZ."],
    ["..LLL.", "..L...", "......", "OO..SS", "OO.SSJ"],
];

pub struct Home(Vec<Rules>);

impl Home {
    pub fn new() -> Self {
        Self(builtin_rules().collect())
    }
}

/// The game that Play starts.
pub fn usual_game(cx: &Context) -> (Rules, &'static Mode) {
    let rules = cx.last_rules();
    let mode = Mode::named(cx.settings.word(LAST_MODE)).filter(|mode| mode.suits(&rules));
    (rules, mode.unwrap_or(modes::ENDLESS))
}

fn corner(rules: &Rules, place: usize, cx: &Context) -> Option<Picture> {
    let rows = CORNERS[place % CORNERS.len()].map(|row| format!("{row:.<0$}", rules.columns()));
    let painter = Painter::new(rules, 8 * (place as u32 % 2), &cx.settings);
    let squares = painter.field(&Field::parse(rules, &rows).ok()?);
    Some(Picture { columns: 6, ..painter.board(squares, 5, "") })
}

impl Screen for Home {
    fn view(&self, cx: &Context) -> View {
        let (rules, mode) = usual_game(cx);
        let about = play::title(&rules, mode.title);
        let (start, about) = match cx.settings.is_on(LESSON) {
            true => (Do::Open(Page::Lesson), "Starts with a short lesson".into()),
            false => (Do::Start(rules, mode), about),
        };
        let mut blocks = Vec::new();
        if let Some(replay) = &cx.unfinished {
            let track = &replay.tracks[0];
            let title = play::title(&track.recording.rules, Mode::title_of(&replay.note.mode));
            let about = format!("{title}, at {}", words::count(track.tally.lines, "line"));
            blocks.push(Block::Hero(Control::new("Resume", Do::Resume).primary(), about));
        }
        let play = Control { primary: blocks.is_empty(), ..Control::new("Play", start).key("P") };
        blocks.push(Block::Hero(play, about));

        let lab = match cx.in_browser() {
            true => ("Lab", Page::Lab, "B"),
            false => ("Inspector", Page::Inspector, "I"),
        };
        let pages = [
            ("Versus", Page::Versus, "V"),
            ("Learn", Page::Learn, "L"),
            lab,
            ("Records", Page::Records, "R"),
            ("Settings", Page::Settings, "S"),
        ];
        let mut buttons =
            pages.map(|(label, page, key)| Control::new(label, page).key(key)).to_vec();
        buttons.extend((!cx.in_browser()).then(|| Control::new("Quit", Do::Quit).key("Q")));
        blocks.push(Block::Buttons(buttons));

        let card = |(place, rules): (usize, &Rules)| {
            // The articles' games open on their title screens, as the originals did.
            let article = matches!(rules.look(), Look::Flat | Look::Snow);
            let page =
                if article { Page::Title(rules.clone()) } else { Page::Modes(rules.clone()) };
            Card {
                picture: corner(rules, place, cx),
                ..Card::new(rules.title(), rules.about(), page)
            }
        };
        let mut cards: Vec<_> =
            self.0.iter().enumerate().map(card).chain([bench::card()]).collect();
        for (key, card) in (1_u8..).zip(&mut cards) {
            card.control.key = Some(key.to_string());
        }
        blocks.push(Block::Cards(cards));
        View { name: "home", route: "#/".into(), blocks, ..View::default() }
    }

    fn is_menu(&self) -> bool {
        true
    }
}

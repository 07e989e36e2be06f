//! What the host of a room can choose: the game, and the bots.

use std::sync::Arc;

use linefall_bot::{Pilot, Strength};
use linefall_engine::matches::{Contest, Format, Targeting};
use linefall_engine::replay::plain_text;
use linefall_engine::{Goal, Rules};
use linefall_protocol::limits::{NAME, PLAYERS};
use linefall_protocol::room::Introduction;
use linefall_protocol::{Client, Terms};

use super::{Message, lobby};
use crate::modes::{Mode, ModeId, is_console};
use crate::plan::{self, strength_named};
use crate::screens::parts::rules_list;
use crate::settings::line_caps;
use crate::state::State;
use crate::view::{Block, Choice, Control, Entry, Widget};
use crate::words;

const ROUNDS: [u8; 6] = [1, 2, 3, 5, 7, 9];
const TARGETS: [(Targeting, &str); 3] = [
    (Targeting::InTurn, "Each in turn"),
    (Targeting::Payback, "Your last attacker"),
    (Targeting::Leader, "The top attacker"),
];

/// As in `Modern · Versus, first to 2 rounds`.
pub fn describe(terms: &Terms, rules: &Rules) -> String {
    let mut game = plan::title(rules.title(), &plain_text(&Mode::title_of(&terms.mode), NAME));
    if let Some(cap) = line_cap(terms) {
        game += &format!(" to {cap} lines");
    }
    if let Some(level) = terms.level {
        game += &format!(", level {level}");
    }
    let rounds = terms.format.first_to.into();
    let text = match terms.format.contest {
        Contest::Race => words::plural(rounds, "{game}, one race", "{game}, first to {n} races"),
        _ => words::plural(rounds, "{game}, one round", "{game}, first to {n} rounds"),
    };
    text.replace("{game}", &game)
}

fn line_cap(terms: &Terms) -> Option<u16> {
    Mode::stored_as(&terms.mode)?.cap_in(terms.goal)
}

fn contest_of(mode: &Mode) -> Contest {
    if mode.is_versus() { mode.contest() } else { Contest::Race }
}

/// The modes that a room can play under `rules`, with versus first.
fn modes(rules: &Rules) -> Vec<Arc<Mode>> {
    let mut modes = Mode::offered(rules);
    modes.retain(|mode| {
        let is_plain = mode.help.is_none() && !mode.daily && mode.lines_before_speed_up.is_none();
        is_plain && Terms::allow(contest_of(mode), rules, mode.goal)
    });
    if let Some(versus) = modes.iter().position(|mode| mode.is_versus()) {
        modes[..=versus].rotate_right(1);
    }
    modes
}

/// `terms`, changed to `mode` under `rules`.
fn with_game(terms: &Terms, rules: &Rules, mode: &Mode) -> Message {
    Message::Terms(Terms {
        rules: rules.into(),
        mode: mode.id.as_str().into(),
        goal: mode.goal,
        level: if is_console(rules) { terms.level } else { None },
        format: Format { contest: contest_of(mode), ..terms.format },
    })
}

fn list(label: &str, choices: Vec<Choice>) -> Block {
    Block::Entry(Entry::new(label, Widget::List(choices)))
}

pub fn blocks(client: &Client, terms: &Terms, rules: &Rules, state: &State) -> Vec<Block> {
    let mut rulesets = state.stored.variants.with_builtins();
    rulesets.retain(|rules| !modes(rules).is_empty());
    // The mode stays the same if the other rules have it.
    let under = |other: Rules| {
        let modes = modes(&other);
        let named = |name: &str| modes.iter().find(|mode| mode.id.as_str() == name);
        let is_match = terms.format.contest != Contest::Race;
        let same =
            if is_match { named(Mode::for_two(&other).id.as_str()) } else { named(&terms.mode) };
        match same.or(named(ModeId::SPRINT.as_str())).or(modes.first()) {
            Some(mode) => with_game(terms, &other, mode),
            None => Message::Terms(terms.clone()),
        }
    };
    let mode_choice = |mode: &Arc<Mode>| {
        let label =
            if mode.is_versus() { mode.title.clone() } else { format!("Race: {}", mode.title) };
        Choice::new(label, mode.id.as_str() == terms.mode, with_game(terms, rules, mode))
    };
    let format_choice = |label: String, format: Format| {
        Choice::new(
            label,
            format == terms.format,
            Message::Terms(Terms { format, ..terms.clone() }),
        )
    };
    let rounds = ROUNDS
        .map(|first_to| format_choice(first_to.to_string(), Format { first_to, ..terms.format }));
    let mut blocks = vec![
        list("Game", modes(rules).iter().map(mode_choice).collect()),
        rules_list(rulesets, rules, under),
        list("Rounds to win", rounds.into()),
    ];

    if is_console(rules) {
        blocks.extend(console_blocks(terms, rules));
    }

    let players = lobby::players(client).count();
    if players > 2 && terms.format.contest == Contest::Versus {
        let choice = |(targeting, label): (Targeting, &str)| {
            format_choice(label.into(), Format { targeting, ..terms.format })
        };
        blocks.push(list("Attacks go to", TARGETS.map(choice).into()));
    }
    if players < PLAYERS {
        let add = |strength: Strength| Control::new(strength.name(), Message::AddBot(strength));
        blocks.push(Block::heading("Add a bot"));
        blocks.push(Block::Buttons(Strength::ALL.map(add).into()));
    }
    blocks
}

/// The choice of a level and, in a mode that takes one, of a line cap.
fn console_blocks(terms: &Terms, rules: &Rules) -> Vec<Block> {
    let at_level = |level: u32| {
        let changed = Terms { level: Some(level), ..terms.clone() };
        Choice::new(level.to_string(), level == terms.level.unwrap_or(0), Message::Terms(changed))
    };
    let mut blocks = vec![list("Start at level", rules.family().levels().map(at_level).collect())];
    if Mode::stored_as(&terms.mode).is_some_and(|mode| mode.takes_cap(rules)) {
        let at_cap = |(cap, label)| {
            let goal = if cap == 0 { Goal::Endless } else { Goal::Lines(cap) };
            Choice::new(label, goal == terms.goal, Message::Terms(Terms { goal, ..terms.clone() }))
        };
        blocks.push(list("Line cap", line_caps().map(at_cap).collect()));
    }
    blocks
}

/// The bots that the host has, and one more of `strength`.
pub fn bots_with(strength: Strength, client: &Client) -> Vec<Introduction> {
    let roster = client.roster();
    let own = roster.members.iter().filter(|it| it.run_by == roster.host && it.id != roster.host);
    let mut strengths: Vec<Strength> =
        own.filter_map(|it| strength_named(it.bot.as_ref()?)).collect();
    strengths.push(strength);

    let mut bots = Vec::new();
    for (index, &strength) in strengths.iter().enumerate() {
        let name = match strengths[..index].iter().filter(|&&other| other == strength).count() {
            0 => strength.name().to_owned(),
            before => format!("{} {}", strength.name(), before + 1),
        };
        let handling = Pilot::new(strength, 0).handling();
        bots.push(Introduction {
            name,
            id: None,
            bot: Some(strength.name().to_lowercase()),
            handling,
        });
    }
    bots
}

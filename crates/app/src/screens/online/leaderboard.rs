//! One of the server's leaderboards, and posting a result to it.

use std::sync::Arc;

use linefall_engine::Rules;
use linefall_engine::replay::{Replay, ReplayError};
use linefall_protocol::desk::{Answer, Entry as Line, Request};
use linefall_protocol::room::plain_name;
use linefall_protocol::{ReplayBytes, SocketEvent};

use super::desk::DeskCall;
use super::{name_entry, server_entry, typed_name};
use crate::host::SocketId;
use crate::modes::{Measure, Mode, ModeId};
use crate::outbox::Outbox;
use crate::plan::{Plan, level_setting};
use crate::progress::{Category, has_leaderboard, leaderboard_name};
use crate::route::{Route, Source};
use crate::rulesets::{builtin_rules, default_rules};
use crate::screens::Screen;
use crate::screens::parts::{page, rules_list};
use crate::settings::line_caps;
use crate::state::State;
use crate::view::{
    self, Action, Block, Choice, Control, Entry, Row, ScreenKind, Table, Tone, View, Widget,
};
use crate::words;

/// The most lines that are shown, whatever a server sends.
const LINES: usize = 100;

pub struct LeaderboardScreen {
    plan: Plan,
    /// The day, if the mode is the daily.
    day: u64,
    /// The game that the player has come to post.
    post: Option<Arc<Replay>>,
    /// `None` until the server has answered.
    lines: Option<Vec<Line>>,
    /// What to do with the game that has been asked for.
    purpose: Purpose,
    desk: DeskCall,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Purpose {
    Watch,
    Race,
}

#[derive(Clone, Debug, PartialEq)]
enum Message {
    Show(Plan),
    Fetch(i64, Purpose),
    Post,
}

impl view::Message for Message {}

impl LeaderboardScreen {
    pub fn new(plan: Plan, post: Option<Arc<Replay>>, state: &State, outbox: &mut Outbox) -> Self {
        let daily_post = post.as_ref().filter(|_| plan.mode.daily);
        let day = daily_post.map_or(state.today(), |game| game.tracks[0].recording.setup.seed);
        let desk = DeskCall::default();
        let mut screen =
            Self { plan: plan.clone(), day, post, lines: None, purpose: Purpose::Watch, desk };
        screen.show(plan, state, outbox);
        screen
    }

    /// Asks for the leaderboard of `plan` or, if it has none, for the nearest that there is.
    fn show(&mut self, mut plan: Plan, state: &State, outbox: &mut Outbox) {
        if plan.rules.name().is_none() {
            plan = Plan::new(default_rules(), plan.mode);
        }
        if !has_leaderboard(&plan.mode) || !plan.mode.suits(&plan.rules) {
            plan = Plan::of_mode(&plan.rules, &ModeId::ENDLESS);
        }
        self.plan = plan;
        self.lines = None;
        let name = leaderboard_name(&self.category(state), &self.plan.rules, self.day);
        self.desk.ask(Request::Leaderboard(name), state, outbox);
    }

    fn category(&self, state: &State) -> Category {
        Category::of_plan(&self.plan, &state.settings)
            .expect("a mode with a leaderboard has records")
    }

    fn open(&self, bytes: &ReplayBytes, outbox: &mut Outbox) -> Result<(), ReplayError> {
        let replay = bytes.read()?;
        outbox.open(match self.purpose {
            Purpose::Watch => Route::Watch(Source::Link(Arc::new(replay))),
            Purpose::Race => Route::Ready(Plan::race(&replay, 0)),
        });
        Ok(())
    }

    fn choices(&self, state: &State) -> Vec<Block> {
        let Plan { rules, mode, .. } = &self.plan;
        let under = |rules: Rules| Message::Show(Plan::new(rules, mode.clone()));
        let mut modes = Vec::new();
        for other in Mode::offered(rules).into_iter().filter(|mode| has_leaderboard(mode)) {
            let show = Message::Show(Plan::new(rules.clone(), other.clone()));
            modes.push(Choice::new(&other.title, other == *mode, show));
        }
        let mut blocks = vec![
            rules_list(builtin_rules().collect(), rules, under),
            Block::Entry(Entry::new("Mode", Widget::List(modes))),
        ];
        let category = self.category(state);
        if level_setting(rules).is_some() && (mode.climbs || rules.continuous().is_none()) {
            let at_level = |level: u32| {
                let mut plan = self.plan.clone();
                plan.options.level = Some(level);
                Choice::new(level.to_string(), level == category.level, Message::Show(plan))
            };
            let levels = rules.family().levels().map(at_level).collect();
            blocks.push(Block::Entry(Entry::new("Starting level", Widget::List(levels))));
        }
        if mode.takes_cap(rules) {
            let at_cap = |(cap, label)| {
                let mut plan = self.plan.clone();
                plan.options.line_cap = Some(cap);
                Choice::new(label, cap == category.line_cap.unwrap_or(0), Message::Show(plan))
            };
            let caps = line_caps().map(at_cap).collect();
            blocks.push(Block::Entry(Entry::new("Line cap", Widget::List(caps))));
        }
        if let Some(chosen) = category.height {
            let at_height = |height: u8| {
                let mut plan = self.plan.clone();
                plan.options.height = Some(height);
                Choice::new(height.to_string(), height == chosen, Message::Show(plan))
            };
            let heights = (0..=5).map(at_height).collect();
            blocks.push(Block::Entry(Entry::new("Height", Widget::List(heights))));
        }
        blocks
    }
}

fn table(lines: &[Line], measure: Measure, state: &State) -> Block {
    let own_name = plain_name(typed_name(state));
    let mut rows = Vec::new();
    for (place, line) in (1..).zip(lines.iter().take(LINES)) {
        let name = plain_name(&line.name);
        let tone = if name == own_name { Tone::Strong } else { Tone::Plain };
        let posted = words::ago(line.posted_at, state.calendar());
        rows.push(Row {
            cells: vec![format!("{place}. {name}"), measure.text(line.value), posted],
            tone,
            controls: vec![
                Control::new("Watch", Message::Fetch(line.id, Purpose::Watch)),
                Control::new("Race", Message::Fetch(line.id, Purpose::Race)),
            ],
        });
    }
    Block::Table(Table { columns: vec!["Player", measure.stat().label(), "Posted"], rows })
}

impl Screen for LeaderboardScreen {
    fn route(&self) -> Route {
        Route::Leaderboard { plan: self.plan.clone(), post: None }
    }

    fn view(&self, state: &State) -> View {
        let mut blocks = Vec::new();
        if let Some(failure) = &self.desk.failure {
            blocks.extend(failure.blocks(state));
            blocks.extend(server_entry(state));
            let again = Control::new("Try again", Message::Show(self.plan.clone()));
            blocks.push(Block::Buttons(vec![again]));
        }
        if self.post.is_some() {
            blocks.push(Block::Heading(self.plan.title()));
            blocks.push(name_entry(Some(Message::Post.into()), state));
            blocks.push(Block::aside("Anyone on this server will be able to watch your game."));
            blocks.push(Block::Buttons(vec![
                Control::new("Post", Message::Post).letter('P').primary(),
            ]));
        } else {
            blocks.extend(self.choices(state));
        }
        match &self.lines {
            None if self.desk.is_pending() => blocks.push(Block::aside("Asking the server…")),
            None => {}
            Some(lines) if lines.is_empty() && self.post.is_some() => {}
            Some(lines) if lines.is_empty() => {
                blocks.push(Block::aside(
                    "Nobody has posted here yet. You can, from a game's results.",
                ));
            }
            Some(lines) => blocks.push(table(lines, self.category(state).measure, state)),
        }
        page(ScreenKind::Leaderboard, "Leaderboards", blocks)
    }

    fn update(&mut self, action: &Action, state: &State, outbox: &mut Outbox) {
        match (action.read(), &self.post) {
            (Some(Message::Show(plan)), _) => self.show(plan, state, outbox),
            (Some(Message::Fetch(id, purpose)), _) => {
                self.purpose = purpose;
                self.desk.ask(Request::Replay(id), state, outbox);
            }
            (Some(Message::Post), Some(game)) => {
                // The server needs neither the ghost nor the id of the player's store.
                let mut game = Replay { ghost: None, ..(**game).clone() };
                game.note.seats.clear();
                let name = typed_name(state).into();
                self.desk.ask(
                    Request::Post { name, replay: ReplayBytes::of(&game) },
                    state,
                    outbox,
                );
            }
            _ => {}
        }
    }

    fn leave(&mut self, _: &State, outbox: &mut Outbox) {
        self.desk.cancel(outbox);
    }

    fn socket(&mut self, id: SocketId, event: &SocketEvent, state: &State, outbox: &mut Outbox) {
        match self.desk.hear(id, event, outbox) {
            Some(Answer::Leaderboard(lines)) => self.lines = Some(lines),
            Some(Answer::Posted { place, .. }) => {
                outbox.success(format!("Posted. Your best is number {place} on this leaderboard."));
                self.post = None;
                self.show(self.plan.clone(), state, outbox);
            }
            Some(Answer::Replay(bytes)) => {
                if let Err(error) = self.open(&bytes, outbox) {
                    outbox.problem(error);
                }
            }
            _ => {}
        }
    }
}

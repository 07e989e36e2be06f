//! What every screen can see and ask for.

use linefall_engine::replay::Replay;
use linefall_engine::{Button, Rng, Rules, Time, fumen};

use crate::input::{Command, Group, Held, Labels};
use crate::job::{Job, Ticket};
use crate::screens::Screen;
use crate::settings::{self, Setting, Settings};
use crate::store::{Change, Request, Summary, Value};
use crate::view::{KeyHint, Stage, Style, Theme, TouchButton};
use crate::{Effect, Front, Host};

/// How long good news stays. Anything else stays until it is put away.
const CONFIRMATION: Time = Time::from_millis(4000);

pub(crate) enum Move {
    Open(Box<dyn Screen>),
    Back,
    Home,
}

pub(crate) struct Context {
    pub host: Host,
    pub now: Time,
    pub settings: Settings,
    pub labels: Labels,
    pub held: Held,
    /// Oldest first.
    pub history: Vec<Summary>,
    pub unfinished: Option<Replay>,
    /// Each with the time at which it goes by itself, if it does.
    pub notices: Vec<(String, Option<Time>)>,
    pub effects: Vec<Effect>,
    pub moves: Vec<Move>,
    pub touch: bool,
    pub system_reduces_motion: bool,
    /// Whether a person's piece has locked since the gestures last heard.
    pub locked: bool,
    rng: Rng,
    tickets: Ticket,
}

impl Context {
    pub fn new(host: Host) -> Self {
        Self {
            rng: Rng::new(host.seed, 0),
            host,
            now: Time::ZERO,
            settings: Settings::default(),
            labels: Labels::default(),
            held: Held::default(),
            history: Vec::new(),
            unfinished: None,
            notices: Vec::new(),
            effects: Vec::new(),
            moves: Vec::new(),
            touch: false,
            system_reduces_motion: false,
            locked: false,
            tickets: 0,
        }
    }

    pub fn open(&mut self, screen: impl Screen + 'static) {
        self.moves.push(Move::Open(Box::new(screen)));
    }

    pub fn store(&mut self, request: Request) {
        self.effects.push(Effect::Store(request));
    }

    /// Starts `job`. Its answers carry the ticket.
    pub(crate) fn work(&mut self, job: &Job) -> Ticket {
        self.tickets += 1;
        self.effects.push(Effect::Work(job.to_bytes(self.tickets)));
        self.tickets
    }

    /// Tells the player of a problem.
    pub fn tell(&mut self, text: impl ToString) {
        self.notify(crate::words::sentence(text), None);
    }

    /// Tells the player that something worked.
    pub fn confirm(&mut self, text: &str) {
        self.notify(text.into(), Some(self.now + CONFIRMATION));
    }

    fn notify(&mut self, text: String, until: Option<Time>) {
        self.notices.retain(|(other, _)| *other != text);
        self.notices.push((text, until));
    }

    /// Copies the link that opens `route`.
    pub fn share(&mut self, route: &str) {
        self.effects.push(Effect::Copy(format!("{}{route}", self.host.site)));
        self.confirm("The link is on your clipboard.");
    }

    pub fn copy_fumen(&mut self, pages: &[fumen::Page], rules: &Rules) {
        match fumen::write(pages, rules) {
            Ok(text) => {
                self.effects.push(Effect::Copy(text));
                self.confirm("The fumen is on your clipboard.");
            }
            Err(error) => self.tell(error),
        }
    }

    pub fn change(&mut self, changes: Vec<Change>) {
        changes.iter().for_each(|change| self.settings.put(&change.key, change.value.clone()));
        self.store(Request::Set(changes));
    }

    pub fn set(&mut self, setting: &Setting, value: Value) {
        let change = setting.change(value);
        let change = change.filter(|change| self.settings.get(setting.key) != Some(&change.value));
        if let Some(change) = change {
            self.change(vec![change]);
        }
    }

    /// A seed that is short enough to read out.
    pub fn seed(&mut self) -> u64 {
        self.rng.below(1_000_000_000) as u64
    }

    pub fn calendar(&self) -> u64 {
        (self.host.calendar)()
    }

    pub fn in_browser(&self) -> bool {
        self.host.front == Front::Browser
    }

    /// The ruleset that was played last.
    pub fn last_rules(&self) -> Rules {
        let last = Rules::builtin(self.settings.word(settings::LAST_RULES));
        last.unwrap_or_else(|_| default_rules())
    }

    pub fn reduced_motion(&self) -> bool {
        match self.settings.word(settings::MOTION) {
            "auto" => self.system_reduces_motion,
            chosen => chosen == "reduced",
        }
    }

    pub fn uses_gestures(&self) -> bool {
        self.touch && self.settings.word(settings::TOUCH) == "gestures"
    }

    pub fn style(&self, music: bool) -> Style {
        let number = |setting| self.settings.number(setting);
        let themes = [Theme::Auto, Theme::Dark, Theme::Light, Theme::Ember];
        Style {
            theme: themes[number(settings::THEME) as usize],
            reduced_motion: self.reduced_motion(),
            ascii: self.settings.is_on(settings::ASCII),
            left_handed: self.settings.word(settings::HAND) == "left",
            effects_volume: number(settings::EFFECTS_VOLUME) as u8,
            music_volume: number(settings::MUSIC_VOLUME) as u8,
            music,
        }
    }

    /// The label of the first key that gives `command`; empty if none does.
    pub fn key_for(&self, group: &'static Group, command: Command) -> &str {
        let codes = group.binding(command).map(|binding| binding.codes(&self.settings));
        codes.and_then(|codes| codes.first().copied()).map_or("", |code| self.labels.of(code))
    }

    /// What the keys of `group` do under `rules`, and then the `extra` commands.
    pub fn key_hints(
        &self,
        group: &'static Group,
        rules: &Rules,
        extra: &[Command],
    ) -> Vec<KeyHint> {
        let buttons = steering_buttons(rules).map(Command::Game);
        let hint = |command: Command| KeyHint::new(self.key_for(group, command), command.label());
        buttons.chain(extra.iter().copied()).map(hint).filter(|hint| !hint.key.is_empty()).collect()
    }

    /// A stage, without its boards, on which one person steers by keys or by touch.
    pub fn steering_stage(&self, rules: &Rules, extra: &[Command]) -> Stage {
        let shown = steering_buttons(rules).filter(|_| self.touch && !self.uses_gestures());
        let touch = |button| TouchButton { button, label: Command::Game(button).label() };
        Stage {
            keys: self.key_hints(Group::of(rules), rules, extra),
            touch: shown.map(touch).collect(),
            pointer: true,
            ..Stage::default()
        }
    }
}

/// The buttons of `rules` that a person has. The app's own pause stands in for the console's.
pub fn steering_buttons(rules: &Rules) -> impl Iterator<Item = Button> + use<> {
    rules
        .buttons()
        .without(Button::Pause)
        .without(Button::LeftWall)
        .without(Button::RightWall)
        .iter()
}

pub fn builtin_rules() -> impl Iterator<Item = Rules> {
    Rules::names().filter_map(|name| Rules::builtin(name).ok())
}

/// The ruleset of a first launch.
pub fn default_rules() -> Rules {
    builtin_rules().next().expect("the engine's tests read every built-in ruleset")
}

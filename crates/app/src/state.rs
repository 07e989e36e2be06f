//! What every screen can read. A screen changes none of it, but asks through the outbox.

use linefall_engine::{Rules, Time};

use crate::host::{Front, Host};
use crate::input::Held;
use crate::keys::Labels;
use crate::modes::{Mode, ModeId};
use crate::plan::{DAY, Plan};
use crate::progress::History;
use crate::rulesets::{Variants, default_rules};
use crate::settings::{self, Settings};
use crate::store::Summary;
use crate::training::Training;
use crate::view::Style;

pub struct State {
    pub host: Host,
    /// The front end's clock.
    pub now: Time,
    pub settings: Settings,
    pub controls: Controls,
    pub history: History,
    pub training: Training,
    pub stored: Stored,
    /// The name to play online under, if the program was started with one.
    pub launch_name: Option<String>,
    /// The name of the bot program that the front end is running, if there is one.
    pub program: Option<String>,
    /// Whether the system asks for reduced motion.
    pub system_reduces_motion: bool,
}

/// What the player steers with.
#[derive(Debug, Default)]
pub struct Controls {
    pub labels: Labels,
    pub held: Held,
    /// Whether they are using a touch screen.
    pub touch: bool,
    /// Whether a pad has been used.
    pub pad: bool,
}

/// What storage holds, apart from the settings and the history.
#[derive(Debug, Default)]
pub struct Stored {
    /// The game that was cut off, and can be resumed.
    pub waiting: Option<Summary>,
    pub variants: Variants,
    /// The address of the position that the Lab last held.
    pub lab_draft: Option<String>,
    /// The names of the files that were set aside.
    pub set_aside: Vec<String>,
    /// How many games have yet to be read into the history.
    pub unread_games: usize,
    /// Whether the browser may clear all this.
    pub evictable: bool,
}

impl State {
    pub fn new(host: Host) -> Self {
        Self {
            host,
            now: Time::ZERO,
            settings: Settings::default(),
            controls: Controls::default(),
            history: History::default(),
            training: Training::default(),
            stored: Stored::default(),
            launch_name: None,
            program: None,
            system_reduces_motion: false,
        }
    }

    /// Milliseconds since 1970 began in UTC.
    pub fn calendar(&self) -> u64 {
        (self.host.calendar)()
    }

    /// Days since 1970 began in UTC.
    pub fn today(&self) -> u64 {
        self.calendar() / DAY
    }

    pub fn in_browser(&self) -> bool {
        self.host.front == Front::Browser
    }

    /// The ruleset that was played last.
    pub fn last_rules(&self) -> Rules {
        let key = self.settings.text(settings::LAST_RULES);
        self.stored.variants.rules_for(key).unwrap_or_else(default_rules)
    }

    /// The game that was played last.
    pub fn last_plan(&self) -> Plan {
        let rules = self.last_rules();
        match Mode::typed_as(self.settings.text(settings::LAST_MODE)) {
            Some(mode) if mode.suits(&rules) => Plan::new(rules, mode),
            _ => Plan::of_mode(&rules, &ModeId::ENDLESS),
        }
    }

    pub fn reduces_motion(&self) -> bool {
        match self.settings.text(settings::MOTION) {
            "auto" => self.system_reduces_motion,
            chosen => chosen == "reduced",
        }
    }

    pub fn uses_gestures(&self) -> bool {
        self.controls.touch && self.settings.text(settings::TOUCH) == "gestures"
    }

    /// Whether the player can hold a direction down. A finger or a plain terminal only taps.
    pub fn can_hold_keys(&self) -> bool {
        self.host.releases && !self.uses_gestures()
    }

    pub fn style(&self) -> Style {
        let chosen = &self.settings;
        Style {
            theme: chosen.choice(settings::THEME).unwrap_or_default(),
            reduced_motion: self.reduces_motion(),
            ascii: chosen.is_on(settings::ASCII),
            touch: self.controls.touch,
            left_handed: chosen.text(settings::HAND) == "left",
            vibration: chosen.is_on(settings::VIBRATION),
            effects_volume: chosen.number(settings::EFFECTS_VOLUME) as u8,
            music_volume: chosen.number(settings::MUSIC_VOLUME) as u8,
        }
    }
}

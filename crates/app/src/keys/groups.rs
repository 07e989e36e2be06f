//! The default keys of each family of rulesets.

use linefall_engine::family::Family;
use linefall_engine::{Button, Rules};

use super::Command::{self, Game};

/// Commands, each with the codes of the keys that give it.
type KeyTable = &'static [(Command, &'static [&'static str])];

const MODERN: KeyTable = &[
    (Game(Button::Left), &["ArrowLeft"]),
    (Game(Button::Right), &["ArrowRight"]),
    (Game(Button::SoftDrop), &["ArrowDown"]),
    (Game(Button::HardDrop), &["Space"]),
    (Game(Button::Clockwise), &["ArrowUp", "KeyX"]),
    (Game(Button::CounterClockwise), &["KeyZ"]),
    (Game(Button::Half), &["KeyA"]),
    (Game(Button::Hold), &["KeyC", "ShiftLeft", "ShiftRight"]),
    (Game(Button::LeftWall), &["Home"]),
    (Game(Button::RightWall), &["End"]),
];
const CONSOLE: KeyTable = &[
    (Game(Button::Left), &["ArrowLeft"]),
    (Game(Button::Right), &["ArrowRight"]),
    (Game(Button::SoftDrop), &["ArrowDown"]),
    (Game(Button::Clockwise), &["ArrowUp", "KeyX"]),
    (Game(Button::CounterClockwise), &["KeyZ"]),
    (Command::Preview, &["KeyN"]),
];
const ARCADE: KeyTable = &[
    (Game(Button::Left), &["ArrowLeft"]),
    (Game(Button::Right), &["ArrowRight"]),
    (Game(Button::SoftDrop), &["ArrowDown"]),
    (Game(Button::Clockwise), &["ArrowUp", "KeyX"]),
    (Game(Button::CounterClockwise), &["KeyZ", "KeyC"]),
];
const STEPPED: KeyTable = &[
    (Game(Button::Left), &["ArrowLeft"]),
    (Game(Button::Right), &["ArrowRight"]),
    (Game(Button::SoftDrop), &["ArrowDown"]),
    (Game(Button::Clockwise), &["ArrowUp"]),
];
const GLIDING: KeyTable = &[
    (Game(Button::Left), &["ArrowLeft"]),
    (Game(Button::Right), &["ArrowRight"]),
    (Game(Button::SoftDrop), &["ArrowDown"]),
    (Game(Button::Clockwise), &["Space"]),
];
/// Every family has these too.
const SOLO: KeyTable = &[
    (Command::Restart, &["KeyR"]),
    (Command::Pause, &["Escape"]),
    (Command::Undo, &["KeyU"]),
    (Command::Redo, &["KeyI"]),
    (Command::Hint, &["KeyH"]),
];
const PLAYER_1: KeyTable = &[
    (Game(Button::Left), &["KeyA"]),
    (Game(Button::Right), &["KeyD"]),
    (Game(Button::SoftDrop), &["KeyS"]),
    (Game(Button::HardDrop), &["KeyW"]),
    (Game(Button::Clockwise), &["KeyV"]),
    (Game(Button::CounterClockwise), &["KeyC"]),
    (Game(Button::Half), &["KeyB"]),
    (Game(Button::Hold), &["KeyX"]),
    (Command::Pause, &["Escape"]),
];
const PLAYER_2: KeyTable = &[
    (Game(Button::Left), &["ArrowLeft"]),
    (Game(Button::Right), &["ArrowRight"]),
    (Game(Button::SoftDrop), &["ArrowDown"]),
    (Game(Button::HardDrop), &["ArrowUp"]),
    (Game(Button::Clockwise), &["Period"]),
    (Game(Button::CounterClockwise), &["Comma"]),
    (Game(Button::Half), &["Slash"]),
    (Game(Button::Hold), &["KeyM"]),
];
const PAD: KeyTable = &[
    (Game(Button::Left), &["PadLeft"]),
    (Game(Button::Right), &["PadRight"]),
    (Game(Button::SoftDrop), &["PadDown"]),
    (Game(Button::HardDrop), &["PadUp"]),
    (Game(Button::Clockwise), &["PadB"]),
    (Game(Button::CounterClockwise), &["PadA"]),
    (Game(Button::Half), &["PadY"]),
    (Game(Button::Hold), &["PadLB", "PadRB"]),
    (Game(Button::LeftWall), &[]),
    (Game(Button::RightWall), &[]),
    (Command::Restart, &["PadSelect"]),
    (Command::Pause, &["PadStart"]),
    (Command::Undo, &["PadLT"]),
    (Command::Redo, &["PadX"]),
    (Command::Hint, &["PadRT"]),
];

/// A ready-made set of keys for one player.
#[derive(Debug, PartialEq, Eq)]
pub struct KeyPreset {
    pub name: &'static str,
    /// The keys that differ from a group's defaults.
    changes: KeyTable,
}

pub const KEY_PRESETS: [KeyPreset; 2] = [
    KeyPreset { name: "Default", changes: &[] },
    KeyPreset {
        name: "Vim",
        changes: &[
            (Game(Button::Left), &["KeyH"]),
            (Game(Button::Right), &["KeyL"]),
            (Game(Button::SoftDrop), &["KeyJ"]),
            (Game(Button::Clockwise), &["KeyK"]),
            (Game(Button::LeftWall), &["KeyY"]),
            (Game(Button::RightWall), &["KeyO"]),
            (Command::Hint, &["Slash"]),
        ],
    },
];

impl KeyPreset {
    /// The keys that it gives `binding`.
    pub fn codes(&self, binding: Binding) -> &'static [&'static str] {
        match self.changes.iter().find(|(command, _)| *command == binding.command) {
            Some((_, codes)) => codes,
            None => binding.defaults,
        }
    }
}

/// A set of bindings that are in force together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum KeyGroup {
    #[default]
    Modern,
    Console,
    Arcade,
    Stepped,
    Gliding,
    /// The first of two people at one keyboard.
    Player1,
    Player2,
    Pad,
}

impl KeyGroup {
    pub const ALL: [Self; 8] = [
        Self::Modern,
        Self::Console,
        Self::Arcade,
        Self::Stepped,
        Self::Gliding,
        Self::Player1,
        Self::Player2,
        Self::Pad,
    ];
    pub const PAIR: [Self; 2] = [Self::Player1, Self::Player2];

    /// The group of one person who plays under `rules`.
    pub fn of(rules: &Rules) -> Self {
        match rules.family() {
            Family::Continuous(_) => Self::Modern,
            Family::Console(_) => Self::Console,
            Family::Arcade(_) => Self::Arcade,
            Family::Stepped(_) => Self::Stepped,
            Family::Gliding(_) => Self::Gliding,
        }
    }

    /// Its name in the settings file.
    fn name(self) -> &'static str {
        match self {
            Self::Modern => "modern",
            Self::Console => "console",
            Self::Arcade => "arcade",
            Self::Stepped => "stepped",
            Self::Gliding => "gliding",
            Self::Player1 => "player1",
            Self::Player2 => "player2",
            Self::Pad => "pad",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Modern => "Modern",
            Self::Console => "NES",
            Self::Arcade => "Master",
            Self::Stepped => "Flash",
            Self::Gliding => "Smooth",
            Self::Player1 => "Player 1 of 2",
            Self::Player2 => "Player 2 of 2",
            Self::Pad => "Gamepad",
        }
    }

    /// Whether it is for one person at a keyboard.
    pub fn is_solo(self) -> bool {
        !matches!(self, Self::Player1 | Self::Player2 | Self::Pad)
    }

    /// The groups that are in force whenever this one is, itself included.
    pub fn with_partners(self) -> Vec<Self> {
        if Self::PAIR.contains(&self) { Self::PAIR.to_vec() } else { vec![self] }
    }

    pub fn bindings(self) -> impl Iterator<Item = Binding> {
        let own = match self {
            Self::Modern => MODERN,
            Self::Console => CONSOLE,
            Self::Arcade => ARCADE,
            Self::Stepped => STEPPED,
            Self::Gliding => GLIDING,
            Self::Player1 => PLAYER_1,
            Self::Player2 => PLAYER_2,
            Self::Pad => PAD,
        };
        let shared = if self.is_solo() { SOLO } else { &[] };
        let rows = own.iter().chain(shared);
        rows.map(move |&(command, defaults)| Binding { group: self, command, defaults })
    }

    pub fn binding(self, command: Command) -> Option<Binding> {
        self.bindings().find(|binding| binding.command == command)
    }
}

/// One command of one group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Binding {
    pub group: KeyGroup,
    pub command: Command,
    pub defaults: &'static [&'static str],
}

impl Binding {
    pub fn all() -> impl Iterator<Item = Self> {
        KeyGroup::ALL.into_iter().flat_map(KeyGroup::bindings)
    }

    /// Its dotted key in the settings file.
    pub fn key(self) -> String {
        format!("keys.{}.{}", self.group.name(), self.command.name())
    }
}

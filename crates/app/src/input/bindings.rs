//! Which keys give which commands, in each family of rulesets.

use linefall_engine::family::Family;
use linefall_engine::{Button, Rules};

use super::canonical;
use crate::settings::Settings;
use crate::store::{Change, Value};

/// What a bound key does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Game(Button),
    Restart,
    Pause,
    Undo,
    Redo,
    Hint,
    Preview,
}

/// Each command, with its name in the settings file and its label.
const COMMANDS: [(Command, &str, &str); 14] = [
    (Command::Game(Button::Left), "left", "Left"),
    (Command::Game(Button::Right), "right", "Right"),
    (Command::Game(Button::SoftDrop), "soft_drop", "Soft drop"),
    (Command::Game(Button::HardDrop), "hard_drop", "Hard drop"),
    (Command::Game(Button::Clockwise), "cw", "Turn"),
    (Command::Game(Button::CounterClockwise), "ccw", "Turn back"),
    (Command::Game(Button::Half), "half", "Half turn"),
    (Command::Game(Button::Hold), "hold", "Hold"),
    (Command::Restart, "restart", "Restart"),
    (Command::Pause, "pause", "Pause"),
    (Command::Undo, "undo", "Undo"),
    (Command::Redo, "redo", "Redo"),
    (Command::Hint, "hint", "Hint"),
    (Command::Preview, "preview", "Hide next"),
];

impl Command {
    fn place(self) -> usize {
        COMMANDS.iter().position(|&(command, ..)| command == self).unwrap_or(COMMANDS.len())
    }

    pub fn label(self) -> &'static str {
        COMMANDS.get(self.place()).map_or("Pause", |&(.., label)| label)
    }
}

/// A set of bindings that are in force together.
#[derive(Debug, PartialEq, Eq)]
pub struct Group {
    name: &'static str,
    pub label: &'static str,
    /// The default keys of each of [`COMMANDS`], between bars. One with none is not in the group.
    defaults: &'static str,
}

impl Group {
    pub const MODERN: &Self = &Self {
        name: "modern",
        label: "Modern",
        defaults: "ArrowLeft|ArrowRight|ArrowDown|Space|ArrowUp KeyX|KeyZ|KeyA|\
            KeyC ShiftLeft ShiftRight|KeyR|Escape|KeyU|KeyI|KeyH",
    };
    const CONSOLE: &Self = &Self {
        name: "console",
        label: "NES",
        defaults: "ArrowLeft|ArrowRight|ArrowDown||ArrowUp KeyX|KeyZ|||\
            KeyR|Escape|KeyU|KeyI|KeyH|KeyN",
    };
    const ARCADE: &Self = &Self {
        name: "arcade",
        label: "Master",
        defaults: "ArrowLeft|ArrowRight|ArrowDown||ArrowUp KeyX|KeyZ KeyC|||\
            KeyR|Escape|KeyU|KeyI|KeyH",
    };
    const STEPPED: &Self = &Self {
        name: "stepped",
        label: "Flash",
        defaults: "ArrowLeft|ArrowRight|ArrowDown||ArrowUp||||KeyR|Escape|KeyU|KeyI|KeyH",
    };
    const GLIDING: &Self = &Self {
        name: "gliding",
        label: "Smooth",
        defaults: "ArrowLeft|ArrowRight|ArrowDown||Space||||KeyR|Escape|KeyU|KeyI|KeyH",
    };
    /// Two people at one keyboard.
    pub const PAIR: [&Self; 2] = [
        &Self {
            name: "player1",
            label: "Player 1 of 2",
            defaults: "KeyA|KeyD|KeyS|KeyW|KeyV|KeyC|KeyB|KeyX||Escape",
        },
        &Self {
            name: "player2",
            label: "Player 2 of 2",
            defaults: "ArrowLeft|ArrowRight|ArrowDown|ArrowUp|Period|Comma|Slash|KeyM",
        },
    ];
    pub const PAD: &Self = &Self {
        name: "pad",
        label: "Gamepad",
        defaults: "PadLeft|PadRight|PadDown|PadUp|PadB|PadA|PadY|PadLB PadRB|\
            PadSelect|PadStart|PadLT|PadX|PadRT",
    };
    /// The groups of the families come first.
    pub const ALL: [&Self; 8] = [
        Self::MODERN,
        Self::CONSOLE,
        Self::ARCADE,
        Self::STEPPED,
        Self::GLIDING,
        Self::PAIR[0],
        Self::PAIR[1],
        Self::PAD,
    ];

    pub fn of(rules: &Rules) -> &'static Self {
        match rules.family() {
            Family::Continuous(_) => Self::MODERN,
            Family::Console(_) => Self::CONSOLE,
            Family::Arcade(_) => Self::ARCADE,
            Family::Stepped(_) => Self::STEPPED,
            Family::Gliding(_) => Self::GLIDING,
        }
    }

    pub fn bindings(&'static self) -> impl Iterator<Item = Binding> {
        let bound = COMMANDS.iter().zip(self.defaults.split('|'));
        bound.filter(|(_, defaults)| !defaults.is_empty()).map(
            move |(&(command, name, _), defaults)| Binding { group: self, command, name, defaults },
        )
    }

    pub fn binding(&'static self, command: Command) -> Option<Binding> {
        self.bindings().find(|binding| binding.command == command)
    }

    /// The commands that `code` gives. More than one is a clash, and the first wins.
    pub fn commands(&'static self, code: &str, settings: &Settings) -> Vec<Command> {
        let bound = self.bindings().filter(|binding| binding.codes(settings).contains(&code));
        bound.map(|binding| binding.command).collect()
    }
}

/// One command of one group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Binding {
    pub group: &'static Group,
    pub command: Command,
    name: &'static str,
    defaults: &'static str,
}

impl Binding {
    /// The binding that has this key in the settings file.
    pub fn named(key: &str) -> Option<Self> {
        Group::ALL.into_iter().flat_map(Group::bindings).find(|binding| binding.key() == key)
    }

    fn key(self) -> String {
        ["keys", self.group.name, self.name].join(".")
    }

    pub fn default_codes(self) -> Vec<&'static str> {
        self.defaults.split(' ').collect()
    }

    pub fn codes(self, settings: &Settings) -> Vec<&str> {
        match settings.get(&self.key()) {
            Some(Value::List(codes)) => codes.iter().map(String::as_str).collect(),
            _ => self.default_codes(),
        }
    }

    /// `value` as a list of codes, or what is wrong with it.
    pub fn check(self, value: Value) -> Result<Value, String> {
        let names = match value {
            Value::List(names) => names,
            Value::Text(name) => vec![name],
            _ => return Err("must be a list of keys, such as [\"ArrowUp\", \"KeyX\"]".into()),
        };
        let code = |name: &String| canonical(name).ok_or(format!("has {name:?}, which is no key"));
        names.iter().map(code).collect::<Result<_, _>>().map(Value::List)
    }

    pub fn change(self, codes: &[&str]) -> Change {
        Change {
            key: self.key(),
            value: Value::List(codes.iter().map(|&code| code.into()).collect()),
            help: format!("{}, by the keys' places on a US keyboard.", self.command.label()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_default_is_a_known_key_and_none_clashes() {
        let settings = Settings::default();
        for binding in Group::ALL.into_iter().flat_map(Group::bindings) {
            for code in binding.default_codes() {
                assert_eq!(canonical(code).as_deref(), Some(code));
                assert_eq!(binding.group.commands(code, &settings), [binding.command]);
            }
        }
    }
}

//! Every setting but the keys. One that is listed here is stored, checked, and shown on its tab in
//! both front ends.

use super::{Setting, Shown, Tab, Values};
use crate::host::Front;

/// Declares each setting as a constant, and lists them in `ALL` in the same order.
macro_rules! settings {
    ($($name:ident: $setting:expr;)*) => {
        $(pub const $name: &Setting = &$setting;)*
        pub const ALL: &[&Setting] = &[$($name),*];
    };
}

settings! {
    DAS: Setting {
        key: "handling.das",
        label: "Repeat delay (DAS)",
        help: "How long you hold left or right before the piece starts to slide.",
        values: Values::Range { default: 167, least: 0, most: 333, step: 1, unit: " ms" },
        shown: Shown::On(Tab::Handling),
    };
    ARR: Setting {
        key: "handling.arr",
        label: "Repeat gap (ARR)",
        help: "The time between steps of a slide. At 0 the piece goes straight to the wall.",
        values: Values::Range { default: 33, least: 0, most: 100, step: 1, unit: " ms" },
        shown: Shown::On(Tab::Handling),
    };
    SOFT_DROP: Setting {
        key: "handling.soft_drop",
        label: "Soft drop speed",
        help: "How many times faster than gravity.",
        values: Values::Range { default: 20, least: 1, most: 100, step: 1, unit: "x" },
        shown: Shown::On(Tab::Handling),
    };
    INSTANT_SOFT_DROP: Setting {
        key: "handling.instant_soft_drop",
        label: "Instant soft drop",
        help: "Soft drop goes all the way down at once, without locking.",
        values: Values::Switch { default: false },
        shown: Shown::On(Tab::Handling),
    };
    DAS_CUT: Setting {
        key: "handling.das_cut",
        label: "DAS cut",
        help: "How long a slide that was blocked waits after a rotation or a new piece frees it.",
        values: Values::Range { default: 0, least: 0, most: 333, step: 1, unit: " ms" },
        shown: Shown::On(Tab::Handling),
    };
    INITIAL_ROTATION: Setting {
        key: "handling.initial_turn",
        label: "Initial rotation",
        help: "A rotation key that is down when a piece appears rotates it.",
        values: Values::Switch { default: false },
        shown: Shown::On(Tab::Handling),
    };
    INITIAL_HOLD: Setting {
        key: "handling.initial_hold",
        label: "Initial hold",
        help: "The hold key, if down when a piece appears, holds it.",
        values: Values::Switch { default: false },
        shown: Shown::On(Tab::Handling),
    };
    FRESH_DAS: Setting {
        key: "handling.fresh_das",
        label: "Fresh DAS",
        help: "Letting go of one of two directions makes the other wait again.",
        values: Values::Switch { default: false },
        shown: Shown::On(Tab::Handling),
    };
    FRESH_SOFT_DROP: Setting {
        key: "handling.fresh_soft_drop",
        label: "Fresh soft drop",
        help: "Soft drop must be pressed again for each piece.",
        values: Values::Switch { default: false },
        shown: Shown::On(Tab::Handling),
    };

    TOUCH: Setting {
        key: "game.touch",
        label: "Touch controls",
        help: "Steer by dragging and tapping on the board, or with buttons under it.",
        values: Values::Choice(&[("gestures", "Gestures"), ("buttons", "Buttons")]),
        shown: Shown::Only(Tab::Game, Front::Browser),
    };
    HAND: Setting {
        key: "game.hand",
        label: "Touch hand",
        help: "Left swaps the two sides of the touch buttons.",
        values: Values::Choice(&[("right", "Right"), ("left", "Left")]),
        shown: Shown::Only(Tab::Game, Front::Browser),
    };
    EXPERT_FIGURES: Setting {
        key: "game.expert_figures",
        label: "Expert figures",
        help: "Shows pace, attack and finesse while you play; in NES, burn, tap rate and DAS.",
        values: Values::Switch { default: false },
        shown: Shown::On(Tab::Game),
    };
    COUNTDOWN: Setting {
        key: "game.countdown",
        label: "Countdown",
        help: "Beats of 0.4 seconds before play starts or goes on.",
        values: Values::Range { default: 3, least: 0, most: 3, step: 1, unit: "" },
        shown: Shown::On(Tab::Game),
    };
    GHOST: Setting {
        key: "game.ghost",
        label: "Ghost piece",
        help: "Shows where the piece will land, in rulesets that have a ghost.",
        values: Values::Switch { default: true },
        shown: Shown::On(Tab::Game),
    };
    PREVIEWS: Setting {
        key: "game.previews",
        label: "Next pieces",
        help: "Shows the coming pieces, in rulesets that have them.",
        values: Values::Switch { default: true },
        shown: Shown::On(Tab::Game),
    };
    ROUNDS: Setting {
        key: "game.rounds",
        label: "Rounds to win",
        help: "The length of a versus match.",
        values: Values::Range { default: 2, least: 1, most: 7, step: 1, unit: "" },
        shown: Shown::On(Tab::Game),
    };
    SITE: Setting {
        key: "share.site",
        label: "Site for links",
        help: "The address of a Linefall page, which the links that you copy will open.",
        values: Values::Text { default: "" },
        shown: Shown::Only(Tab::Game, Front::Terminal),
    };

    SKIN: Setting {
        key: "look.skin",
        label: "Blocks",
        help: "How the modern rulesets' pieces are drawn.",
        values: Values::Choice(&[("soft", "Soft"), ("gem", "Gem"), ("joined", "Joined")]),
        shown: Shown::Only(Tab::Look, Front::Browser),
    };
    THEME: Setting {
        key: "look.theme",
        label: "Theme",
        help: "Auto follows your system.",
        values: Values::Choice(&[
            ("auto", "Auto"),
            ("dark", "Dark"),
            ("light", "Light"),
            ("ember", "Ember"),
        ]),
        shown: Shown::On(Tab::Look),
    };
    PALETTE: Setting {
        key: "look.palette",
        label: "Piece colours",
        help: "Palettes that stay distinct with colour blindness.",
        values: Values::Choice(&[
            ("standard", "Standard"),
            ("red-green", "Red-green safe"),
            ("blue-yellow", "Blue-yellow safe"),
        ]),
        shown: Shown::On(Tab::Look),
    };
    PATTERNS: Setting {
        key: "look.patterns",
        label: "Patterns",
        help: "Gives each kind of piece a mark of its own.",
        values: Values::Switch { default: false },
        shown: Shown::On(Tab::Look),
    };
    MOTION: Setting {
        key: "look.motion",
        label: "Motion",
        help: "Reduced leaves out effects and steadies the flashing bars. Auto follows your system.",
        values: Values::Choice(&[("auto", "Auto"), ("full", "Full"), ("reduced", "Reduced")]),
        shown: Shown::On(Tab::Look),
    };
    ASCII: Setting {
        key: "look.ascii",
        label: "ASCII only",
        help: "For fonts that lack block and line characters.",
        values: Values::Switch { default: false },
        shown: Shown::Only(Tab::Look, Front::Terminal),
    };

    EFFECTS_VOLUME: Setting {
        key: "sound.effects",
        label: "Effects",
        help: "Moves, rotations, landings and clears.",
        values: Values::Range { default: 70, least: 0, most: 100, step: 5, unit: "%" },
        shown: Shown::Only(Tab::Sound, Front::Browser),
    };
    MUSIC_VOLUME: Setting {
        key: "sound.music",
        label: "Music",
        help: "The tune that plays during a game.",
        values: Values::Range { default: 55, least: 0, most: 100, step: 5, unit: "%" },
        shown: Shown::Only(Tab::Sound, Front::Browser),
    };
    TUNE: Setting {
        key: "sound.tune",
        label: "Tune",
        help: "Auto lets each mode choose.",
        values: Values::Choice(&[
            ("auto", "Auto"),
            ("daybreak", "Daybreak"),
            ("rapids", "Rapids"),
            ("nightfall", "Nightfall"),
        ]),
        shown: Shown::Only(Tab::Sound, Front::Browser),
    };
    VIBRATION: Setting {
        key: "sound.vibration",
        label: "Vibration",
        help: "Drops and clears can be felt, on a phone that allows it.",
        values: Values::Switch { default: true },
        shown: Shown::Only(Tab::Sound, Front::Browser),
    };

    CONSOLE_LEVEL: Setting {
        key: "start.console_level",
        label: "Start at level",
        help: "Pieces fall faster at higher levels, and clears score more. Each has its own records.",
        values: Values::Range { default: 0, least: 0, most: 29, step: 1, unit: "" },
        shown: Shown::Elsewhere,
    };
    OPPONENT_LEVEL: Setting {
        key: "start.opponent_level",
        label: "Opponent's level",
        help: "Where the second board of a score match starts. An uneven match sets no record.",
        values: Values::Choice(&[
            ("same", "The same"),
            ("0", "0"),
            ("5", "5"),
            ("9", "9"),
            ("12", "12"),
            ("15", "15"),
            ("18", "18"),
            ("19", "19"),
            ("29", "29"),
        ]),
        shown: Shown::Elsewhere,
    };
    LINE_CAP: Setting {
        key: "start.line_cap",
        label: "Line cap",
        help: "Ends Endless and score matches at this line. Each cap has its own records.",
        values: Values::Choice(&[
            ("none", "None"),
            ("30", "30 lines"),
            ("130", "130 lines"),
            ("230", "230 lines"),
            ("330", "330 lines"),
        ]),
        shown: Shown::Elsewhere,
    };
    GARBAGE_HEIGHT: Setting {
        key: "start.junk_height",
        label: "Type B height",
        help: "How much garbage Type B starts with.",
        values: Values::Range { default: 0, least: 0, most: 5, step: 1, unit: "" },
        shown: Shown::Elsewhere,
    };
    MODERN_LEVEL: Setting {
        key: "start.modern_level",
        label: "Start at level",
        help: "For Marathon and Endless. Each level has its own records.",
        values: Values::Range { default: 1, least: 1, most: 15, step: 1, unit: "" },
        shown: Shown::Elsewhere,
    };
    NAME: Setting {
        key: "online.name",
        label: "Your name",
        help: "What other players see, in a room or on a leaderboard.",
        values: Values::Text { default: "" },
        shown: Shown::Elsewhere,
    };
    SERVER: Setting {
        key: "online.server",
        label: "Server",
        help: "The address at which a terminal plays online, such as 192.168.1.20:8137.",
        values: Values::Text { default: "" },
        shown: Shown::Elsewhere,
    };
    LAST_RULES: Setting {
        key: "start.rules",
        label: "Ruleset",
        help: "The ruleset that Play starts: the last one played.",
        values: Values::Text { default: "modern" },
        shown: Shown::Never,
    };
    LAST_MODE: Setting {
        key: "start.mode",
        label: "Mode",
        help: "The mode that Play starts: the last one played.",
        values: Values::Text { default: "marathon" },
        shown: Shown::Never,
    };
    LESSON: Setting {
        key: "start.lesson",
        label: "Lesson",
        help: "Whether Play starts with the lesson.",
        values: Values::Switch { default: true },
        shown: Shown::Never,
    };
    SOLVED_CHAPTERS: Setting {
        key: "start.solved_chapters",
        label: "Solved chapters",
        help: "The chapters of the guide whose exercises you have solved.",
        values: Values::Text { default: "" },
        shown: Shown::Never,
    };
    TOLD_OF_EVICTION: Setting {
        key: "start.told_of_eviction",
        label: "Told of eviction",
        help: "Whether you have been told that the browser may clear this site's data.",
        values: Values::Switch { default: false },
        shown: Shown::Never,
    };
}

/// The caps that [`LINE_CAP`] offers, after 0 for none.
pub fn line_caps() -> impl Iterator<Item = (u16, &'static str)> {
    let Values::Choice(choices) = LINE_CAP.values else { unreachable!("it is a choice") };
    choices.iter().map(|&(word, label)| (word.parse().unwrap_or(0), label))
}

/// Ready-made handling.
#[derive(Debug, PartialEq, Eq)]
pub struct HandlingPreset {
    pub name: &'static str,
    pub das: i64,
    pub arr: i64,
    /// Without a factor, soft drop is instant.
    pub soft_drop: Option<i64>,
}

pub const HANDLING_PRESETS: [HandlingPreset; 4] = [
    HandlingPreset { name: "Gentle", das: 233, arr: 50, soft_drop: Some(10) },
    HandlingPreset { name: "Standard", das: 167, arr: 33, soft_drop: Some(20) },
    HandlingPreset { name: "Quick", das: 117, arr: 10, soft_drop: Some(40) },
    HandlingPreset { name: "Instant", das: 100, arr: 0, soft_drop: None },
];

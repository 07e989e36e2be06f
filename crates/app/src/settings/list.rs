//! Every setting but the keys. One that is listed here is stored, checked and shown in both
//! front ends.

use super::{Kind, Setting};
use crate::Front::{Browser, Terminal};

const fn millis(default: i64, most: i64) -> Kind {
    Kind::Range { default, least: 0, most, step: 1, unit: " ms" }
}

const fn whole(default: i64, least: i64, most: i64) -> Kind {
    Kind::Range { default, least, most, step: 1, unit: "" }
}

const fn volume(default: i64) -> Kind {
    Kind::Range { default, least: 0, most: 100, step: 5, unit: "%" }
}

/// Declares each setting as a constant, and lists them all in the same order.
macro_rules! settings {
    ($($name:ident = $key:literal, $label:literal, $kind:expr, $only:expr, $help:literal;)*) => {
        $(pub const $name: &Setting =
            &Setting { key: $key, label: $label, kind: $kind, only: $only, help: $help };)*
        pub const ALL: &[&Setting] = &[$($name),*];
    };
}

settings! {
    DAS = "handling.das", "Repeat delay (DAS)", millis(167, 333), None,
        "How long you hold left or right before the piece starts to slide.";
    ARR = "handling.arr", "Repeat gap (ARR)", millis(33, 100), None,
        "The time between steps of a slide. At 0 the piece goes straight to the wall.";
    SOFT_DROP = "handling.soft_drop", "Soft drop speed",
        Kind::Range { default: 20, least: 1, most: 100, step: 1, unit: "x" }, None,
        "How many times faster than gravity.";
    INSTANT_SOFT_DROP = "handling.instant_soft_drop", "Instant soft drop", Kind::Switch(false), None,
        "Soft drop goes all the way down at once, without locking.";
    DAS_CUT = "handling.das_cut", "DAS cut", millis(0, 333), None,
        "How long a slide waits after a turn or a new piece.";
    INITIAL_TURN = "handling.initial_turn", "Initial turn", Kind::Switch(false), None,
        "A turn key that is down when a piece appears turns it.";
    INITIAL_HOLD = "handling.initial_hold", "Initial hold", Kind::Switch(false), None,
        "The hold key, if down when a piece appears, holds it.";
    FRESH_DAS = "handling.fresh_das", "Fresh DAS", Kind::Switch(false), None,
        "Letting go of one of two directions makes the other wait again.";
    FRESH_SOFT_DROP = "handling.fresh_soft_drop", "Fresh soft drop", Kind::Switch(false), None,
        "Soft drop must be pressed again for each piece.";

    COUNTDOWN = "game.countdown", "Countdown", whole(3, 0, 3), None,
        "Beats of 0.4 seconds before play starts or goes on.";
    GHOST = "game.ghost", "Ghost piece", Kind::Switch(true), None,
        "Shows where the piece will land, in rulesets that have a ghost.";
    PREVIEWS = "game.previews", "Next pieces", Kind::Switch(true), None,
        "Shows the coming pieces, in rulesets that have them.";
    ROUNDS = "game.rounds", "Rounds to win", whole(2, 1, 7), None,
        "The length of a versus match.";
    TOUCH = "game.touch", "Touch controls",
        Kind::Choice(&[("gestures", "Gestures"), ("buttons", "Buttons")]), Some(Browser),
        "Gestures: drag to move, tap to turn, flick down to drop and up to hold.";
    HAND = "game.hand", "Touch hand",
        Kind::Choice(&[("right", "Right"), ("left", "Left")]), Some(Browser),
        "Left swaps the two sides of the touch buttons.";

    THEME = "look.theme", "Theme",
        Kind::Choice(&[("auto", "Auto"), ("dark", "Dark"), ("light", "Light"), ("ember", "Ember")]),
        None, "Auto follows your system.";
    PALETTE = "look.palette", "Piece colours",
        Kind::Choice(&[
            ("standard", "Standard"),
            ("red-green", "Red-green safe"),
            ("blue-yellow", "Blue-yellow safe"),
        ]), None, "Palettes that stay distinct with colour blindness.";
    PATTERNS = "look.patterns", "Patterns", Kind::Switch(false), None,
        "Gives each kind of piece a mark of its own.";
    MOTION = "look.motion", "Motion",
        Kind::Choice(&[("auto", "Auto"), ("full", "Full"), ("reduced", "Reduced")]), None,
        "Reduced leaves out effects and steadies the flashing bars. Auto follows your system.";
    ASCII = "look.ascii", "ASCII only", Kind::Switch(false), Some(Terminal),
        "For fonts that lack block and line characters.";

    EFFECTS_VOLUME = "sound.effects", "Effects", volume(70), Some(Browser),
        "Moves, turns, landings and clears.";
    MUSIC_VOLUME = "sound.music", "Music", volume(35), Some(Browser),
        "The ambient loop that plays during a game.";

    CONSOLE_LEVEL = "start.console_level", "Start at level", whole(0, 0, 29), None,
        "Pieces fall faster at higher levels, and clears score more.";
    JUNK_HEIGHT = "start.junk_height", "Type B height", whole(0, 0, 5), None,
        "How much junk type B starts with.";
    MODERN_LEVEL = "start.modern_level", "Start at level", whole(1, 1, 15), None,
        "For Marathon and Endless. Pieces fall faster at higher levels.";
    LAST_RULES = "start.rules", "Ruleset", Kind::Word("modern"), None,
        "The ruleset that Play starts: the last one played.";
    LAST_MODE = "start.mode", "Mode", Kind::Word("marathon"), None,
        "The mode that Play starts: the last one played.";
    LESSON = "start.lesson", "Lesson", Kind::Switch(true), None,
        "Whether Play starts with the lesson.";
}

/// A name, and values for [`DAS`], [`ARR`] and [`SOFT_DROP`]. With no last, soft drop is instant.
pub const PRESETS: [(&str, i64, i64, Option<i64>); 4] = [
    ("Gentle", 233, 50, Some(10)),
    ("Standard", 167, 33, Some(20)),
    ("Quick", 117, 10, Some(40)),
    ("Instant", 100, 0, None),
];

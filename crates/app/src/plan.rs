//! What to play, and against whom. A restart follows the same plan.

use std::collections::BTreeMap;
use std::sync::Arc;

use linefall_bot::Strength;
use linefall_bot::duel::await_piece;
use linefall_engine::family::Family;
use linefall_engine::matches::Contest;
use linefall_engine::replay::{Moment, Note, Player, Replay, Seat, Timeline, Track};
use linefall_engine::{Goal, Log, Rules, Setup};

use crate::modes::{Mode, ModeId};
use crate::settings::{
    CONSOLE_LEVEL, GARBAGE_HEIGHT, LINE_CAP, MODERN_LEVEL, OPPONENT_LEVEL, Setting, Settings,
};

/// The milliseconds in a day. A daily game's seed is the number of its day since 1970.
pub const DAY: u64 = 24 * 60 * 60 * 1000;

/// The option of a replay's note that holds a seed which the player chose.
const SEED_OPTION: &str = "seed";
/// The option that marks a game which was taken over from a replay.
pub const TAKEN_OVER_OPTION: &str = "taken_over";
/// The option that marks a game which a restart ended.
pub const RESTARTED_OPTION: &str = "restarted";

/// A game that can be started any number of times.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    pub rules: Rules,
    pub mode: Arc<Mode>,
    pub options: Options,
    pub start: Start,
    pub opponent: Opponent,
}

/// A mode's options. Any that is left out comes from the settings, or by chance.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub seed: Option<u64>,
    pub level: Option<u32>,
    /// The level at which the second board of a score match starts.
    pub opponent_level: Option<u32>,
    /// The line at which the game ends, in a mode that takes a cap. 0 is no cap.
    pub line_cap: Option<u16>,
    /// Type B's height of garbage.
    pub height: Option<u8>,
    /// The rounds that win a match.
    pub first_to: Option<u8>,
    /// The rounds that each seat has won so far. It is empty at the start of a match.
    pub wins: Vec<u8>,
}

/// Where a game starts from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Start {
    /// An empty board.
    Fresh,
    /// This board, queue and goal.
    Position(Arc<Setup>),
    /// The end of this replay's one board.
    After(Arc<Replay>),
}

/// Who else is on the stage.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Opponent {
    Nobody,
    Bot(Strength),
    /// A bot that the front end runs, by its name.
    Program(String),
    /// A second person at the same machine.
    Friend,
    /// This replay's one board runs beside the player's, on the same pieces.
    Ghost(Arc<Replay>),
    /// The bot plays alone, and the player watches.
    Demo,
}

impl Plan {
    pub fn new(rules: Rules, mode: Arc<Mode>) -> Self {
        let opponent =
            if mode.is_versus() { Opponent::Bot(Strength::Beginner) } else { Opponent::Nobody };
        Self { rules, mode, options: Options::default(), start: Start::Fresh, opponent }
    }

    pub fn of_mode(rules: &Rules, mode: &ModeId) -> Self {
        Self::new(rules.clone(), Mode::get(mode))
    }

    pub fn demo(rules: &Rules) -> Self {
        Self { opponent: Opponent::Demo, ..Self::of_mode(rules, &ModeId::ENDLESS) }
    }

    /// Practice from a position.
    pub fn position(rules: &Rules, setup: Setup) -> Self {
        Self { start: Start::Position(Arc::new(setup)), ..Self::of_mode(rules, &ModeId::PRACTICE) }
    }

    /// Practice that goes on from `moment` of `timeline`.
    pub fn take_over(timeline: &Timeline, moment: Moment) -> Self {
        let mut timeline = timeline.clone();
        timeline.rewind(moment);
        // A game that has ended has nothing to take over, so it goes back to before its last piece.
        for pieces in (0..timeline.placed().len()).rev() {
            if !timeline.game().is_over() {
                break;
            }
            timeline.rewind(timeline.after_pieces(pieces));
        }
        // A game in turns takes no keys, so only its position can be played on.
        if timeline.recording().setup.in_turns {
            let mut game = timeline.game().clone();
            // Some rulesets remove full rows only in the frames after a lock.
            await_piece(&mut game, &mut Log::new());
            let level = game.level().min(*game.rules().family().levels().end());
            return Self::position(game.rules(), Setup { level: Some(level), ..Setup::at(&game) });
        }
        let start = Start::After(Arc::new(Replay::new(Note::default(), &[&timeline])));
        Self { start, ..Self::of_mode(timeline.game().rules(), &ModeId::PRACTICE) }
    }

    /// A race against board number `seat` of `replay`.
    pub fn race(replay: &Replay, seat: usize) -> Self {
        let ghost = one_board(&replay.note, &replay.tracks[seat]);
        let recording = &ghost.tracks[0].recording;
        let is_alone = replay.tracks.len() == 1;
        let own_mode = Mode::stored_as(&replay.note.mode)
            .filter(|mode| is_alone && mode.help.is_none() && !mode.is_versus());
        let mode = own_mode.unwrap_or_else(|| Mode::get(&ModeId::RACE));
        let plan = Self::new(recording.rules.clone(), mode);
        Self { opponent: Opponent::Ghost(Arc::new(ghost)), ..plan }
    }

    /// The plan that `replay` was played by, with the round score as it was before it.
    pub fn of(replay: &Replay) -> Self {
        if let Some(ghost) = &replay.ghost {
            return Self::race(&one_board(&replay.note, ghost), 0);
        }
        let recording = &replay.tracks[0].recording;
        let setup = &recording.setup;
        let mode = Mode::stored_as(&replay.note.mode);
        let mode = mode.unwrap_or_else(|| Mode::get(&ModeId::PRACTICE));
        let mut plan = Self::new(recording.rules.clone(), mode);
        plan.options.seed = replay.note.options.get(SEED_OPTION).and_then(|seed| seed.parse().ok());
        plan.options.level = setup.level;
        if let Goal::TypeB(height) = setup.goal {
            plan.options.height = Some(height);
        }
        if plan.mode.takes_cap(&plan.rules) {
            plan.options.line_cap = Some(plan.mode.cap_in(setup.goal).unwrap_or(0));
        }
        if let [_, second, ..] = &replay.tracks[..]
            && plan.mode.contest() == Contest::Score
        {
            plan.options.opponent_level = second.recording.setup.level;
        }
        if is_arranged(setup) || !plan.mode.accepts(setup.goal) {
            plan.start = Start::Position(Arc::new(setup.clone()));
        }
        plan.opponent = opponent_in(replay);
        if plan.is_versus() {
            plan.options.first_to = Some(replay.round.format.first_to);
            plan.options.wins.clone_from(&replay.round.wins_before);
        }
        plan
    }

    /// As in `Modern · Sprint 40`.
    pub fn title(&self) -> String {
        if self.opponent == Opponent::Demo {
            return title(self.rules.title(), "The bot");
        }
        title(self.rules.title(), &self.mode.title)
    }

    pub fn is_versus(&self) -> bool {
        matches!(self.opponent, Opponent::Bot(_) | Opponent::Program(_) | Opponent::Friend)
    }

    /// How many people are playing.
    pub fn people(&self) -> usize {
        match self.opponent {
            Opponent::Demo => 0,
            Opponent::Friend => 2,
            Opponent::Nobody | Opponent::Bot(_) | Opponent::Program(_) | Opponent::Ghost(_) => 1,
        }
    }

    /// Whether the player has help, or a start that was arranged.
    pub fn is_assisted(&self) -> bool {
        if self.mode.help.is_some() || self.start != Start::Fresh {
            return true;
        }
        let Opponent::Ghost(ghost) = &self.opponent else { return false };
        let recording = &ghost.tracks[0].recording;
        let mut setup = recording.setup.clone();
        // Where timing decides the pieces, a queue is only how a race repeats them.
        if recording.rules.deals_by_timing() {
            setup.queue.clear();
        }
        ghost.note.assisted || is_arranged(&setup)
    }

    /// The options that a replay's note must hold, since its setup does not show them.
    pub fn note_options(&self) -> BTreeMap<String, String> {
        let mut options = BTreeMap::new();
        if let Some(seed) = self.options.seed {
            options.insert(SEED_OPTION.into(), seed.to_string());
        }
        if matches!(self.start, Start::After(_)) {
            options.insert(TAKEN_OVER_OPTION.into(), "yes".into());
        }
        options
    }

    /// The goal of a fresh game.
    pub fn goal(&self, settings: &Settings) -> Goal {
        if self.mode.takes_cap(&self.rules)
            && let Some(cap @ 1..) = self.options.line_cap.or(settings.text(LINE_CAP).parse().ok())
        {
            return Goal::Lines(cap);
        }
        match self.mode.goal {
            Goal::TypeB(_) => {
                Goal::TypeB(self.options.height.unwrap_or(settings.number(GARBAGE_HEIGHT) as u8))
            }
            goal => goal,
        }
    }

    /// The level at which a fresh game starts, if one is chosen.
    pub fn level(&self, settings: &Settings) -> Option<u32> {
        if self.options.level.is_some() {
            return self.options.level;
        }
        if self.rules.continuous().is_some() && !self.mode.climbs {
            return None;
        }
        let chosen = settings.number(level_setting(&self.rules)?) as u32;
        Some(chosen.min(*self.rules.family().levels().end()))
    }

    /// The level at which the second board of a fresh game starts.
    pub fn opponent_level(&self, settings: &Settings) -> Option<u32> {
        if self.mode.contest() != Contest::Score {
            return self.level(settings);
        }
        let chosen = self.options.opponent_level.or(settings.text(OPPONENT_LEVEL).parse().ok());
        chosen.or(self.level(settings))
    }

    /// The lines that a fresh game starts with.
    pub fn lines(&self, settings: &Settings) -> u16 {
        let (Family::Console(console), Some(before)) =
            (self.rules.family(), self.mode.lines_before_speed_up)
        else {
            return 0;
        };
        let speed_up = console.first_speed_up(self.level(settings).unwrap_or(0));
        speed_up.unwrap_or(0).saturating_sub(before)
    }
}

/// As in `Modern · Sprint 40`.
pub fn title(rules: &str, mode: &str) -> String {
    format!("{rules} · {mode}")
}

/// The setting that chooses the starting level under `rules`, if there is one.
pub fn level_setting(rules: &Rules) -> Option<&'static Setting> {
    match rules.family() {
        Family::Console(_) => Some(CONSOLE_LEVEL),
        Family::Continuous(_) => Some(MODERN_LEVEL),
        Family::Arcade(_) | Family::Stepped(_) | Family::Gliding(_) => None,
    }
}

/// The built-in strength that a replay, a link or a command calls `name`.
pub fn strength_named(name: &str) -> Option<Strength> {
    Strength::ALL.into_iter().find(|strength| strength.name().eq_ignore_ascii_case(name.trim()))
}

pub fn is_arranged(setup: &Setup) -> bool {
    !setup.board.is_empty() || !setup.queue.is_empty() || setup.hold.is_some()
}

fn opponent_in(replay: &Replay) -> Opponent {
    let players: Vec<&Player> = replay.note.seats.iter().map(|seat| &seat.player).collect();
    let is_versus = matches!(replay.round.format.contest, Contest::Versus | Contest::Score);
    match players[..] {
        [Player::Bot(_)] => Opponent::Demo,
        [_, Player::Bot(name), ..] if is_versus && name == Player::PROGRAM => {
            Opponent::Program(replay.note.seats[1].name.clone())
        }
        [_, Player::Bot(name), ..] if is_versus => {
            Opponent::Bot(strength_named(name).unwrap_or(Strength::Full))
        }
        [_, _, ..] if is_versus => Opponent::Friend,
        _ => Opponent::Nobody,
    }
}

/// A replay of `track` alone. It names nobody.
fn one_board(note: &Note, track: &Track) -> Replay {
    Replay {
        note: Note {
            seats: vec![Seat { name: String::new(), player: Player::Guest }],
            ..note.clone()
        },
        round: Default::default(),
        tracks: vec![track.clone()],
        ghost: None,
    }
}

//! The pilot on the console, where a strength is a tap rate or DAS, and a reaction time.

use linefall_engine::family::console::Console;
use linefall_engine::{Game, Rules, Time};

use super::Strength;
use super::route::{TimedInput, Trial};
use super::strength::Skill;
use super::survive::ROW;
use crate::nes::{self, Bot, Depth, Frames, Hands, Position};
use crate::{Choice, Sight};

/// The most frames of lateness that are allowed for. A worker's first answer can take seconds.
const MOST_LAG: u8 = 12;
/// How much of the lateness of one answer is still feared for the next.
const LAG_KEPT: f32 = 0.9;
/// A misjudgement is at most this many quads worse than the best choice.
const TEMPTING: f32 = 0.5;

/// A strength's hands under rules that the NES bot plays.
pub struct ConsoleHands<'a> {
    console: &'a Console,
    hands: Hands,
    depth: Option<Depth>,
}

impl<'a> ConsoleHands<'a> {
    pub fn new(rules: &'a Rules, strength: Strength) -> Option<Self> {
        let console = nes::console(rules)?;
        let skill = strength.console_skill();
        let hands = skill.tap_hz.map_or(Hands::DAS, |hz| Hands::tapping(hz, console.rate));
        Some(Self { console, hands: hands.reacting_in(skill.reaction), depth: skill.depth })
    }

    /// The choices that they reach in time in `game`.
    pub fn choices_in(&self, game: &Game) -> Vec<Choice> {
        self.choices(game.rules(), Position::of(game))
    }

    /// The choices that they reach in time, as far as `sight` tells.
    pub fn choices_seen(&self, rules: &Rules, sight: &Sight) -> Vec<Choice> {
        self.choices(rules, Position::seen(rules, sight))
    }

    fn choices(&self, rules: &Rules, position: Option<Position>) -> Vec<Choice> {
        let Some(position) = position else { return Vec::new() };
        position.placements(rules, self.hands).into_iter().map(Choice::plain).collect()
    }

    /// Whether the strength goes for score, rather than for a tidy stack.
    pub fn plays_for_score(&self) -> bool {
        self.depth.is_some()
    }

    /// The frames that later pieces will lose: those that this one has, and any charge of DAS.
    fn lateness(&self, rules: &Rules, sight: &Sight) -> u8 {
        let fallen = rules.spawn(sight.piece.kind).origin().y.abs_diff(sight.piece.y);
        let lag = fallen.saturating_mul(self.console.gravity_frames.at(sight.level as usize));
        let uncharged = if self.hands.das { self.console.das_reset } else { 0 };
        lag.min(MOST_LAG).saturating_add(uncharged)
    }

    /// The NES bot's choices, best first: those that its first inputs would leave in reach, and
    /// that a person might take for the best.
    pub fn rank(&self, rules: &Rules, sight: &Sight) -> Option<Vec<Choice>> {
        let mut bot = Bot::new(rules, self.hands)?;
        bot.depth = self.depth?;
        bot.lateness = self.lateness(rules, sight);
        let decision = bot.decide(&Position::seen(rules, sight)?)?;
        let ranked = decision.rank(sight.previews.first().copied());
        let least = ranked.first()?.quads - TEMPTING;
        let tempting = ranked.iter().take_while(|rated| rated.quads >= least);
        Some(tempting.map(|rated| Choice::plain(rated.piece)).collect())
    }

    /// The parts of a row that a piece falls in the time of one tap.
    pub fn fall_a_key(&self, level: u32) -> u32 {
        let gravity = self.console.gravity_frames.at(level as usize).max(1);
        ROW * u32::from(self.hands.tap_frames) / u32::from(gravity)
    }

    /// The inputs that lock the falling piece as `choice`, with no key before `ready`.
    pub fn route(
        &self,
        game: &Game,
        skill: &Skill,
        choice: Choice,
        ready: Time,
    ) -> Option<Vec<TimedInput>> {
        let frames = Frames::of(game)?;
        let to = choice.placement(game.rules());
        let position =
            Position { free_at: frames.after(ready).max(1) as usize, ..Position::of(game)? };
        let mut trial = Trial::new(game, skill);
        for key in position.keys(game.rules(), self.hands, to.piece)? {
            trial.input_at(frames.before(key.frame), key.input);
        }
        trial.finish(to)
    }
}

/// The frames that answers have lately taken to come. At level 19, every two of them cost a row.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lag(f32);

impl Lag {
    /// An answer has just come to the question of `asked_at`. A late one is forgotten slowly.
    pub fn note(&mut self, game: &Game, asked_at: Time) {
        let Some(frames) = Frames::of(game) else { return };
        let late = (1 - frames.after(asked_at)).clamp(0, MOST_LAG.into());
        self.0 = (late as f32).max(self.0 * LAG_KEPT);
    }

    /// Lowers the piece in `sight` by the rows that it will fall before the answer comes.
    pub fn allow_for(self, rules: &Rules, sight: &mut Sight) {
        let Some(console) = nes::console(rules) else { return };
        let gravity = console.gravity_frames.at(sight.level as usize).max(1);
        let board = sight.board(rules);
        let mut piece = sight.piece.piece(rules);
        for _ in 0..(self.0.ceil() as u8).div_ceil(gravity) {
            if !board.supports(piece) {
                piece = piece.moved((0, -1));
            }
        }
        sight.piece = piece.into();
    }
}

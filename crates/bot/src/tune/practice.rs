//! Games that the bot plays to learn from.

use linefall_engine::{Game, Goal, Input, Log, Outcome, Rng, Setup};

use crate::duel::{self, Duel};
use crate::search::position::Scene;
use crate::search::survey;
use crate::search::{DISCOUNT, WON};
use crate::{Aim, Bot, Budget, Choice, Ranked, Sight};

/// How much a lesson trusts what really followed over what the next search foresaw. A search
/// expects no new garbage, while what really follows is noisy.
const HINDSIGHT: f32 = 0.6;
/// How long a game alone lasts, and each side of a duel.
const PIECES: u32 = 150;

/// A position's features, and the value that it should have had.
#[derive(Clone, Debug)]
pub struct Lesson {
    pub(super) features: Box<[u16]>,
    pub(super) aim: Aim,
    pub(super) value: f32,
    /// The features after another choice, and how much more that was worth. Both had the same luck,
    /// so the difference is far less noisy than either value.
    pub(super) rival: Option<Rival>,
}

/// The position after a choice that was not made, and its value.
#[derive(Clone, Debug)]
pub(super) struct Rival {
    pub features: Box<[u16]>,
    pub value: f32,
}

/// One game of practice.
#[derive(Clone, Debug)]
pub struct Practice {
    /// What it was played for.
    pub aim: Aim,
    /// What there is to learn from it.
    pub lessons: Vec<Lesson>,
    /// The pieces placed, on both sides of a duel.
    pub pieces: u32,
    /// The sum of their worth to the aim, such as the rows sent.
    pub gained: f32,
}

/// Plays the game that `seed` picks, with searches of `nodes`: a duel against itself, or a game
/// alone for one of the aims, some of them with slips. Nothing comes of rules that are not
/// continuous.
///
/// ```
/// # use linefall_bot::{Bot, tune};
/// # use linefall_engine::Rules;
/// let rules = Rules::builtin("modern")?;
/// let practice = tune::practise(&Bot::new(&rules), 1, 1);
/// assert_eq!(practice.lessons.len(), practice.pieces as usize);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn practise(bot: &Bot, seed: u64, nodes: u64) -> Practice {
    let mut rng = Rng::new(seed, 4);
    let kind = rng.below(20);
    let aim = match kind {
        0..12 => Aim::Attack,
        12..15 => Aim::Score,
        15..17 => Aim::Dig,
        17..19 => Aim::Lines,
        _ => Aim::Survive,
    };
    let is_duel = kind < 9;
    let slips_in_100 = [0, 0, 3, 20][rng.below(if is_duel { 3 } else { 4 })];
    // The bot protocol does not tell of incoming garbage, so the bot must also do without.
    let is_blind = !is_duel || rng.below(3) > 0;
    let practice = Practice { aim, lessons: Vec::new(), pieces: 0, gained: 0.0 };
    let mut pupil = Pupil { bot, nodes, rng, slips_in_100, is_blind, practice };
    if is_duel {
        pupil.duel(seed)
    } else {
        pupil.alone(seed)
    };
    pupil.practice
}

/// One piece of a game.
struct Decision {
    /// What the search foresaw before the piece.
    foreseen: f32,
    /// What the piece gained, unless it was a slip.
    gain: Option<f32>,
    /// The position after it.
    features: Box<[u16]>,
    /// The position after another choice, and what a search foresaw from there.
    rival: Option<Rival>,
}

struct Pupil<'a> {
    bot: &'a Bot,
    nodes: u64,
    rng: Rng,
    slips_in_100: usize,
    is_blind: bool,
    practice: Practice,
}

impl Pupil<'_> {
    fn duel(&mut self, seed: u64) -> Option<()> {
        let mut duel = Duel::new(self.bot.rules(), seed).ok()?;
        let mut decisions = [Vec::new(), Vec::new()];
        while duel.verdict().is_none() && decisions[1].len() < PIECES as usize {
            let side = duel.turn();
            duel.play(self.choose(duel.game(side), &mut decisions[side])?);
        }
        (0..)
            .zip(decisions)
            .for_each(|(side, decisions)| self.look_back(duel.game(side), decisions));
        Some(())
    }

    fn alone(&mut self, seed: u64) -> Option<()> {
        let aim = self.practice.aim;
        let goal = match aim {
            Aim::Dig => Goal::Dig(6 + self.rng.below(11) as u8),
            _ => Goal::Endless,
        };
        let setup = Setup { seed, goal, ..Setup::default() };
        let mut game = Game::new(self.bot.rules(), &setup).ok()?;
        let mut decisions = Vec::new();
        while !game.is_over() && game.stats().pieces < PIECES {
            if aim == Aim::Survive && self.rng.below(10) < 3 {
                game.apply(game.now(), Input::Garbage(1), &mut Log::new());
            }
            let choice = self.choose(&game, &mut decisions)?;
            duel::take_turn(&mut game, choice);
        }
        self.look_back(&game, decisions);
        Some(())
    }

    fn think(&self, game: &Game) -> Option<(Sight, Vec<Ranked>)> {
        let mut sight = Sight::of(game)?;
        if self.is_blind {
            sight.incoming = 0;
        }
        let thought = self.bot.think(&sight, self.practice.aim, Budget::Nodes(self.nodes));
        (!thought.ranked.is_empty()).then_some((sight, thought.ranked))
    }

    fn choose(&mut self, game: &Game, decisions: &mut Vec<Decision>) -> Option<Choice> {
        let (sight, ranked) = self.think(game)?;
        let slips = self.rng.below(100) < self.slips_in_100;
        let choice = if slips { self.any_of(&ranked) } else { ranked[0].choice };
        // Deep in a search few pieces are left in sight, so some are hidden here too.
        let previews = self.rng.below(6).saturating_sub(1);
        let (features, gain) = self.describe(&sight, choice, previews)?;
        // The weights must also know the positions that good play avoids. Garbage that the bot is
        // about to see would come to only one of the two, and spoil the comparison.
        let other = self.any_of(&ranked);
        let mut rival = None;
        if other != choice && self.is_blind {
            let mut aside = game.clone();
            duel::take_turn(&mut aside, other);
            let (features, _) = self.describe(&sight, other, previews)?;
            rival = Some(Rival { features, value: self.worth(&aside) });
        }
        let foreseen = ranked[0].value.max(self.lost());
        decisions.push(Decision { foreseen, gain: (!slips).then_some(gain), features, rival });
        self.practice.pieces += 1;
        self.practice.gained += gain;
        Some(choice)
    }

    /// A random choice, most often one of the better.
    fn any_of(&mut self, ranked: &[Ranked]) -> Choice {
        let among = 1 + self.rng.below(ranked.len());
        ranked[self.rng.below(among)].choice
    }

    /// The features after `choice` with only `previews` pieces left in sight, and its gain.
    fn describe(
        &self,
        sight: &Sight,
        choice: Choice,
        previews: usize,
    ) -> Option<(Box<[u16]>, f32)> {
        let mut sight = sight.clone();
        let rules = self.bot.rules();
        let needed = usize::from(choice.hold && sight.hold.is_none());
        sight.see_only(rules, needed + previews);
        let scene = Scene::new(rules, &sight, self.practice.aim)?;
        let (position, played) = scene.after(scene.start, choice)?;
        Some((survey::all_features(&scene, &position), played.gain))
    }

    /// The value of losing: some 40 below that of a game that is going well.
    fn lost(&self) -> f32 {
        if matches!(self.practice.aim, Aim::Lines | Aim::Survive) { -70.0 } else { -15.0 }
    }

    fn worth(&self, game: &Game) -> f32 {
        match self.think(game) {
            Some((_, ranked)) => ranked[0].value.max(self.lost()),
            None if game.outcome() == Some(Outcome::Won) => WON,
            None => self.lost(),
        }
    }

    /// Makes a lesson of each decision, from the end of `game` backwards.
    fn look_back(&mut self, game: &Game, decisions: Vec<Decision>) {
        let aim = self.practice.aim;
        let mut next = self.worth(game);
        let mut value = next;
        for Decision { foreseen, gain, features, rival } in decisions.into_iter().rev() {
            let rival = rival.map(|rival| Rival { value: rival.value - next, ..rival });
            self.practice.lessons.push(Lesson { features, aim, value, rival });
            let followed = gain.map_or(foreseen, |gain| gain + DISCOUNT * value);
            value = foreseen + HINDSIGHT * (followed - foreseen);
            next = foreseen;
        }
    }
}

//! Games that the bot plays to learn from.

use linefall_engine::{Game, Goal, Input, Log, Outcome, Rng, Setup};

use super::lesson::{Example, Lesson, Outlook};
use crate::duel::{Duel, take_turn};
use crate::search::WON;
use crate::search::position::Scene;
use crate::search::survey;
use crate::search::weights::EXPOSURE;
use crate::{Aim, Bot, Budget, Choice, Ranked, Sight};

/// How much a lesson trusts what really followed over what the next search foresaw. A search is
/// too hopeful, while what really follows is noisy.
const HINDSIGHT: f32 = 0.7;
/// How long a game alone lasts, and each side of a duel.
const PIECES: u32 = 150;
/// Both sides of a duel get the same pieces, and would mirror each other and cancel every attack.
/// So the second side slips on this piece.
const PARTING: usize = 3;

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
/// alone for one of the other aims, some of them with slips. Nothing comes of rules that are not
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
    let aim = match rng.below(20) {
        0..12 => Aim::Attack,
        12..15 => Aim::Score,
        15..18 => Aim::Dig,
        18 => Aim::Lines,
        _ => Aim::Survive,
    };
    let is_duel = aim == Aim::Attack;
    let slips_in_100 = [0, 0, 3, 20][rng.below(if is_duel { 3 } else { 4 })];
    let practice = Practice { aim, lessons: Vec::new(), pieces: 0, gained: 0.0 };
    let mut pupil = Pupil { bot, nodes, rng, slips_in_100, practice };
    if is_duel {
        pupil.duel(seed)
    } else {
        pupil.alone(seed)
    };
    pupil.practice
}

/// What a search made of a game.
struct Forecast {
    ranked: Vec<Ranked>,
    value: f32,
}

/// A game being played, and what has been noted of it.
struct Side {
    /// The game after this side's last piece, which does not yet show the opponent's answer.
    seen: Game,
    forecast: Forecast,
    decisions: Vec<Decision>,
}

/// One piece of a game.
struct Decision {
    lesson: Lesson,
    /// How much better the next search found things than this one foresaw, unless it was a slip.
    surprise: Option<f32>,
}

/// A choice, played.
struct Trial {
    example: Example,
    gain: f32,
    game: Game,
    forecast: Forecast,
}

struct Pupil<'a> {
    bot: &'a Bot,
    nodes: u64,
    rng: Rng,
    slips_in_100: usize,
    practice: Practice,
}

impl Pupil<'_> {
    fn duel(&mut self, seed: u64) -> Option<()> {
        let mut duel = Duel::new(self.bot.rules(), seed).ok()?;
        let mut sides = [self.side(duel.game(0)), self.side(duel.game(1))];
        while duel.verdict().is_none() && duel.game(1).stats().pieces < PIECES {
            let turn = duel.turn();
            let side = &mut sides[turn];
            let must_slip = turn == 1 && side.decisions.len() == PARTING;
            duel.play(self.turn(side, duel.game(turn), must_slip)?);
        }
        for side in sides {
            self.look_back(side.decisions);
        }
        Some(())
    }

    fn alone(&mut self, seed: u64) -> Option<()> {
        let aim = self.practice.aim;
        let goal = match aim {
            Aim::Dig if self.rng.below(2) == 0 => Goal::EndlessCheese,
            Aim::Dig => Goal::Dig(6 + self.rng.below(11) as u8),
            _ => Goal::Endless,
        };
        let setup = Setup { seed, goal, ..Setup::default() };
        let mut side = self.side(&Game::new(self.bot.rules(), &setup).ok()?);
        while !side.seen.is_over() && side.seen.stats().pieces < PIECES {
            if aim == Aim::Survive && self.rng.below(10) < 3 {
                side.seen.apply(side.seen.now(), Input::Garbage(1), &mut Log::new());
                side.forecast = self.forecast(&side.seen);
            }
            let game = side.seen.clone();
            self.turn(&mut side, &game, false)?;
        }
        self.look_back(side.decisions);
        Some(())
    }

    fn side(&self, game: &Game) -> Side {
        Side { seen: game.clone(), forecast: self.forecast(game), decisions: Vec::new() }
    }

    fn forecast(&self, game: &Game) -> Forecast {
        let aim = self.practice.aim;
        let mut ranked = Vec::new();
        if let Some(sight) = Sight::of(game) {
            ranked = self.bot.think(&sight, aim, Budget::Nodes(self.nodes)).ranked;
        }
        // Losing is some 40 below a game that is going well.
        let lost = if matches!(aim, Aim::Lines | Aim::Survive) { -70.0 } else { -15.0 };
        let value = match ranked.first() {
            Some(best) => best.value.max(lost),
            None if game.outcome() == Some(Outcome::Won) => WON,
            None => lost,
        };
        Forecast { ranked, value }
    }

    /// Chooses and notes the next piece of `side`, whose game has meanwhile become `game`.
    fn turn(&mut self, side: &mut Side, game: &Game, must_slip: bool) -> Option<Choice> {
        let ranked = &side.forecast.ranked;
        let best = ranked.first()?.choice;
        let slips = must_slip || self.rng.below(100) < self.slips_in_100;
        let choice = if slips { self.any_but_the_best(ranked) } else { best };
        // The weights must also know the positions that good play avoids.
        let other = if slips { best } else { self.any_but_the_best(ranked) };
        // Deep in a search few pieces are left in sight, so some are hidden here too.
        let previews = self.rng.below(6).saturating_sub(1);
        let played = self.trial(&side.seen, game, choice, previews)?;
        let rival = self.trial(&side.seen, game, other, previews)?;

        let aim = self.practice.aim;
        // Whether an attack came is luck, so the exposure that was expected stands in for it.
        let mut value = played.example.outlook.value;
        if aim == Aim::Attack {
            value += self.bot.weights.judge(&played.example.features, EXPOSURE);
        }
        let surprise = played.gain + aim.discount() * value - side.forecast.value;
        let lesson = Lesson { aim, played: played.example, rival: rival.example };
        side.decisions.push(Decision { lesson, surprise: (!slips).then_some(surprise) });
        side.seen = played.game;
        side.forecast = played.forecast;
        self.practice.pieces += 1;
        self.practice.gained += played.gain;
        Some(choice)
    }

    /// A random choice, most often one of the better. It is the best only if there is no other.
    fn any_but_the_best(&mut self, ranked: &[Ranked]) -> Choice {
        let mut place = ranked.len() - 1;
        for _ in 0..3 {
            place = 1 + self.rng.below(place.max(1));
        }
        ranked[place.min(ranked.len() - 1)].choice
    }

    /// Plays `choice`, which was made in `seen`, in `game`, where more garbage may wait.
    /// Its features are those with only `previews` pieces left in sight.
    fn trial(&self, seen: &Game, game: &Game, choice: Choice, previews: usize) -> Option<Trial> {
        let rules = self.bot.rules();
        let mut sight = Sight::of(seen)?;
        let needed = usize::from(choice.hold && sight.hold.is_none());
        sight.see_only(rules, needed + previews);
        let scene = Scene::new(rules, &sight, self.practice.aim)?;
        let (position, played) = scene.after(scene.start, choice)?;
        let features = survey::all_features(&scene, &position);

        let mut after = game.clone();
        take_turn(&mut after, choice);
        let forecast = self.forecast(&after);
        let mut outlook = Outlook { value: forecast.value, exposure: 0.0 };
        let incoming = Sight::of(game)?.incoming;
        if incoming > sight.incoming {
            let mut calm = seen.clone();
            take_turn(&mut calm, choice);
            outlook.value = self.forecast(&calm).value;
            // Rows that cancel the attack were counted as a gain, but are not sent after all.
            let attacked = Sight { incoming, ..sight.clone() };
            let scene = Scene::new(rules, &attacked, self.practice.aim)?;
            let cancelled = played.gain - scene.after(scene.start, choice)?.1.gain;
            outlook.exposure = forecast.value - outlook.value - cancelled;
        }
        let example = Example { features, outlook };
        Some(Trial { example, gain: played.gain, game: after, forecast })
    }

    /// Corrects each lesson by the surprises that followed it, from the last backwards.
    fn look_back(&mut self, decisions: Vec<Decision>) {
        let discount = self.practice.aim.discount();
        let mut correction = 0.0;
        for Decision { mut lesson, surprise } in decisions.into_iter().rev() {
            lesson.played.outlook.value += correction;
            lesson.rival.outlook.value += correction;
            self.practice.lessons.push(lesson);
            correction = match surprise {
                Some(surprise) => HINDSIGHT * (surprise + discount * correction),
                None => 0.0,
            };
        }
    }
}

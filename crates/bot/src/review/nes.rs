//! The evaluator for the console's rules: the NES bot, with the hands that the player has shown.

use linefall_engine::replay::Timeline;
use linefall_engine::{Game, Piece, Rules};

use super::evaluator::{Basis, Candidate, Evaluator};
use super::survival::Survival;
use crate::Choice;
use crate::nes::{Bot, Hands, Position};

/// The units of loss in one quad, on a tidy stack. A needless hole costs about 0.4 of a quad.
const UNITS_A_QUAD: f32 = 11.0;
/// A position that is this many quads behind has its losses halved.
const BEHIND: f32 = 2.0;

#[derive(Debug)]
pub(super) struct Nes {
    /// `None` for a variant with another field or other pieces, which is judged for survival.
    bot: Option<Bot<'static>>,
    survival: Survival,
    basis: Basis,
}

impl Nes {
    pub fn new(timeline: &Timeline) -> Self {
        let rules = timeline.game().rules();
        let survival = Survival::new(timeline);
        let bot = Hands::shown_in(timeline).and_then(|hands| Bot::new(rules, hands));
        let basis = bot.as_ref().and_then(|bot| basis(rules, bot.hands()));
        Self { bot, basis: basis.unwrap_or(survival.basis()), survival }
    }
}

fn basis(rules: &Rules, hands: Hands) -> Option<Basis> {
    let hz = hands.hz(rules.frame_rate()?);
    Some(if hands.das { Basis::Das } else { Basis::Tapping(hz as f32) })
}

fn position(game: &Game) -> Option<Position> {
    Some(Position::of(game)?.charged(game))
}

/// The bot's figure on the review's scale. Near the top, the whole rest of the game hangs on each
/// piece. The logarithm keeps those pieces from drowning the mistake that led there.
fn units(quads: f32) -> f32 {
    let scaled = if quads < 0.0 { -BEHIND * (1.0 - quads / BEHIND).ln() } else { quads };
    UNITS_A_QUAD * scaled
}

/// What the same piece would be worth on an empty board.
fn clean_start(bot: &Bot, position: &Position) -> f32 {
    let clean = Position { board: position.board.with_rows([]), ..*position };
    let rated = bot.rate(&clean, &[], None);
    rated.iter().map(|rated| rated.quads).reduce(f32::max).unwrap_or(0.0)
}

impl Evaluator for Nes {
    fn basis(&self) -> Basis {
        self.basis
    }

    fn choices(&self, game: &Game) -> Vec<Choice> {
        let (Some(bot), Some(position)) = (&self.bot, position(game)) else {
            return self.survival.choices(game);
        };
        position.placements(game.rules(), bot.hands()).into_iter().map(Choice::plain).collect()
    }

    fn weigh(&self, game: &Game, choices: &[Choice]) -> Vec<Candidate> {
        let (Some(bot), Some(position)) = (&self.bot, position(game)) else {
            return self.survival.weigh(game, choices);
        };
        let pieces: Vec<Piece> = choices.iter().map(|it| it.pose.piece(game.rules())).collect();
        let clean = units(clean_start(bot, &position));
        let mut candidates = Vec::new();
        for rated in bot.rate(&position, &pieces, game.previews().next()) {
            if pieces.contains(&rated.piece) {
                let value = units(rated.quads);
                let moves = vec![Choice::plain(rated.piece)];
                candidates.push(Candidate { moves, value, standing: value - clean });
            }
        }
        candidates
    }

    fn line(&self, game: &Game, candidate: &Candidate) -> Vec<Choice> {
        let mut moves = candidate.moves.clone();
        if let Some(bot) = &self.bot
            && let Some(position) = position(game)
            && let Some(next) = game.previews().next()
            && let [first] = moves[..]
        {
            let reply = bot.reply(&position, first.pose.piece(game.rules()), next);
            moves.extend(reply.map(Choice::plain));
        }
        moves
    }
}

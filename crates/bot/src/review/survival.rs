//! The evaluator for rules that the search does not play: stay alive, by the classic features.

use linefall_engine::{Board, Game, Handling, Kind, Log, Piece, Rules, Time};

use super::evaluator::{Basis, Candidate, Evaluator};
use crate::classic::{self, Weights};
use crate::moves::{self, Placement, Reach};
use crate::{Choice, Sight};

/// The time that a player takes for a key.
const KEY: Time = Time::from_millis(120);
/// The classic worth that makes one unit of loss.
const WORTH_A_UNIT: f64 = 8.0;
/// What it costs to lock above the field, or to have no room for a piece.
const LOST: f64 = -1000.0;

#[derive(Debug)]
pub(super) struct Survival {
    rules: Rules,
}

impl Survival {
    pub fn new(rules: &Rules) -> Self {
        Self { rules: rules.clone() }
    }

    /// Where keys can take a piece under the gravity of `game`, which is timed on an empty board.
    fn reach(&self, game: &Game) -> Option<Reach> {
        let rules = &self.rules;
        let board = rules.board();
        let start = rules.spawn(game.piece()?.kind());
        let floor = board.dropped(start);
        let mut empty =
            Game::posed(rules, Handling::default(), &board, start, game.level(), game.lines())
                .ok()?;
        while empty.piece()? != floor {
            empty.advance(empty.next_deadline()?, &mut Log::new());
        }
        let rows = (start.bottom() - floor.bottom()).max(1) as u64;
        Some(Reach::timed(Time::from_micros(empty.now().micros() / rows), KEY))
    }

    fn lock(&self, board: &Board, piece: Piece) -> classic::Judgement {
        let mut landing = classic::judge(&self.rules, board, piece, &Weights::DT20);
        if piece.top() >= self.rules.rows() as i8 {
            landing.of_move += LOST;
        }
        landing
    }

    /// The best place for a new piece of `kind`, and its worth.
    fn reply(&self, board: &Board, kind: Kind, reach: Reach) -> Option<(Placement, f64)> {
        let from = moves::entry(&self.rules, board, kind)?;
        let placements = reach.placements(&self.rules, board, from).into_iter();
        let worths = placements.map(|at| (at, self.lock(board, at.piece).worth()));
        worths.max_by(|(_, a), (_, b)| a.total_cmp(b))
    }
}

impl Evaluator for Survival {
    fn basis(&self) -> Basis {
        Basis::Survival
    }

    fn choices(&self, game: &Game) -> Vec<Choice> {
        let reach = self.reach(game).unwrap_or(Reach::INSTANT);
        Sight::of(game).map_or(Vec::new(), |sight| sight.choices(&self.rules, reach))
    }

    fn weigh(&self, game: &Game, choices: &[Choice]) -> Vec<Candidate> {
        let reach = self.reach(game).unwrap_or(Reach::INSTANT);
        let empty = self.rules.board();
        let mut candidates = Vec::new();
        for &choice in choices {
            let piece = choice.pose.piece(&self.rules);
            let par = self.lock(&empty, empty.dropped(self.rules.spawn(piece.kind()))).of_board;
            let landing = self.lock(game.board(), piece);
            let mut moves = vec![choice];
            let mut later = landing.of_board;
            if let Some(kind) = game.previews().next() {
                let reply = self.reply(&landing.board, kind, reach);
                moves.extend(reply.map(|(placement, _)| Choice::new(false, placement)));
                later = reply.map_or(LOST, |(_, worth)| worth);
            }
            candidates.push(Candidate {
                moves,
                value: ((landing.of_move + later) / WORTH_A_UNIT) as f32,
                standing: ((landing.worth() - par) / WORTH_A_UNIT) as f32,
            });
        }
        candidates
    }
}

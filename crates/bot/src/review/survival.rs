//! The evaluator for rules that the search does not play: stay alive, by the classic features.

use linefall_engine::family::Family;
use linefall_engine::replay::Timeline;
use linefall_engine::{Board, Game, Handling, Kind, Log, Rules, Time};

use super::evaluator::{Basis, Candidate, Evaluator};
use crate::classic::{self, Weights};
use crate::moves::{self, Reach};
use crate::pilot::survive::{LOST, judge_survival};
use crate::{Choice, Pilot, Sight, Strength};

/// The hands that must be able to make a move. They press about eight keys a second.
const HANDS: Strength = Strength::Skilled;
/// About the time that they take for a key.
const KEY: Time = Time::from_millis(120);
/// The classic worth that makes one unit of loss.
const WORTH_A_UNIT: f64 = 6.5;

#[derive(Debug)]
pub(super) struct Survival {
    rules: Rules,
    /// Whether pieces were put in place, with no keys and no gravity.
    in_turns: bool,
    /// The worth of an empty board.
    par: f64,
}

/// The best place for the next piece.
struct Reply {
    choice: Choice,
    worth: f64,
}

impl Survival {
    pub fn new(timeline: &Timeline) -> Self {
        let rules = timeline.game().rules();
        let empty = classic::Features::of(&vec![0; rules.columns()], rules.rows() as u32);
        let [par] = Weights::DT20.with_boards([0.0], &empty);
        Self { rules: rules.clone(), in_turns: timeline.recording().setup.in_turns, par }
    }

    /// What the player can reach, if a piece takes `row_time` to fall a row.
    fn reach(&self, row_time: Time) -> Reach {
        if self.in_turns { Reach::FREE } else { Reach::timed(row_time, KEY) }
    }

    /// The time that a piece takes to fall a row in `game`.
    fn row_time(&self, game: &Game) -> Option<Time> {
        if let Family::Arcade(arcade) = self.rules.family() {
            // Its gravity is the rows that a piece falls in 256 frames.
            let rows = arcade.gravity_at(game.level()).max(1);
            return Some(Time::from_micros(arcade.rate.time_of(256).micros() / u64::from(rows)));
        }
        // The other families are timed on an empty board.
        let rules = &self.rules;
        let board = rules.board();
        let start = rules.spawn(game.piece()?.kind());
        let floor = board.dropped(start);
        let mut empty =
            Game::posed(rules, Handling::default(), &board, start, game.level(), game.lines())
                .ok()?;
        while empty.piece() != Some(floor) && empty.stats().pieces == 0 {
            empty.advance(empty.next_deadline()?, &mut Log::new());
        }
        let rows = (start.bottom() - floor.bottom()).max(1) as u64;
        Some(Time::from_micros(empty.now().micros() / rows))
    }

    fn reply(&self, board: &Board, kind: Kind, reach: Reach) -> Option<Reply> {
        let from = moves::entry(&self.rules, board, kind)?;
        let replies = reach.placements(&self.rules, board, from).into_iter().map(|placement| {
            let worth = judge_survival(&self.rules, board, placement.piece).worth();
            Reply { choice: Choice::new(false, placement), worth }
        });
        replies.max_by(|a, b| a.worth.total_cmp(&b.worth))
    }
}

impl Evaluator for Survival {
    fn basis(&self) -> Basis {
        Basis::Survival
    }

    fn choices(&self, game: &Game) -> Vec<Choice> {
        let reach = self.reach(self.row_time(game).unwrap_or(Time::ZERO));
        Sight::of(game).map_or(Vec::new(), |sight| sight.choices(&self.rules, reach))
    }

    /// A [`Reach`] knows nothing of lock delay or frames, so the move is tried with keys.
    fn can_play(&self, game: &Game, choice: Choice) -> bool {
        self.in_turns || try_keys(&mut game.clone(), choice)
    }

    fn weigh(&self, game: &Game, choices: &[Choice]) -> Vec<Candidate> {
        // The next piece is taken to fall at least a row a key, which is far quicker to search.
        let reach = self.reach(self.row_time(game).unwrap_or(Time::ZERO).min(KEY));
        let mut candidates = Vec::new();
        for &choice in choices {
            let landing = judge_survival(&self.rules, game.board(), choice.pose.piece(&self.rules));
            let mut moves = vec![choice];
            let mut later = landing.of_board;
            if let Some(kind) = game.previews().next() {
                let reply = self.reply(&landing.board, kind, reach);
                later = reply.as_ref().map_or(LOST, |reply| reply.worth);
                moves.extend(reply.map(|reply| reply.choice));
            }
            candidates.push(Candidate {
                moves,
                value: ((landing.of_move + later) / WORTH_A_UNIT) as f32,
                standing: ((landing.worth() - self.par) / WORTH_A_UNIT) as f32,
            });
        }
        candidates
    }

    /// Leaves out a next move that keys cannot make.
    fn line(&self, game: &Game, candidate: &Candidate) -> Vec<Choice> {
        let mut game = game.clone();
        if !self.in_turns
            && let [first, second] = candidate.moves[..]
            && !(try_keys(&mut game, first) && try_keys(&mut game, second))
        {
            return vec![first];
        }
        candidate.moves.clone()
    }
}

/// Has the pilot play the next piece of `game`, and tells whether it could make `choice`.
fn try_keys(game: &mut Game, choice: Choice) -> bool {
    let mut pilot = Pilot::new(HANDS, 0);
    let mut log = Log::new();
    while log.locks().next().is_none() {
        if pilot.question(game).is_some() {
            pilot.answer(Some(choice));
        }
        let Some(due) = pilot.due(game) else { break };
        game.advance(due, &mut log);
        if let Some(input) = pilot.act(game) {
            game.apply(due, input, &mut log);
        }
    }
    let wanted = choice.pose.piece(game.rules());
    log.locks().next().is_some_and(|lock| lock.piece.cells().eq(wanted.cells()))
}

//! One board of a game, while the coach grades its pieces on another thread.

use linefall_bot::review::{self, Basis, Grade, Habit, Judgement};
use linefall_bot::{Aim, Choice};
use linefall_engine::Game;
use linefall_engine::replay::{Replay, Timeline};
use linefall_engine::task::{Objective, Task};

use crate::job::{Answer, Job, JobId, SentGame};
use crate::link;
use crate::outbox::Outbox;
use crate::progress::History;
use crate::store::{GameId, Summary};
use crate::training::{Blunder, Event, HabitCost};

/// A job grades this many pieces, so that no other job waits long behind it.
const PIECES_A_JOB: usize = 32;
/// How many of a game's blunders come back as puzzles.
const BLUNDERS_KEPT: usize = 3;
/// A shorter game says little of its player's habits.
pub const FEWEST_PIECES: u32 = 10;

/// Whether `game` is the player's own, and shows how they play by themselves.
pub fn shows_habits(game: &Summary, history: &History) -> bool {
    !game.assisted && history.own_board(game).is_some_and(|it| it.tally.pieces >= FEWEST_PIECES)
}

pub struct Judging {
    timeline: Timeline,
    sent: SentGame,
    aim: Aim,
    /// Whether each piece has had its answer. A few can have no grade.
    is_answered: Vec<bool>,
    /// In the order of their pieces.
    judgements: Vec<Judgement>,
    basis: Option<Basis>,
    job: Option<JobId>,
    /// The last piece that the job grades.
    last: usize,
    /// The piece that is wanted first.
    pub wanted: usize,
}

impl Judging {
    /// Starts on `timeline`, which is a board of `replay`.
    pub fn new(timeline: Timeline, replay: &Replay, wanted: usize, outbox: &mut Outbox) -> Self {
        let mut judging = Self {
            sent: SentGame::of(&timeline),
            aim: Aim::in_contest(replay.round.format.contest, timeline.game().goal()),
            is_answered: vec![false; timeline.placed().len()],
            judgements: Vec::new(),
            timeline,
            basis: None,
            job: None,
            last: 0,
            wanted,
        };
        judging.ask(outbox);
        judging
    }

    fn ask(&mut self, outbox: &mut Outbox) {
        let count = self.is_answered.len();
        let is_waiting = |index: &usize| !self.is_answered[*index];
        self.job = None;
        let Some(first) = (self.wanted..count).chain(0..count).find(is_waiting) else { return };
        let length = (first..count).take(PIECES_A_JOB).take_while(is_waiting).count();
        let job =
            Job::Judge { game: self.sent.clone(), aim: self.aim, pieces: first..first + length };
        self.job = Some(outbox.work(&job));
        self.last = first + length - 1;
    }

    /// Takes an answer. Returns whether it was the last that was missing.
    pub fn answer(&mut self, id: JobId, answer: &Answer, outbox: &mut Outbox) -> bool {
        let Answer::Judged { index, basis, judgement } = answer else { return false };
        if self.job != Some(id) || self.is_answered[*index] {
            return false;
        }
        self.basis = Some(*basis);
        self.is_answered[*index] = true;
        if let Some(judgement) = judgement {
            let place = self.judgements.partition_point(|other| other.index < *index);
            self.judgements.insert(place, *judgement.clone());
        }
        if *index == self.last {
            self.ask(outbox);
        }
        self.job.is_none()
    }

    pub fn work_failed(&mut self) {
        self.job = None;
    }

    /// Asks for the grade of another move for the piece at `index`.
    pub fn judge_idea(&self, index: usize, idea: Choice, outbox: &mut Outbox) -> JobId {
        outbox.work(&Job::JudgeIdea { game: self.sent.clone(), aim: self.aim, index, idea })
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn basis(&self) -> Option<&Basis> {
        self.basis.as_ref()
    }

    pub fn piece_count(&self) -> usize {
        self.is_answered.len()
    }

    /// How many pieces have had their answer.
    pub fn done(&self) -> usize {
        self.is_answered.iter().filter(|&&is_answered| is_answered).count()
    }

    pub fn is_working(&self) -> bool {
        self.job.is_some()
    }

    pub fn get(&self, index: usize) -> Option<&Judgement> {
        let place = self.judgements.binary_search_by_key(&index, |it| it.index).ok()?;
        Some(&self.judgements[place])
    }

    pub fn judgements(&self) -> impl Iterator<Item = &Judgement> {
        self.judgements.iter()
    }

    pub fn accuracy(&self) -> Option<f32> {
        review::accuracy(&self.judgements)
    }

    /// The placements that are graded `least` or worse, costliest first.
    pub fn worst(&self, least: Grade) -> Vec<&Judgement> {
        let mut worst: Vec<_> = self.judgements().filter(|it| it.played.grade >= least).collect();
        worst.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        worst
    }

    /// What the training log keeps of the finished analysis of the player's `game`.
    pub fn findings(&self, game: GameId) -> Vec<Event> {
        let tenths = |share: f32| (10.0 * share).round() as u16;
        let count = self.judgements().count() as f32;
        let mut habits = Vec::new();
        for habit in Habit::ALL {
            let of_kind: Vec<_> = self.judgements().filter(|it| it.habit == Some(habit)).collect();
            let lost: f32 = of_kind.iter().map(|it| 100.0 - it.accuracy).sum();
            if !of_kind.is_empty() {
                let times = of_kind.len() as u32;
                let cost = tenths(lost / count).into();
                habits.push(HabitCost { habit, times, cost });
            }
        }
        let accuracy = tenths(self.accuracy().unwrap_or_default());
        let mut events = vec![Event::Analysed { game, accuracy, habits }];

        let blunders = self.worst(Grade::Blunder).into_iter();
        for (piece, puzzle) in
            blunders.filter_map(|it| Some((it.index, self.puzzle(it)?))).take(BLUNDERS_KEPT)
        {
            events.push(Event::Blunder(Blunder { game, piece, puzzle }));
        }
        events
    }

    /// The position of `blunder`, as the link to a puzzle in which any good move counts.
    fn puzzle(&self, blunder: &Judgement) -> Option<String> {
        let game = review::position(&self.timeline, blunder.index);
        let rules = game.rules();
        rules.continuous()?;
        let cells = |choice: &Choice| -> Vec<[i8; 2]> {
            choice.placement(rules).piece.cells().map(|cell| [cell.x, cell.y]).collect()
        };
        let places: Vec<_> = blunder.good.iter().map(cells).collect();
        // A blunder that lacked only a spin, or a hold, would solve its own puzzle.
        if places.contains(&cells(&blunder.played.moves[0])) {
            return None;
        }
        let task = one_piece(&game, Objective::Place(places))?;
        Some(link::pack_puzzle(rules.name()?, task))
    }
}

/// The task of placing the piece that is in play in `game`, with all that its player can see.
pub fn one_piece(game: &Game, objective: Objective) -> Option<Task> {
    let rules = game.rules();
    let letter = |kind| rules.piece(kind).letter();
    let mut queue = String::from(letter(game.piece()?.kind()));
    queue.extend(game.previews().map(letter));
    Some(Task {
        board: game.field().picture(rules),
        queue,
        hold: game.hold().map(letter),
        pieces: 1,
        incoming: 0,
        objective,
    })
}

//! A game's phases, and what is stored as it goes through them.

mod clock;
mod screen;

use linefall_engine::replay::{Note, Replay, Seat, Timeline};
use linefall_engine::{Event, Input, Outcome, Time};

use super::coach::Coach;
use super::journal::Journal;
use super::pace::{Best, Splits};
use super::plan::{Company, Plan, Start};
use super::player::{Driver, Player};
use super::results::Results;
use crate::context::{Context, Move};
use crate::records::Contest;
use crate::settings::ROUNDS;
use crate::store::{Id, Request};
use crate::{Cue, Effect};

/// Results ignore keys for this long, as the last of them were meant for the piece.
const GUARD: Time = Time::from_millis(500);

pub(super) enum Phase {
    /// Waiting for a key.
    Ready,
    /// With the beats that are left, and when the next one falls.
    Countdown(u8, Time),
    /// The game's clock read `from` at the host's time `since`.
    Running {
        since: Time,
        from: Time,
    },
    Paused,
    /// The results wait until this game is stored.
    Saving(Id, Results),
    /// With the time until which keys are ignored.
    Over(Results, Time),
}

pub struct Session {
    pub(super) plan: Plan,
    pub(super) players: Vec<Player>,
    pub(super) phase: Phase,
    pub(super) note: Note,
    pub(super) coach: Option<Coach>,
    pub(super) splits: Splits,
    pub(super) best: Option<Best>,
    /// Rounds won by each side of a versus match.
    pub(super) wins: [u8; 2],
    best_id: Option<Id>,
    journal: Journal,
}

impl Session {
    fn new(plan: Plan, players: Vec<Player>, phase: Phase, cx: &mut Context) -> Self {
        let note = Note {
            played_at: cx.calendar(),
            mode: plan.mode.name.into(),
            assisted: plan.is_assisted(&players[0].timeline.recording().setup),
            seats: (plan.names().into_iter().filter(|_| plan.is_versus()))
                .map(|name| Seat { name, ..Seat::default() })
                .collect(),
            ..Note::default()
        };
        let contest = Contest::new(&plan.rules, plan.mode).filter(|_| plan.people() > 0);
        let best_id = contest.and_then(|it| it.best(&cx.history)).map(|best| best.id.clone());
        if let Some(id) = &best_id {
            cx.store(Request::Load(id.clone()));
        }
        let (coach, splits) = (plan.mode.help().map(Coach::new), Splits::of(&players[0].timeline));
        let journal = Journal::default();
        Self {
            plan,
            players,
            phase,
            note,
            coach,
            splits,
            best: None,
            wins: [0; 2],
            best_id,
            journal,
        }
    }

    fn fresh(plan: Plan, cx: &mut Context) -> Option<Self> {
        let players = plan.players(cx).map_err(|error| cx.tell(error)).ok()?;
        Some(Self::new(plan, players, Phase::Ready, cx))
    }

    /// Opens a game that waits for a key.
    pub fn offer(plan: Plan, cx: &mut Context) {
        if let Some(session) = Self::fresh(plan, cx) {
            cx.open(session);
        }
    }

    /// Opens a game at its countdown.
    pub fn start(plan: Plan, cx: &mut Context) {
        if let Some(mut session) = Self::fresh(plan, cx) {
            session.count_down(cx);
            cx.open(session);
        }
    }

    /// Opens the unfinished game, paused.
    pub fn resume(cx: &mut Context) {
        let Some(replay) = cx.unfinished.clone() else { return };
        let (plan, Ok(timelines)) = (Plan::of(&replay), replay.verify()) else { return };
        let player = |(seat, timeline)| Player::new(timeline, plan.driver(seat, cx));
        let mut players: Vec<_> = timelines.into_iter().enumerate().map(player).collect();
        players.iter_mut().for_each(Player::release_all);
        let mut session = Self { note: replay.note, ..Self::new(plan, players, Phase::Paused, cx) };
        cx.unfinished = None;
        cx.store(Request::Adopt);
        session.save_progress(cx);
        cx.moves.push(Move::Home);
        cx.open(session);
    }

    fn restart(&mut self, cx: &mut Context) {
        self.abandon(cx);
        let decided = self.wins.iter().any(|&wins| i64::from(wins) >= cx.settings.number(ROUNDS));
        let wins = if decided { [0; 2] } else { self.wins };
        if let Some(fresh) = Self::fresh(self.plan.clone(), cx) {
            *self = Self { wins, ..fresh };
            self.count_down(cx);
        }
    }

    /// The boards that are stored. A ghost's is someone else's game.
    fn boards(&self) -> Vec<&Timeline> {
        let own = self.players.iter().filter(|player| !matches!(player.driver, Driver::Ghost(..)));
        own.map(|player| &player.timeline).collect()
    }

    pub(super) fn replay(&self) -> Replay {
        Replay::new(self.note.clone(), &self.boards())
    }

    /// Whether a person has placed a piece.
    fn is_worth_keeping(&self) -> bool {
        self.players.iter().any(|player| player.is_person() && player.game().stats().pieces > 0)
    }

    fn save_progress(&mut self, cx: &mut Context) {
        if self.is_worth_keeping() {
            let mut journal = std::mem::take(&mut self.journal);
            journal.update(&self.note, &self.boards(), cx);
            self.journal = journal;
        } else {
            self.journal.discard(cx);
        }
    }

    /// Stores a game that the player leaves before its end.
    fn abandon(&mut self, cx: &mut Context) {
        let started = match &self.plan.start {
            Start::After(from) => self.players[0].timeline.placed() != from.placed(),
            _ => true,
        };
        match self.phase {
            Phase::Ready | Phase::Saving(..) | Phase::Over(..) => {}
            _ if started && self.is_worth_keeping() => _ = self.journal.finish(self.replay(), cx),
            _ => self.journal.discard(cx),
        }
    }

    fn finish(&mut self, cx: &mut Context) {
        let lost = |seat: usize| self.players[seat].game().outcome() == Some(Outcome::Lost);
        let winner = (0..2).find(|&seat| self.plan.is_versus() && lost(1 - seat) && !lost(seat));
        if let Some(winner) = winner {
            self.wins[winner] += 1;
        }
        let results = Results::new(self, winner, cx);
        cx.effects.push(Effect::Sound(if results.happy { Cue::Won } else { Cue::Lost }));
        self.phase = match self.is_worth_keeping() {
            true => Phase::Saving(self.journal.finish(self.replay(), cx), results),
            false => Phase::Over(results, cx.now + GUARD),
        };
    }

    /// Acts on what has happened on the boards.
    fn digest(&mut self, cx: &mut Context) {
        let mut locked = false;
        for seat in 0..self.players.len() {
            let heard = seat == 0 || self.players[seat].is_person();
            for event in self.players[seat].digest(heard, cx) {
                match (event, &mut self.coach) {
                    (Event::Sent(rows), _) if self.plan.is_versus() => {
                        self.players[1 - seat].apply(Input::Garbage(rows));
                    }
                    (Event::Held, Some(coach)) => coach.held(self.players[0].game(), cx),
                    (Event::Locked(_), _) => locked |= heard || self.plan.is_versus(),
                    _ => {}
                }
            }
        }
        if locked {
            self.piece_locked(cx);
        }
        let racing = matches!(self.plan.company, Company::Ghost(_));
        let deciding = &self.players[..if racing { 1 } else { self.players.len() }];
        if deciding.iter().any(|player| player.game().is_over()) {
            self.splits.follow(&self.players[0].timeline);
            return self.finish(cx);
        }
        let aim = self.plan.aim(self.players[0].game().goal());
        self.players.iter_mut().for_each(|player| player.ask(aim, cx));
    }

    fn piece_locked(&mut self, cx: &mut Context) {
        let timeline = &mut self.players[0].timeline;
        if let Some(coach) = &mut self.coach {
            if coach.locked(timeline, cx) {
                return self.rewound(cx);
            }
            coach.placed(timeline, cx);
        }
        self.splits.follow(timeline);
        self.save_progress(cx);
    }

    /// Picks up from a game whose past the coach has changed.
    fn rewound(&mut self, cx: &mut Context) {
        let player = &mut self.players[0];
        player.release_all();
        self.splits = Splits::of(&player.timeline);
        self.phase = Phase::Running { since: cx.now, from: player.timeline.end().at };
        if let Some(coach) = &mut self.coach {
            coach.moved_on(player.game(), cx);
        }
        self.journal.rewound();
        self.save_progress(cx);
    }
}

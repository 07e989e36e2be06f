//! A game that remembers its past.

use super::{Recording, Stamped, checksum};
use crate::{Event, Game, Input, Lock, Log, Rules, Setup, SetupError, Time, limits};

pub(super) const PIECES_A_CHECKSUM: usize = 20;
/// How far apart copies of the game are kept. A seek plays at most this much.
const KEYFRAME_GAP: Time = Time::from_millis(60_000);

/// A point in a recording. Time alone is not enough, as several inputs can share an instant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    /// The game's clock.
    pub at: Time,
    /// How many inputs have been applied.
    pub inputs: usize,
}

/// A copy of the game at one moment, from which a seek plays forward.
#[derive(Clone, Debug)]
struct Keyframe {
    moment: Moment,
    game: Game,
}

/// A piece that was placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placed {
    /// What it did.
    pub lock: Lock,
    /// The moment just after it locked.
    pub after: Moment,
    /// Covers this lock and all those before.
    checksum: u32,
}

/// A packet of garbage that left the board.
#[derive(Clone, Copy, Debug)]
struct Packet {
    /// How many pieces had been placed, with the one that sent it.
    pieces: usize,
    rows: u8,
}

/// A [`Game`] that records its inputs, and can show or return to any earlier moment.
///
/// Its clock runs in whole milliseconds, so what it records is exactly what it applied.
///
/// ```
/// use linefall_engine::replay::Timeline;
/// use linefall_engine::{Button, Input, Log, Rules, Setup, Time};
///
/// let rules = Rules::builtin("modern")?;
/// let mut timeline = Timeline::new(&rules, &Setup { queue: "OO".into(), ..Setup::default() })?;
/// for millis in [500, 1000] {
///     let at = Time::from_millis(millis);
///     timeline.apply(at, Input::Press(Button::HardDrop), &mut Log::new());
///     timeline.apply(at, Input::Release(Button::HardDrop), &mut Log::new());
/// }
/// assert_eq!(timeline.game().field().picture(&rules).len(), 4);
///
/// // Undo is a rewind to the moment after the piece before.
/// timeline.rewind(timeline.after_pieces(1));
/// assert_eq!(timeline.game().field().picture(&rules), ["....OO....", "....OO...."]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Timeline {
    recording: Recording,
    game: Game,
    placed: Vec<Placed>,
    sent: Vec<Packet>,
    /// Never empty: the first is the start.
    keyframes: Vec<Keyframe>,
}

impl Timeline {
    /// Starts a game.
    pub fn new(rules: &Rules, setup: &Setup) -> Result<Self, SetupError> {
        let game = Game::new(rules, setup)?;
        let mut timeline = Self {
            recording: Recording {
                rules: rules.clone(),
                setup: setup.clone(),
                inputs: Vec::new(),
                end: Time::ZERO,
            },
            keyframes: vec![Keyframe { moment: Moment::default(), game: game.clone() }],
            game,
            placed: Vec::new(),
            sent: Vec::new(),
        };
        timeline.advance(Time::ZERO, &mut Log::new());
        Ok(timeline)
    }

    /// Plays `recording` to its end.
    pub fn play(recording: &Recording) -> Result<Self, SetupError> {
        let mut timeline = Self::new(&recording.rules, &recording.setup)?;
        let mut log = Log::of_locks();
        for stamped in &recording.inputs {
            timeline.apply(stamped.at(), stamped.input, &mut log);
            log.events.clear();
        }
        timeline.advance(recording.end, &mut log);
        Ok(timeline)
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What has been played.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// Every piece placed, in order.
    pub fn placed(&self) -> &[Placed] {
        &self.placed
    }

    /// The rows of each packet of garbage that left this board, in order.
    pub fn sent(&self) -> impl Iterator<Item = u8> {
        self.sent.iter().map(|packet| packet.rows)
    }

    /// The present.
    pub fn end(&self) -> Moment {
        Moment { at: self.recording.end, inputs: self.recording.inputs.len() }
    }

    /// As [`Game::advance`], to the last whole millisecond at or before `to`.
    pub fn advance(&mut self, to: Time, log: &mut Log) {
        let to = Time::from_millis(to.millis());
        loop {
            let keyframe_at = self.keyframes[self.keyframes.len() - 1].moment.at + KEYFRAME_GAP;
            let from = log.events.len();
            self.game.advance(to.min(keyframe_at), log);
            self.note(&log.events[from..]);
            if to < keyframe_at || self.game.is_over() {
                return;
            }
            self.keyframes.push(Keyframe { moment: self.end(), game: self.game.clone() });
        }
    }

    /// As [`Game::apply`], at the millisecond nearest `at`. An input with no effect is not kept.
    pub fn apply(&mut self, at: Time, input: Input, log: &mut Log) {
        self.advance(at.round_millis(), log);
        if self.game.accepts(input) && self.recording.inputs.len() < limits::INPUTS {
            let at = self.game.now();
            self.recording.inputs.push(Stamped { millis: at.millis() as u32, input });
            let from = log.events.len();
            self.game.apply(at, input, log);
            self.note(&log.events[from..]);
        }
    }

    fn note(&mut self, events: &[Event]) {
        self.recording.end = self.game.now().ceil_millis();
        for &event in events {
            match event {
                Event::Locked(lock) => self.note_lock(lock),
                Event::Sent(rows) => self.sent.push(Packet { pieces: self.placed.len(), rows }),
                _ => {}
            }
        }
    }

    fn note_lock(&mut self, lock: Lock) {
        let mut sum = checksum(self.last_checksum(), &lock.at.micros().to_le_bytes());
        sum = checksum(sum, &[lock.piece.kind().0, lock.rows.len(), lock.spin as u8]);
        sum = checksum(sum, &lock.attack.to_le_bytes());
        for cell in lock.piece.cells() {
            sum = checksum(sum, &[cell.x as u8, cell.y as u8]);
        }
        let after = Moment { at: lock.at.ceil_millis(), inputs: self.recording.inputs.len() };
        self.placed.push(Placed { lock, after, checksum: sum });
    }

    /// A checksum of every lock so far. Two copies of a game that differ soon differ in this.
    pub fn last_checksum(&self) -> u32 {
        self.placed.last().map_or(0, |placed| placed.checksum)
    }

    /// A running checksum of the locks at every 20th piece, then one that adds the final board.
    pub fn checksums(&self) -> Vec<u32> {
        let rows = self.game.board().rows().iter();
        let last = rows.fold(self.last_checksum(), |sum, row| checksum(sum, &row.to_le_bytes()));
        let marks = self.placed.iter().skip(PIECES_A_CHECKSUM - 1).step_by(PIECES_A_CHECKSUM);
        marks.map(|placed| placed.checksum).chain([last]).collect()
    }

    /// The moment at `time`, with the inputs of that instant applied.
    pub fn moment_at(&self, time: Time) -> Moment {
        let at = Time::from_millis(time.millis()).min(self.recording.end);
        Moment { at, inputs: self.recording.inputs.partition_point(|stamped| stamped.at() <= at) }
    }

    /// The moment just after `pieces` pieces were placed: the start for 0, the end past the last.
    pub fn after_pieces(&self, pieces: usize) -> Moment {
        match pieces.checked_sub(1) {
            None => Moment::default(),
            Some(index) => self.placed.get(index).map_or(self.end(), |placed| placed.after),
        }
    }

    /// The last moment at which `placed` was still falling.
    pub fn just_before(&self, placed: &Placed) -> Moment {
        let at = placed.lock.at;
        let inputs = placed.after.inputs;
        // Deadlines run before the inputs of their instant, so an input at this one made the lock.
        match self.recording.inputs[..inputs].last() {
            Some(last) if last.at() == at => Moment { at, inputs: inputs - 1 },
            _ => Moment { at: at - Time::from_micros(1), inputs },
        }
    }

    /// The game as it was at `moment`.
    ///
    /// ```
    /// use linefall_engine::replay::Timeline;
    /// use linefall_engine::{Log, Rules, Setup, Time};
    ///
    /// let mut timeline = Timeline::new(&Rules::builtin("flash")?, &Setup::default())?;
    /// timeline.advance(Time::from_millis(30_000), &mut Log::new());
    /// let earlier = timeline.seek(timeline.moment_at(Time::from_millis(1000)));
    /// assert!(earlier.stats().pieces < timeline.game().stats().pieces);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn seek(&self, moment: Moment) -> Game {
        let later = self.keyframes.partition_point(|keyframe| keyframe.moment <= moment);
        let keyframe = &self.keyframes[later - 1];
        let mut game = keyframe.game.clone();
        self.play_between(&mut game, keyframe.moment, moment, &mut Log::of_locks());
        game
    }

    /// Moves `game`, which is this timeline's game at `from`, on to `to`.
    pub fn play_between(&self, game: &mut Game, from: Moment, to: Moment, log: &mut Log) {
        for stamped in self.recording.inputs.get(from.inputs..to.inputs).unwrap_or_default() {
            game.apply(stamped.at(), stamped.input, log);
        }
        game.advance(to.at, log);
    }

    /// Returns to `moment`, and forgets all that came after it.
    pub fn rewind(&mut self, moment: Moment) {
        let moment = Moment { at: Time::from_millis(moment.at.millis()), ..moment }.min(self.end());
        self.game = self.seek(moment);
        self.recording.inputs.truncate(moment.inputs);
        self.recording.end = moment.at;
        self.placed.truncate(self.game.stats().pieces as usize);
        self.sent.retain(|packet| packet.pieces <= self.placed.len());
        self.keyframes.retain(|keyframe| keyframe.moment <= moment);
    }
}

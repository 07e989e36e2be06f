//! The 1998 arcade game: a level for every piece, grades, and gravity up to 20 rows a frame.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::Pad;
use crate::play::Play;
use crate::rules::{Table, label, number, pairs, within};
use crate::{Attempt, Button, Buttons, Counter, FrameRate, Lock, Log, Outcome, Time, Turn};

/// Reaching this level completes the game.
pub const LAST_LEVEL: u32 = 999;
/// Gravity is counted in this many parts of a row.
const ROW: u32 = 256;

/// The numbers of an arcade ruleset.
///
/// ```
/// # use linefall_engine::Rules;
/// # use linefall_engine::family::Family;
/// let rules = Rules::builtin("master")?;
/// let Family::Arcade(master) = rules.family() else { unreachable!() };
/// assert_eq!(master.lock_frames, 30);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct Arcade {
    /// Frames a second.
    pub rate: FrameRate,
    /// Frames from a lock to the next piece.
    #[serde(deserialize_with = "within::<_, _, 1, 255>")]
    pub entry_frames: u8,
    /// Frames that a clear adds before that.
    #[serde(deserialize_with = "number")]
    pub clear_frames: u8,
    /// Frames on the ground before a piece locks.
    #[serde(deserialize_with = "within::<_, _, 1, 255>")]
    pub lock_frames: u8,
    /// Frames from a press to its first repeat.
    #[serde(deserialize_with = "within::<_, _, 1, 250>")]
    pub das_frames: u8,
    /// The ghost is shown below this level.
    #[serde(deserialize_with = "number")]
    pub ghost_below: u16,
    /// `(from this level, 256ths of a row a frame)`.
    #[serde(deserialize_with = "pairs")]
    pub gravity: Table<(u16, u16)>,
    /// The grades, lowest first.
    pub grades: Table<Grade>,
    /// The grade above them all.
    #[serde(deserialize_with = "label")]
    pub top_grade: String,
    /// What the top grade needs.
    pub checkpoints: Vec<Checkpoint>,
}

/// A grade, and the score that earns it.
///
/// ```
/// # use linefall_engine::Rules;
/// # use linefall_engine::family::Family;
/// # use linefall_engine::family::arcade::Grade;
/// let rules = Rules::builtin("master")?;
/// let Family::Arcade(master) = rules.family() else { unreachable!() };
/// assert_eq!(master.grades[1], Grade { name: "8".into(), score: 400 });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct Grade {
    /// As it is shown.
    #[serde(deserialize_with = "label")]
    pub name: String,
    /// The least score.
    #[serde(deserialize_with = "number")]
    pub score: u32,
}

/// A test made on reaching a level.
///
/// ```
/// # use linefall_engine::Rules;
/// # use linefall_engine::family::Family;
/// let rules = Rules::builtin("master")?;
/// let Family::Arcade(master) = rules.family() else { unreachable!() };
/// assert!(master.checkpoints.iter().map(|test| test.level).eq([300, 500, 999]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct Checkpoint {
    /// The level.
    #[serde(deserialize_with = "number")]
    pub level: u16,
    /// The least score.
    #[serde(deserialize_with = "number")]
    pub score: u32,
    /// The most frames.
    #[serde(deserialize_with = "number")]
    pub frames: u32,
}

impl Arcade {
    /// The gravity at `level`, in 256ths of a row a frame.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// # use linefall_engine::family::Family;
    /// let rules = Rules::builtin("master")?;
    /// let Family::Arcade(master) = rules.family() else { unreachable!() };
    /// assert_eq!(master.gravity_at(500), 20 * 256); // 20 rows a frame
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn gravity_at(&self, level: u32) -> u16 {
        let reached = self.gravity.iter().filter(|&&(from, _)| u32::from(from) <= level);
        reached.max_by_key(|(from, _)| from).map_or(0, |&(_, gravity)| gravity)
    }

    /// The grade that `score` earns by itself.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// # use linefall_engine::family::Family;
    /// let rules = Rules::builtin("master")?;
    /// let Family::Arcade(master) = rules.family() else { unreachable!() };
    /// assert_eq!(master.grade_for(799).name, "8");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn grade_for(&self, score: u64) -> &Grade {
        let earned = self.grades.iter().rfind(|grade| u64::from(grade.score) <= score);
        earned.unwrap_or(&self.grades[0])
    }
}

/// How far an arcade game has come.
///
/// ```
/// # use linefall_engine::{Game, Rules, Setup};
/// let rules = Rules::builtin("master")?;
/// let game = Game::new(&rules, &Setup::default())?;
/// let progress = game.progress().ok_or("no grades")?;
/// assert_eq!((progress.grade, progress.next_grade_at), ("9", Some(400)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress<'a> {
    /// The grade so far.
    pub grade: &'a str,
    /// The score that earns the next grade, if a score can.
    pub next_grade_at: Option<u32>,
    /// When each section of 100 levels was finished.
    pub sections: &'a [Time],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ArcadeState {
    rules: Arc<Arcade>,
    /// Frames until the next piece, while there is none.
    wait: u16,
    /// The held direction: -1 for left, and 1 for right.
    direction: Option<i8>,
    /// The frames since its press.
    das: u8,
    /// This piece's gravity, and the 256ths of a row that it has gathered.
    speed: u16,
    gravity: u32,
    lock: u8,
    soft: u32,
    combo: u32,
    on_course: bool,
    sections: ArrayVec<Time, 10>,
}

impl ArcadeState {
    pub fn new(rules: &Arc<Arcade>, down: Buttons, play: &Play) -> Self {
        let held = direction(down, None);
        Self {
            rules: rules.clone(),
            wait: 1,
            direction: held,
            das: if held.is_some() { rules.das_frames } else { 0 },
            speed: 0,
            gravity: 0,
            lock: 0,
            soft: 0,
            combo: 1,
            on_course: play.level == 0,
            sections: ArrayVec::new(),
        }
    }

    pub fn frame(&mut self, pad: Pad, play: &mut Play, log: &mut Log) {
        let shift = self.charge(pad);
        let is_new = play.piece.is_none();
        if is_new {
            play.step_clear();
            self.wait -= 1;
            if self.wait > 0 {
                return;
            }
            self.spawn(pad, play, log);
            if play.in_turns {
                return;
            }
        }
        let down = pad.held.has(Button::SoftDrop) && !is_new;
        self.gravity += u32::from(self.speed);
        let mut rows = (self.gravity / ROW).clamp(down.into(), u8::MAX.into()) as u8;
        self.gravity %= ROW;
        if is_new {
            // Gravity acts before the piece is first shown, so at 20G it appears on the stack.
            rows -= play.fall_by(rows, log);
        } else if let Some(turn) = rotation(pad.pressed) {
            play.turn(turn, log);
        }
        if let Some(columns) = shift {
            play.shift(columns, log);
        }
        if play.fall_by(rows, log) > 0 {
            self.lock = 0;
            self.soft += u32::from(down);
        }
        if play.is_grounded() {
            self.gravity = 0;
            self.lock += 1;
            self.soft += u32::from(down);
            if down || self.lock >= self.rules.lock_frames {
                self.land(play, log);
            }
        }
    }

    /// Counts the held direction, and returns the move that it asks for on this frame.
    fn charge(&mut self, pad: Pad) -> Option<i8> {
        let held = direction(pad.pressed, None).or(direction(pad.held, self.direction));
        if held.is_some() && held == self.direction {
            self.das = self.rules.das_frames.min(self.das + 1);
        } else {
            self.das = 0;
        }
        self.direction = held;
        if self.das == 0 || self.das == self.rules.das_frames { held } else { None }
    }

    fn spawn(&mut self, pad: Pad, play: &mut Play, log: &mut Log) {
        let is_stop = play.level % 100 == 99 || play.level == LAST_LEVEL - 1;
        if play.stats.pieces > 0 && !is_stop {
            self.climb(1, play, log);
        }
        self.speed = self.rules.gravity_at(play.level);
        self.gravity = 0;
        self.lock = 0;
        self.soft = 0;
        let mut piece = play.deal();
        // A held rotation button rotates the new piece in place, which can save the player.
        if let Some(turn) = rotation(pad.held) {
            let rotated = play.rules.turned(piece, turn);
            if play.fits(rotated, Attempt::Turn(turn, 0), log) {
                piece = rotated;
            }
        }
        play.enter_or_lose(piece, log);
    }

    pub fn land(&mut self, play: &mut Play, log: &mut Log) {
        let Some(mut lock) = play.write() else { return };
        let lines = lock.rows.len();
        let points = self.points(&lock, play.level);
        play.earn_for(&mut lock, points);
        play.show_clear(lock.rows, self.rules.clear_frames);
        play.report(lock, log);
        play.clear(log);
        self.climb(lines.into(), play, log);
        let clear = if lines > 0 { self.rules.clear_frames } else { 0 };
        self.wait = u16::from(self.rules.entry_frames) + u16::from(clear);
    }

    fn points(&mut self, lock: &Lock, level: u32) -> u64 {
        let lines = u32::from(lock.rows.len());
        self.combo = if lines == 0 { 1 } else { self.combo + 2 * lines - 2 };
        let bravo = if lock.perfect { 4 } else { 1 };
        let base = (level + lines).div_ceil(4) + self.soft;
        u64::from(base * lines * bravo) * u64::from(self.combo)
    }

    fn climb(&mut self, levels: u32, play: &mut Play, log: &mut Log) {
        let from = play.level;
        let to = LAST_LEVEL.min(from + levels);
        let frames = self.rules.rate.frame_at(play.now);
        for test in &self.rules.checkpoints {
            if (from + 1..=to).contains(&test.level.into()) {
                self.on_course &= play.score >= test.score.into() && frames <= test.frames.into();
            }
        }
        if to / 100 > from / 100 || to == LAST_LEVEL {
            self.sections.push(play.now);
            play.set_level(to, log);
        }
        play.level = to;
        if to == LAST_LEVEL {
            play.end(Outcome::Won, log);
        }
    }

    pub fn progress(&self, play: &Play) -> Progress<'_> {
        let is_top = self.on_course && play.level == LAST_LEVEL;
        let rules = &*self.rules;
        let mut scores = rules.grades.iter().map(|grade| grade.score);
        Progress {
            grade: if is_top { &rules.top_grade } else { &rules.grade_for(play.score).name },
            next_grade_at: scores.find(|&score| u64::from(score) > play.score),
            sections: &self.sections,
        }
    }

    pub fn counters(&self) -> Vec<Counter> {
        vec![
            Counter::new("DAS, frames", self.das, self.rules.das_frames),
            Counter::new("Gravity, 256ths", self.gravity, ROW),
            Counter::new("Lock, frames", self.lock, self.rules.lock_frames),
            Counter::new("Next piece in, frames", self.wait, self.rules.entry_frames),
        ]
    }
}

/// The direction among `buttons`. A stick cannot hold both; with keys, `tie` decides.
fn direction(buttons: Buttons, tie: Option<i8>) -> Option<i8> {
    match (buttons.has(Button::Left), buttons.has(Button::Right)) {
        (true, true) => tie,
        (true, false) => Some(-1),
        (false, true) => Some(1),
        (false, false) => None,
    }
}

/// The rotation among `buttons`. Counter-clockwise wins over clockwise.
fn rotation(buttons: Buttons) -> Option<Turn> {
    [Turn::CounterClockwise, Turn::Clockwise].into_iter().find(|turn| buttons.has(turn.button()))
}

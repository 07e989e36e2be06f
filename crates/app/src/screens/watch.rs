//! The replay viewer.

use linefall_engine::replay::{Moment, Replay, ReplayError, Timeline};
use linefall_engine::{Game, Log, Time, fumen};

use super::review::ReviewScreen;
use super::{Screen, page};
use crate::action::Do;
use crate::context::{Context, steering_buttons};
use crate::draw::{self, Feedback};
use crate::input::Group;
use crate::modes::Mode;
use crate::play::{self, Plan, Session};
use crate::store::{Id, Value};
use crate::view::{Block, Control, Input, Stage, View};
use crate::{Effect, link, words};

/// Speeds, in quarters, with their labels.
const SPEEDS: [(u64, &str); 6] =
    [(1, "0.25x"), (2, "0.5x"), (4, "1x"), (8, "2x"), (16, "4x"), (32, "8x")];
const MOST_MARKS: usize = 200;
/// The longest that the picture may stand still in a front end that draws only when woken.
const WAKE: Time = Time::from_millis(16);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Toggle,
    Scrub,
    Previous,
    Next,
    Slower,
    Faster,
    TakeOver,
    Review,
    Race,
    Link,
    Challenge,
    Fumen,
    Save,
}

struct Reel {
    timeline: Timeline,
    game: Game,
    moment: Moment,
    feedback: Feedback,
}

pub struct Watch {
    replay: Replay,
    reels: Vec<Reel>,
    position: Time,
    /// When the position last moved, while it is playing.
    playing: Option<Time>,
    speed: usize,
    marks: Vec<(i64, u8)>,
    route: String,
}

impl Watch {
    pub fn new(replay: Replay) -> Result<Self, ReplayError> {
        let reel = |timeline: Timeline| {
            let (moment, feedback) = (Moment::default(), Feedback::default());
            Reel { game: timeline.seek(moment), timeline, moment, feedback }
        };
        let reels: Vec<_> = replay.verify()?.into_iter().map(reel).collect();
        let locks = reels[0].timeline.placed().iter().map(|placed| placed.lock);
        let clears = locks.filter(|lock| !lock.rows.is_empty());
        let gap = clears.clone().count().div_ceil(MOST_MARKS).max(1);
        let marks =
            clears.step_by(gap).map(|lock| (lock.at.millis() as i64, lock.rows.len().min(4)));
        let (marks, route) = (marks.collect(), "#/watch".into());
        Ok(Self { replay, reels, position: Time::ZERO, playing: None, speed: 2, marks, route })
    }

    /// Keeps the link that opened it, so that a reload opens it again.
    pub fn linked(self, route: &str) -> Self {
        Self { route: route.into(), ..self }
    }

    pub fn open(replay: Replay, cx: &mut Context) {
        match Self::new(replay) {
            Ok(watch) => cx.open(watch),
            Err(error) => cx.tell(error),
        }
    }

    fn length(&self) -> Time {
        self.reels.iter().map(|reel| reel.timeline.end().at).max().unwrap_or_default()
    }

    /// Jumps to `time`. The first board goes to `exactly`, as several pieces can share a time.
    fn seek(&mut self, time: Time, mut exactly: Option<Moment>) {
        self.position = time.min(self.length());
        for reel in &mut self.reels {
            reel.moment = exactly.take().unwrap_or_else(|| reel.timeline.moment_at(time));
            reel.game = reel.timeline.seek(reel.moment);
            reel.feedback = Feedback::default();
        }
    }

    fn step(&mut self, forward: bool) {
        let Reel { timeline, game, moment, .. } = &self.reels[0];
        let pieces = game.stats().pieces as usize;
        let pieces = match forward {
            true => pieces + 1,
            false if timeline.after_pieces(pieces) < *moment => pieces,
            false => pieces.saturating_sub(1),
        };
        let moment = timeline.after_pieces(pieces);
        self.playing = None;
        self.seek(moment.at, Some(moment));
    }

    fn panel(&self) -> Vec<Block> {
        let length = self.length();
        let scrub = Input::Slider {
            value: self.position.millis() as i64,
            range: (0, length.millis() as i64),
            step: (length.millis() as i64 / 50).max(1),
            text: format!("{} / {}", words::minutes(self.position), words::minutes(length)),
            marks: self.marks.clone(),
        };
        let toggle = if self.playing.is_some() { "Pause" } else { "Play" };
        let control = |&(label, act, key): &(&str, Act, &str)| Control::new(label, act).key(key);
        let buttons = |all: &[_]| Block::Buttons(all.iter().map(control).collect());
        vec![
            Block::field(&format!("Speed {}", SPEEDS[self.speed].1), scrub, Act::Scrub),
            Block::Buttons(vec![
                Control::new(toggle, Act::Toggle).key("P").primary(),
                Control::new("Slower", Act::Slower).key("S"),
                Control::new("Faster", Act::Faster).key("F"),
            ]),
            buttons(&[("Previous piece", Act::Previous, ","), ("Next piece", Act::Next, ".")]),
            Block::heading("Learn from it"),
            buttons(&[
                ("Take over", Act::TakeOver, "T"),
                ("Review", Act::Review, "V"),
                ("Race it", Act::Race, "G"),
            ]),
            Block::heading("Share it"),
            buttons(&[
                ("Link", Act::Link, "L"),
                ("Challenge", Act::Challenge, "C"),
                ("Fumen", Act::Fumen, "M"),
                ("File", Act::Save, "D"),
            ]),
        ]
    }
}

impl Screen for Watch {
    fn view(&self, cx: &Context) -> View {
        let game = &self.reels[0].game;
        let rules = game.rules();
        let seat = |(place, reel): (usize, &Reel)| {
            let name = self.replay.note.seats.get(place).map(|seat| seat.name.clone());
            let name = name.filter(|name| !name.is_empty());
            draw::seat(&reel.game, &reel.feedback, cx).against(name, &reel.game)
        };
        let mut keys = cx.key_hints(Group::of(rules), rules, &[]);
        for (hint, button) in keys.iter_mut().zip(steering_buttons(rules)) {
            hint.down = game.buttons_down().has(button);
        }
        let seats = self.reels.iter().enumerate().map(seat).collect();
        let title = play::title(rules, Mode::title_of(&self.replay.note.mode));
        View {
            stage: Some(Stage { seats, keys, ..Stage::default() }),
            route: self.route.clone(),
            ..page("watch", format!("Replay: {title}"), self.panel())
        }
    }

    fn act(&mut self, action: Do, value: Option<Value>, cx: &mut Context) {
        let Do::Watch(act) = action else { return };
        let Reel { timeline, moment, .. } = &self.reels[0];
        match act {
            Act::Toggle if self.playing.is_some() => self.playing = None,
            Act::Toggle => {
                if self.position >= self.length() {
                    self.seek(Time::ZERO, None);
                }
                self.playing = Some(cx.now);
            }
            Act::Scrub => {
                if let Some(millis) = super::place(value) {
                    self.seek(Time::from_millis(millis as u64), None);
                }
            }
            Act::Previous | Act::Next => self.step(act == Act::Next),
            Act::Slower => self.speed = self.speed.saturating_sub(1),
            Act::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Act::TakeOver => Session::start(Plan::take_over(timeline, *moment), cx),
            Act::Review => ReviewScreen::open(timeline, &self.replay.note, cx),
            Act::Race => Session::start(Plan::race(timeline, &self.replay.note), cx),
            Act::Link => cx.share(&format!("#/watch?r={}", link::encode(&self.replay))),
            Act::Challenge => cx.share(&format!("#/race?r={}", link::encode(&self.replay))),
            Act::Fumen => cx.copy_fumen(&fumen::pages(timeline), timeline.game().rules()),
            Act::Save => {
                let name = format!("{}.linefall", Id::of(&self.replay));
                cx.effects.push(Effect::Download(name, self.replay.to_bytes()));
            }
        }
    }

    fn enter(&mut self, cx: &mut Context) {
        self.playing = Some(cx.now);
    }

    fn away(&mut self, _: &mut Context) {
        self.playing = None;
    }

    fn advance(&mut self, cx: &mut Context) {
        let Some(since) = self.playing else { return };
        let quarters = SPEEDS[self.speed].0;
        let played = Time::from_micros((cx.now - since).micros() * quarters / 4);
        self.position = (self.position + played).min(self.length());
        self.playing = (self.position < self.length()).then_some(cx.now);
        for (place, reel) in self.reels.iter_mut().enumerate() {
            let (to, mut log) = (reel.timeline.moment_at(self.position), Log::new());
            reel.timeline.play_between(&mut reel.game, reel.moment, to, &mut log);
            reel.moment = to;
            for event in log.events {
                let cues = reel.feedback.note(event, &reel.game, cx);
                if place == 0 && quarters <= 8 {
                    cx.effects.extend(cues.into_iter().map(Effect::Sound));
                }
            }
        }
    }

    fn next_wake(&self, _: &Context) -> Option<Time> {
        self.playing.map(|since| since + WAKE)
    }

    fn is_moving(&self, cx: &Context) -> bool {
        self.playing.is_some() || self.reels.iter().any(|reel| reel.feedback.is_moving(cx.now))
    }
}

//! The replay viewer.

use linefall_engine::matches::Contest;
use linefall_engine::replay::{ReplayError, Timeline};
use linefall_engine::{Event, Game, Time, fumen};

use super::parts::page;
use super::{Screen, replays};
use crate::draw::{self, Audience, give_feedback, hints};
use crate::host::Effect;
use crate::keys::{Command, KeyGroup};
use crate::outbox::{Ask, Outbox};
use crate::plan::Plan;
use crate::play::Playback;
use crate::route::{Route, Source};
use crate::state::State;
use crate::store::GameId;
use crate::view::{
    self, Action, Block, Control, Edit, Entry, Icon, RoundScore, ScreenKind, Slider, Stage,
    StageEvent, StageId, Tick, View, Widget,
};
use crate::words;

const SPEEDS: [f64; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const USUAL_SPEED: usize = 2;
/// Past this speed, sounds would only be a rattle.
const FASTEST_HEARD: f64 = 2.0;
const MOST_TICKS: usize = 200;
/// The longest that the picture may stand still in a front end that draws only when woken.
const WAKE: Time = Time::from_millis(16);

pub struct WatchScreen {
    source: Source,
    boards: Vec<Playback>,
    /// The board that is stepped through, taken over and raced.
    seat: usize,
    position: Time,
    /// When the position last moved, while it is playing.
    playing_since: Option<Time>,
    speed: usize,
    /// Where the clears are.
    ticks: Vec<Tick>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Message {
    PlayOrPause,
    Scrub(i64),
    PreviousPiece,
    NextPiece,
    Slower,
    Faster,
    TakeOver,
    Race,
    Link,
    Challenge,
    Fumen,
    Save,
}

impl view::Message for Message {}

impl WatchScreen {
    pub fn new(source: Source, state: &State) -> Result<Self, ReplayError> {
        let timelines = source.replay().verify()?;
        let seat = replays::own_seat(source.replay(), state);
        Ok(Self {
            ticks: ticks(&timelines[seat]),
            boards: timelines.into_iter().map(Playback::new).collect(),
            source,
            seat,
            position: Time::ZERO,
            playing_since: Some(state.now),
            speed: USUAL_SPEED,
        })
    }

    fn length(&self) -> Time {
        self.boards.iter().map(|board| board.timeline().end().at).max().unwrap_or_default()
    }

    fn seek(&mut self, time: Time, outbox: &mut Outbox) {
        self.position = time.min(self.length());
        for board in &mut self.boards {
            board.seek_time(self.position);
        }
        outbox.animate(StageEvent::Jumped);
    }

    /// Stops just after `pieces` pieces were placed.
    fn step_to(&mut self, pieces: usize, outbox: &mut Outbox) {
        let moment = self.boards[self.seat].timeline().after_pieces(pieces);
        self.playing_since = None;
        self.seek(moment.at, outbox);
        // Several pieces can share one time.
        self.boards[self.seat].seek(moment);
    }

    fn previous_piece(&mut self, outbox: &mut Outbox) {
        let board = &self.boards[self.seat];
        let pieces = board.game().stats().pieces as usize;
        let is_mid_piece = board.timeline().after_pieces(pieces) < board.moment();
        self.step_to(if is_mid_piece { pieces } else { pieces.saturating_sub(1) }, outbox);
    }

    fn play_or_pause(&mut self, state: &State, outbox: &mut Outbox) {
        if self.playing_since.take().is_some() {
            return;
        }
        if self.position >= self.length() {
            self.seek(Time::ZERO, outbox);
        }
        self.playing_since = Some(state.now);
    }

    fn transport(&self) -> Vec<Block> {
        let length = self.length();
        let end = length.millis() as i64;
        let slider = Slider {
            step: (end / 50).max(1),
            text: format!("{} / {}", words::minutes(self.position), words::minutes(length)),
            ticks: self.ticks.clone(),
            ..Slider::new(self.position.millis() as i64, 0..=end, Edit::new(Message::Scrub))
        };
        let play = match self.playing_since {
            Some(_) => Control::new("Pause", Message::PlayOrPause).icon(Icon::Pause),
            None => Control::new("Play", Message::PlayOrPause).icon(Icon::Play),
        };
        let speed = format!("The speed is {}x.", SPEEDS[self.speed]);
        vec![
            Block::Entry(Entry::new("Position", Widget::Slider(slider)).help(speed)),
            Block::Buttons(vec![
                play.letter('P').primary(),
                Control::new("Slower", Message::Slower).letter('S'),
                Control::new("Faster", Message::Faster).letter('F'),
            ]),
            Block::Buttons(vec![
                Control::new("Previous piece", Message::PreviousPiece)
                    .icon(Icon::Previous)
                    .letter(','),
                Control::new("Next piece", Message::NextPiece).icon(Icon::Next).letter('.'),
            ]),
        ]
    }

    fn uses(&self) -> Vec<Block> {
        let replay = self.source.replay();
        let mut learn = vec![Control::new("Take over", Message::TakeOver).letter('T')];
        if replays::can_be_reviewed(replay) {
            let review = Route::review(self.source.clone());
            learn.push(Control::new("Analyse", review).letter('V'));
        }
        learn.push(Control::new("Race it", Message::Race).letter('G'));
        let results = Route::Results { source: self.source.clone(), is_fresh: false };
        learn.push(Control::new("Results", results).letter('R'));

        let mut share = vec![
            Control::new("Link", Message::Link).letter('I'),
            Control::new("Challenge", Message::Challenge).letter('C'),
            Control::new("File", Message::Save).letter('D'),
        ];
        // A fumen is always ten columns wide.
        if replay.tracks[0].recording.rules.columns() == 10 {
            share.push(Control::new("Fumen", Message::Fumen).letter('M'));
        }
        vec![
            Block::heading("Learn from it"),
            Block::Buttons(learn),
            Block::heading("Share it"),
            Block::Buttons(share),
        ]
    }

    fn stage(&self, state: &State) -> Stage {
        let replay = self.source.replay();
        let format = replay.round.format;
        let mut stage = Stage { id: StageId(!replay.note.id), ..Stage::default() };
        for (board, name) in self.boards.iter().zip(replays::names(&replay.note.seats, state)) {
            let mut seat = replays::seat(board.game(), format.contest, state);
            if format.contest != Contest::Solo {
                seat.name = Some(name);
            }
            stage.seats.push(seat);
        }
        if format.contest != Contest::Solo {
            let has_ended = self.position >= self.length();
            let wins =
                if has_ended { replay.round.wins() } else { replay.round.wins_before.clone() };
            stage.score = Some(RoundScore { wins, first_to: format.first_to });
        }
        if format.contest == Contest::Score {
            let games: Vec<&Game> = self.boards.iter().map(Playback::game).collect();
            replays::show_lead(&mut stage, &games);
        }
        let game = self.boards[self.seat].game();
        for button in hints::basic_buttons(game.rules()) {
            if let Some(mut hint) =
                hints::key_hint(KeyGroup::of(game.rules()), Command::Game(button), state)
            {
                hint.down = game.buttons_down().has(button);
                stage.keys.push(hint);
            }
        }
        stage
    }
}

fn ticks(timeline: &Timeline) -> Vec<Tick> {
    let locks = timeline.placed().iter().map(|placed| placed.lock);
    let clears: Vec<_> = locks.filter(|lock| !lock.rows.is_empty()).collect();
    let kept = clears.iter().step_by(clears.len().div_ceil(MOST_TICKS).max(1));
    kept.map(|lock| Tick { at: lock.at.millis() as i64, weight: lock.rows.len().min(4) }).collect()
}

impl Screen for WatchScreen {
    fn route(&self) -> Route {
        Route::Watch(self.source.clone())
    }

    fn view(&self, state: &State) -> View {
        let title = format!("Replay: {}", replays::title(self.source.replay()));
        View {
            stage: Some(self.stage(state)),
            journey: Some(draw::journey(self.boards[self.seat].game())),
            ..page(ScreenKind::Watch, title, [self.transport(), self.uses()].concat())
        }
    }

    fn update(&mut self, action: &Action, state: &State, outbox: &mut Outbox) {
        let Some(message) = action.read() else { return };
        let replay = self.source.replay().clone();
        let board = &self.boards[self.seat];
        match message {
            Message::PlayOrPause => self.play_or_pause(state, outbox),
            Message::Scrub(millis) => self.seek(Time::from_millis(millis.max(0) as u64), outbox),
            Message::PreviousPiece => self.previous_piece(outbox),
            Message::NextPiece => self.step_to(board.game().stats().pieces as usize + 1, outbox),
            Message::Slower => self.speed = self.speed.saturating_sub(1),
            Message::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Message::TakeOver => {
                outbox.open(Route::Play(Plan::take_over(board.timeline(), board.moment())));
            }
            Message::Race => outbox.open(Route::Ready(Plan::race(&replay, self.seat))),
            Message::Link => outbox.ask(replays::share_link(&replay, state)),
            Message::Challenge => outbox.ask(replays::share_challenge(&replay, state)),
            Message::Fumen => {
                match fumen::write(&fumen::pages(board.timeline()), board.game().rules()) {
                    Ok(text) => outbox.ask(Ask::Copy(text)),
                    Err(error) => outbox.problem(error),
                }
            }
            Message::Save => {
                let name = format!("{}.linefall", GameId::of(&replay));
                let bytes = replays::signed(&replay, state).to_bytes();
                outbox.effect(Effect::Download { name, bytes });
            }
        }
    }

    fn is_menu(&self) -> bool {
        false
    }

    fn away(&mut self, _: &State, _: &mut Outbox) {
        self.playing_since = None;
    }

    fn advance(&mut self, state: &State, outbox: &mut Outbox) {
        let Some(since) = self.playing_since else { return };
        let speed = SPEEDS[self.speed];
        let played = Time::from_micros(((state.now - since).micros() as f64 * speed) as u64);
        self.position = (self.position + played).min(self.length());
        self.playing_since = (self.position < self.length()).then_some(state.now);

        let is_duel = self.boards.len() == 2;
        for (seat, board) in self.boards.iter_mut().enumerate() {
            let events = board.play_to(self.position);
            let audience = Audience { seat, is_heard: seat == self.seat && speed <= FASTEST_HEARD };
            give_feedback(&events, board.game(), audience, state, outbox);
            for event in events {
                if let (Event::Sent(rows), true) = (event, is_duel) {
                    outbox.animate(StageEvent::Attack { from: seat, to: 1 - seat, rows });
                }
            }
        }
    }

    fn next_wake(&self) -> Option<Time> {
        self.playing_since.map(|since| since + WAKE)
    }

    fn is_moving(&self) -> bool {
        self.playing_since.is_some()
    }
}

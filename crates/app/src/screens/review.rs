//! The coach's review of a game.

use linefall_bot::review::{self, Review};
use linefall_bot::{Aim, Choice};
use linefall_engine::Game;
use linefall_engine::matches::Contest;
use linefall_engine::replay::{Note, Replay, ReplayError, Timeline};

use super::parts::{number_keys, page};
use super::{Screen, replays};
use crate::draw::{Painter, hold_picture};
use crate::host::Effect;
use crate::job::{Answer, Job, JobId};
use crate::outbox::{Ask, Outbox};
use crate::plan::Plan;
use crate::route::{Route, Source};
use crate::state::State;
use crate::view::{
    self, Action, Analysis, Block, Captioned, Chart, ChartMark, Control, Icon, Meter, Mistake,
    Page, Role, ScreenKind, Tone, View,
};
use crate::words;

/// The costliest mistakes have their numbers on the chart.
const MISTAKES_MARKED: usize = 5;
const CHART_POINTS: usize = 200;
/// The fewest rows in a picture of a mistake.
const LEAST_ROWS: i8 = 6;

pub struct ReviewScreen {
    source: Source,
    boards: Vec<Timeline>,
    seat: usize,
    progress: Progress,
    /// The place of the mistake that is showing.
    shown: usize,
}

enum Progress {
    Working { job: JobId, judged: usize },
    Done(Review),
    Failed(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Message {
    Player(usize),
    Show(usize),
    /// Plays on from just after this many pieces.
    Retry(usize),
}

impl view::Message for Message {}

impl ReviewScreen {
    pub fn new(
        source: Source,
        seat: Option<usize>,
        state: &State,
        outbox: &mut Outbox,
    ) -> Result<Self, ReplayError> {
        let boards = source.replay().verify()?;
        let seat = seat.unwrap_or_else(|| replays::own_seat(source.replay(), state));
        let seat = seat.min(boards.len() - 1);
        let progress = start(&boards[seat], source.replay(), outbox);
        Ok(Self { source, boards, seat, progress, shown: 0 })
    }

    fn stop_work(&self, outbox: &mut Outbox) {
        if matches!(self.progress, Progress::Working { .. }) {
            outbox.effect(Effect::StopWork);
        }
    }

    fn analysis(&self, review: &Review, state: &State) -> Analysis {
        let count = review.mistakes.len();
        let mut mistakes = Vec::new();
        for (place, mistake) in review.mistakes.iter().enumerate() {
            let control =
                Control::new(format!("Piece {}", mistake.index + 1), Message::Show(place));
            mistakes.push(control.chosen(place == self.shown));
        }
        number_keys(&mut mistakes);

        let mut steps = Vec::new();
        if count > 1 {
            let previous = Message::Show((self.shown + count - 1) % count);
            let next = Message::Show((self.shown + 1) % count);
            steps.push(Control::new("Previous", previous).icon(Icon::Previous).letter(','));
            steps.push(Control::new("Next", next).icon(Icon::Next).letter('.'));
        }
        let summary = if count == 0 {
            "The coach found no costly placement.".into()
        } else {
            words::plural(
                count,
                "The coach found 1 mistake.",
                "The coach found {n} mistakes, costliest first.",
            )
        };
        Analysis {
            players: self.players(state),
            summary,
            chart: chart(review),
            shown: review.mistakes.get(self.shown).map(|it| self.mistake(it, count, state)),
            steps,
            mistakes,
        }
    }

    fn players(&self, state: &State) -> Vec<Control> {
        if self.boards.len() == 1 {
            return Vec::new();
        }
        let names = replays::names(&self.source.replay().note.seats, state).into_iter().enumerate();
        names
            .map(|(seat, name)| Control::new(name, Message::Player(seat)).chosen(seat == self.seat))
            .collect()
    }

    fn mistake(&self, mistake: &review::Mistake, count: usize, state: &State) -> Mistake {
        let timeline = &self.boards[self.seat];
        let game = timeline.seek(timeline.after_pieces(mistake.index));
        let painter = Painter::of(&game, &state.settings);
        let top = |choice: Choice| choice.placement(game.rules()).piece.top();
        let highest = top(mistake.played).max(top(mistake.better)).max(game.board().height() as i8);
        let rows = (highest + 1).max(LEAST_ROWS) as u8;
        let played = if mistake.played.hold { "You played, after hold" } else { "You played" };
        let better = if mistake.better.hold { "Better, with hold" } else { "Better" };
        let retry = Control::new("Retry from here", Message::Retry(mistake.index));
        Mistake {
            title: format!("Mistake {} of {count}: piece {}", self.shown + 1, mistake.index + 1),
            reasons: mistake.reasons.iter().map(|reason| format!("It {reason}.")).collect(),
            played: picture(played, mistake.played, rows, &game, &painter),
            better: picture(better, mistake.better, rows, &game, &painter),
            hold: hold_picture(&game, &painter),
            next: game.previews().map(|kind| painter.preview(kind, Role::Block)).collect(),
            retry: retry.icon(Icon::Restart).letter('R').primary(),
        }
    }
}

fn start(board: &Timeline, replay: &Replay, outbox: &mut Outbox) -> Progress {
    let is_versus = replay.round.format.contest == Contest::Versus;
    let aim = if is_versus { Aim::Attack } else { Aim::of(board.game().goal()) };
    let replay = Replay::new(Note::default(), &[board]).to_bytes();
    Progress::Working { job: outbox.work(&Job::Review { replay, aim }), judged: 0 }
}

/// The board of `game`, with `choice` played on it.
fn picture(caption: &str, choice: Choice, rows: u8, game: &Game, painter: &Painter) -> Captioned {
    let piece = choice.placement(game.rules()).piece;
    let mut squares = painter.faded_stack(game.field());
    squares.extend(painter.piece(piece, Role::Block));
    let name = game.rules().piece(piece.kind()).name();
    let column = piece.cells().map(|cell| cell.x).min().unwrap_or(0) + 1;
    let label = format!("{caption}: {name} from column {column}");
    Captioned { caption: caption.into(), picture: painter.board(squares, rows, &label) }
}

fn chart(review: &Review) -> Chart {
    let pieces_a_point = review.health.len().div_ceil(CHART_POINTS).max(1);
    let lowest = |pieces: &[u8]| f32::from(pieces.iter().copied().min().unwrap_or(0)) / 100.0;
    let mut marks = Vec::new();
    for (place, mistake) in review.mistakes.iter().take(MISTAKES_MARKED).enumerate() {
        marks.push(ChartMark {
            index: mistake.index / pieces_a_point,
            label: (place + 1).to_string(),
        });
    }
    Chart {
        title: "How good the position was, piece by piece".into(),
        values: review.health.chunks(pieces_a_point).map(lowest).collect(),
        bars: Vec::new(),
        bottom: "Lost".into(),
        top: "Ideal".into(),
        marks,
    }
}

impl Screen for ReviewScreen {
    fn route(&self) -> Route {
        let seat = (self.boards.len() > 1).then_some(self.seat);
        Route::Review { source: self.source.clone(), seat, piece: None }
    }

    fn view(&self, state: &State) -> View {
        let mut view = page(ScreenKind::Review, "Review", Vec::new());
        view.page = match &self.progress {
            Progress::Done(review) => Page::Analysis(Box::new(self.analysis(review, state))),
            Progress::Working { judged, .. } => {
                let pieces = self.boards[self.seat].placed().len();
                let label = format!("Piece {judged} of {pieces}");
                Page::Blocks(vec![
                    Block::Meter(Meter { label, done: *judged as f32 / pieces.max(1) as f32 }),
                    Block::Buttons(vec![Control::new("Cancel", Ask::Back)]),
                ])
            }
            Progress::Failed(text) => Page::Blocks(vec![Block::Text(text.clone(), Tone::Bad)]),
        };
        view
    }

    fn update(&mut self, action: &Action, _: &State, outbox: &mut Outbox) {
        match action.read() {
            Some(Message::Player(seat)) if seat != self.seat => {
                self.stop_work(outbox);
                self.seat = seat;
                self.shown = 0;
                self.progress = start(&self.boards[seat], self.source.replay(), outbox);
            }
            Some(Message::Show(place)) => self.shown = place,
            Some(Message::Retry(pieces)) => {
                let timeline = &self.boards[self.seat];
                outbox.open(Route::Play(Plan::take_over(timeline, timeline.after_pieces(pieces))));
            }
            _ => {}
        }
    }

    fn is_menu(&self) -> bool {
        false
    }

    fn leave(&mut self, _: &State, outbox: &mut Outbox) {
        self.stop_work(outbox);
    }

    fn worked(&mut self, id: JobId, answer: &Answer, _: &mut Outbox) {
        if !matches!(self.progress, Progress::Working { job, .. } if job == id) {
            return;
        }
        self.progress = match answer {
            Answer::Judged(judged) => Progress::Working { job: id, judged: *judged },
            Answer::Review(Ok(review)) => Progress::Done(review.clone()),
            Answer::Review(Err(error)) => Progress::Failed(words::sentence(error)),
            Answer::Moves(_) => return,
        };
    }

    fn work_failed(&mut self, _: &mut Outbox) {
        if matches!(self.progress, Progress::Working { .. }) {
            self.progress = Progress::Failed("The review could not be finished.".into());
        }
    }
}

//! The coach's review of a game.

use linefall_bot::review::{Mistake, Review};
use linefall_bot::{Aim, Choice};
use linefall_engine::replay::{Note, Replay, Timeline};

use super::{Screen, page, tabs};
use crate::action::Do;
use crate::context::{Context, Move};
use crate::draw::Painter;
use crate::job::{Answer, Job, Ticket};
use crate::modes::VERSUS;
use crate::play::{Plan, Session};
use crate::store::Value;
use crate::view::{Block, Chart, Control, Role, Square, Tone, View};
use crate::{Effect, words};

const MISTAKES_SHOWN: usize = 5;
const POINTS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    /// Plays on from just after this many pieces.
    Retry(usize),
}

pub struct ReviewScreen {
    timeline: Timeline,
    ticket: Ticket,
    /// The review, or else how many pieces have been judged.
    review: Result<Review, usize>,
    shown: usize,
}

impl ReviewScreen {
    pub fn open(timeline: &Timeline, note: &Note, cx: &mut Context) {
        let aim =
            if note.mode == VERSUS.name { Aim::Attack } else { Aim::of(timeline.game().goal()) };
        let replay = Replay::new(Note::default(), &[timeline]).to_bytes();
        let ticket = cx.work(&Job::Review { replay, aim });
        cx.open(Self { timeline: timeline.clone(), ticket, review: Err(0), shown: 0 });
    }

    fn mistake(&self, mistake: &Mistake, cx: &Context) -> Vec<Block> {
        let game = self.timeline.seek(self.timeline.after_pieces(mistake.index));
        let rules = game.rules();
        let painter = Painter::new(rules, game.level(), &cx.settings);
        let [played, better] =
            [mistake.played, mistake.better].map(|choice| choice.placement(rules).piece);
        let rows = played.top().max(better.top()).max(game.board().height() as i8).max(5) as u8 + 1;
        let picture = |caption: &str, choice: Choice| {
            let piece = choice.placement(rules).piece;
            let stack = painter.field(game.field()).into_iter();
            let stack = stack.map(|square| Square { role: Role::Faded, ..square });
            let squares = stack.chain(painter.piece(piece, Role::Block)).collect();
            let column = piece.cells().map(|cell| cell.x).min().unwrap_or(0) + 1;
            let label =
                format!("{caption}: {} from column {column}", rules.piece(piece.kind()).name());
            let hold = if choice.hold { ", with hold" } else { "" };
            (format!("{caption}{hold}"), painter.board(squares, rows, &label))
        };
        let reasons: Vec<_> = mistake.reasons.iter().map(ToString::to_string).collect();
        let reasons = match reasons.split_last() {
            Some((last, first @ [_, ..])) => format!("{}, and {last}", first.join(", ")),
            _ => reasons.concat(),
        };
        let name = rules.piece(played.kind()).name();
        vec![
            Block::Text(format!("Your {name} piece {reasons}."), Tone::Strong),
            Block::Pictures(vec![
                picture("You played", mistake.played),
                picture("Better", mistake.better),
            ]),
            Block::Buttons(vec![
                Control::new("Retry from here", Act::Retry(mistake.index)).key("R").primary(),
            ]),
        ]
    }

    fn findings(&self, review: &Review, cx: &Context) -> Vec<Block> {
        let worst = &review.mistakes[..review.mistakes.len().min(MISTAKES_SHOWN)];
        let each = review.health.len().div_ceil(POINTS).max(1);
        let lowest = |pieces: &[u8]| f32::from(pieces.iter().copied().min().unwrap_or(0)) / 100.0;
        let mut blocks = vec![Block::Chart(Chart {
            title: "How good your position was, piece by piece".into(),
            values: review.health.chunks(each).map(lowest).collect(),
            bars: Vec::new(),
            scale: ["Lost".into(), "Ideal".into()],
            marks: (1_u8..)
                .zip(worst)
                .map(|(rank, it)| (it.index / each, rank.to_string()))
                .collect(),
        })];
        let Some(mistake) = worst.get(self.shown) else {
            blocks.push(Block::Text("The coach found no costly placement.".into(), Tone::Good));
            return blocks;
        };
        let labels: Vec<_> = worst.iter().map(|it| format!("Piece {}", it.index + 1)).collect();
        blocks.push(tabs(labels.iter().map(String::as_str), self.shown));
        blocks.extend(self.mistake(mistake, cx));
        let [mistakes, pieces] =
            [(review.mistakes.len(), "mistake"), (review.health.len(), "piece")]
                .map(|(count, noun)| words::count(count as u64, noun));
        let aim = review.aim.name();
        blocks.push(Block::aside(format!(
            "{mistakes} in {pieces}, costliest first. The aim: {aim}."
        )));
        blocks
    }
}

impl Screen for ReviewScreen {
    fn view(&self, cx: &Context) -> View {
        let all = self.timeline.placed().len();
        let view = match &self.review {
            Ok(review) => page("review", "Review", self.findings(review, cx)),
            Err(done) => page(
                "reviewing",
                "Review",
                vec![
                    Block::Progress(
                        format!("Piece {done} of {all}"),
                        *done as f32 / all.max(1) as f32,
                    ),
                    Block::Buttons(vec![Control::new("Cancel", Do::Back).primary()]),
                ],
            ),
        };
        View { route: "#/records".into(), ..view }
    }

    fn act(&mut self, action: Do, _: Option<Value>, cx: &mut Context) {
        match action {
            Do::Pick(mistake) => self.shown = mistake,
            Do::Review(Act::Retry(pieces)) => {
                let moment = self.timeline.after_pieces(pieces);
                Session::start(Plan::take_over(&self.timeline, moment), cx);
            }
            _ => {}
        }
    }

    fn leave(&mut self, cx: &mut Context) {
        if self.review.is_err() {
            cx.effects.push(Effect::StopWork);
        }
    }

    fn worked(&mut self, ticket: Ticket, answer: &Answer, cx: &mut Context) {
        match answer {
            _ if ticket != self.ticket => {}
            Answer::Progress(done, _) => self.review = Err(*done),
            Answer::Review(Ok(review)) => self.review = Ok(review.clone()),
            Answer::Review(Err(error)) => {
                cx.tell(error);
                cx.moves.push(Move::Back);
            }
            Answer::Moves(_) => {}
        }
    }
}

//! Stages that are made by hand, for what a short game does not reach.

use linefall_app::view::{
    Amount, BoardEvent, Clear, FieldView, Figure, Incoming, Picture, Rank, RoundScore, SeatView,
    Square, Stage, StageEvent, Stat,
};
use linefall_engine::Rgb;
use linefall_engine::family::continuous::Spin;

use super::*;

/// The characters of `frame`, row by row.
pub fn text_of(frame: &Buffer) -> String {
    let mut text = String::new();
    for row in frame.area.rows() {
        let line: String = row.positions().map(|at| frame[at].symbol()).collect();
        text += line.trim_end();
        text.push('\n');
    }
    text
}

fn squares(columns: std::ops::Range<i8>, rows: std::ops::Range<i8>) -> Vec<Square> {
    let square = |x, y| Square { x, y, colour: Rgb::new(0x35_D0_BA), ..Square::default() };
    rows.flat_map(|y| columns.clone().map(move |x| square(x, y))).collect()
}

fn seat(number: usize) -> SeatView {
    let piece = Picture { columns: 4, rows: 1, squares: squares(0..4, 0..1), ..Picture::default() };
    let sent = Amount::Count(12);
    SeatView {
        name: Some(format!("Player {number}")),
        field: FieldView {
            columns: 10,
            rows: 20,
            stack: squares(0..6, 0..4),
            incoming: Some(Incoming { rows: 4, ready: 2 }),
            ..FieldView::default()
        },
        hold: Some(piece.clone()),
        next: vec![piece; 3],
        figures: vec![Figure {
            stat: Stat::Sent,
            amount: sent,
            rank: Rank::Main,
            tone: Tone::Plain,
        }],
        ..SeatView::default()
    }
}

fn fight(boards: usize) -> View {
    let stage = Stage {
        seats: (1..=boards).map(seat).collect(),
        score: Some(RoundScore { wins: vec![1; boards], first_to: 2 }),
        ..Stage::default()
    };
    View { title: "Versus".into(), stage: Some(stage), playing: true, ..View::default() }
}

fn quad() -> StageEvent {
    let clear = Clear {
        piece: Vec::new(),
        letter: 'I',
        rows: vec![4, 5, 6, 7],
        squares: squares(0..10, 4..8),
        spin: Spin::None,
        perfect: false,
        combo: 2,
        back_to_back: 1,
        points: 1300,
    };
    StageEvent::Board { seat: 0, event: BoardEvent::Cleared(clear) }
}

/// Draws `view`, `age` milliseconds after `events`.
fn frame(view: &View, size: Size, depth: ColourDepth, events: &[StageEvent], age: u32) -> Buffer {
    let moments = events.iter().map(|event| Moment { event, age }).collect();
    let mut buffer = Buffer::empty(Rect::new(0, 0, size.width, size.height));
    scene(&mut buffer, &Scene { view, place: Place::default(), editor: None, moments }, depth);
    buffer
}

fn text(view: &View, events: &[StageEvent], age: u32) -> String {
    text_of(&frame(view, Size::new(80, 24), ColourDepth::None, events, age))
}

#[test]
fn from_one_to_eight_boards_fit_in_80_by_24() {
    for boards in 1..=8 {
        let text = text(&fight(boards), &[], 0);
        for number in 1..=boards {
            assert!(text.contains(&format!("Player {number}")), "{text}");
        }
        assert!(text.contains("Next"), "{text}");
    }
    insta::assert_snapshot!(text(&fight(5), &[], 0));
}

#[test]
fn a_quad_is_praised_and_its_attack_flies_to_the_other_board() {
    let events = [quad(), StageEvent::Attack { from: 0, to: 1, rows: 5 }];
    insta::assert_snapshot!(text(&fight(2), &events, 250));
}

#[test]
fn a_player_who_is_out_is_marked() {
    let mut view = fight(2);
    assert!(!text(&view, &[], 0).contains("K.O."));
    view.stage.as_mut().unwrap().seats[1].out = true;
    assert_eq!(text(&view, &[], 0).matches("K.O.").count(), 1);
}

#[test]
fn no_effect_hides_a_block() {
    let view = fight(2);
    let events = [quad(), StageEvent::Attack { from: 1, to: 0, rows: 5 }, StageEvent::Record];
    let blocks = text(&view, &[], 0).matches('█').count();
    for age in (0..2500).step_by(50) {
        assert_eq!(text(&view, &events, age).matches('█').count(), blocks, "at {age} ms");
    }
}

#[test]
fn with_reduced_motion_praise_is_shown_and_nothing_moves() {
    let mut view = fight(2);
    let events = [quad(), StageEvent::Attack { from: 0, to: 1, rows: 5 }, StageEvent::Record];
    let at = |view: &View, age| frame(view, Size::new(80, 24), ColourDepth::True, &events, age);
    assert_ne!(at(&view, 0), at(&view, 300));

    view.style.reduced_motion = true;
    assert_eq!(at(&view, 0), at(&view, 300));
    assert!(text_of(&at(&view, 0)).contains("Quad"));
}

#[test]
fn every_size_of_window_is_drawn_or_refused() {
    let events = [quad(), StageEvent::Attack { from: 0, to: 1, rows: 5 }, StageEvent::Record];
    let mut rng = linefall_engine::Rng::new(1, 0);
    for _ in 0..200 {
        let view = View { journey: Some(0.5), ..fight(2 + rng.below(7)) };
        let size = Size::new(1 + rng.below(160) as u16, 1 + rng.below(50) as u16);
        let text = text_of(&frame(&view, size, ColourDepth::True, &events, 200));
        let is_readable = size.width >= 30 && size.height >= 3;
        assert!(text.contains("Player 2") || text.contains("too small") || !is_readable, "{text}");
    }
}

//! What the analysis board shows.

use linefall_bot::review::{Grade, Judgement, Line};

use super::{AnalysisScreen, Chosen, Idea, Message, line};
use crate::draw;
use crate::screens::parts::{back, number_keys, page};
use crate::screens::replays;
use crate::state::State;
use crate::view::{
    Analysis, Block, Control, Edit, Graded, Icon, Meter, Page, PieceBar, Remark, ScreenKind,
    Slider, Stage, Tone, View,
};
use crate::words;

/// A longer game has several pieces to a bar.
const MOST_BARS: usize = 200;
const PLACES: [&str; 3] = ["Option 1", "Option 2", "Option 3"];

pub fn view(screen: &AnalysisScreen, state: &State) -> View {
    let mut view = page(ScreenKind::Review, "Analysis", Vec::new());
    view.journey = Some(draw::journey(&screen.position));
    if let Idea::Steered(steered) = &screen.idea {
        view.stage = Some(steered.stage(state));
        view.bar = vec![Control { action: Message::CancelIdea.into(), ..back() }];
        let buttons = vec![
            Control::new("Drop it here", Message::DropIdea).primary(),
            Control::new("Cancel", Message::CancelIdea),
        ];
        view.page = Page::Blocks(vec![
            Block::heading("Your idea"),
            Block::text(steered.instructions()),
            Block::Buttons(buttons),
        ]);
        return view;
    }

    view.stage = Some(stage(screen, state));
    let analysis = Analysis {
        players: players(screen, state),
        accuracy: screen.judging.accuracy().map(|accuracy| accuracy.round() as u8),
        progress: progress(screen),
        counts: counts(screen),
        bars: bars(screen),
        piece: slider(screen),
        steps: steps(screen),
        moves: moves(screen),
        remarks: remarks(screen),
        actions: actions(screen),
        basis: screen.judging.basis().map(ToString::to_string).unwrap_or_default(),
    };
    view.page = Page::Analysis(Box::new(analysis));
    view
}

fn stage(screen: &AnalysisScreen, state: &State) -> Stage {
    let mut moves = &[][..];
    let mut better = None;
    if let (Some(judgement), Some(line)) = (screen.judgement(), screen.line()) {
        moves = &line.moves[..=screen.watching.map_or(0, |it| it.step)];
        if screen.watching.is_none() && line.grade >= Grade::Inaccuracy {
            better = judgement.best.first().map(|best| best.moves[0]);
        }
    }
    Stage { seats: vec![line::seat(&screen.position, moves, better, state)], ..Stage::default() }
}

fn players(screen: &AnalysisScreen, state: &State) -> Vec<Control> {
    if screen.boards.len() == 1 {
        return Vec::new();
    }
    let names = replays::names(&screen.source.replay().note.seats, state).into_iter().enumerate();
    let tab = |(seat, name)| Control::new(name, Message::Player(seat)).chosen(seat == screen.seat);
    names.map(tab).collect()
}

fn progress(screen: &AnalysisScreen) -> Option<Meter> {
    let done = screen.judging.done();
    let count = screen.judging.piece_count();
    if done == count {
        return None;
    }
    let label = if screen.judging.is_working() {
        format!("Graded {done} of {count}")
    } else {
        format!("The analysis stopped at {done} of {count}")
    };
    Some(Meter { label, done: done as f32 / count as f32 })
}

fn counts(screen: &AnalysisScreen) -> Vec<Graded> {
    let count = |grade| {
        let count = screen.judging.judgements().filter(|it| it.played.grade == grade).count();
        let next = Message::Show(screen.next_with(grade).unwrap_or(screen.piece));
        Graded { control: Control::new(words::number(count as u64), next), grade }
    };
    Grade::ALL.into_iter().map(count).collect()
}

fn bars(screen: &AnalysisScreen) -> Vec<PieceBar> {
    let count = screen.judging.piece_count();
    let pieces_a_bar = count.div_ceil(MOST_BARS).max(1);
    let mut bars = Vec::new();
    for first in (0..count).step_by(pieces_a_bar) {
        let mut bar = PieceBar::default();
        for judgement in (first..first + pieces_a_bar).filter_map(|index| screen.judging.get(index))
        {
            bar.height = f32::from(judgement.health) / 100.0;
            bar.grade = bar.grade.max(Some(judgement.played.grade));
            bar.has_fault |= judgement.finesse.is_some() && screen.counts_faults;
        }
        bars.push(bar);
    }
    bars
}

fn slider(screen: &AnalysisScreen) -> Slider {
    let show = Edit::new(|piece: i64| Message::Show(piece.max(0) as usize));
    let count = screen.judging.piece_count();
    Slider {
        text: format!("Piece {} of {count}", count.min(screen.piece + 1)),
        ..Slider::new(screen.piece as i64, 0..=screen.last_piece() as i64, show)
    }
}

fn steps(screen: &AnalysisScreen) -> Vec<Control> {
    let previous = Message::Show(screen.piece.saturating_sub(1));
    vec![
        Control::new("Previous piece", previous).icon(Icon::Previous).letter(','),
        Control::new("Next piece", Message::Show(screen.piece + 1)).icon(Icon::Next).letter('.'),
    ]
}

fn moves(screen: &AnalysisScreen) -> Vec<Graded> {
    let Some(judgement) = screen.judging.get(screen.piece) else { return Vec::new() };
    let graded = |label: &str, chosen, line: &Line| Graded {
        control: Control::new(label, Message::Choose(chosen)).chosen(chosen == screen.chosen),
        grade: line.grade,
    };
    let mut moves = Vec::new();
    for (place, (line, label)) in judgement.best.iter().zip(PLACES).enumerate() {
        moves.push(graded(label, Chosen::Best(place), line));
    }
    number_keys(moves.iter_mut().map(|it| &mut it.control));
    let mut played = graded("Played", Chosen::Played, &judgement.played);
    played.control = played.control.letter('0');
    moves.insert(0, played);
    if let Idea::Judged(idea) = &screen.idea {
        moves.push(graded("Idea", Chosen::Idea, &idea.played));
    }
    moves
}

fn remarks(screen: &AnalysisScreen) -> Vec<Remark> {
    let remark = |text: &str, tone| Remark { text: text.into(), tone };
    match screen.idea {
        Idea::Awaited(_) => return vec![remark("Grading your idea...", Tone::Quiet)],
        Idea::OutOfReach => {
            return vec![remark("At that speed, the piece could not have got there.", Tone::Bad)];
        }
        _ => {}
    }
    let (Some(judgement), Some(line)) = (screen.judgement(), screen.line()) else {
        let is_coming = screen.judging.is_working();
        return vec![remark(
            if is_coming { "Grading..." } else { "This has no grade." },
            Tone::Quiet,
        )];
    };

    let step = screen.watching.map_or(0, |it| it.step);
    let described = line::describe(&screen.position, &line.moves[..=step]).unwrap_or_default();
    if screen.watching.is_some() {
        let text = format!("Move {} of {}. {described}", step + 1, line.moves.len());
        return vec![remark(&text, Tone::Plain)];
    }
    let mut remarks = vec![remark(&described, Tone::Plain)];
    if !matches!(screen.chosen, Chosen::Best(_)) {
        remarks.extend(faults(judgement, screen.counts_faults));
    }
    if judgement.is_hopeless() {
        remarks
            .push(remark("The game was all but lost by now, whatever was played.", Tone::Strong));
    } else if line.grade < Grade::Inaccuracy || matches!(screen.chosen, Chosen::Best(_)) {
        remarks.extend(
            line::outcome(&screen.position, &line.moves).map(|it| remark(&it, Tone::Quiet)),
        );
    }
    remarks
}

/// What is wrong with the move that `judgement` is of.
fn faults(judgement: &Judgement, counts_finesse: bool) -> Vec<Remark> {
    let mut remarks = Vec::new();
    if judgement.played.grade >= Grade::Inaccuracy {
        let reasons: Vec<_> = judgement.reasons.iter().map(|it| format!("It {it}.")).collect();
        let text = if reasons.is_empty() {
            "Watch how it and option 1 go on, to see the difference.".into()
        } else {
            reasons.join(" ")
        };
        remarks.push(Remark { text, tone: Tone::Strong });
        remarks.push(Remark {
            text: "Option 1 is outlined where it lands.".into(),
            tone: Tone::Quiet,
        });
    }
    if let Some(fault) = &judgement.finesse
        && counts_finesse
    {
        let text = format!("Finesse fault: {} keys. Try: {}.", fault.pressed, fault.advice());
        remarks.push(Remark { text, tone: Tone::Bad });
    }
    remarks
}

fn actions(screen: &AnalysisScreen) -> Vec<Control> {
    let mut actions = Vec::new();
    let worst = screen.judging.worst(Grade::Mistake);
    if !worst.is_empty() {
        let (label, place) = match worst.iter().position(|it| it.index == screen.piece) {
            Some(place) if place + 1 < worst.len() => ("Next worst", place + 1),
            _ => ("Worst move", 0),
        };
        actions.push(Control::new(label, Message::Show(worst[place].index)).letter('M').primary());
    }
    let watch = match screen.watching {
        Some(_) => Control::new("Stop", Message::StopWatching),
        None => Control::new("Watch on", Message::Watch),
    };
    actions.push(watch.letter('W'));
    actions.push(Control::new("Try an idea", Message::TryIdea).letter('T'));
    actions.push(Control::new("Retry from here", Message::Retry).letter('R'));
    actions
}

//! One page of the guide, with its live boards.

use super::Screen;
use super::parts::page;
use crate::guide::{CHAPTERS, Chapter, ENTRY, Key, Live, Part, Run, Verdict};
use crate::outbox::{Ask, Outbox};
use crate::route::Route;
use crate::settings::SOLVED_CHAPTERS;
use crate::state::State;
use crate::store::Value;
use crate::view::{
    self, Action, ChapterLink, Control, Edit, Guide, GuidePart, LiveBoard, Page, ScreenKind, Span,
    Tone, View,
};

pub struct GuideScreen {
    chapter: &'static Chapter,
    /// For each of the chapter's parts, its board if it has one.
    boards: Vec<Option<Live>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Message {
    board: usize,
    request: Request,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Request {
    Press(Key),
    StepOn,
    StepBack,
    Restart,
    ShowAnswer,
}

impl view::Message for Message {}

impl GuideScreen {
    pub fn new(chapter: &'static Chapter) -> Self {
        let board = |part: &Part| match part {
            Part::Live { name, .. } => Some(Live::new(name)),
            _ => None,
        };
        Self { chapter, boards: chapter.parts.iter().map(board).collect() }
    }

    fn parts(&self, state: &State) -> Vec<GuidePart> {
        let mut parts = Vec::new();
        for (index, part) in self.chapter.parts.iter().enumerate() {
            parts.push(match part {
                Part::Heading(text) => GuidePart::Heading(text),
                Part::Paragraph(runs) => GuidePart::Paragraph(spans(runs)),
                Part::List { is_numbered, items } => {
                    GuidePart::List { is_numbered: *is_numbered, items: each_as_spans(items) }
                }
                Part::Table(rows) => {
                    GuidePart::Table(rows.iter().map(|row| each_as_spans(row)).collect())
                }
                Part::Listing(listing) => GuidePart::Listing(*listing),
                // A live board shows the source that follows it.
                Part::Source(_) if matches!(parts.last(), Some(GuidePart::Live(_))) => continue,
                Part::Source(source) => GuidePart::Listing(source.listing),
                Part::Contents => GuidePart::Contents(contents(state)),
                Part::Live { is_exercise, prompt, .. } => {
                    let Some(live) = &self.boards[index] else { continue };
                    GuidePart::Live(Box::new(self.board(live, index, *is_exercise, prompt)))
                }
            });
        }
        parts
    }

    fn board(&self, live: &Live, index: usize, is_exercise: bool, prompt: &[Run]) -> LiveBoard {
        let step = live.step();
        let message = move |request| Message { board: index, request };
        let sources: Vec<_> =
            self.chapter.sources_after(index).map(|source| source.running(step.line)).collect();

        let mut keys = Vec::new();
        for button in live.buttons() {
            let control = Control::new(button.key.label(), message(Request::Press(button.key)));
            keys.push(Control { chosen: button.is_on, ..control });
        }
        let mut steps = Vec::new();
        let mut progress = String::new();
        if !sources.is_empty() {
            steps.push(Control::new("Step", message(Request::StepOn)));
            steps.push(Control::new("Step back", message(Request::StepBack)));
            if live.step_count() > 1 {
                progress = format!("Step {} of {}", live.showing() + 1, live.step_count());
            } else {
                progress = "Nothing to step through yet".into();
            }
        }
        steps.push(Control::new("Start again", message(Request::Restart)));
        if is_exercise {
            steps.push(Control::new("Show an answer", message(Request::ShowAnswer)));
        }
        let (says, tone) = match (live.verdict(), live.told()) {
            (Verdict::Solved(lesson), Some(keys)) => {
                (format!("One answer: {keys}. {lesson}"), Tone::Plain)
            }
            (Verdict::Solved(lesson), None) => (format!("Solved! {lesson}"), Tone::Good),
            (Verdict::Failed(reason), _) => (format!("{reason} Try again."), Tone::Bad),
            (Verdict::Open, _) => (step.says.clone(), Tone::Plain),
        };
        let drag = Edit::new(move |point| message(Request::Press(Key::Drag(point))));
        LiveBoard {
            is_exercise,
            prompt: spans(prompt),
            diagram: step.diagram.clone(),
            drag: live.can_drag().then_some(drag),
            keys,
            says,
            tone,
            values: step.values.clone(),
            progress,
            steps,
            sources,
        }
    }

    fn onward(&self) -> Vec<Control> {
        let Some(index) = self.chapter.index() else { return Vec::new() };
        let mut controls = vec![Control::new("All chapters", Route::Guide(ENTRY.name.into()))];
        if let Some(next) = CHAPTERS.get(index + 1) {
            controls.push(Control::new(
                format!("Next: {}", next.title),
                Ask::Replace(Route::Guide(next.name.into())),
            ));
        }
        controls
    }
}

fn spans(runs: &[Run]) -> Vec<Span> {
    let span = |run: &Run| {
        let chapter = run.chapter.and_then(Chapter::named);
        let link = chapter.map(|chapter| Route::Guide(chapter.name.into()).address());
        Span { text: run.text, style: run.style, link }
    };
    runs.iter().map(span).collect()
}

fn each_as_spans(all: &[&[Run]]) -> Vec<Vec<Span>> {
    all.iter().map(|runs| spans(runs)).collect()
}

fn is_solved(chapter: &Chapter, state: &State) -> bool {
    state.settings.text(SOLVED_CHAPTERS).split_whitespace().any(|name| name == chapter.name)
}

fn contents(state: &State) -> Vec<ChapterLink> {
    let link = |chapter: &'static Chapter| ChapterLink {
        control: Control::new(chapter.title, Route::Guide(chapter.name.into())),
        about: chapter.about,
        is_done: is_solved(chapter, state),
    };
    CHAPTERS.iter().map(link).collect()
}

impl Screen for GuideScreen {
    fn route(&self) -> Route {
        Route::Guide(self.chapter.name.into())
    }

    fn view(&self, state: &State) -> View {
        let place = self
            .chapter
            .index()
            .map(|index| format!("Chapter {} of {}", index + 1, CHAPTERS.len()));
        let guide = Guide { place, parts: self.parts(state), onward: self.onward() };
        let frame = page(ScreenKind::Guide, self.chapter.title, Vec::new());
        View { page: Page::Guide(Box::new(guide)), ..frame }
    }

    fn update(&mut self, action: &Action, state: &State, outbox: &mut Outbox) {
        let Some(Message { board, request }) = action.read() else { return };
        let Some(Some(live)) = self.boards.get_mut(board) else { return };
        match request {
            Request::Press(key) => live.press(key),
            Request::StepOn => live.step_on(),
            Request::StepBack => live.step_back(),
            Request::Restart => live.restart(),
            Request::ShowAnswer => live.show_answer(),
        }
        let has_found_it = matches!(live.verdict(), Verdict::Solved(_)) && live.told().is_none();
        if has_found_it && !is_solved(self.chapter, state) {
            let solved = format!("{} {}", state.settings.text(SOLVED_CHAPTERS), self.chapter.name);
            outbox.set(SOLVED_CHAPTERS, Value::Text(solved.trim().into()));
        }
    }

    /// A reload would lose what the reader has done on the boards.
    fn is_menu(&self) -> bool {
        self.boards.iter().all(Option::is_none)
    }
}
